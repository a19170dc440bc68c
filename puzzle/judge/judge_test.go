package judge_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/judge"
)

// The puzzles all have two pieces of 2 x 2.
const (
	crowded = `"height":3,"width":3`
	exact   = `"height":4,"width":2`
	roomy   = `"height":9,"width":3,"waste":true`
	strip   = `"width":3`
	box     = `"name":"box"`

	stacked = `"solution":[[0,0,0],[2,0,0]]`
	byArea  = `"status":"infeasible","certificate":{"version":1,"steps":[{"rule":"area"}]}`
)

// judged returns the fault of an answer, or else its verdict. Both are given by the keys of their JSON.
func judged(t *testing.T, puzzleKeys, answerKeys string) string {
	t.Helper()
	var p puzzle.Puzzle
	if err := json.Unmarshal([]byte(`{"pieces":[[2,2],[2,2]],`+puzzleKeys+`}`), &p); err != nil {
		t.Fatal(err)
	}
	for a, err := range puzzle.ReadAnswers(strings.NewReader("{"+answerKeys+"}"), "") {
		if err != nil {
			t.Fatal(err)
		}
		v, err := judge.Answer(t.Context(), &p, a)
		if err != nil {
			return err.Error()
		}
		return fmt.Sprintf("%v, value %d, bound %d, certified %t", v.Status, v.Value, v.Bound, v.Certified)
	}
	return ""
}

func TestAnswer(t *testing.T) {
	for _, c := range []struct{ puzzle, answer, want string }{
		{exact, stacked, "solved, value 0, bound 0"},
		{exact, `"status":"solved"`, "gives no solution"},
		{exact, `"status":"unknown"`, "unknown"},

		// Nothing in an answer changes a board or its rules.
		{crowded, stacked + `,"height":4,"width":3`, "leaves the board"},
		{crowded, stacked + `,"height":4,"width":3,"bound":4,"optimal":true`, "leaves the board"},
		{`"height":4,"width":3`, stacked + `,"height":4,"width":3,"bound":4,"waste":true`, "stays open"},
		{roomy, stacked + `,"height":4,"width":3,"bound":4,"optimal":true`, "solved, value 0, bound 0"},
		{roomy, stacked + `,"height":4,"width":2,"bound":8,"optimal":true`, "solved, value 0, bound 0"},
		{roomy, stacked + `,"height":4,"width":2,"bound":9`, "a bound of 9"},

		{strip, stacked + `,"height":4`, "solved, value 4, bound 0"},
		{strip, stacked + `,"height":5,"width":3,"bound":3`, "solved, value 5, bound 3, certified false"},
		{strip, stacked + `,"height":5,"optimal":true`, "solved, value 5, bound 5, certified false"},
		{strip, stacked + `,"height":3`, "leaves the board"},
		{strip, stacked + `,"height":4,"width":2`, "the strip is 3 wide, not 2"},
		{strip, stacked + `,"height":4,"bound":5`, "a bound of 5, but its own packing has height 4"},
		{strip, stacked + `,"height":4,"bound":3,"optimal":true`, "its height of 4 does not meet its bound of 3"},
		{strip, stacked, judge.ErrNoSize.Error()},
		{box, stacked + `,"height":4,"width":3,"bound":8`, "solved, value 12, bound 8"},
		{box, stacked + `,"height":4,"width":2,"bound":4,"optimal":true`, "its area of 8 does not meet"},
		{box, stacked + `,"height":4`, judge.ErrNoSize.Error()},

		{crowded, `"status":"infeasible"`, "infeasible, value 0, bound 0, certified false"},
		{crowded, byArea, "infeasible, value 0, bound 0, certified true"},
		{crowded, byArea + "," + stacked, "and yet gives a solution"},
		{exact, byArea + `,"height":3,"width":3`, "certificate: "},
		{strip, byArea, "the puzzle has none"},
		{box, byArea + `,"height":3,"width":3`, "the puzzle has none"},
	} {
		if got := judged(t, c.puzzle, c.answer); !strings.Contains(got, c.want) {
			t.Errorf("{%s} to {%s} gave %q, want %q", c.answer, c.puzzle, got, c.want)
		}
	}
}
