package trial

import (
	"cmp"
	"fmt"
	"math/big"
	"strings"
	"testing"
	"time"

	"github.com/packlab/packlab/bench/internal/process"
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/bench/internal/task"
	"github.com/packlab/packlab/puzzle"
)

func TestWarmUpBoardNeedsASearch(t *testing.T) {
	if spare := warmUpPuzzle().Spare(); spare != 0 {
		t.Errorf("%d cells are spare, so no solver would see the board", spare)
	}
}

// A scene is what an outside solver does with one piece of 1 x 1, in 10 s, 100 bytes and 5 units of work.
type scene struct {
	task     record.Task
	cells    int // of the board, if not 1
	ownClock bool
	pattern  string
	exit     float64 // 0 if it hangs
	memory   int64
	answers  []string // one a second
}

func (s scene) play(t *testing.T) Result {
	p := &puzzle.Puzzle{Width: 1, Pieces: []puzzle.Piece{{H: 1, W: 1}}}
	if !s.task.Minimizes() {
		p.Board, _ = puzzle.NewBoard(1, cmp.Or(s.cells, 1), nil)
		p.Width = 0
	}
	trial := Trial{
		Task: cmp.Or(s.task, record.Solve), Problem: record.PuzzleProblem(p, "", nil),
		Strategy: record.Strategy{Input: "json", OwnClock: s.ownClock, Answer: s.pattern},
		Limits:   record.Limits{Timeout: 10, Memory: 100, MaxWork: 5},
	}
	outcome := process.Outcome{Wall: duration(cmp.Or(s.exit, 10)), PeakMemory: s.memory}
	if s.exit == 0 {
		outcome.Exceeded = process.TimeLimit
	}
	for i, text := range s.answers {
		answer := process.Answer{After: time.Duration(i+1) * time.Second}
		if text != "" {
			answer.Text = []byte(text)
		}
		outcome.Answers = append(outcome.Answers, answer)
	}
	question, err := task.Find(trial.Task)
	if err != nil {
		t.Fatal(err)
	}
	return trial.complete(question, trial.read(t.Context(), question, input{}, outcome))
}

func say(answers ...string) []string { return answers }

// after returns an answer that comes after so many seconds of a log.
func after(seconds int, answer string) []string {
	return append(strings.Fields(strings.Repeat(`{"status":"working"} `, seconds-1)), answer)
}

func solved(row int, extra string) string {
	return fmt.Sprintf(`{"status": "solved", "solution": [[%d, 0, 0]]%s}`, row, extra)
}

func packed(height int, extra string) string {
	return solved(0, fmt.Sprintf(`, "height": %d%s`, height, extra))
}

func counted(n int) string { return fmt.Sprintf(`{"status": "counted", "count": %d}`, n) }

const denial, work6 = `{"status": "infeasible"}`, `, "stats": {"work": 6}`

func TestAllAreTimedToTheirAnswers(t *testing.T) {
	const count, height = record.Count, record.Height
	for name, c := range map[string]struct {
		scene
		want string
	}{
		"exits":                  {scene{exit: 1, answers: say(solved(0, ""))}, "solved 1"},
		"tidies up":              {scene{exit: 5, answers: say(solved(0, ""))}, "solved 1"},
		"hangs":                  {scene{answers: say(solved(0, ""))}, "solved 1"},
		"logs first":             {scene{answers: after(3, solved(0, ""))}, "solved 3"},
		"guesses first":          {scene{answers: say(denial, solved(0, ""))}, "wrong 2"},
		"counts and hangs":       {scene{task: count, answers: say(counted(1))}, "counted 1"},
		"counts and tidies up":   {scene{task: count, exit: 5, pattern: "(.)", answers: say("1")}, "counted 1"},
		"counts as it goes":      {scene{task: count, exit: 5, answers: say(counted(0), counted(1))}, "counted 5"},
		"is stopped as it goes":  {scene{task: count, answers: say(counted(0), counted(1))}, "timeout 10"},
		"logs a count, stopped":  {scene{task: count, pattern: "(.)", answers: say("1")}, "timeout 10"},
		"proves and hangs":       {scene{task: height, answers: say(packed(1, `, "bound": 1`))}, "solved 1"},
		"packs and looks on":     {scene{task: height, exit: 5, answers: say(packed(2, ""))}, "unknown 5"},
		"has a clock":            {scene{ownClock: true, answers: after(3, solved(0, `, "seconds": 2`))}, "solved 2"},
		"has a slow clock":       {scene{ownClock: true, answers: after(3, solved(0, `, "seconds": 9`))}, "solved 3"},
		"has no clock that runs": {scene{ownClock: true, answers: after(3, solved(0, `, "seconds": -1`))}, "solved 3"},
		"is not asked its clock": {scene{answers: after(3, solved(0, `, "seconds": 2`))}, "solved 3"},
	} {
		if run := c.play(t); fmt.Sprint(run.Status, " ", run.Seconds) != c.want {
			t.Errorf("a solver that %s: got %+v, want %s", name, run.Run, c.want)
		}
	}
}

