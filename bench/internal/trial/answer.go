package trial

import (
	"encoding/json"
	"fmt"
	"math"

	"github.com/packlab/packlab/bench/internal/process"
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/bench/internal/task"
	"github.com/packlab/packlab/puzzle"
)

// An answer is what packlab solve or count prints as JSON. Only the status must
// have the right type: an odd extra does not void a tiling.
type answer struct {
	Status                 string
	Reason, Seconds, Stats any
	Encoding               any `json:"encoding_seconds"`

	object json.RawMessage // all of it, for the task to find its claim in
}

// readAnswer reads what the supervisor found: a JSON answer or, given a pattern, a count.
func readAnswer(outcome process.Outcome, pattern string) (a answer, ok bool) {
	switch {
	case outcome.Answers == nil:
		return a, false
	case pattern == "":
		a.object = outcome.Answers[len(outcome.Answers)-1].Text
		err := json.Unmarshal(a.object, &a)
		return a, err == nil
	}
	object, _ := json.Marshal(map[string]string{"count": string(outcome.Answers[len(outcome.Answers)-1].Text)}) // strings always have a JSON form
	// A solver that was stopped may have printed only its count so far.
	return answer{Status: string(record.Counted), object: object}, outcome.Exceeded == process.NoLimit
}

// fill gives run the answer's status and claim. asked says how the solver was asked.
func (a answer) fill(run *record.Run, question task.Task, asked task.Answer) {
	var reason process.Excerpt
	if a.Reason != nil {
		fmt.Fprint(&reason, a.Reason)
	}
	switch a.Status {
	case string(record.Unknown):
		run.Status, run.Reason = record.Unknown, reason.String()
	case "error":
		run.Reason = "error: " + reason.String()
	default:
		run.Reason, asked.Status, asked.Object = reason.String(), a.Status, a.object
		if err := question.Read(asked, run); err != nil {
			run.Reason = err.Error()
		}
	}
}

func (a answer) fillCosts(run *record.Run, ownClock bool) {
	if seconds, ok := a.Seconds.(float64); ok && seconds >= 0 {
		seconds = min(seconds, run.Seconds)
		if ownClock {
			run.Seconds = seconds
		}
		encoding, _ := a.Encoding.(float64)
		run.EncodingSeconds = max(0, min(encoding, seconds))
		run.SearchSeconds = seconds - run.EncodingSeconds
	}
	stats, _ := a.Stats.(map[string]any)
	run.Stats = puzzle.Stats{}
	for name, value := range stats {
		n, ok := value.(float64)
		if name == "work" { // which no way of writing it may take out of max_work's sight
			n = min(math.Ceil(n), 1<<62)
		}
		if ok && n == float64(int64(n)) {
			run.Stats[name] = int64(n)
		}
	}
}
