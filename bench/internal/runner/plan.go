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
	"github.com/packlab/packlab/bench/internal/shell"
	"github.com/packlab/packlab/bench/internal/trial"
)

// Options say where and how an experiment runs.
type Options struct {
	Out       string
	Build     record.Build
	MixBuilds bool     // keep the records of other builds
	Rerun     []string // the strategies whose runs are to be set aside and made again, as record.Matches takes them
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
		folder = &record.Folder{}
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
	p.after.Version, p.after.Build, p.after.Machine, p.after.Jobs = record.Version, options.Build, thisMachine(), options.Jobs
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

// A ConflictError says why an experiment cannot add to the runs in a folder.
type ConflictError struct {
	Folder string
	Cause  string // completes "the folder holds runs"
	Remedy string // what flags of bench would settle it, if any
}

func (e ConflictError) Error() string {
	remedy := "choose another folder with --out, or remove this one"
	if e.Remedy != "" {
		remedy = e.Remedy + ", or choose another folder with --out"
	}
	return fmt.Sprintf("%s holds runs %s; %s", e.Folder, e.Cause, remedy)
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

// merge adds to p.after the boards, strategies and seeds that have records and
// have left the experiment, so that the folder still stands alone.
func (p *Plan) merge() *ConflictError {
	if p.before == nil {
		return &ConflictError{Cause: "but no " + record.ManifestFile}
	}
	if p.before.Task != p.after.Task {
		return &ConflictError{Cause: fmt.Sprintf("of another task (%s, not %s)", p.before.Task, p.after.Task)}
	}
	p.after.KeptBuilds = p.keptBuilds()
	if conflict := p.checkRuns(); conflict != nil {
		return conflict
	}
	boards, strategies, seeds := map[string]bool{}, map[string]bool{}, map[uint64]bool{}
	for _, run := range p.runs {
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
		case now.Hash != old.Hash || now.Expect != old.Expect || old.Count != "" && now.Count != old.Count,
			retracts(old.Optimum, now.Optimum), retracts(old.Best, now.Best):
			return &ConflictError{Cause: fmt.Sprintf("on another board called %q", old.Name)}
		}
	}
	for _, old := range p.before.Strategies {
		switch i := indexOf(after.Strategies, old.Name); {
		case !strategies[old.Name]:
		case i < 0:
			after.Strategies = append(after.Strategies, old)
		case after.Strategies[i].Skipped != "":
			after.Strategies[i] = old
		case !sameSolver(after.Strategies[i], old):
			return &ConflictError{Cause: fmt.Sprintf("of %q from before its command or its program changed", old.Name),
				Remedy: "replace them with " + shell.Quote("--rerun", after.Strategies[i].Base)}
		}
	}
	for _, old := range p.before.Seeds {
		if seeds[old] && !slices.Contains(after.Seeds, old) {
			after.Seeds = append(after.Seeds, old)
		}
	}
	return nil
}

// retracts reports whether a packing that was said to exist no longer is. Runs may be on record as wrong for denying it.
func retracts(old, now int) bool { return old > 0 && (now == 0 || now > old) }

// checkRuns finds a run that could not be compared with the new ones.
func (p *Plan) checkRuns() *ConflictError {
	for _, run := range p.runs {
		if run.Limits != p.after.Limits {
			return &ConflictError{Cause: fmt.Sprintf("under other limits (%s, not %s)", describe(run.Limits), describe(p.after.Limits))}
		}
		if p.after.BuildOf(run) != p.Build.ID && !p.MixBuilds {
			return &ConflictError{Cause: fmt.Sprintf("of another build (%s, not %s)", run.Build, p.Build.ID),
				Remedy: "name the strategies that have changed with --rerun, or keep the builds apart with --mix-builds"}
		}
	}
	return nil
}

func indexOf(strategies []record.Strategy, name string) int {
	return slices.IndexFunc(strategies, func(s record.Strategy) bool { return s.Name == name })
}

func sameSolver(a, b record.Strategy) bool {
	return a.Input == b.Input && a.Encoding == b.Encoding && a.Digest == b.Digest && a.OwnClock == b.OwnClock &&
		a.Answer == b.Answer && slices.Equal(a.Command, b.Command) &&
		(a.Version == b.Version || a.Version == "" || b.Version == "")
}

func describe(limits record.Limits) string {
	text := fmt.Sprintf("timeout=%gs memory=%gMiB threads=%d", limits.Timeout, float64(limits.Memory)/(1<<20), limits.Threads)
	if limits.MaxWork > 0 {
		text += fmt.Sprint(" max_work=", limits.MaxWork)
	}
	return text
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
