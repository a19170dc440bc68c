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
	return tasks[name].Pose(record.PuzzleProblem(p, "", nil))
}

func TestPoseKeepsOnlyWhatHoldsForTheTask(t *testing.T) {
	const pieces = `"pieces": [[1, 3], [1, 3]]}`
	for _, c := range []struct {
		task        record.Task
		given, want string
	}{
		{record.Height, `{"width": 3, "optimum": 2, ` + pieces, "0 x 3: optimum 2, best 0, bound 2, unknown"},
		{record.Area, `{"width": 3, "optimum": 2, ` + pieces, "0 x 0: optimum 0, best 0, bound 6, unknown"},
		{record.Area, `{"optimum": 6, ` + pieces, "0 x 0: optimum 6, best 0, bound 6, unknown"},
		{record.Height, `{"height": 2, "width": 3, "expect": "solved", ` + pieces, "0 x 3: optimum 2, best 2, bound 2, unknown"},
		{record.Area, `{"height": 4, "width": 3, "expect": "solved", "waste": true, ` + pieces, "0 x 0: optimum 0, best 12, bound 6, unknown"},
		{record.Height, `{"height": 1, "width": 7, "expect": "infeasible", ` + pieces, "0 x 7: optimum 0, best 0, bound 1, unknown"},
		{record.Height, `{"width": 9, "rotate": false, "pieces": [[3, 1]]}`, "0 x 9: optimum 0, best 0, bound 3, unknown"},
		{record.Height, `{"width": 2, "rotate": false, ` + pieces, "0 x 2: optimum 0, best 0, bound 3, infeasible"},
		{record.Height, `{` + pieces, "has no width"},
		{record.Solve, `{"width": 3, ` + pieces, `for task = "height"`},
		{record.Count, `{` + pieces, `for task = "area"`},
		{record.Area, `{"board": ["000 ", " 000"], ` + pieces, "solid cells"},
		{record.Height, `{"width": 3, "pieces": []}`, "no pieces"},
	} {
		p, err := pose(t, c.task, c.given)
		got := fmt.Sprintf("%d x %d: optimum %d, best %d, bound %d, %v", p.Height, p.Width, p.Optimum, p.Best, p.Bound, p.Expect)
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
		{4, `{"height": 4, "width": 3, "bound": 4, "optimal": true, ` + stacked, "solved 4 4 confirmed"},
		{0, `{"height": 4.0, "optimal": true, ` + stacked, "solved 4 4 doubtful"},
		{0, `{"height": 4, "bound": 3.5, ` + stacked, "unknown 4 3 confirmed"},
		{0, `{"height": 5000, ` + stacked, "unknown 5000 0 confirmed"},
		{5, `{"height": 4, "bound": 4, ` + stacked, "solved 4 4 doubtful"},
		{4, `{"height": 6, "bound": 5, ` + stacked, "the least height is known to be 4"},
		{0, `{"height": 4, "bound": 1e99, ` + stacked, "its own packing has height 4"},
		{0, `{"height": 3, ` + stacked, "leaves the board"},
		{0, `{"height": 4, "width": 4, ` + stacked, "the strip is 3 wide"},
		{0, `{"height": 2e9, ` + stacked, "past the limit"},
		{0, `{"height": 4}`, "wrong 0 0"},
		{0, `{"height": -4, ` + stacked, "not with the height"},
		{0, `{` + stacked, "not with the height"},
	} {
		p, err := pose(t, record.Height, `{"width": 3, "pieces": [[2, 2], [2, 2]]}`)
		p.Optimum = c.optimum
		height, run, confirmed := tasks[record.Height], record.Run{}, false
		if err == nil {
			err = height.Read(Answer{Status: "solved", Object: []byte(c.answer), Width: p.Width}, &run)
		}
		if err == nil && run.Claims() {
			err = height.Verify(p, run)
		}
		if err == nil {
			confirmed, err = height.Judge(p.Instance, run)
		}
		got := fmt.Sprint(run.Status, " ", run.Value, run.Bound, " ", map[bool]string{true: "confirmed", false: "doubtful"}[confirmed])
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%s: got %s, want %s", c.answer, got, c.want)
		}
	}
}
