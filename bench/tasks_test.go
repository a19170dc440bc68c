//go:build unix

package bench_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/encode/cover"
)

func TestTasksOnBothKindsOfInstance(t *testing.T) {
	const (
		aztec   = "family = 'aztec'\nsize = 2" // 8 tilings, as is known
		queens  = "family = 'queens'\nsize = 6"
		none    = "family = 'queens'\nsize = 3"
		unknown = "file = 'c.dlx'" // two solutions, and it does not say so
		pattern = "answer = '(\\w+) solutions'\n"
	)
	dlx := func(args ...string) string { return outside("x", "dlx", args...) }
	says := func(answer string) string { return dlx("say", answer) }
	cadical := "[[external]]\nname = 'x'\ninput = 'cnf'\ncommand = ['cadical', '-q']"
	for name, c := range map[string]struct {
		task           record.Task
		solver, boards string
		timeout        string
		want           record.Status
		detail         string // the count, or a part of the reason
		kept           string // a part of the output that is kept, if any is
	}{
		"solve built-in":       {solver: "sat", boards: queens, want: record.Solved},
		"solve built-in proof": {solver: "auto", boards: none, want: record.Infeasible},
		"solve cover":          {solver: dlx("cover"), boards: queens, want: record.Solved},
		"solve encoded puzzle": {solver: dlx("cover"), boards: aztec, want: record.Solved},
		"solve proof":          {solver: dlx("cover"), boards: none, want: record.Infeasible},
		"solve false cover": {solver: says(`{"status":"solved","solution":[0]}`), boards: queens,
			want: record.Wrong, detail: "is covered 0 times", kept: "[0]"},
		"solve no such option": {solver: says(`{"status":"solved","solution":[999]}`), boards: aztec,
			want: record.Wrong, detail: "no option 999", kept: "999"},
		"solve placements": {solver: says(`{"status":"solved","solution":[[0,0,0]]}`), boards: queens,
			want: record.Wrong, detail: "option numbers", kept: "solved"},
		"solve denies": {solver: says(`{"status":"infeasible"}`), boards: queens, want: record.Wrong,
			detail: "known to have", kept: "infeasible"},
		"solve unexpected proof": {solver: says(`{"status":"infeasible"}`), boards: "file = 'none.dlx'",
			want: record.Infeasible, kept: "infeasible"},
		"solve counts": {solver: says(`{"status":"counted","count":"4"}`), boards: queens, want: record.Crash,
			kept: "counted"},
		"solve by cadical": {solver: cadical, boards: "family = 'domination'\nsize = 5", want: record.Solved},
		"solve false model": {solver: outside("x", "cnf", "say", "s SATISFIABLE", "v 1 0"), boards: queens,
			want: record.Wrong, kept: "v 1 0"},
		"solve go panics": {solver: "go-panic", boards: aztec, want: record.Crash, kept: "goroutine"},
		"count built-in": {task: record.Count, solver: "auto", boards: aztec, want: record.Counted,
			detail: "8"},
		"count built-in cover": {task: record.Count, solver: "dlx", boards: unknown, want: record.Counted,
			detail: "2", kept: "banner"},
		"count zero": {task: record.Count, solver: "sat", boards: none, want: record.Counted, detail: "0"},
		"count past 64 bits": {task: record.Count,
			solver: says(`{"status":"counted","count":18446744073709551617}`), want: record.Counted,
			boards: unknown + "\nsolutions = '18446744073709551617'", detail: "18446744073709551617"},
		"count runs out of time": {task: record.Count, solver: "dlx", boards: "family = 'queens'\nsize = 30",
			timeout: "50ms", want: record.Timeout},
		"count go": {task: record.Count, solver: "go-dial", boards: aztec, want: record.Counted,
			detail: "8"},
		"count go lies": {task: record.Count, solver: "go-dial:mode=liar", boards: aztec, want: record.Wrong,
			detail: "counted 9, but the count is known to be 8", kept: "banner"},
		"count by pattern": {task: record.Count, solver: dlx("count-covers") + pattern, boards: queens,
			want: record.Counted, detail: "4"},
		"count encoded puzzle": {task: record.Count, solver: dlx("count-covers") + pattern, boards: aztec,
			want: record.Counted, detail: "8"},
		"count on trust": {task: record.Count, solver: dlx("mutter", "002 solutions") + pattern, boards: unknown,
			want: record.Counted, detail: "2", kept: "002"},
		"count is no number": {task: record.Count, solver: says("many solutions") + pattern, boards: queens,
			want: record.Crash, detail: "many", kept: "many"},
		"count so far": {task: record.Count, solver: dlx("progress") + pattern, boards: queens, timeout: "500ms",
			want: record.Timeout},
		"count as a number": {task: record.Count, solver: says(`{"status":"counted","count":4}`), boards: queens,
			want: record.Counted, detail: "4"},
		"count rounded": {task: record.Count, solver: says(`{"status":"counted","count":4e0}`), boards: queens,
			want: record.Crash, kept: "4e0"},
		"count limited": {task: record.Count, solver: says(`{"status":"counted","count":"2","limited":true}`),
			boards: queens, want: record.Unknown},
		"count denies": {task: record.Count, solver: outside("x", "json", "say", `{"status":"counted","count":"0"}`),
			boards: "family = 'full'\nsize = 4", want: record.Wrong, detail: "known to exist", kept: "counted"},
		"count invents": {task: record.Count, solver: says(`{"status":"counted","count":"1"}`),
			boards: "family = 'mutilated'", want: record.Wrong, detail: "known to be 0", kept: "counted"},
	} {
		t.Run(name, func(t *testing.T) {
			strategy, table := competitor(t, c.solver)
			l := newLab(t, fmt.Sprintf("task = %q\ntimeout = %q\nstrategies = %q\n[[boards]]\n%s\n%s",
				cmp.Or(c.task, record.Solve), cmp.Or(c.timeout, "1m"), strategy, c.boards, table))
			l.write("c.dlx", "a b\na\nb\na b\n")
			l.write("none.dlx", "a b\na\n")
			l.start().ends(map[record.Status]int{record.Wrong: 1}[c.want])
			run := l.folder().Runs[0]
			if run.Status != c.want || c.want == record.Counted && run.Count != c.detail ||
				!strings.Contains(run.Count+run.Reason, c.detail) {
				t.Fatalf("got %+v, want one that is %s with %q", run, c.want, c.detail)
			}
			if (run.Output == "") != (c.kept == "") ||
				c.kept != "" && !strings.Contains(l.read("out/"+run.Output), c.kept) {
				t.Errorf("the output is kept in %q, and should have %q", run.Output, c.kept)
			}
		})
	}
}

