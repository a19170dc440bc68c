package task

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/puzzle"
)

func pose(t *testing.T, name record.Task, text string) (record.Problem, error) {
	t.Helper()
	p := new(puzzle.Puzzle)
	if err := json.Unmarshal([]byte(text), p); err != nil {
		t.Fatal(err)
	}
	found, _ := Find(name)
	return found.Pose(record.PuzzleProblem(p, "", nil))
}

func TestPoseKeepsOnlyWhatHoldsForTheTask(t *testing.T) {
	const pieces, format = `"pieces": [[1, 3], [1, 3]]}`, "%d x %d: %d, best %d, bound %d, %v"
	for _, c := range []struct {
		task        record.Task
		given, want string
	}{
		{record.Height, `{"width": 3, "optimum": 2, ` + pieces, "0 x 3: 2, best 0, bound 2, unknown"},
		{record.Area, `{"width": 3, "optimum": 2, ` + pieces, "0 x 0: 0, best 0, bound 6, unknown"},
		{record.Area, `{"optimum": 6, ` + pieces, "0 x 0: 6, best 0, bound 6, unknown"},
		{record.Height, `{"height": 2, "width": 3, "expect": "solved", ` + pieces,
			"0 x 3: 2, best 2, bound 2, unknown"},
		{record.Area, `{"height": 4, "width": 3, "expect": "solved", "waste": true, ` + pieces,
			"0 x 0: 0, best 12, bound 6, unknown"},
		{record.Height, `{"height": 1, "width": 7, "expect": "infeasible", ` + pieces,
			"0 x 7: 0, best 0, bound 1, unknown"},
		{record.Height, `{"width": 9, "rotate": false, "pieces": [[3, 1]]}`, "0 x 9: 0, best 0, bound 3, unknown"},
		{record.Height, `{"width": 2, "rotate": false, ` + pieces, "0 x 2: 0, best 0, bound 3, infeasible"},
		{record.Height, `{` + pieces, "has no width"},
		{record.Solve, `{"width": 3, ` + pieces, `for task = "height"`},
		{record.Count, `{` + pieces, `for task = "area"`},
		{record.Area, `{"board": ["000 ", " 000"], ` + pieces, "solid cells"},
		{record.Height, `{"width": 3, "pieces": []}`, "no pieces"},
	} {
		p, err := pose(t, c.task, c.given)
		got := fmt.Sprintf(format, p.Height, p.Width, p.Optimum, p.Best, p.Bound, p.Expect)
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%s of %s: got %s, want %s", c.task, c.given, got, c.want)
		}
	}
}

func TestAnswersOfAnOutsideMinimizer(t *testing.T) {
	const stacked = `"solution": [[0, 0, 0], [2, 0, 0]]}` // 4 high, as it must be
	for _, c := range []struct {
		optimum      int
		answer, want string
	}{
		{4, `"height": 4, "width": 3, "bound": 4, "optimal": true, ` + stacked, "solved 4 4 true"},
		{0, `"height": 4.0, "optimal": true, ` + stacked, "solved 4 4 false"},
		{0, `"height": 4, "bound": 2.5, ` + stacked, "unknown 4 2 true"},
		{0, `"height": 5000, "bound": null, ` + stacked, "unknown 5000 0 true"},
		{5, `"height": 4, "bound": 4, ` + stacked, "solved 4 4 false"},
		{4, `"height": 6, "bound": 5, ` + stacked, "a packing of height 4 is known"},
		{0, `"height": 4, "bound": 1e15, ` + stacked, "its own packing has height 4"},
		{0, `"height": 3, ` + stacked, "leaves the board"},
		{0, `"height": 4, "width": 4, ` + stacked, "the strip is 3 wide"},
		{0, `"height": 4}`, "wrong 0 0"},
		{0, `"height": -4, ` + stacked, "wrong 0 0"},
		{0, stacked, "gives no height"},
	} {
		p, err := pose(t, record.Height, `{"width": 3, "pieces": [[2, 2], [2, 2]]}`)
		if err != nil {
			t.Fatal(err)
		}
		p.Optimum = c.optimum
		height, _ := Find(record.Height)
		answer := height.Read("solved", []byte(`{"status": "solved", `+c.answer), record.Puzzle)
		run := Witness{Run: height.Verify(t.Context(), p, answer), By: new(record.Strategy)}
		height.Judge(p.Instance, &run)
		got := fmt.Sprint(run.Status, " ", run.Value, run.Bound, run.Backed, " ", run.Reason)
		if !strings.Contains(got, c.want) {
			t.Errorf("%s: got %s, want %s", c.answer, got, c.want)
		}
	}
}
