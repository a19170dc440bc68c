package runner

// This file decides whether an experiment may add to the runs that a folder has. What has
// runs there and has left the experiment stays in the manifest, so that the folder stands alone.

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/bench/internal/shell"
)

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

// merge completes p.after from the folder's manifest.
func (p *Plan) merge() *ConflictError {
	if p.before == nil {
		return &ConflictError{Cause: "but no " + record.ManifestFile}
	}
	if p.before.Task != p.after.Task {
		return &ConflictError{Cause: fmt.Sprintf("of another task (%s, not %s)", p.before.Task, p.after.Task)}
	}
	p.after.KeptBuilds, p.after.Jobs = p.keptBuilds(), max(p.after.Jobs, p.before.Jobs)
	boards, strategies, seeds := map[string]bool{}, map[string]bool{}, map[uint64]bool{}
	for _, run := range p.runs {
		boards[run.Instance], strategies[run.Strategy], seeds[run.Seed] = true, true, true
	}
	p.mergeSeeds(seeds)
	return cmp.Or(p.checkRuns(), p.mergeBoards(boards), p.mergeStrategies(strategies))
}

func (p *Plan) mergeSeeds(used map[uint64]bool) {
	for _, old := range p.before.Seeds {
		if used[old] && !slices.Contains(p.after.Seeds, old) {
			p.after.Seeds = append(slices.Clip(p.after.Seeds), old)
		}
	}
}

func (p *Plan) mergeBoards(used map[string]bool) *ConflictError {
	current := map[string]record.Instance{}
	for _, instance := range p.after.Instances {
		current[instance.Name] = instance
	}
	p.after.Instances = slices.Clip(p.after.Instances)
	for _, old := range p.before.Instances {
		switch now, named := current[old.Name]; {
		case !used[old.Name]:
		case !named:
			p.after.Instances = append(p.after.Instances, old)
		case now.Hash != old.Hash || retracts(old, now):
			return &ConflictError{Cause: fmt.Sprintf("on another board called %q", old.Name)}
		}
	}
	return nil
}

func (p *Plan) mergeStrategies(used map[string]bool) *ConflictError {
	for _, old := range p.before.Strategies {
		switch i := indexOf(p.after.Strategies, old.Name); {
		case !used[old.Name]:
		case i < 0:
			p.after.Strategies = append(p.after.Strategies, old)
		case p.after.Strategies[i].Skipped != "":
			p.after.Strategies[i] = old
		case !sameSolver(p.after.Strategies[i], old):
			return &ConflictError{
				Cause:  fmt.Sprintf("of %q from before its command or its program changed", old.Name),
				Remedy: "replace them with " + shell.Quote("--rerun", p.after.Strategies[i].Base),
			}
		}
	}
	return nil
}

// retracts reports whether something that was said of a board no longer is. Runs may be on
// record as wrong for denying it.
func retracts(old, now record.Instance) bool {
	raised := func(old, now int) bool { return old > 0 && (now == 0 || now > old) }
	return now.Expect != old.Expect || old.Count != "" && now.Count != old.Count ||
		raised(old.Optimum, now.Optimum) || raised(old.Best, now.Best)
}

// checkRuns finds a run that could not be compared with the new ones.
func (p *Plan) checkRuns() *ConflictError {
	for _, run := range p.runs {
		if run.Limits != p.after.Limits {
			old, now := describe(run.Limits), describe(p.after.Limits)
			return &ConflictError{Cause: fmt.Sprintf("under other limits (%s, not %s)", old, now)}
		}
		if p.after.BuildOf(run) != p.Build.ID && !p.MixBuilds {
			return &ConflictError{
				Cause: fmt.Sprintf("of another build (%s, not %s)", run.Build, p.Build.ID),
				Remedy: "name the strategies that have changed with --rerun, " +
					"or keep the builds apart with --mix-builds",
			}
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
	mebibytes := float64(limits.Memory) / (1 << 20)
	text := fmt.Sprintf("timeout=%gs memory=%gMiB threads=%d", limits.Timeout, mebibytes, limits.Threads)
	if limits.MaxWork > 0 {
		text += fmt.Sprint(" max_work=", limits.MaxWork)
	}
	return text
}
