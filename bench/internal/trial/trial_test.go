package trial

import (
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/packlab/packlab/bench/internal/process"
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/bench/internal/task"
	"github.com/packlab/packlab/encode/cnf"
	"github.com/packlab/packlab/puzzle"
)

func find(t *testing.T, name record.Task) task.Task {
	found, err := task.Find(name)
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func TestWarmUpBoardNeedsASearch(t *testing.T) {
	p, area := warmUpPuzzle(), 0
	for _, piece := range p.Pieces {
		area += piece.H * piece.W
	}
	if area != p.Board.Area() {
		t.Errorf("the pieces cover %d cells and the holes have %d, so no solver would see the board", area, p.Board.Area())
	}
}

func TestLimitsOverrideOnlyTrueAnswers(t *testing.T) {
	board, _ := puzzle.NewBoard(1, 1, nil)
	trial := Trial{Problem: record.Problem{Puzzle: &puzzle.Puzzle{Board: board, Pieces: []puzzle.Piece{{H: 1, W: 1}}}},
		Limits: record.Limits{Timeout: 1, Memory: 100, MaxWork: 5}}
	right, wrong := puzzle.Solution{{}}, puzzle.Solution{{Row: 1}}
	for _, c := range []struct {
		run  record.Run
		want record.Status
	}{
		{record.Run{Status: record.Solved, Solution: right, Seconds: 0.9, PeakMemory: 100}, record.Solved},
		{record.Run{Status: record.Solved, Solution: right, Seconds: 1.1}, record.Timeout},
		{record.Run{Status: record.Solved, Solution: right, PeakMemory: 101}, record.Memout},
		{record.Run{Status: record.Solved, Solution: wrong, Seconds: 1.1, PeakMemory: 101}, record.Wrong},
		{record.Run{Status: record.Unknown, Seconds: 1.1}, record.Timeout},
		{record.Run{Status: record.Solved, Solution: right, Stats: puzzle.Stats{"work": 5}}, record.Solved},
		{record.Run{Status: record.Solved, Solution: right, Stats: puzzle.Stats{"work": 6}}, record.Unknown},
		{record.Run{Status: record.Infeasible, Stats: puzzle.Stats{"work": 6}}, record.Unknown},
		{record.Run{Status: record.Solved, Solution: wrong, Stats: puzzle.Stats{"work": 6}}, record.Wrong},
	} {
		run := Result{Run: c.run}
		if trial.judge(find(t, record.Solve), &run); run.Status != c.want || (run.Solution != nil) != (c.want == record.Solved) {
			t.Errorf("%+v became %+v, want %s", c.run, run, c.want)
		}
	}
}

func TestSolversClock(t *testing.T) {
	for _, c := range []struct {
		times                     string
		own                       bool
		seconds, encoding, search float64
	}{
		{`"seconds": 3, "encoding_seconds": 1`, false, 5, 1, 2},
		{`"seconds": 3, "encoding_seconds": 1`, true, 3, 1, 2},
		{`"seconds": 9`, true, 5, 0, 5},
		{`"seconds": -1`, true, 5, 0, 0},
		{`"seconds": "few"`, true, 5, 0, 0},
	} {
		a, _ := lastAnswer([]byte(`{"status": "unknown", ` + c.times + "}"))
		run := record.Run{Seconds: 5}
		if a.fillCosts(&run, c.own); run.Seconds != c.seconds || run.EncodingSeconds != c.encoding || run.SearchSeconds != c.search {
			t.Errorf("%+v gave %+v", c, run)
		}
	}
}

func TestModelSpansLines(t *testing.T) {
	status, model, err := readVerdict(strings.NewReader("c s UNSATISFIABLE\r\nv -1 2\r\nv 3 4 0\r\ns SATISFIABLE"), 3)
	if status != puzzle.Solved || !slices.Equal(model, []cnf.Lit{2, 3}) || err != nil {
		t.Errorf("got %v, %v, %v", status, model, err)
	}
	for _, broken := range []string{"", "s SATISFIABLE\nv 1 2", "v 1 0", "s SATISFIABLE\nv 1 x 0", "UNSATISFIABLE"} {
		if status, _, err := readVerdict(strings.NewReader(broken), 3); status != puzzle.Unknown || err == nil {
			t.Errorf("%q gave %v, %v", broken, status, err)
		}
	}
}

func FuzzOutput(f *testing.F) {
	f.Add("c hello\ns SATISFIABLE\nv 1 -2 3 0\n")
	f.Add("log\n" + `{"status": "solved", "solution": [[0, 0, 1]], "seconds": 0.5, "stats": {"nodes": 3}}`)
	f.Add(`{"status": "counted", "count": "007"}` + "\nAltogether 12 solutions")
	f.Fuzz(func(t *testing.T, output string) {
		_, model, _ := readVerdict(strings.NewReader(output), 2)
		if slices.ContainsFunc(model, func(l cnf.Lit) bool { return l < 1 || l > 2 }) {
			t.Errorf("the model %v has no such variables", model)
		}
		for name, pattern := range map[record.Task]string{record.Solve: "", record.Count: `(\S*) solutions`} {
			for _, pattern := range []string{"", pattern} {
				a, ok := findAnswer(process.Outcome{Stdout: []byte(output)}, pattern)
				if !ok {
					continue
				}
				run := record.Run{Seconds: 1}
				a.fill(&run, find(t, name), task.Answer{Cover: len(output)%2 == 0})
				a.fillCosts(&run, true)
				count, _ := new(big.Int).SetString(run.Count, 10)
				if run.Seconds < 0 || run.Seconds > 1 || run.SearchSeconds < 0 || len(run.Reason) > 2000 ||
					run.Status == record.Counted && (count.String() != run.Count || count.Sign() < 0) {
					t.Errorf("got %+v", run)
				}
			}
		}
	})
}
