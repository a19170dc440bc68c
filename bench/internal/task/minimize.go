package task

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/packlab/packlab"
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/certify"
	"github.com/packlab/packlab/puzzle"
)

// minimizeTask asks for the lowest strip or the smallest box. An answer has two halves:
// a packing, which is verified, and a bound, which is a claim like "infeasible". The
// run is decided if they meet, and keeps both if they do not.
func minimizeTask(name record.Task) *Task {
	objective := puzzle.Objective(name)
	return &Task{
		Name:   name,
		Claim:  "that a packing is optimal",
		Answer: "best " + string(name),
		Replay: map[record.Kind][]string{record.Puzzle: {"minimize", "--objective", string(name)}},

		Pose:  func(p record.Problem) (record.Problem, error) { return poseUnsized(p, objective) },
		Lacks: func(puzzle.Solver) []record.Feature { return nil }, // Minimize gives it only what it knows
		CheckOutside: func(s record.Strategy) error {
			if s.Input == "dlx" || s.Answer != "" {
				const advice = `for the task %s a solver reads input = "cnf", or reads input = "json" ` +
					`and answers as packlab minimize does`
				return fmt.Errorf(advice, name)
			}
			return nil
		},
		Ask: askToMinimize,

		statuses: []record.Status{record.Solved, record.Infeasible},
		judge:    judgePackings,
		referees: func(known record.Instance) []Referee {
			if known.Optimum > 0 || known.Expect == puzzle.Infeasible {
				return nil
			}
			prover := Referee{Strategy: "auto", Certify: true, Narrow: true}
			return []Referee{prover, {Strategy: "auto"}, {Strategy: "sat", Narrow: true}}
		},
	}
}

// poseUnsized takes away the sides that are to be found, which would give the answer away.
func poseUnsized(p record.Problem, objective puzzle.Objective) (record.Problem, error) {
	if p.Kind == record.Cover {
		return p, fmt.Errorf("an exact-cover problem has no %s to minimize", objective)
	}
	if p.Pieces == 0 {
		return p, errors.New("there are no pieces to pack")
	}
	given := p.Puzzle
	unsized, err := given.Unsized(objective)
	if err != nil {
		return p, err
	}
	q := &puzzle.Puzzle{Name: given.Name, Width: unsized.Width, Pieces: given.Pieces}
	q.NoRotate, q.Upright, q.Placed = given.NoRotate, given.Upright, given.Placed
	screenOnly := packlab.MinimizeOptions{Options: packlab.Options{Solver: idle{}}}
	glance, err := packlab.Minimize(context.Background(), q, screenOnly)
	if err != nil {
		return p, err
	}
	tiled := p.Expect == puzzle.Solved && p.Height > 0
	switch {
	case glance.Status == puzzle.Infeasible:
		q.Expect = puzzle.Infeasible
	case tiled && given.Spare() == 0: // nothing beats a tiling
		q.Optimum = q.Value(p.Height, p.Width)
	case q.Width == p.Width: // or it is the height of a strip, and the area is asked for
		q.Optimum = given.Optimum
	}
	posed := record.PuzzleProblem(q, p.Family, p.Parameters)
	posed.Origin, posed.Best, posed.Bound = p.Origin, p.Best, plainBound(q)
	posed.Screened = q.Expect == puzzle.Infeasible
	if tiled {
		posed.Best = record.Least(posed.Best, q.Value(p.Height, p.Width))
	}
	return posed, nil
}

// idle finds nothing, and so shows what Minimize refutes before it calls a solver.
type idle struct{ puzzle.Solver }

func (idle) Minimize(
	context.Context, *puzzle.Puzzle, puzzle.Options, func(puzzle.Improvement) bool,
) (puzzle.Stats, error) {
	return nil, nil
}

// plainBound is what anyone can see, and so needs no confirming: the pieces need
// their area, and a strip is as high as each of them.
func plainBound(p *puzzle.Puzzle) int {
	area := -p.Spare()
	if p.Width == 0 {
		return area
	}
	bound := (area + p.Width - 1) / p.Width
	for i, piece := range p.Pieces {
		if p.MayTurn(i) {
			piece.H = min(piece.H, piece.W)
		}
		bound = max(bound, piece.H)
	}
	return bound
}

// askToMinimize gives the solver no help, so that its run shows only what it has found.
func askToMinimize(ctx context.Context, p record.Problem, options Options) (Answer, error) {
	switch {
	case options.Certify:
		return certifyBound(ctx, p.Puzzle, options), nil
	case options.Below > 1 && p.Puzzle.Width > 0:
		return askForLowerStrip(ctx, p.Puzzle, options)
	}
	var trace record.Trace
	answer := func(r packlab.MinimizeResult) Answer {
		a := answerOf(r.Result)
		a.Height, a.Width, a.Bound = r.Height, r.Width, r.Bound
		value := p.Puzzle.Value(r.Height, r.Width)
		trace = trace.Add(record.Point{Seconds: a.Run.Seconds, Value: value, Bound: r.Bound})
		a.Run.Trace = slices.Clone(trace)
		if r.Optimal && len(trace) > 0 { // its clock stops with its answer, as an outside solver's does
			a.Run.Seconds = trace[len(trace)-1].Seconds
		}
		return a
	}
	asked := packlab.MinimizeOptions{Options: options.Options, Unaided: true}
	asked.Progress = func(r packlab.MinimizeResult) {
		if a := answer(r); options.Progress != nil {
			options.Progress(a)
		}
	}
	r, err := packlab.Minimize(ctx, p.Puzzle, asked)
	return answer(r), err
}

