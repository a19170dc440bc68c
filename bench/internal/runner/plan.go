// Package runner makes the runs that an experiment asks for and a folder lacks.
package runner

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"time"

	"github.com/packlab/packlab/bench/internal/experiment"
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/bench/internal/trial"
)

// Options say where and how an experiment runs.
type Options struct {
	Out       string
	Build     record.Build
	MixBuilds bool     // keep the records of other builds
	Rerun     []string // the strategies to set aside and run again, as record.Matches takes them
	Shard     Shard
	Jobs      int
	SelfArgs  []string // what leads a copy of this program to the bench command
	Warn      func(string)
}

// A Plan is an experiment beside what its folder already holds.
type Plan struct {
	*experiment.Experiment
	Options

	folder     *record.Folder          // all of it; nil for a shard that has joined
	runs       []record.Run            // those that stay
	opinions   map[string][]record.Run // by the instance's hash
	replaced   map[record.Key]bool
	before     *record.Manifest // nil in a new folder
	after      record.Manifest  // the experiment, and whatever else has records
	commandDir string           // where outside solvers start, as seen from the folder
}

// NewPlan reads the folder and changes nothing. It fails if the records there
// cannot stand beside those that the experiment would add.
func NewPlan(e *experiment.Experiment, options Options) (*Plan, error) {
	folder, err := record.Read(options.Out)
	if errors.Is(err, fs.ErrNotExist) {
		folder = &record.Folder{Opinions: map[string][]record.Run{}}
	} else if err != nil {
		return nil, err
	}
	p, err := draftPlan(e, options, folder.Manifest)
	if err != nil {
		return nil, err
	}
	p.folder, p.runs, p.opinions = folder, folder.Runs, folder.Opinions
	if err := p.checkRerun(); err != nil {
		return nil, err
	}
	p.chooseReplaced()
	if len(p.runs) == 0 {
		return p, nil
	}
	if conflict := p.merge(); conflict != nil {
		conflict.Folder = options.Out
		return nil, *conflict
	}
	return p, nil
}

// draftPlan returns the plan for a folder that has a manifest, or nil, and no runs.
func draftPlan(e *experiment.Experiment, options Options, before *record.Manifest) (*Plan, error) {
	e = withNamesOf(before, e)
	p := &Plan{Experiment: e, Options: options, before: before, after: e.Manifest}
	p.after.Version, p.after.Jobs = record.Version, options.Jobs
	p.after.Build, p.after.Machine = options.Build, thisMachine()
	if before != nil {
		p.after.Machine = before.Machine // each record names its own processor
	}
	return p, p.locateCommands()
}

// withNamesOf returns e with its strategies spelt as a folder has them, where that
// differs only as record.Canonical allows.
func withNamesOf(folder *record.Manifest, e *experiment.Experiment) *experiment.Experiment {
	if folder == nil {
		return e
	}
	spellings := map[string][]string{}
	for _, s := range folder.Strategies {
		identity := record.Canonical(s.Name)
		spellings[identity] = append(spellings[identity], s.Name)
	}
	strategies := slices.Clone(e.Manifest.Strategies)
	for i, s := range strategies {
		if names := spellings[record.Canonical(s.Name)]; names != nil && !slices.Contains(names, s.Name) {
			strategies[i].Name = names[0]
		}
	}
	return e.Only(e.Problems, strategies...)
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
			p.commandDir = filepath.ToSlash(dir)
			p.after.Strategies[i].Dir = p.commandDir
		}
	}
	return nil
}

// HoldsMore reports whether the folder has runs that the experiment does not ask for.
func (p *Plan) HoldsMore() bool { return countKeys(&p.after) > countKeys(&p.Manifest) }

func countKeys(m *record.Manifest) (n int) {
	for range m.EachKey {
		n++
	}
	return n
}

// Pending returns the runs of this plan's shard that have no record.
func (p *Plan) Pending() (keys []record.Key) {
	for index, key := range p.Missing(p.Shard.Count) {
		if index == p.Shard.Index {
			keys = append(keys, key)
		}
	}
	return keys
}

// WorstCase returns the time that some runs spend if all time out.
func (p *Plan) WorstCase(runs []record.Key) time.Duration {
	grace := map[string]float64{}
	for _, s := range p.Manifest.Strategies {
		grace[s.Name] = trial.Grace(p.Manifest.Task, s).Seconds()
	}
	graces := make([]float64, len(runs))
	for i, key := range runs {
		graces[i] = grace[key.Strategy]
	}
	// The jobs make the runs in rounds, each as long as its longest.
	slices.Sort(graces)
	seconds := 0.0
	for i := len(runs) - 1; i >= 0; i -= p.Jobs {
		seconds += p.Manifest.Timeout + graces[i]
	}
	return duration(seconds)
}

func duration(seconds float64) time.Duration {
	const longest = 200 * 365 * 24 * 3600 // a Duration holds little more
	return time.Duration(min(seconds, longest) * 1e9).Round(time.Millisecond)
}
