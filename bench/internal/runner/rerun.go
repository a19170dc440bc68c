package runner

import (
	"fmt"
	"slices"
	"strings"

	"github.com/packlab/packlab/bench/internal/record"
)

// reruns reports whether the user asked for a strategy's runs to be made again.
func (o Options) reruns(name string) bool {
	return slices.ContainsFunc(o.Rerun, func(argument string) bool { return record.Matches(argument, name) })
}

// checkRerun refuses an argument that would only take runs away.
func (p *Plan) checkRerun() error {
	for _, argument := range p.Rerun {
		var names []string
		found := false
		for _, s := range p.Manifest.Strategies {
			if s.Skipped == "" {
				names, found = append(names, s.Name), found || record.Matches(argument, s.Name)
			}
		}
		if !found {
			const fault = "--rerun: %q is none of the strategies that the experiment runs: %.500s"
			return fmt.Errorf(fault, argument, strings.Join(names, ", "))
		}
	}
	return nil
}

// chooseReplaced moves the runs that --rerun names from p.runs to p.replaced. A
// shard takes its own, and any that an earlier version of the solver made. It thus
// leaves the runs that other shards have already made again, and no stale ones.
func (p *Plan) chooseReplaced() {
	if len(p.Rerun) == 0 || p.before == nil {
		return
	}
	own := map[record.Key]bool{}
	for index, key := range p.deal(p.Shard.Count) {
		own[key] = index == p.Shard.Index
	}
	named, changed := map[string]bool{}, map[string]bool{}
	for _, old := range p.before.Strategies {
		i := indexOf(p.Manifest.Strategies, old.Name)
		named[old.Name], changed[old.Name] = p.reruns(old.Name), i < 0 || !sameSolver(p.Manifest.Strategies[i], old)
	}
	p.replaced = map[record.Key]bool{}
	for _, run := range p.runs {
		stale := changed[run.Strategy] || p.before.BuildOf(run) != p.Build.ID
		if named[run.Strategy] && (p.Shard.Count == 0 || own[run.Key] || stale) {
			p.replaced[run.Key] = true
		}
	}
	p.runs = slices.DeleteFunc(slices.Clone(p.runs), func(run record.Run) bool { return p.replaced[run.Key] })
}

// Replaced returns the number of runs that --rerun sets aside.
func (p *Plan) Replaced() int { return len(p.replaced) }

// keptBuilds returns the new manifest's KeptBuilds. By --rerun the user says that
// what else the folder's last build ran is unchanged in this one.
func (p *Plan) keptBuilds() map[string]string {
	kept := map[string]string{}
	for _, run := range p.runs {
		standsFor := p.before.BuildOf(run)
		if len(p.Rerun) > 0 && standsFor == p.before.Build.ID {
			standsFor = p.Build.ID
		}
		if standsFor != run.Build && run.Build != p.Build.ID {
			kept[run.Build] = standsFor
		}
	}
	if len(kept) == 0 {
		return nil
	}
	return kept
}

func (p *Plan) setAside(busy []Shard) error {
	if len(p.replaced) == 0 {
		return nil
	}
	var files []string
	for _, shard := range busy {
		files = append(files, shard.file())
	}
	folder, err := record.SetAside(p.Out, p.replaced, files)
	if err == nil {
		p.Warn(fmt.Sprintf("the runs to replace, %d in all, have moved to %s", len(p.replaced), folder))
	}
	return err
}
