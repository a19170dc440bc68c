package trial

// An outside solver may print any number of answers, and each is verified.
//
// Its clock stops when it has printed the last, whether it then exits at once, tidies up or
// hangs. That must not pay for a guess, so a solver is wrong if it takes back a claim, and
// one whose count has changed is taken to report its progress, and is timed to its exit.

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"slices"

	"github.com/packlab/packlab/bench/internal/process"
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/bench/internal/task"
	"github.com/packlab/packlab/puzzle"
)

// read returns what an outside solver has made of its input.
func (t Trial) read(ctx context.Context, question *task.Task, in input, outcome process.Outcome) Result {
	result := unanswered(outcome)
	var answers []task.Answer
	for _, printed := range outcome.Answers {
		answers = append(answers, t.parse(question, in, printed))
	}
	if answers == nil {
		return result
	}
	keepLastCertificate(answers)
	runs := make([]record.Run, len(answers))
	for i, a := range answers {
		runs[i] = question.Verify(ctx, t.Problem, a)
	}
	run, stopped := runs[len(runs)-1], outcome.Exceeded != process.NoLimit
	switch {
	case run.Status.Failed():
	case t.Task.Minimizes() && run.Status != record.Infeasible:
		run = t.bestOf(answers, runs)
		if !run.Status.Decided() && run.Packing != (record.Packing{}) { // it may have gone on looking
			run.Seconds = t.endOfSearch(run.Seconds, outcome)
		}
	case run.Status == record.Counted && (stopped && t.Strategy.Answer != "" || changes(runs)):
		if stopped { // that was only its count so far
			return result
		}
		run.Seconds = t.endOfSearch(run.Seconds, outcome)
	case slices.ContainsFunc(runs, denies) && run.Status == record.Solved:
		run = wrong(run, "said infeasible, and then gave a solution")
	}
	run.CPUSeconds, run.PeakMemory = result.CPUSeconds, result.PeakMemory
	result.Run = run
	return result
}

func denies(run record.Run) bool { return run.Status == record.Infeasible }

// changes reports whether some runs give more than one count.
func changes(runs []record.Run) bool {
	last := runs[len(runs)-1].Count
	return slices.ContainsFunc(runs, func(run record.Run) bool { return run.Count != "" && run.Count != last })
}

// wrong returns a run's costs with a fault.
func wrong(run record.Run, reason string) record.Run {
	return record.Run{Status: record.Wrong, Reason: reason, Seconds: run.Seconds, Stats: run.Stats}
}

// endOfSearch returns the time of a solver whose last answer, at so many seconds, may not have ended its search.
func (t Trial) endOfSearch(answered float64, outcome process.Outcome) float64 {
	switch {
	case outcome.Exceeded == process.TimeLimit:
		return max(answered, t.Limits.Timeout)
	case t.Strategy.OwnClock:
		return answered
	}
	return outcome.Wall.Seconds()
}

// keepLastCertificate spares checking the others, each of which might take a minute.
func keepLastCertificate(answers []task.Answer) {
	found := false
	for i := range slices.Backward(answers) {
		if found {
			answers[i].Certificate = nil
		}
		found = found || answers[i].Certificate != nil
	}
}

// bestOf returns the last run, but with the best packing and the best bound of all that
// came within the limits, and with their trace.
func (t Trial) bestOf(answers []task.Answer, runs []record.Run) record.Run {
	last := runs[len(runs)-1]
	best := last
	best.Packing, best.Solution, best.Certified = record.Packing{}, nil, false
	for i, run := range runs {
		// The time that a solver gets to start is not for searching.
		late := t.Strategy.OwnClock && run.Seconds > 1.1*t.Limits.Timeout+grace.Seconds()
		switch {
		case run.Status == record.Wrong && answers[i].Solution != nil: // or it was only a line of a log
			return wrong(best, fmt.Sprintf("answer %d of %d: %s", i+1, len(runs), run.Reason))
		case run.Packing == record.Packing{} || late || t.overworked(run.Stats):
			continue
		}
		if run.Value > 0 && (best.Value == 0 || run.Value < best.Value) {
			best.Height, best.Width, best.Value, best.Solution = run.Height, run.Width, run.Value, run.Solution
		}
		if run.Bound > best.Bound || run.Bound == best.Bound && run.Certified {
			best.Bound, best.Certified = run.Bound, run.Certified
		}
		if t.overworked(last.Stats) { // it is as if it had stopped here
			best.Stats = run.Stats
		}
		best.Trace = best.Trace.Add(record.Point{Seconds: run.Seconds, Value: run.Value, Bound: run.Bound})
	}
	switch {
	case best.Value > 0 && best.Bound > best.Value:
		const fault = "gave a bound of %d, but its own packing has %s %d"
		return wrong(best, fmt.Sprintf(fault, best.Bound, t.Task, best.Value))
	case best.Value > 0 && best.Bound == best.Value:
		best.Status, best.Reason = record.Solved, ""
	case best.Status == record.Solved:
		best.Status, best.Reason = record.Unknown, "its proof was not found within the limits"
	}
	return best
}

// parse reads one answer with its costs. Only its status must have the right type: an odd extra voids no tiling.
func (t Trial) parse(question *task.Task, in input, printed process.Answer) (a task.Answer) {
	var fields struct {
		Status                 string
		Reason, Seconds, Stats any
		Encoding               any `json:"encoding_seconds"`
	}
	object := printed.Text
	if t.Strategy.Answer != "" {
		object, _ = json.Marshal(map[string]string{"status": string(record.Counted), "count": string(object)})
	}
	json.Unmarshal(object, &fields) // the sieve has seen it to be an object with a status, unless it is too long
	var reason process.Excerpt
	if fields.Reason != nil {
		fmt.Fprint(&reason, fields.Reason)
	}
	switch {
	case object == nil:
		a.Run.Status = record.Unknown
		a.Run.Reason = fmt.Sprintf("its answer is past the limit of %d MiB", process.LongestAnswer>>20)
	case fields.Status == "error":
		a.Run.Status, a.Run.Reason = record.Crash, "error: "+reason.String()
	default:
		a = in.decode(question.Read(fields.Status, object, in.kind))
	}
	if a.Run.Reason == "" {
		a.Run.Reason = reason.String()
	}
	a.Run.Seconds, a.Run.Stats = printed.After.Seconds(), wholeNumbers(fields.Stats)
	if own, ok := fields.Seconds.(float64); ok && own >= 0 {
		own = min(own, a.Run.Seconds)
		if t.Strategy.OwnClock {
			a.Run.Seconds = own
		}
		encoding, _ := fields.Encoding.(float64)
		a.Run.EncodingSeconds = max(0, min(encoding, own))
		a.Run.SearchSeconds = own - a.Run.EncodingSeconds
	}
	return a
}

// wholeNumbers returns those in a JSON object.
func wholeNumbers(object any) puzzle.Stats {
	values, _ := object.(map[string]any)
	stats := puzzle.Stats{}
	for name, value := range values {
		n, ok := value.(float64)
		if name == "work" { // which no way of writing it may take out of max_work's sight
			n = min(math.Ceil(n), 1<<62)
		}
		if ok && n == float64(int64(n)) {
			stats[name] = int64(n)
		}
	}
	return stats
}
