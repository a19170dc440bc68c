package task

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/certificate"
	"github.com/packlab/packlab/puzzle/judge"
)

// An Answer is what a Go solver or an outside one has said, as yet unchecked.
type Answer struct {
	puzzle.Answer        // whose Status may also be "counted"
	Options       []int  // the solution of an exact-cover problem
	Count         string // in decimal, without leading zeros

	// Reduced says that a Certificate may be of a simpler puzzle, which the solver was given in its place.
	Reduced bool
	// Run has the costs and the reason, and the status that applies if the answer decides nothing.
	Run record.Run
}

// answerOf returns the answer in a Go solver's result.
func answerOf(r puzzle.Result) Answer {
	if r.Status == puzzle.Solved && r.Solution == nil { // there are no pieces
		r.Solution = puzzle.Solution{}
	}
	return Answer{
		Answer: puzzle.Answer{Status: r.Status.String(), Solution: r.Solution, Certificate: r.Certificate},
		Run: record.Run{
			Status: Stopped(r.Stop), Reason: r.Reason, Uncertified: r.Uncertified,
			Stats: r.Stats, Seconds: r.Elapsed.Seconds(), EncodingSeconds: r.Encoding.Seconds(),
		},
	}
}

// Read returns the answer in a JSON object of some status, from a solver that was given a problem of some
// kind. An object that is no answer to the task is a crash, and a solution that cannot be read is wrong.
func (t *Task) Read(status string, object []byte, kind record.Kind) (a Answer) {
	var err error
	switch said := record.Status(status); {
	case said == record.Unknown:
		a.Answer, _ = readPuzzleAnswer(object) // all that matters of it is a bound, if it has one
	case !slices.Contains(t.statuses, said):
		err = fmt.Errorf("the status %.40q is none of %q and \"unknown\"", status, t.statuses)
	case said == record.Counted:
		return readCount(object)
	case kind == record.Puzzle:
		a.Answer, err = readPuzzleAnswer(object)
	case said == record.Solved:
		a.Options, err = readOptions(object)
	}
	switch {
	case err == nil:
		a.Status, a.Run.Status = status, record.Unknown
		return a
	case status == string(record.Solved) && slices.Contains(t.statuses, record.Solved):
		return Answer{Run: record.Run{Status: record.Wrong, Reason: "solved, but " + err.Error()}}
	}
	return Answer{Run: record.Run{Status: record.Crash, Reason: err.Error()}}
}

func readPuzzleAnswer(object []byte) (a puzzle.Answer, err error) {
	for a, err = range puzzle.ReadAnswers(bytes.NewReader(object), "") {
		break
	}
	return a, err
}

func readOptions(object []byte) ([]int, error) {
	var fields struct{ Solution *[]int }
	if json.Unmarshal(object, &fields) != nil || fields.Solution == nil {
		return nil, errors.New("the solution is no list of option numbers")
	}
	return *fields.Solution, nil
}

// wholeNumber is a count in JSON, where a string keeps the digits of one past 2^53.
var wholeNumber = regexp.MustCompile(`^"?0*([0-9]+)"?$`)

func readCount(object []byte) (a Answer) {
	var fields struct {
		Count   json.RawMessage
		Limited any
	}
	json.Unmarshal(object, &fields) // any object suits those types
	switch digits := wholeNumber.FindSubmatch(fields.Count); {
	case digits == nil:
		const reason = "counted, but the count is %.40s and not a whole number in digits"
		a.Run = record.Run{Status: record.Crash, Reason: fmt.Sprintf(reason, cmp.Or(string(fields.Count), "missing"))}
	case fields.Limited == true:
		a.Run = record.Run{Status: record.Unknown, Reason: "the count stopped at a limit"}
	default:
		a.Status, a.Count = string(record.Counted), string(digits[1])
	}
	return a
}

// Verify checks the evidence that an answer comes with, and returns its Run with what it claims. That is
// Wrong if the evidence is false. If ctx ends while a certificate is checked, the result is of no use.
func (t *Task) Verify(ctx context.Context, p record.Problem, a Answer) record.Run {
	run := a.Run
	var fault error
	switch said := record.Status(a.Status); {
	case said == record.Counted:
		run.Status, run.Count = said, a.Count
	case p.Kind == record.Puzzle && (said.Decided() || t.Name.Minimizes()):
		fault = verifyPuzzle(ctx, p.Puzzle, a, &run)
	case said == record.Solved:
		run.Status, run.Options, fault = said, a.Options, p.Cover.Verify(a.Options)
	case said == record.Infeasible:
		run.Status = said
	}
	if fault != nil {
		run = a.Run
		run.Status, run.Reason, run.Trace = record.Wrong, fault.Error(), nil
	}
	if run.Status == record.Solved || run.Status == record.Counted {
		run.Reason = ""
	}
	return run
}

// verifyPuzzle fills run in from the judgement that packlab verify also makes.
func verifyPuzzle(ctx context.Context, p *puzzle.Puzzle, a Answer, run *record.Run) error {
	verdict, fault := verdictOn(ctx, p, a.Answer)
	if rejection := fault; rejection != nil && a.Certificate != nil {
		a.Certificate = nil
		if verdict, fault = verdictOn(ctx, p, a.Answer); fault != nil {
			return fault
		}
		if !a.Reduced && !errors.Is(rejection, certificate.ErrLimit) {
			return errors.New("its certificate is rejected: " + strings.TrimPrefix(rejection.Error(), "certificate: "))
		}
		run.Uncertified = rejection.Error()
	}
	run.Solution, run.Certified = a.Solution, verdict.Certified
	run.Height, run.Width, run.Value, run.Bound = verdict.Height, verdict.Width, verdict.Value, verdict.Bound
	switch {
	case verdict.Status == puzzle.Unknown:
		run.Solution = nil
	case verdict.Bound < verdict.Value:
		run.Reason = cmp.Or(run.Reason, "the packing is not proved optimal")
	default:
		run.Status = record.Status(a.Status)
	}
	return fault
}

// verdictOn is judge.Answer, but also takes a bound that comes without a packing.
func verdictOn(ctx context.Context, p *puzzle.Puzzle, a puzzle.Answer) (v judge.Verdict, fault error) {
	if record.Status(a.Status).Decided() {
		return judge.Answer(ctx, p, a)
	}
	if v.Bound = max(a.Bound, 0); v.Bound > 0 && a.Certificate != nil {
		fault = certificate.CheckBound(ctx, p, v.Bound, a.Certificate)
		v.Certified = fault == nil
	}
	return v, fault
}
