package task

import (
	"fmt"
	"slices"
	"sync"

	"github.com/packlab/packlab"
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/puzzle"
)

// A Witness is a run on an instance, as Judge sees it. Its status becomes Wrong if it is shown to be.
type Witness struct {
	record.Run
	By      *record.Strategy
	Label   string // names it in a reason
	Opinion bool   // it is a second opinion, and of no competitor

	// What Judge has made of its claim.
	Backed      bool // all of it is known, is proved, or has been said independently
	Unconfirmed bool // it would decide the instance, but counts only if it is Backed
	Disputed    bool // another run contradicts it, and nothing says which is right
}

// A Finding is what all the runs on an instance show together.
type Finding struct {
	Verdict puzzle.Status
	Answer  string   // the count or the least value, if the task asks for one and the runs agree
	Solver  *Witness // a run that solved it, with its solution if any kept one; of packings, the best

	Best, Bound int // the least value that is known or found, and the highest bound that is confirmed

	Dispute string     // who says what, if some claims cannot all be true
	Parties []*Witness // one for each of those claims

	// If the runs contradict what is said to be known of the instance:
	FalseOptimum string // how they disprove a value
	Doubt        string // or else the start of a warning that lists such instances
}

// evidence is what a task's judge works on.
type evidence struct {
	task  *Task
	known record.Instance
	runs  []*Witness
	Finding
}

// Judge holds the runs on an instance against each other and against what is known. It marks each,
// and returns what they show. It needs only what records keep, and their order changes no mark.
func (t *Task) Judge(known record.Instance, runs ...*Witness) Finding {
	e := evidence{task: t, known: known, runs: runs}
	t.judge(&e)
	return e.Finding
}

func (w *Witness) convict(format string, args ...any) {
	w.Status, w.Reason = record.Wrong, fmt.Sprintf(format, args...)
	w.Backed, w.Unconfirmed, w.Disputed = false, false, false
}

// confirm marks the runs whose claims are negative: that there is no solution, or none below a bound. Such
// a claim has a level, and implies those of lower levels. The result is the highest that is confirmed.
//
// A claim is confirmed up to the level that is known or certified, that an independent solver
// reaches, or that two independent second opinions reach. A wrong run confirms nothing.
func (e *evidence) confirm(proved int, level func(*Witness) int) (confirmed int) {
	var strongest []*Witness // one for each solver is enough, however many seeds and variants it has
	for _, run := range e.runs {
		if !run.Claims() || level(run) <= proved {
			continue
		}
		if run.Certified {
			proved = level(run)
		}
		switch i := slices.IndexFunc(strongest, run.speaksFor); {
		case i < 0:
			strongest = append(strongest, run)
		case level(run) > level(strongest[i]):
			strongest[i] = run
		}
	}
	for _, a := range strongest {
		for _, b := range strongest {
			if a.Opinion && b.Opinion && e.independent(a.By, b.By) {
				proved = max(proved, min(level(a), level(b)))
			}
		}
	}
	confirmed = proved
	for _, run := range e.runs {
		if !run.Claims() {
			continue
		}
		backed := proved
		for _, other := range strongest {
			if backed < min(level(run), level(other)) && e.independent(run.By, other.By) {
				backed = min(level(run), level(other))
			}
		}
		run.Backed = level(run) <= backed
		run.Unconfirmed = run.Status.Decided() && !run.Backed
		confirmed = max(confirmed, backed)
	}
	return confirmed
}

// speaksFor reports whether two runs are of one solver, in one role.
func (w *Witness) speaksFor(other *Witness) bool {
	a, b := w.By, other.By
	return w.Opinion == other.Opinion && a.Base == b.Base && a.Wraps == b.Wraps &&
		a.Input == b.Input && a.Program == b.Program
}

// independent is the one rule of whether two solvers' agreement is evidence. They must share no engine,
// since they would share its faults. And one must be built in, since two unknown programs may be the
// same, or may agree by always saying the same.
func (e *evidence) independent(a, b *record.Strategy) bool {
	if a.Base == b.Base && builtIn(a) == builtIn(b) {
		return false
	}
	others := e.engines(b)
	shared := func(engine string) bool { return slices.Contains(others, engine) }
	return (builtIn(a) || builtIn(b)) && !slices.ContainsFunc(e.engines(a), shared)
}

// anyIndependent reports whether two of some runs are independent.
func (e *evidence) anyIndependent(runs []*Witness) bool {
	var solvers []*Witness
	for _, run := range runs {
		if slices.ContainsFunc(solvers, run.speaksFor) {
			continue
		}
		if slices.ContainsFunc(solvers, func(other *Witness) bool { return e.independent(run.By, other.By) }) {
			return true
		}
		solvers = append(solvers, run)
	}
	return false
}

// engines returns those of ours on which a solver's answers rest. An outside solver that
// is given an encoding rests on it just as the built-in strategy for that encoding does.
func (e *evidence) engines(s *record.Strategy) []string {
	name := s.Wraps
	switch {
	case builtIn(s):
		name = s.Base
	case s.Input == "cnf":
		name = "sat"
	case s.Input == "dlx" && e.known.Kind == record.Puzzle && name == "":
		name = "dlx"
	}
	switch engines := builtIns()[name]; {
	case e.known.Kind == record.Puzzle:
		return engines.Puzzles
	case e.task.Name == record.Count:
		return engines.CoverCounts
	default:
		return engines.Covers
	}
}

var builtIns = sync.OnceValue(func() map[string]packlab.Engines {
	engines := map[string]packlab.Engines{}
	for _, s := range packlab.Strategies() {
		engines[s.Name] = s.Engines
	}
	return engines
})

// builtIn looks past the name, which was free for anyone's solver before a strategy of ours took it.
func builtIn(s *record.Strategy) bool {
	_, ours := builtIns()[s.Base]
	return ours && s.Command == nil && s.Program == ""
}
