package record

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"

	"github.com/packlab/packlab/puzzle"
)

// A Manifest is the resolved experiment. The runs it asks for are every
// instance by every strategy that is not skipped, with every seed. It holds no
// time stamp, so equal experiments on one build give equal files.
type Manifest struct {
	Version  int    `json:"version"`
	Name     string `json:"name"`
	Question string `json:"question,omitempty"` // what the experiment asks, shown under the report's title
	Limits
	Jobs       int        `json:"jobs,omitempty"` // the most runs that went on at once
	Seeds      []uint64   `json:"seeds"`
	Strategies []Strategy `json:"strategies"`
	Instances  []Instance `json:"instances"`
	Build      Build      `json:"build"`
	Machine    Machine    `json:"machine"`
}

// A Strategy is one competitor.
type Strategy struct {
	Name string `json:"name"` // as runs have it, settings included

	// An outside solver has an Input, "json" or "cnf", and a Command in which
	// {file}, {seed}, {timeout} and {threads} are still to be filled in.
	Input   string   `json:"input,omitempty"`
	Command []string `json:"command,omitempty"`
	// Encoding is that of the CNF, if it is not the default.
	Encoding string `json:"encoding,omitempty"`
	// Dir is where the Command starts, relative to the folder of results. A
	// report needs it to replay a command such as ./my-solver.
	Dir string `json:"dir,omitempty"`
	// OwnClock says that the solver's times are those in its answers, which leave out its start-up.
	OwnClock bool `json:"own_clock,omitempty"`
	// Program names the Go program that added this strategy as a Solver of its own.
	Program string `json:"program,omitempty"`
	// Digest identifies the files of an outside solver, to notice a change.
	Digest string `json:"digest,omitempty"`

	// Skipped says why the strategy has no runs, and how to install it.
	Skipped string `json:"skipped,omitempty"`
}

// An Instance describes a puzzle well enough to report on without its board.
type Instance struct {
	Name   string `json:"name"` // unique in the folder
	Family string `json:"family"`
	// Parameters are the generator's, such as size, fill and pieces, but not its
	// seed. One that varies within a family is a sweep.
	Parameters map[string]float64 `json:"parameters,omitempty"`

	Height int           `json:"height"`
	Width  int           `json:"width"`
	Cells  int           `json:"cells"` // open ones
	Pieces int           `json:"pieces"`
	Expect puzzle.Status `json:"expect,omitempty"`
	Hash   string        `json:"hash"`
}

// A Build identifies the program that made the runs.
type Build struct {
	ID       string `json:"id"` // differs whenever the program does
	Revision string `json:"revision,omitempty"`
	Modified bool   `json:"modified,omitempty"` // the checkout had changes beyond Revision
	Go       string `json:"go"`
}

// A Machine is where the experiment was set up.
type Machine struct {
	CPU   string `json:"cpu"`
	Cores int    `json:"cores"`
	OS    string `json:"os"`
	Arch  string `json:"arch"`
}

// Describe returns the instance for p.
func Describe(p *puzzle.Puzzle, family string, parameters map[string]float64) Instance {
	return Instance{
		Name: p.Name, Family: family, Parameters: parameters,
		Height: p.Board.Height(), Width: p.Board.Width(), Cells: p.Board.Area(), Pieces: len(p.Pieces),
		Expect: p.Expect, Hash: Hash(p),
	}
}

// Hash identifies what a solver sees of p: its board, its pieces in order and
// whether they may turn. It is 16 hex digits of a SHA-256.
func Hash(p *puzzle.Puzzle) string {
	digest := sha256.New()
	for _, row := range p.Board.Rows() {
		fmt.Fprintln(digest, row)
	}
	for _, piece := range p.Pieces {
		fmt.Fprintf(digest, "%dx%d\n", piece.H, piece.W)
	}
	fmt.Fprintln(digest, "rotate", !p.NoRotate)
	return hex.EncodeToString(digest.Sum(nil)[:8])
}

// Keys lists the runs that m asks for, by instance, then strategy, then seed.
func (m *Manifest) Keys() []Key {
	var keys []Key
	for _, instance := range m.Instances {
		for _, strategy := range m.Strategies {
			if strategy.Skipped != "" {
				continue
			}
			for _, seed := range m.Seeds {
				keys = append(keys, Key{instance.Name, strategy.Name, seed})
			}
		}
	}
	return keys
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
