//go:build unix

package bench_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"github.com/packlab/packlab/bench/internal/record"
)

func TestVerdicts(t *testing.T) {
	const (
		known      = `{"name": "b", "board": ["000", "00 "], "pieces": [[2, 2], [1, 1]], "expect": "solved"}`
		counted    = `{"name": "b", "board": ["000", "00 "], "pieces": [[2, 2], [1, 1]], "tilings": "1"}`
		untileable = `{"name": "b", "board": [" 0 ", "000"], "pieces": [[1, 2], [1, 2]]}`
		mutilated  = `{"name": "b", "board": [" 00000", "000000", "000000", "000000", "000000", "00000 "], "pieces": ` +
			`[[1,2],[1,2],[1,2],[1,2],[1,2],[1,2],[1,2],[1,2],[1,2],[1,2],[1,2],[1,2],[1,2],[1,2],[1,2],[1,2],[1,2]]}`
		oneCell = `{"name": "b", "board": ["0"], "pieces": [[1, 1]]}`
	)
	json := func(args ...string) string { return outside("x", "json", args...) }
	cnf := func(args ...string) string { return outside("x", "cnf", args...) }
	sat := func(command ...string) string {
		return fmt.Sprintf("[[external]]\nname = 'x'\ninput = 'cnf'\nencoding = 'wall'\ncommand = ['%s']",
			strings.Join(command, "', '"))
	}
	cadical, minisat, picosat := sat("cadical", "-t", "{whole_timeout}", "{file}"),
		sat("minisat", "{file}", "{result}"), sat("picosat")
	for name, c := range map[string]struct {
		solver, board, timeout string // a solver is a strategy's name or a table
		want                   record.Status
		reason                 string
		children               bool
	}{
		"built-in":               {solver: "dlx", want: record.Solved},
		"built-in proof":         {solver: "dlx", board: untileable, want: record.Infeasible},
		"built-in gives up":      {solver: "greedy", board: untileable, want: record.Unknown},
		"go":                     {solver: "go-honest", want: record.Solved},
		"go prints":              {solver: "go-chatty", want: record.Solved},
		"go ignores its ctx":     {solver: "go-deaf", timeout: "100ms", want: record.Timeout},
		"go panics":              {solver: "go-panic", want: record.Crash, reason: "out of ideas"},
		"go exits":               {solver: "go-exit", want: record.Crash, reason: "exit status 0"},
		"go fails":               {solver: "go-error", want: record.Crash, reason: "no licence"},
		"go overlaps":            {solver: "go-overlap", want: record.Wrong, reason: "overlaps"},
		"go denies":              {solver: "go-denier", board: known, want: record.Wrong, reason: "known to have"},
		"go hogs":                {solver: "go-hog", want: record.Memout},
		"go leaves a child":      {solver: "go-parent", want: record.Solved, children: true},
		"json from a file":       {solver: json("honest", "{file}"), board: known, want: record.Solved},
		"json from stdin":        {solver: json("honest"), want: record.Solved},
		"json proof":             {solver: json("honest"), board: untileable, want: record.Infeasible},
		"json exits 20":          {solver: json("exit-20"), want: record.Solved},
		"json among logs":        {solver: json("logger"), want: record.Solved},
		"json answers, hangs":    {solver: json("linger"), timeout: "3s", want: record.Solved},
		"json before a long log": {solver: json("burier"), want: record.Solved},
		"json hangs":             {solver: json("hang"), timeout: "100ms", want: record.Timeout},
		"json floods":            {solver: json("flood"), timeout: "300ms", want: record.Timeout},
		"json crashes": {solver: json("crash"), want: record.Crash,
			reason: "signal: killed): assertion failed"},
		"json says nothing": {solver: json("say"), want: record.Crash},
		"json breaks off":   {solver: json("say", `{"status":"solved","solution":[[0,0`), want: record.Crash},
		"json errs": {solver: json("say", `{"status":"error","reason":"bad"}`), want: record.Crash,
			reason: "bad"},
		"json invents a status": {solver: json("say", `{"status":"timeout"}`), want: record.Crash},
		"json overlaps": {solver: json("say", `{"status":"solved","solution":[[0,0,0],[0,0,0]]}`),
			want: record.Wrong},
		"json has no tiling":  {solver: json("say", `{"status":"solved"}`), want: record.Wrong},
		"json denies":         {solver: json("say", `{"status":"infeasible"}`), board: counted, want: record.Wrong},
		"json hogs":           {solver: json("hog"), want: record.Memout},
		"json children hog":   {solver: json("hogs"), want: record.Memout, children: true},
		"json leaves a child": {solver: json("parent"), want: record.Solved, children: true},
		"json and child hang": {solver: json("stuck-parent"), timeout: "3s", want: record.Timeout, children: true},
		"json meets no shell": {solver: json("say",
			`{"status":"unknown","reason":"$(id) * {seed} {timeout} {whole_timeout} {threads}"}`),
			timeout: "90.5s", want: record.Unknown, reason: "$(id) * 1 90.5 91 1"},
		"cnf model": {solver: cnf("say", "c hi", "s SATISFIABLE", "v 1", "v 0"), board: oneCell,
			want: record.Solved},
		"cnf false model":        {solver: cnf("say", "s SATISFIABLE", "v -1 0"), board: oneCell, want: record.Wrong},
		"cnf no model":           {solver: cnf("say", "s SATISFIABLE"), want: record.Crash, reason: "model is missing"},
		"cnf denies":             {solver: cnf("say", "s UNSATISFIABLE"), board: known, want: record.Wrong},
		"cnf gives up":           {solver: cnf("say", "s UNKNOWN"), want: record.Unknown},
		"cnf crashes":            {solver: cnf("crash"), want: record.Crash, reason: "assertion failed"},
		"cnf hogs":               {solver: cnf("hog"), want: record.Memout},
		"cnf and child hang":     {solver: cnf("stuck-parent"), timeout: "3s", want: record.Timeout, children: true},
		"cadical":                {solver: cadical, timeout: "59.5s", want: record.Solved},
		"cadical proof":          {solver: cadical, board: untileable, want: record.Infeasible},
		"cadical gives up":       {solver: sat("cadical", "-c", "1"), board: mutilated, want: record.Unknown},
		"cadical to a file":      {solver: sat("cadical", "-w", "{result}"), want: record.Solved},
		"minisat":                {solver: minisat, want: record.Solved},
		"minisat proof":          {solver: minisat, board: untileable, want: record.Infeasible},
		"minisat without a file": {solver: sat("minisat"), want: record.Crash, reason: "{result}"},
		"picosat":                {solver: picosat, want: record.Solved},
		"picosat proof":          {solver: picosat, board: untileable, want: record.Infeasible},
		"picosat gives up":       {solver: sat("picosat", "-l", "1"), board: mutilated, want: record.Unknown},
	} {
		t.Run(name, func(t *testing.T) {
			strategy, table := competitor(t, c.solver)
			l := newLab(t,
				fmt.Sprintf("timeout = %q\nmemory = '160MiB'\nstrategies = %q\n[[boards]]\nfile = 'b.json'\n%s",
					cmp.Or(c.timeout, "1m"), strategy, table))
			l.write("b.json", cmp.Or(c.board, tileable))
			l.start().ends(map[record.Status]int{record.Wrong: 1}[c.want])
			runs := l.folder().Runs
			if len(runs) != 1 || runs[0].Status != c.want || !strings.Contains(runs[0].Reason, c.reason) {
				t.Fatalf("got %+v, want one that is %s for %q", runs, c.want, c.reason)
			}
			if c.children {
				l.nothingLeft()
			}
		})
	}
}

