package task

import (
	"context"
	"errors"
	"math"

	"github.com/packlab/packlab"
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/encode/cover"
	"github.com/packlab/packlab/puzzle"
)

// solveTask asks for a solution, or for the verdict that there is none.
var solveTask = &Task{
	Name:   record.Solve,
	Claim:  "that there is no solution",
	Replay: map[record.Kind][]string{record.Puzzle: {"solve"}, record.Cover: {"cover"}},

	Pose: poseOnBoard,
	Lacks: func(solver puzzle.Solver) []record.Feature {
		if is[cover.Solver](solver) {
			return nil
		}
		return []record.Feature{record.Covers}
	},
	CheckOutside: func(s record.Strategy) error {
		if s.Answer != "" {
			return errors.New(`answer finds a count, which is no solution to verify; it is for task = "count"`)
		}
		return nil
	},
	Ask: askToSolve,

	statuses: []record.Status{record.Solved, record.Infeasible},
	judge:    judgeVerdicts,
	referees: func(known record.Instance) []Referee {
		switch {
		case knownVerdict(known) != puzzle.Unknown:
			return nil
		case known.Kind == record.Cover:
			return []Referee{{Strategy: "auto"}, {Strategy: "dlx"}, {Strategy: "sat"}}
		}
		return []Referee{{Strategy: "auto"}, {Strategy: "auto", Certify: true}, {Strategy: "sat"}, {Strategy: "dlx"}}
	},
}

func askToSolve(ctx context.Context, p record.Problem, options Options) (Answer, error) {
	if p.Kind == record.Puzzle {
		r, err := packlab.Solve(ctx, p.Puzzle, options.Options)
		a := answerOf(r)
		a.Reduced = p.Puzzle.Waste || len(p.Puzzle.Upright)+len(p.Puzzle.Placed) > 0
		return a, err
	}
	r, err := packlab.SolveCover(ctx, p.Cover, options.Options)
	a := answerOf(puzzle.Result{
		Status: r.Status, Reason: r.Reason, Stop: r.Stop,
		Stats: r.Stats, Elapsed: r.Elapsed, Encoding: r.Encoding,
	})
	a.Options = r.Solution
	return a, err
}

// knownVerdict returns whether an instance is said to have a solution.
func knownVerdict(known record.Instance) puzzle.Status {
	switch {
	case known.Expect == puzzle.Solved || known.Count != "" && known.Count != "0":
		return puzzle.Solved
	case known.Count == "0":
		return puzzle.Infeasible
	}
	return known.Expect
}

// judgeVerdicts makes a run Wrong if it denies a solution that is known or shown to exist.
func judgeVerdicts(e *evidence) {
	for _, run := range e.runs {
		if run.Status == record.Solved && (e.Solver == nil || e.Solver.Solution == nil && run.Solution != nil) {
			e.Solver, e.Verdict = run, puzzle.Solved
		}
	}
	solved, known := "tiled the board", "the board is known to have a tiling"
	if e.known.Kind == record.Cover {
		solved, known = "solved the problem", "the problem is known to have a solution"
	}
	expected := knownVerdict(e.known)
	for _, run := range e.runs {
		switch {
		case run.Status != record.Infeasible:
		case e.Solver != nil:
			run.convict("said infeasible, but %s %s", e.Solver.Label, solved)
		case expected == puzzle.Solved && !run.Certified:
			run.convict("said infeasible, but %s", known)
		}
	}
	e.confirm(denial(expected == puzzle.Infeasible), func(run *Witness) int {
		return denial(run.Status == record.Infeasible)
	})
	for _, run := range e.runs {
		if run.Status == record.Infeasible && run.Backed {
			e.Verdict = puzzle.Infeasible
		}
	}
	switch {
	case e.Verdict == puzzle.Solved && expected == puzzle.Infeasible:
		e.Doubt = "Expected to have no tiling, yet tiled"
	case e.Verdict == puzzle.Infeasible && expected == puzzle.Solved:
		e.Doubt = "Expected to have a tiling, yet certified to have none"
	}
}

// denial returns the level of the claim that there is no solution at all, or 0 if that is not claimed.
func denial(claimed bool) int {
	if claimed {
		return math.MaxInt
	}
	return 0
}
