package main

import (
	"encoding/json"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/packlab/packlab/puzzle"
)

func TestChosen(t *testing.T) {
	const problem = "| a comment\n2|s a b c\ns a\ns a b\ns b c\ns a\n"
	if got := chosen(problem, 4, "1:\n c s b (1 of 1)\n a s (2 of 2)\n"); !slices.Equal(got, []int{0, 2}) {
		t.Errorf("got %v, want options 0 and 2", got)
	}
}

func TestSolve(t *testing.T) {
	if _, err := exec.LookPath("dlx3"); err != nil {
		t.Skip(err)
	}
	for _, text := range []string{
		`{"board": ["000", "000", "00 "], "pieces": [[2, 1], [1, 2], [2, 2]], "expect": "solved"}`,
		`{"board": [" 0 ", "000"], "pieces": [[1, 2], [1, 2]], "expect": "infeasible"}`,
	} {
		p := new(puzzle.Puzzle)
		if err := json.Unmarshal([]byte(text), p); err != nil {
			t.Fatal(err)
		}
		a, err := program{path: "dlx3"}.solvePuzzle(strings.NewReader(text))
		if err == nil && a.Status == puzzle.Solved {
			err = puzzle.Verify(p, a.Solution.(puzzle.Solution))
		}
		if err != nil || a.Status != p.Expect || a.Stats["nodes"] == 0 {
			t.Errorf("%s: got %+v, %v", text, a, err)
		}
	}
}

func TestSolveCover(t *testing.T) {
	if _, err := exec.LookPath("ssxcc-wtd"); err != nil {
		t.Skip(err)
	}
	const problem = "a b | lamp\na lamp:on\nb lamp:off\nb lamp:on\n"
	a, err := program{path: "ssxcc-wtd"}.solveCover(strings.NewReader(problem))
	if options, _ := a.Solution.([]int); err != nil || !slices.Equal(options, []int{0, 2}) || a.Seconds < 0 {
		t.Errorf("got %+v, %v; want options 0 and 2", a, err)
	}
}
