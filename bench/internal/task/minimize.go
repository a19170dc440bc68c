package task

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"

	"github.com/packlab/packlab"
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/puzzle"
)

func init() {
	register(record.Height, minimize{packlab.Height})
	register(record.Area, minimize{packlab.Area})
}

// minimize asks for the lowest strip or the smallest box. An answer has two halves:
// a packing, which is verified, and a bound, which is a claim like "infeasible". The
// run is decided if they meet, and keeps both if they do not.
type minimize struct{ objective packlab.Objective }

func (m minimize) value(height, width int) int {
	if m.objective == packlab.Area {
		return height * width
	}
	return height
}

// Pose takes away the sides that are to be found, which would give the answer away.
func (m minimize) Pose(p record.Problem) (record.Problem, error) {
	if p.Kind == record.Cover {
		return p, fmt.Errorf("an exact-cover problem has no %s to minimize", m.objective)
	}
	if p.Pieces == 0 {
		return p, errors.New("there are no pieces to pack")
	}
	// With no work to spend, Minimize only looks at whether there is anything to find.
	glance, err := packlab.Minimize(context.Background(), p.Puzzle, packlab.MinimizeOptions{Objective: m.objective, Options: packlab.Options{Threads: 1, MaxWork: 1}})
	if err != nil {
		return p, err
	}
	given := p.Puzzle
	q := &puzzle.Puzzle{Name: given.Name, Pieces: given.Pieces, NoRotate: given.NoRotate, Upright: given.Upright, Placed: given.Placed}
	if m.objective == packlab.Height {
		q.Width = p.Width
	}
	switch {
	case glance.Status == puzzle.Infeasible:
		q.Expect = puzzle.Infeasible
	case p.Expect == puzzle.Solved && p.Height > 0 && given.Spare() == 0: // nothing beats a tiling
		q.Optimum = m.value(p.Height, p.Width)
	case q.Width == p.Width: // or it is the height of a strip, and the area is asked for
		q.Optimum = given.Optimum
	}
	posed := record.PuzzleProblem(q, p.Family, p.Parameters)
	posed.Origin, posed.Best, posed.Bound = p.Origin, p.Best, plainBound(q)
	if p.Expect == puzzle.Solved && p.Height > 0 {
		posed.Best = record.Least(posed.Best, m.value(p.Height, p.Width))
	}
	return posed, nil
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

func (minimize) Lacks(puzzle.Solver) []record.Feature { return nil } // Minimize gives it only what it knows

func (m minimize) CheckOutside(s record.Strategy) error {
	if s.Input != "json" || s.Answer != "" {
		return fmt.Errorf(`for the task %s a solver reads input = "json", and answers as packlab minimize --format json does`, m.objective)
	}
	return nil
}

func (m minimize) Ask(ctx context.Context, p record.Problem, options Options) (record.Run, error) {
	asked := packlab.MinimizeOptions{Options: options.Options, Objective: m.objective}
	if options.Progress != nil {
		asked.Progress = func(r packlab.MinimizeResult) { options.Progress(m.runOf(r)) }
	}
	r, err := packlab.Minimize(ctx, p.Puzzle, asked)
	return m.runOf(r), err
}

func (m minimize) runOf(r packlab.MinimizeResult) record.Run {
	run := record.Run{Status: verdict(r.Status, r.Stop), Reason: r.Reason, Stats: r.Stats, Seconds: r.Elapsed.Seconds()}
	if r.Status != puzzle.Solved {
		return run
	}
	run.Packing, run.Solution = record.Packing{Height: r.Height, Width: r.Width, Value: m.value(r.Height, r.Width), Bound: r.Bound}, r.Solution
	if !r.Optimal {
		run.Status = Stopped(r.Stop)
	}
	return run
}

func (m minimize) Read(a Answer, run *record.Run) error {
	if a.Status != string(record.Solved) {
		return solve{}.Read(a, run)
	}
	// A solver that counts in floating point writes 23.0.
	object := struct {
		Height, Width, Bound float64
		Optimal              bool
	}{Width: float64(a.Width)}
	isSide := func(x float64) bool { return 1 <= x && x <= math.MaxInt32 && x == math.Trunc(x) }
	if json.Unmarshal(a.Object, &object) != nil || !isSide(object.Height) || !isSide(object.Width) {
		return errors.New("solved, but not with the height, width, bound and optimal of packlab minimize --format json")
	}
	if err := readSolution(a, run); err != nil {
		run.Status, run.Reason = record.Wrong, err.Error()
		return nil
	}
	height, width := int(object.Height), int(object.Width)
	run.Packing = record.Packing{Height: height, Width: width, Value: m.value(height, width), Bound: int(max(0, min(object.Bound, 1<<62)))}
	if object.Optimal {
		run.Bound = max(run.Bound, run.Value)
	}
	if run.Bound >= run.Value {
		run.Status, run.Reason = record.Solved, ""
	} else {
		run.Status, run.Reason = record.Unknown, cmp.Or(run.Reason, "the packing is not proved optimal")
	}
	return nil
}

func (m minimize) Verify(p record.Problem, run record.Run) error {
	if run.Status == record.Infeasible {
		return nil
	}
	box, err := p.Puzzle.In(run.Height, run.Width)
	if err != nil {
		return err
	}
	if run.Bound > run.Value {
		return fmt.Errorf("a bound of %d, but its own packing has %s %d", run.Bound, m.objective, run.Value)
	}
	return puzzle.Verify(box, run.Solution)
}

// Judge finds no fault in a packing that beats the known optimum. That is verified,
// so it is the optimum that is wrong, as a report says.
func (m minimize) Judge(known record.Instance, run record.Run) (confirmed bool, fault error) {
	switch {
	case run.Status == record.Infeasible && known.Expect == puzzle.Infeasible:
		return true, nil
	case run.Status == record.Infeasible:
		return false, errors.New("infeasible, but the pieces have a packing if there is room enough")
	case known.Optimum > 0 && run.Bound > known.Optimum:
		return false, fmt.Errorf("a bound of %d, but the least %s is known to be %d", run.Bound, m.objective, known.Optimum)
	case known.Best > 0 && run.Bound > known.Best:
		return false, fmt.Errorf("a bound of %d, but a packing of %s %d is known", run.Bound, m.objective, known.Best)
	}
	// A bound that this very packing beats confirms nothing.
	backs := func(bound int) bool { return run.Bound <= bound && bound <= run.Value }
	return run.Value > 0 && (backs(known.Optimum) || backs(known.Bound)), nil
}

func (minimize) Learn(known *record.Instance, run record.Run, trusted bool) {
	known.Best = record.Least(known.Best, run.Value)
	if known.Best < known.Optimum && known.Best > 0 {
		known.Optimum = 0
	}
	if trusted {
		known.Bound = max(known.Bound, run.Bound)
	}
}

func (minimize) Doubts(known record.Instance) bool {
	return known.Optimum == 0 && known.Expect != puzzle.Infeasible
}
