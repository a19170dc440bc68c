package experiments_test

import (
	"bytes"
	"encoding/json"
	"os/exec"
	"testing"

	"github.com/packlab/packlab"
	"github.com/packlab/packlab/internal/brute"
	"github.com/packlab/packlab/puzzle"
)

type answer struct {
	Status               puzzle.Status
	Solution             puzzle.Solution
	Height, Width, Bound int
	Optimal              bool
	Stats                puzzle.Stats // only a puzzle's last answer has them
}

// Python is slow to start, so one process runs the script for all puzzles.
const forEachLine = `
import io, sys, cpsat
for line in sys.stdin.readlines():
    sys.stdin = io.StringIO(line)
    cpsat.main()
`

func askCPSAT(t *testing.T, model string, puzzles []*puzzle.Puzzle) []answer {
	t.Helper()
	if err := exec.Command("python3", "-c", "import ortools").Run(); err != nil {
		t.Skip("python3 has no OR-Tools: ", err)
	}
	var input bytes.Buffer
	for _, p := range puzzles {
		if err := json.NewEncoder(&input).Encode(p); err != nil {
			t.Fatal(err)
		}
	}
	cmd := exec.Command("python3", "-B", "-c", forEachLine, "--model", model, "--timeout=600")
	cmd.Stdin, cmd.Stderr = &input, t.Output()
	output, err := cmd.Output()
	answers, decoder := make([]answer, len(puzzles)), json.NewDecoder(bytes.NewReader(output))
	for i := range answers {
		for answers[i].Stats == nil && err == nil {
			err = decoder.Decode(&answers[i])
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return answers
}

func TestCPSATAgreesOnPuzzlesWithAnyRules(t *testing.T) {
	var puzzles []*puzzle.Puzzle
	for seed := range uint64(60) {
		puzzles = append(puzzles, brute.WithRules(seed, 4), brute.Crowded(seed, 4))
	}
	for _, model := range []string{"placement", "no-overlap", "cumulative"} {
		for i, got := range askCPSAT(t, model, puzzles) {
			want, err := packlab.Solve(t.Context(), puzzles[i], packlab.Options{Threads: 1})
			if err == nil && got.Status == puzzle.Solved {
				err = puzzle.Verify(puzzles[i], got.Solution)
			}
			if err != nil || got.Status != want.Status {
				t.Errorf("%s on puzzle %d: got %v, want %v; %v", model, i, got.Status, want.Status, err)
			}
		}
	}
}

func TestCPSATAgreesOnStripsAndBoxes(t *testing.T) {
	var puzzles []*puzzle.Puzzle
	for seed := range uint64(40) {
		p := brute.WithRules(seed, 4)
		p.Width, p.Board, p.Waste = p.Board.Width()*int(seed%2), puzzle.Board{}, false
		puzzles = append(puzzles, p)
	}
	for i, got := range askCPSAT(t, "cumulative", puzzles) {
		want, err := packlab.Minimize(t.Context(), puzzles[i],
			packlab.MinimizeOptions{Options: packlab.Options{Threads: 1}})
		if err == nil && got.Height > 0 {
			box, _ := puzzles[i].In(got.Height, got.Width)
			err = puzzle.Verify(box, got.Solution)
		}
		if err != nil || got.Status != want.Status || got.Optimal != want.Optimal ||
			got.Optimal && got.Bound != want.Bound {
			t.Errorf("puzzle %d: got %+v, want %+v; %v", i, got, want, err)
		}
	}
}