func TestLimitsOverrideOnlyTrueAnswers(t *testing.T) {
	for _, c := range []struct {
		scene
		want record.Status
	}{
		{scene{memory: 100, answers: say(solved(0, `, "stats": {"work": 5}`))}, record.Solved},
		{scene{answers: after(11, solved(0, ""))}, record.Timeout},
		{scene{memory: 101, answers: say(solved(0, ""))}, record.Memout},
		{scene{memory: 101, answers: after(11, solved(1, work6))}, record.Wrong},
		{scene{answers: say(solved(0, work6))}, record.Unknown},
		{scene{answers: say(`{"status": "infeasible"` + work6 + "}")}, record.Unknown},
	} {
		if run := c.play(t); run.Status != c.want || (run.Solution != nil) != (c.want == record.Solved) {
			t.Errorf("%+v became %+v", c, run.Run)
		}
	}
}

func TestATraceHasOnlyWhatIsVerifiedAndWithinTheLimits(t *testing.T) {
	const bound = `{"status": "unknown", "bound": 1}`
	for name, c := range map[string]struct {
		scene
		want string
	}{
		"improves": {scene{answers: say(packed(5, ""), packed(7, ""), packed(3, ""))},
			"timeout [{1 5 0} {3 3 0}]"},
		"ends worse":      {scene{exit: 3, answers: say(packed(3, ""), packed(5, ""))}, "unknown [{1 3 0}]"},
		"bounds first":    {scene{answers: say(bound, packed(1, ""))}, "solved [{1 0 1} {2 1 1}]"},
		"only bounds":     {scene{exit: 1, answers: say(bound)}, "unknown [{1 0 1}]"},
		"logs a height":   {scene{answers: say(`{"status":"solved","height":1}`, packed(3, ""))}, "timeout [{2 3 0}]"},
		"lies early":      {scene{answers: say(solved(1, `, "height": 1`), packed(3, ""))}, "wrong []"},
		"guesses a proof": {scene{answers: say(packed(3, `, "optimal": true`), packed(2, ""))}, "wrong []"},
		"works too much":  {scene{exit: 2, answers: say(packed(3, ""), packed(2, work6))}, "unknown [{1 3 0}]"},
		"hides its work":  {scene{exit: 1, answers: say(packed(3, `, "stats": {"work": 5.5}`))}, "unknown []"},
		"takes too much":  {scene{memory: 101, answers: say(packed(3, ""))}, "memout []"},
		"is late by a bit": {scene{ownClock: true, answers: after(12, packed(3, `, "seconds": 11`))},
			"timeout [{11 3 0}]"},
		"is late": {scene{ownClock: true, answers: after(12, packed(3, `, "seconds": 12`))}, "timeout []"},
	} {
		c.task = record.Height
		run, last := c.play(t), record.Point{}
		if run.Trace != nil {
			last = run.Trace[len(run.Trace)-1]
		}
		kept := run.Value == last.Value && run.Bound == last.Bound && (run.Solution != nil) == (run.Value > 0)
		if got := fmt.Sprint(run.Status, " ", run.Trace); got != c.want || !kept {
			t.Errorf("a solver that %s: got %+v, want %s", name, run.Run, c.want)
		}
	}
}

func TestCertificatesAreChecked(t *testing.T) {
	const area = `{"version": 1, "steps": [{"rule": "area"}]}`
	for name, c := range map[string]struct {
		certificate string
		cells       int
		want        string
	}{
		"true":      {area, 2, "infeasible true false"},
		"false":     {area, 1, "wrong false false"},
		"malformed": {`"trust me"`, 2, "wrong false false"},
		"null":      {"null", 2, "infeasible false true"},
	} {
		run := scene{cells: c.cells,
			answers: say(`{"status": "infeasible", "certificate": ` + c.certificate + "}")}.play(t)
		if got := fmt.Sprint(run.Status, " ", run.Certified, run.Unproved); got != c.want {
			t.Errorf("%s: got %+v", name, run)
		}
	}
}

func TestAnAnswerPastTheLimitSaysSo(t *testing.T) {
	if run := (scene{exit: 1, answers: say("")}).play(t); run.Status != record.Unknown ||
		!strings.Contains(run.Reason, "MiB") {
		t.Errorf("got %+v", run.Run)
	}
}

func FuzzOutput(f *testing.F) {
	f.Add(`{"status": "solved", "solution": [[0, 0, 1]], "seconds": 0.5, "stats": {"nodes": 3}}`)
	f.Add(`{"status": "counted", "count": "007"}`)
	f.Add(`{"status": "solved", "height": 2, "width": 3, "bound": 5, "solution": []}`)
	f.Add("12")
	f.Fuzz(func(t *testing.T, output string) {
		for _, s := range []scene{{}, {task: record.Height}, {task: record.Count},
			{task: record.Count, pattern: "(.)"}} {
			s.exit, s.ownClock, s.answers = 1, true, say(output)
			run := s.play(t)
			count, _ := new(big.Int).SetString(run.Count, 10)
			if run.Seconds < 0 || run.Seconds > 1 || run.SearchSeconds < 0 || len(run.Reason) > 2000 ||
				run.Status == record.Counted && (count.String() != run.Count || count.Sign() < 0) {
				t.Errorf("got %+v", run)
			}
		}
	})
}
