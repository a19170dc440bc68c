package task

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"

	"github.com/packlab/packlab"
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/encode/cover"
	"github.com/packlab/packlab/internal/reduce"
	"github.com/packlab/packlab/puzzle"
)

func init() { register(record.Count, count{}) }

// count asks for the number of solutions. No count proves itself, so one that is
// not known beforehand is judged only in a report, against the counts of other engines.
type count struct{}

func (count) Pose(p record.Problem) (record.Problem, error) { return p, needBoard(p) }

func (count) Lacks(solver puzzle.Solver) (lacks []record.Feature) {
	if !is[puzzle.Counter](solver) && !is[puzzle.Lister](solver) {
		lacks = append(lacks, record.Puzzles)
	} else if !reduce.Takes(solver).Waste {
		lacks = append(lacks, record.Waste)
	}
	if !is[cover.Counter](solver) && !is[cover.Lister](solver) {
		lacks = append(lacks, record.Covers)
	}
	return lacks
}

func (count) CheckOutside(s record.Strategy) error {
	if s.Input == "cnf" {
		return errors.New(`a solution may have several models, so the task count takes no input = "cnf"`)
	}
	return nil
}

func (count) Ask(ctx context.Context, p record.Problem, options Options) (record.Run, error) {
	var r packlab.CountResult
	var err error
	if p.Kind == record.Cover {
		r, err = packlab.CountCovers(ctx, p.Cover, packlab.CountOptions{Options: options.Options})
	} else {
		r, err = packlab.Count(ctx, p.Puzzle, packlab.CountOptions{Options: options.Options})
	}
	run := record.Run{Stats: r.Stats, Seconds: r.Elapsed.Seconds()}
	if r.Count != nil {
		run.Status, run.Count = record.Counted, r.Count.String()
	} else {
		run.Status, run.Reason = Stopped(r.Stop), fmt.Sprint(r.Stop)
	}
	return run, err
}

// wholeNumber is a count in JSON, where a string keeps the digits of one past 2^53.
var wholeNumber = regexp.MustCompile(`^"?0*([0-9]+)"?$`)

func (count) Read(a Answer, run *record.Run) error {
	if a.Status != string(record.Counted) {
		return fmt.Errorf("the status %.40q is neither counted nor unknown", a.Status)
	}
	var object struct {
		Count   json.RawMessage
		Limited any
	}
	if err := json.Unmarshal(a.Object, &object); err != nil {
		return err
	}
	switch digits := wholeNumber.FindSubmatch(object.Count); {
	case digits == nil:
		return fmt.Errorf("counted, but the count is %.40s and not a whole number in digits", cmp.Or(string(object.Count), "missing"))
	case object.Limited == true:
		run.Status, run.Reason = record.Unknown, "the count stopped at a limit"
	default:
		run.Status, run.Reason, run.Count = record.Counted, "", string(digits[1])
	}
	return nil
}

func (count) Verify(record.Problem, record.Run) error { return nil } // a count has no evidence

func (count) Judge(known record.Instance, run record.Run) (confirmed bool, fault error) {
	want := known.Count
	if want == "" && known.Expect == puzzle.Infeasible {
		want = "0"
	}
	switch {
	case want != "" && run.Count != want:
		return false, fmt.Errorf("counted %s, but the count is known to be %s", shorten(run.Count), shorten(want))
	case want == "" && run.Count == "0" && known.Expect == puzzle.Solved:
		return false, errors.New("counted 0, but a solution is known to exist")
	}
	return want != "", nil
}

// shorten keeps both ends of a long number, as counts may differ in either.
func shorten(number string) string {
	const end = 20
	if len(number) <= 3*end {
		return number
	}
	return fmt.Sprintf("%s...%s (%d digits)", number[:end], number[len(number)-end:], len(number))
}

func (count) Learn(known *record.Instance, run record.Run, trusted bool) {
	if trusted && known.Count == "" {
		known.Count = run.Count
	}
}

// Doubts is false, as a second count would take as long as the first, and would
// leave every count worthless that only the best engine can reach.
func (count) Doubts(record.Instance) bool { return false }
