package task

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/packlab/packlab"
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/encode/cover"
	"github.com/packlab/packlab/puzzle"
)

func init() { register(record.Solve, solve{}) }

// solve asks for a solution, or for the verdict that there is none.
type solve struct{}

func (solve) Pose(p record.Problem) (record.Problem, error) { return p, needBoard(p) }

func (solve) Lacks(solver puzzle.Solver) []record.Feature {
	if is[cover.Solver](solver) {
		return nil
	}
	return []record.Feature{record.Covers}
}

func (solve) CheckOutside(s record.Strategy) error {
	if s.Answer != "" {
		return errors.New(`answer finds a count, which is no solution that could be verified; it is for task = "count"`)
	}
	return nil
}

func (solve) Ask(ctx context.Context, p record.Problem, options Options) (record.Run, error) {
	if p.Kind == record.Cover {
		r, err := packlab.SolveCover(ctx, p.Cover, options.Options)
		return record.Run{Status: verdict(r.Status, r.Stop), Reason: r.Reason, Options: r.Solution,
			Stats: r.Stats, Seconds: r.Elapsed.Seconds(), EncodingSeconds: r.Encoding.Seconds()}, err
	}
	r, err := packlab.Solve(ctx, p.Puzzle, options.Options)
	return record.Run{Status: verdict(r.Status, r.Stop), Reason: r.Reason, Solution: r.Solution, Certificate: r.Certificate,
		Stats: r.Stats, Seconds: r.Elapsed.Seconds(), EncodingSeconds: r.Encoding.Seconds()}, err
}

func verdict(status puzzle.Status, stop error) record.Status {
	switch status {
	case puzzle.Solved:
		return record.Solved
	case puzzle.Infeasible:
		return record.Infeasible
	}
	return Stopped(stop)
}

func (solve) Read(a Answer, run *record.Run) error {
	switch status := record.Status(a.Status); status {
	case record.Infeasible:
		var object struct{ Certificate *json.RawMessage } // which null leaves nil
		if err := json.Unmarshal(a.Object, &object); err != nil {
			return err
		}
		run.Status = status
		if object.Certificate != nil {
			run.Certificate = *object.Certificate
		}
	case record.Solved:
		run.Status, run.Reason = status, ""
		if err := readSolution(a, run); err != nil {
			run.Status, run.Reason = record.Wrong, err.Error()
		}
	default:
		return fmt.Errorf("the status %.40q is none of solved, infeasible and unknown", a.Status)
	}
	return nil
}

func readSolution(a Answer, run *record.Run) (err error) {
	var object struct{ Solution json.RawMessage }
	if err := json.Unmarshal(a.Object, &object); err != nil {
		return err
	}
	if !a.Cover {
		if json.Unmarshal(object.Solution, &run.Solution) != nil {
			return errors.New("solved, but the solution is no list of [row, col, turned]")
		}
		return nil
	}
	var options []int
	switch {
	case json.Unmarshal(object.Solution, &options) != nil:
		err = errors.New("solved, but the solution is no list of option numbers")
	case a.Tiling != nil:
		run.Solution, err = a.Tiling(options)
	default:
		run.Options = options
	}
	return err
}

func (solve) Verify(p record.Problem, run record.Run) error {
	switch {
	case run.Status != record.Solved:
		return nil
	case p.Kind == record.Cover:
		return p.Cover.Verify(run.Options)
	}
	return puzzle.Verify(p.Puzzle, run.Solution)
}

func (solve) Judge(known record.Instance, run record.Run) (confirmed bool, fault error) {
	switch {
	case run.Status == record.Solved || run.Certified:
		return true, nil
	case known.Expect != puzzle.Solved && (known.Count == "" || known.Count == "0"):
		return known.Expect == puzzle.Infeasible || known.Count == "0", nil
	case known.Kind == record.Cover:
		return false, errors.New("infeasible, but the problem is known to have a solution")
	}
	return false, errors.New("infeasible, but the board is known to have a tiling")
}

func (solve) Learn(known *record.Instance, run record.Run, trusted bool) {
	if run.Status == record.Solved {
		known.Expect = puzzle.Solved
	} else if (trusted || run.Certified) && known.Expect == puzzle.Unknown {
		known.Expect = puzzle.Infeasible
	}
}

func (solve) Doubts(known record.Instance) bool {
	return known.Expect == puzzle.Unknown && known.Count == ""
}
