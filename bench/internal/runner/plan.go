// Package runner makes the runs that an experiment asks for and a folder lacks.
package runner

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"time"

	"github.com/packlab/packlab/bench/internal/experiment"
	"github.com/packlab/packlab/bench/internal/record"
)

// Options say where and how an experiment runs.
type Options struct {
	Out       string
	Build     record.Build
	MixBuilds bool // keep the records of other builds
	Shard     Shard
	Jobs      int
	SelfArgs  []string // what leads a copy of this program to the bench command
	Warn      func(string)
}

// A Plan is an experiment beside what its folder already holds.
type Plan struct {
	*experiment.Experiment
	Options

	runs   []record.Run
	before *record.Manifest // nil in a new folder
	after  record.Manifest  // the experiment, and whatever else has records
}

// NewPlan reads the folder and changes nothing. It fails if the records there
// cannot stand beside those that the experiment would add.
func NewPlan(e *experiment.Experiment, options Options) (*Plan, error) {
	folder, err := record.Read(options.Out)
	if errors.Is(err, fs.ErrNotExist) {
		folder = &record.Folder{}
	} else if err != nil {
		return nil, err
	}
	p := &Plan{Experiment: e, Options: options, runs: folder.Runs, before: folder.Manifest, after: e.Manifest}
	p.after.Version, p.after.Build, p.after.Machine, p.after.Jobs = record.Version, options.Build, thisMachine(), options.Jobs
	if err := p.locateCommands(); err != nil {
		return nil, err
	}
	if p.before != nil {
		p.after.Machine = p.before.Machine // each record names its own processor
	}
	if len(p.runs) == 0 {
		return p, nil
	}
	if err := p.merge(); err != nil {
		return nil, ConflictError{options.Out, err}
	}
	return p, nil
}

// A ConflictError says why an experiment cannot add to the runs in a folder.
type ConflictError struct {
	Folder string
	Cause  error // completes "the folder holds runs"
}

func (e ConflictError) Error() string {
	return fmt.Sprintf("%s holds runs %v; choose another folder with --out, or remove this one", e.Folder, e.Cause)
}

// locateCommands notes where outside solvers start, for a report to replay them.
func (p *Plan) locateCommands() error {
	out, err := filepath.Abs(p.Out)
	if err != nil {
		return err
	}
	dir, err := filepath.Rel(out, p.Dir)
	if err != nil { // on another drive
		dir = p.Dir
	}
	p.after.Strategies = slices.Clone(p.after.Strategies)
	for i, strategy := range p.after.Strategies {
		if strategy.Command != nil {
			p.after.Strategies[i].Dir = filepath.ToSlash(dir)
		}
	}
	return nil
}

// merge adds to p.after the boards, strategies and seeds that have records and
// have left the experiment, so that the folder still stands alone. Its error is
// the Cause of a ConflictError.
func (p *Plan) merge() error {
	if p.before == nil {
		return errors.New("but no " + record.ManifestFile)
	}
	boards, strategies, seeds := map[string]bool{}, map[string]bool{}, map[uint64]bool{}
	for _, run := range p.runs {
		if run.Limits != p.after.Limits {
			return fmt.Errorf("under other limits (%s, not %s)", describe(run.Limits), describe(p.after.Limits))
		}
		if run.Build != p.Build.ID && !p.MixBuilds {
			return fmt.Errorf("of another build (%s, not %s), which only --mix-builds adds to", run.Build, p.Build.ID)
		}
		boards[run.Instance], strategies[run.Strategy], seeds[run.Seed] = true, true, true
	}
	after := &p.after
	after.Jobs = max(after.Jobs, p.before.Jobs)
	after.Instances, after.Seeds = slices.Clone(after.Instances), slices.Clone(after.Seeds)

	current := map[string]record.Instance{}
	for _, instance := range after.Instances {
		current[instance.Name] = instance
	}
	for _, old := range p.before.Instances {
		switch now, named := current[old.Name]; {
		case !boards[old.Name]:
		case !named:
			after.Instances = append(after.Instances, old)
		case now.Hash != old.Hash || now.Expect != old.Expect:
			return fmt.Errorf("on another board called %q", old.Name)
		}
	}
	for _, old := range p.before.Strategies {
		switch i := slices.IndexFunc(after.Strategies, func(s record.Strategy) bool { return s.Name == old.Name }); {
		case !strategies[old.Name]:
		case i < 0:
			after.Strategies = append(after.Strategies, old)
		case after.Strategies[i].Skipped != "":
			after.Strategies[i] = old
		case !sameSolver(after.Strategies[i], old):
			return fmt.Errorf("of %q from before its command or its program changed", old.Name)
		}
	}
	for _, old := range p.before.Seeds {
		if seeds[old] && !slices.Contains(after.Seeds, old) {
			after.Seeds = append(after.Seeds, old)
		}
	}
	return nil
}

func sameSolver(a, b record.Strategy) bool {
	return a.Input == b.Input && a.Encoding == b.Encoding && a.Digest == b.Digest && a.OwnClock == b.OwnClock &&
		slices.Equal(a.Command, b.Command)
}

func describe(limits record.Limits) string {
	text := fmt.Sprintf("timeout=%gs memory=%gMiB threads=%d", limits.Timeout, float64(limits.Memory)/(1<<20), limits.Threads)
	if limits.MaxWork > 0 {
		text += fmt.Sprint(" max_work=", limits.MaxWork)
	}
	return text
}

// HoldsMore reports whether the folder has runs that the experiment does not ask for.
func (p *Plan) HoldsMore() bool { return len(p.after.Keys()) > len(p.Manifest.Keys()) }

// Pending returns the runs of this plan's shard that have no record.
func (p *Plan) Pending() []record.Key { return p.Missing(p.Shard.Count)[p.Shard.Index] }

// WorstCase returns the time that so many runs spend if all time out.
func (p *Plan) WorstCase(runs int) time.Duration {
	const longest = 200 * 365 * 24 * 3600 // seconds; a Duration holds little more
	rounds := (runs + p.Jobs - 1) / p.Jobs
	return time.Duration(min(float64(rounds)*p.Manifest.Timeout, longest) * 1e9).Round(time.Millisecond)
}
