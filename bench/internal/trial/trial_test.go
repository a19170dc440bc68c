package trial

import (
	"math/big"
	"testing"
	"time"

	"github.com/packlab/packlab/bench/internal/process"
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/bench/internal/task"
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
		a, _ := readAnswer(found(`{"status": "unknown", `+c.times+"}"), "")
		run := record.Run{Seconds: 5}
		if a.fillCosts(&run, c.own); run.Seconds != c.seconds || run.EncodingSeconds != c.encoding || run.SearchSeconds != c.search {
			t.Errorf("%+v gave %+v", c, run)
		}
	}
}

func found(text string) process.Outcome {
	return process.Outcome{Answers: []process.Answer{{Text: []byte(text)}}}
}

func FuzzOutput(f *testing.F) {
	f.Add(`{"status": "solved", "solution": [[0, 0, 1]], "seconds": 0.5, "stats": {"nodes": 3}}`)
	f.Add(`{"status": "counted", "count": "007"}`)
	f.Add(`{"status": "solved", "height": 2, "width": 3, "bound": 5, "solution": []}`)
	f.Add("12")
	f.Fuzz(func(t *testing.T, output string) {
		for name, pattern := range map[record.Task]string{record.Solve: "", record.Area: "", record.Count: `(\S*) solutions`} {
			for _, pattern := range []string{"", pattern} {
				a, ok := readAnswer(found(output), pattern)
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

func TestAPackingCountsOnlyWithinTheLimits(t *testing.T) {
	strip := record.PuzzleProblem(&puzzle.Puzzle{Width: 1, Pieces: []puzzle.Piece{{H: 1, W: 1}}}, "", nil)
	for _, c := range []struct {
		extra    string
		ownClock bool
		exceeded process.Limit
		status   record.Status
		value    int
	}{
		{`"seconds": 0`, false, process.NoLimit, record.Unknown, 2},
		{`"seconds": 0`, false, process.TimeLimit, record.Timeout, 2},
		{`"seconds": 0`, true, process.TimeLimit, record.Timeout, 2},
		{`"seconds": 2.5`, true, process.NoLimit, record.Unknown, 2},
		{`"seconds": 4.5`, true, process.NoLimit, record.Timeout, 2},
		{`"seconds": 5`, true, process.NoLimit, record.Timeout, 0},
		{`"stats": {"work": 5}`, false, process.NoLimit, record.Unknown, 2},
		{`"stats": {"work": 5.5}`, false, process.NoLimit, record.Unknown, 0},
		{`"stats": {"work": 1e30}`, false, process.NoLimit, record.Unknown, 0},
	} {
		trial := Trial{Task: record.Height, Problem: strip, Strategy: record.Strategy{OwnClock: c.ownClock}, Limits: record.Limits{Timeout: 4, Memory: 100, MaxWork: 5}}
		outcome := found(`{"status": "solved", "height": 2, "solution": [[0, 0, 0]], ` + c.extra + "}")
		outcome.Exceeded = c.exceeded
		if c.ownClock {
			outcome.Wall = 6 * time.Second
		}
		result := trial.read(outcome, find(t, record.Height), input{})
		trial.judge(find(t, record.Height), &result)
		if result.Status != c.status || result.Value != c.value || (result.Solution != nil) != (c.value > 0) {
			t.Errorf("%+v gave %+v", c, result.Run)
		}
	}
}

func TestCertificatesAreChecked(t *testing.T) {
	const area = `{"version": 1, "steps": [{"rule": "area"}]}`
	for name, c := range map[string]struct {
		certificate string
		cells       int // for one piece of 1 x 1
		input       string
		waste       bool
		status      record.Status
		certified   bool
	}{
		"true":                {certificate: area, cells: 2, input: "json", status: record.Infeasible, certified: true},
		"false":               {certificate: area, cells: 1, input: "json", status: record.Wrong},
		"malformed":           {certificate: `"trust me"`, cells: 2, input: "json", status: record.Wrong},
		"null":                {certificate: "null", cells: 2, input: "json", status: record.Infeasible},
		"of a reduced puzzle": {certificate: area, cells: 2, waste: true, status: record.Infeasible},
	} {
		board, _ := puzzle.NewBoard(1, c.cells, nil)
		p := &puzzle.Puzzle{Board: board, Pieces: []puzzle.Piece{{H: 1, W: 1}}, Waste: c.waste}
		trial := Trial{Task: record.Solve, Problem: record.PuzzleProblem(p, "", nil), Strategy: record.Strategy{Input: c.input}, Limits: record.Limits{Timeout: 1}}
		result := trial.read(found(`{"status": "infeasible", "certificate": `+c.certificate+"}"), find(t, record.Solve), input{})
		if err := trial.certify(t.Context(), &result.Run); err != nil {
			t.Fatal(err)
		}
		trial.judge(find(t, record.Solve), &result)
		if result.Status != c.status || result.Certified != c.certified || result.Unconfirmed != (c.status == record.Infeasible && !c.certified) {
			t.Errorf("%s: got %+v", name, result)
		}
	}
}