func TestDenialIsWrongOnceAnotherRunTiles(t *testing.T) {
	for _, first := range []string{"dlx", "go-denier"} {
		t.Run(first, func(t *testing.T) {
			l := newLab(t, fmt.Sprintf("opinion_timeout = '1m'\nstrategies = [%q]\n[[boards]]\nfile = 'b.json'", first))
			l.start().ends(map[string]int{"go-denier": 1}[first]) // by a second opinion
			l.edit(fmt.Sprintf("%q", first), `"dlx", "go-denier"`)
			l.start().ends(1, "wrong")
			l.start().ends(1, "wrong") // with nothing left to run
		})
	}
}

func TestRecordsHoldTheCosts(t *testing.T) {
	l := newLab(t, "strategies = ['dlx', 'x']\nseeds = 5\nthreads = 2\n[[boards]]\nfamily = 'ragged'\nsize = 6"+
		outside("x", "json", "honest"))
	l.start().ends(0, "dlx")
	l.complete(2)
	folder := l.folder()
	for _, run := range folder.Runs {
		if run.Seconds <= 0 || run.CPUSeconds <= 0 || len(run.Stats) == 0 ||
			run.Seed != 5 || run.Threads != 2 || run.Family != "ragged" || run.Build != folder.Manifest.Build.ID {
			t.Errorf("something is missing from %+v", run)
		}
		if run.Strategy == "dlx" &&
			(run.EncodingSeconds <= 0 || run.SearchSeconds <= 0 || run.Stats["work"] <= 0 || run.PeakMemory <= 0) {
			t.Errorf("no phases, work or memory in %+v", run)
		}
	}
	boards, err := record.ReadBoards(l.path("out"))
	if m := folder.Manifest; err != nil || boards[m.Instances[0].Name] == nil || m.Build.Go == "" ||
		m.Machine.CPU == "" {
		t.Errorf("the folder does not stand alone: %v, %+v", err, m)
	}
}

func TestPeakMemoryIsTrueOrAbsent(t *testing.T) {
	l := newLab(t, "strategies = ['brief', 'large']\nseeds = [1, 2, 3, 4]\n[[boards]]\nfile = 'b.json'"+
		outside("large", "json", "swell")+
		"[[external]]\nname = 'brief'\ncommand = ['echo', '{\"status\": \"unknown\"}']")
	l.start().ends(0)
	for _, run := range l.folder().Runs {
		const loaded = 256 << 10 // less than any program has once it runs
		if peak := run.PeakMemory; run.Strategy == "large" && peak < swollen<<20 || 0 < peak && peak < loaded {
			t.Errorf("%s has a peak of %d bytes", run.Strategy, peak)
		}
	}
}

func TestWarmUpIsOffTheClock(t *testing.T) {
	l := newLab(t, "strategies = ['go-slow-start']\n[[boards]]\nfile = 'b.json'")
	l.start().ends(0)
	l.complete(1)
	if run := l.folder().Runs[0]; !exists(l.path("warmed")) || run.Seconds >= slowStart.Seconds() {
		t.Errorf("there was no warm-up, or %+v was charged for it", run)
	}
}
