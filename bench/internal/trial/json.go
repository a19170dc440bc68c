package trial

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"time"

	"github.com/packlab/packlab/bench/internal/process"
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/puzzle"
)

// ownStartUp is what a solver with its own clock gets beyond the timeout.
const ownStartUp = 2 * time.Second

// outside runs a solver that reads a puzzle and prints an answer. Its time runs
// from its start to its exit, unless the experiment trusts its own clock.
func (t Trial) outside(ctx context.Context, warden *process.Warden) (record.Run, error) {
	// The solver gets one form of every puzzle, and nothing that is known about it.
	p := t.Puzzle
	input, err := json.Marshal(map[string]any{
		"name": p.Name, "board": p.Board.Rows(), "pieces": append([]puzzle.Piece{}, p.Pieces...), "rotate": !p.NoRotate})
	if err != nil {
		return record.Run{}, err
	}
	input = append(input, '\n')
	file := t.inputFile(warden.Scratch)
	args, named := t.command(file)
	request := process.Request{Args: args, Dir: t.Dir, Timeout: t.timeout(), Memory: t.Limits.Memory}
	if t.Strategy.OwnClock {
		request.Timeout += ownStartUp
	}
	if !named {
		request.Stdin = input
	} else if err := os.WriteFile(file, input, 0o666); err != nil {
		return record.Run{}, err
	}
	outcome, err := warden.Run(ctx, request)
	if err != nil {
		return record.Run{}, err
	}
	run := unanswered(outcome)
	if answer, ok := lastAnswer(outcome.Stdout); ok {
		if outcome.Exceeded == process.TimeLimit { // it answered, and then hung
			run.Seconds = outcome.LastOutput.Seconds()
		}
		answer.fill(&run)
		answer.fillCosts(&run, t.Strategy.OwnClock)
	}
	return run, nil
}

// An answer is what packlab solve prints as JSON. Only the status must have the
// right type: an odd extra does not void a tiling.
type answer struct {
	Status                 string
	Solution               json.RawMessage
	Reason, Seconds, Stats any
	Encoding               any `json:"encoding_seconds"`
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
			if json.NewDecoder(bytes.NewReader(output[start:])).Decode(&a) == nil && a.Status != "" {
				return a, true
			}
			attempts--
		}
		end = start
	}
	return answer{}, false
}

func (a answer) fill(run *record.Run) {
	var reason process.Excerpt
	if a.Reason != nil {
		fmt.Fprint(&reason, a.Reason)
	}
	switch status := record.Status(a.Status); status {
	case record.Solved:
		run.Status, run.Reason = status, ""
		if err := json.Unmarshal(a.Solution, &run.Solution); err != nil {
			run.Status, run.Reason = record.Wrong, "solved, but the solution is no list of [row, col, turned]"
		}
	case record.Infeasible, record.Unknown:
		run.Status, run.Reason = status, reason.String()
	case "error":
		run.Reason = "error: " + reason.String()
	default:
		run.Reason = fmt.Sprintf("the status %.40q is none of solved, infeasible and unknown", a.Status)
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