func TestCoversResumeAndStayInTheFolder(t *testing.T) {
	l := newLab(t, "strategies = ['dlx']\nboards = [{family = ['colourings', 'aztec'], size = [2, 3]}]")
	l.start("--shard", "1/2").ends(0, "out: 2")
	l.start().ends(0, "out: 2")
	l.edit("'colourings', ", "")
	l.start().ends(0, "out: 0")
	l.complete(4)
	instance := l.folder().Manifest.Instances[2]
	problem, err := cover.Read(strings.NewReader(l.read("out/"+instance.File())), cover.ReadOptions{})
	l.check(err)
	if record.DescribeCover(problem, "", "", nil).Hash != instance.Hash {
		t.Errorf("%+v is not what was stored", instance)
	}
	l.edit("strategies", "task = 'count'\nstrategies")
	l.start().ends(2, "of another task")
}

func TestSettingsReachTheSolver(t *testing.T) {
	l := newLab(t, "strategies = ['go-dial:knob={0.1,0.7}', 'x:n={3,4}', 'x']\nboards = [{file = 'b.json'}]"+
		outside("x", "json", "say", `{"status": "unknown", "stats": {"knob": {n}}}`)+
		"settings.n = {default = 5, min = 1, max = 9}")
	l.start().ends(0, "out: 5")
	want := map[string]int64{"go-dial:knob=0.1": 10, "go-dial:knob=0.7": 70, "x:n=3": 3, "x:n=4": 4, "x": 5}
	for _, run := range l.folder().Runs {
		if run.Stats["knob"] != want[run.Strategy] {
			t.Errorf("%s ran with %v", run.Strategy, run.Stats)
		}
	}
}

func TestOrderOfSettingsIsNoNewStrategy(t *testing.T) {
	l := releasedLab(t)
	l.edit("order=none,branch=first", "branch=first,order=none")
	l.start("--mix-builds").ends(0, "runs to make in out: 0")
	l.edit("seeds = [1]", "seeds = [1, 2]")
	l.start("--mix-builds").ends(0, "runs to make in out: 12")
	if strings.Contains(l.read("out/runs.jsonl")+l.read("out/manifest.json"), "branch=first,order") {
		t.Error("the folder has a second spelling")
	}
}

func TestWorstCaseHasTheGraceOfOwnClocks(t *testing.T) {
	l := newLab(t, "timeout = 1\nstrategies = ['dlx', 'x']\nseeds = [1, 2]\nboards = [{file = 'b.json'}]"+
		outside("x", "json", "honest")+"own_clock = true")
	l.start("--dry-run").ends(0, "worst-case time: 8s")
}

func TestWarnsPastKnuthsLimits(t *testing.T) {
	l := newLab(t, "strategies = ['x']\nseeds = [1, 2]\nboards = [{family = 'dominoes', size = [4, 102]}]"+
		outside("x", "dlx", "say", `{"status":"unknown"}`))
	job := l.start()
	job.ends(0, "warning: dominoes-102: ", "DLX3")
	if n := strings.Count(job.output.String(), "warning: dominoes"); n != 1 {
		t.Errorf("%d warnings in\n%s", n, &job.output)
	}
}

func TestGoSolverCountsOnlyWithTheRulesThatItTakes(t *testing.T) {
	l := newLab(t, "task = 'count'\nstrategies = 'go-dial'\nboards = [{file = 'b.json'}]")
	l.write("b.json", `{"height": 2, "width": 2, "pieces": [[1, 2]], "waste": true}`)
	l.start().ends(2, "go-dial cannot do the task count on puzzles with waste")
}

func TestJSONSolverGetsOnlyTheRulesThatItTakes(t *testing.T) {
	l := newLab(t, "strategies = ['old', 'new']\nboards = [{file = ['b.json', 'waste.json']}]"+
		outside("old", "json", "honest")+outside("new", "json", "honest")+"takes = ['waste']")
	l.write("waste.json", `{"height": 2, "width": 2, "pieces": [[1, 2]], "waste": true}`)
	l.start().ends(0, `takes = ["waste"]`)
	l.complete(3)
}