// certifyBound looks for a certificate of the bound Below, as packlab minimize --certify does after its search.
func certifyBound(ctx context.Context, p *puzzle.Puzzle, options Options) Answer {
	ctx, cancel := context.WithTimeout(ctx, options.Timeout)
	defer cancel()
	start, budget := time.Now(), puzzle.Options{Seed: options.Seed, Threads: options.Threads, Memory: options.Memory}
	proof, spent, err := certify.Bound(ctx, p, options.Below, budget)
	r := puzzle.Result{Certificate: proof.Certificate, Stop: err, Elapsed: time.Since(start)}
	r.Stats = puzzle.Stats{"work": spent}
	if err != nil {
		r.Reason = err.Error()
	}
	a := answerOf(r)
	a.Bound = proof.Bound
	return a
}

// askForLowerStrip puts one question where a search would put many: whether the pieces fit one row below a bound.
func askForLowerStrip(ctx context.Context, p *puzzle.Puzzle, options Options) (Answer, error) {
	lower, err := p.In(options.Below-1, p.Width)
	if err != nil {
		return Answer{}, err
	}
	r, err := packlab.Solve(ctx, lower, options.Options)
	a := answerOf(r)
	switch r.Status {
	case puzzle.Solved:
		a.Height = options.Below - 1
	case puzzle.Infeasible:
		a.Answer = puzzle.Answer{Status: puzzle.Unknown.String(), Bound: options.Below}
	}
	return a, err
}

// judgePackings makes a run Wrong if a packing beats its bound. It finds no fault in a packing that
// beats the known optimum: that is verified, so it is the optimum that is wrong.
func judgePackings(e *evidence) {
	for _, run := range e.runs { // a packing is verified even if the bound beside it is false
		if run.Value > 0 && (e.Solver == nil || run.Value < e.Solver.Value) {
			e.Solver, e.Verdict = run, puzzle.Solved
		}
	}
	optimum, beating := e.settleBest()
	hopeless := e.known.Expect == puzzle.Infeasible
	for _, run := range e.runs {
		switch {
		case !run.Claims():
		case run.Status == record.Infeasible && e.Best > 0:
			run.convict("said infeasible, but %s", beating)
		case run.Status == record.Infeasible && !hopeless:
			run.convict("said infeasible, but the pieces have a packing if there is room enough")
		case run.Bound > e.Best && e.Best > 0:
			run.convict("gave a bound of %d, but %s", run.Bound, beating)
		}
	}
	bound := e.confirm(max(e.known.Bound, optimum, denial(hopeless)), func(run *Witness) int {
		return max(run.Bound, denial(run.Status == record.Infeasible))
	})
	if hopeless {
		e.Verdict = puzzle.Infeasible
		return
	}
	e.Bound = bound
	if e.Best > 0 {
		e.Answer = strconv.Itoa(e.Best)
	}
	if e.Solver != nil && e.Solver.Value > e.Best {
		deniers := slices.DeleteFunc(slices.Clone(e.runs), func(run *Witness) bool { return run.Bound <= e.Best })
		if e.anyIndependent(deniers) {
			const doubt = "The known %s may be the one at fault, since independent engines prove it too low"
			e.Doubt = fmt.Sprintf(doubt, e.task.Name)
		}
	}
}

// settleBest makes Best the least of what is known and what was found, and says where that
// comes from. It also returns the known optimum, or 0 if there is none or the runs disprove it.
func (e *evidence) settleBest() (optimum int, source string) {
	optimum, e.Best = e.known.Optimum, record.Least(e.known.Best, e.known.Optimum)
	for _, run := range e.runs {
		if run.Certified && run.Bound > e.Best && e.Best > 0 {
			const fault = "a packing of %s %d is said to exist, but %s certified a bound of %d"
			e.FalseOptimum = fmt.Sprintf(fault, e.task.Name, e.Best, run.Label, run.Bound)
			optimum, e.Best = 0, 0
		}
	}
	source = fmt.Sprintf("a packing of %s %d is known", e.task.Name, e.Best)
	if best := e.Solver; best != nil && (e.Best == 0 || best.Value <= e.Best) {
		e.Best, source = best.Value, fmt.Sprintf("%s found a packing of %s %d", best.Label, e.task.Name, best.Value)
	}
	if e.Best < optimum {
		e.FalseOptimum, optimum = fmt.Sprintf("the optimum is given as %d, but %s", optimum, source), 0
	}
	return optimum, source
}
