package record

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
)

// A Manifest is the resolved experiment. The runs it asks for are every
// instance by every strategy that takes it, with every seed. It holds no
// time stamp, so equal experiments on one build give equal files.
type Manifest struct {
	Version  int    `json:"version"`
	Name     string `json:"name"`
	Question string `json:"question,omitempty"` // what the experiment asks, shown under the report's title
	Task     Task   `json:"task,omitempty"`     // ReadManifest makes it Solve if it is absent
	Limits
	Jobs       int        `json:"jobs,omitempty"` // the most runs that went on at once
	Seeds      []uint64   `json:"seeds"`
	Strategies []Strategy `json:"strategies"`
	Instances  []Instance `json:"instances"`
	Build      Build      `json:"build"`
	Machine    Machine    `json:"machine"`

	// KeptBuilds maps the ID of an earlier build to that of the build for which its
	// runs now stand. With --rerun a user names the strategies that a new build has
	// changed, and so vouches for the runs of the others.
	KeptBuilds map[string]string `json:"kept_builds,omitempty"`

	Shards *Shards `json:"shards,omitempty"` // nil unless the folder was last set up for shards
}

// Shards is what a bench that has read all records leaves for the shards that come
// after it, so that they need read only their own.
type Shards struct {
	// For is a digest of the experiment, the build and the number of shards that the
	// records were found to suit.
	For string `json:"for"`
	// Mixed lists the shards whose files hold runs that are now another shard's.
	Mixed []int `json:"mixed,omitempty"`
}

// A Task is the question that every run of an experiment answers.
type Task string

// The tasks.
const (
	Solve Task = "solve" // find a solution, or prove that there is none
	Count Task = "count" // count the solutions

	Height Task = "height" // find the lowest strip, and prove it so
	Area   Task = "area"   // the same for the box of least area
)

// Minimizes reports whether the task's puzzles have no board, and its runs a Packing.
func (t Task) Minimizes() bool { return t == Height || t == Area }

// BuildOf returns the ID of the build under which a run is to be compared.
func (m *Manifest) BuildOf(run Run) string { return cmp.Or(m.KeptBuilds[run.Build], run.Build) }

// A Build identifies the program that made the runs.
type Build struct {
	ID       string `json:"id"` // differs whenever the program does
	Revision string `json:"revision,omitempty"`
	Modified bool   `json:"modified,omitempty"` // the checkout had changes beyond Revision
	Go       string `json:"go"`
	// Packlab is the version of the module, which holds its commit unless it is a release's. In a
	// user's program, Revision is that of the user's own checkout.
	Packlab string `json:"packlab,omitempty"`
}

// A Machine is where the experiment was set up.
type Machine struct {
	CPU   string `json:"cpu"`
	Cores int    `json:"cores"`
	OS    string `json:"os"`
	Arch  string `json:"arch"`
}

// Keys lists the runs that m asks for, by instance, then strategy, then seed.
func (m *Manifest) Keys() []Key { return slices.Collect(m.EachKey) }

// EachKey yields the Keys, of which there may be millions.
func (m *Manifest) EachKey(yield func(Key) bool) {
	for _, instance := range m.Instances {
		for _, strategy := range m.Strategies {
			if !strategy.Takes(instance) {
				continue
			}
			for _, seed := range m.Seeds {
				if !yield(Key{instance.Name, strategy.Name, seed}) {
					return
				}
			}
		}
	}
}

// A versionError refuses a format that this program does not know.
type versionError int

func (v versionError) Error() string {
	return fmt.Sprintf("format version %d is from a later packlab; this one reads version %d", int(v), Version)
}

// laterVersion returns a versionError if data is an object of a later format,
// whatever its other keys have become.
func laterVersion(data []byte) error {
	var head struct{ Version int }
	if json.Unmarshal(data, &head) == nil && head.Version > Version {
		return versionError(head.Version)
	}
	return nil
}
