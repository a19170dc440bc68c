package trial

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"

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

// findAnswer looks for a JSON answer or, given a pattern, for a count.
func findAnswer(outcome process.Outcome, pattern string) (answer, bool) {
	if pattern == "" {
		return lastAnswer(outcome.Stdout)
	}
	// A solver that was stopped may have printed only its count so far.
	if outcome.Exceeded != process.NoLimit {
		return answer{}, false
	}
	count := regexp.MustCompile(pattern) // the experiment has checked it
	for _, stream := range [][]byte{outcome.Stdout, outcome.StderrTail} {
		if matches := count.FindAllSubmatch(stream, -1); matches != nil {
			object, _ := json.Marshal(map[string]string{"count": string(matches[len(matches)-1][1])}) // strings always have a JSON form
			return answer{Status: string(record.Counted), object: object}, true
		}
	}
	return answer{}, false
}

// lastAnswer finds the last object that starts a line and has a status, so that
// a solver may log around its answer.
func lastAnswer(output []byte) (answer, bool) {
	output = bytes.TrimPrefix(output, []byte("\ufeff"))
	attempts := 1000 // each may read to the end
	for end := len(output); end > 0 && attempts > 0; {
		start := bytes.LastIndexByte(output[:end-1], '\n') + 1
		if bytes.HasPrefix(bytes.TrimSpace(output[start:end]), []byte("{")) {
			var a answer
			if json.NewDecoder(bytes.NewReader(output[start:])).Decode(&a.object) == nil && json.Unmarshal(a.object, &a) == nil && a.Status != "" {
				return a, true
			}
			attempts--
		}
		end = start
	}
	return answer{}, false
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
		if seconds = min(seconds, run.Seconds); ownClock {
			run.Seconds = seconds
		}
		encoding, _ := a.Encoding.(float64)
		run.EncodingSeconds = max(0, min(encoding, seconds))
		run.SearchSeconds = seconds - run.EncodingSeconds
	}
	stats, _ := a.Stats.(map[string]any)
	run.Stats = puzzle.Stats{}
	for name, value := range stats {
		if n, ok := value.(float64); ok && n == float64(int64(n)) {
			run.Stats[name] = int64(n)
		}
	}
}
