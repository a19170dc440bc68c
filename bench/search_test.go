//go:build unix

package bench_test

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/packlab/packlab/bench/gen"
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/bench/internal/tune"
	"github.com/packlab/packlab/puzzle"
)

// search starts tune, shrink or hunt on e.toml. The JSON that it prints goes to found.jsonl.
func (l lab) search(command, strategy string, args ...string) *job {
	const script = `mybench "$@" >printed; status=$?; grep '^{' printed >found.jsonl; cat printed; exit $status`
	return l.launch(slices.Concat([]string{"sh", "-c", script, "sh", command, "e.toml", "--strategy", strategy},
		args)...)
}

func found[T any](l lab) (values []*T) {
	l.Helper()
	for line := range strings.Lines(l.read("found.jsonl")) {
		values = append(values, new(T))
		l.check(json.Unmarshal([]byte(line), values[len(values)-1]))
	}
	return values
}

func TestTuneFindsTheBestSettingsAndResumes(t *testing.T) {
	l := newLab(t, "boards = [{family = 'ragged', size = 5, count = 18}]")
	start := func(status int, phrases ...string) *tune.Result {
		l.search("tune", "go-dial:mode=b", "--runs", "100", "--out", "out", "--format", "json").ends(status, phrases...)
		return found[tune.Result](l)[0]
	}
	first := start(0)
	knob, _ := strconv.ParseFloat(first.Settings["knob"], 64)
	if math.Abs(knob-0.2) > 0.1 || first.Settings["mode"] != "b" || first.Verdict != tune.Better ||
		first.Metric != "work" || first.Test.Interval[0] <= 1 {
		t.Errorf("got %+v and %+v", first, first.Test)
	}
	training, err := record.Read(l.path("out/training"))
	l.check(err)
	test := l.folder()
	if runs := len(training.Runs) + len(test.Runs); runs != first.Runs || runs > 100 ||
		len(test.Manifest.Instances) != 6 {
		t.Errorf("%d runs were made, and %d boards tested", runs, len(test.Manifest.Instances))
	}
	for _, run := range training.Runs {
		if slices.ContainsFunc(test.Runs, func(other record.Run) bool { return other.Instance == run.Instance }) {
			t.Fatalf("%s is on both sides", run.Instance)
		}
	}
	l.launch("mybench", "report", "out", "--metric", "work").ends(0, first.Strategy)

	// As after a kill in the middle of the search.
	records := l.read("out/training/runs.jsonl")
	l.write("out/training/runs.jsonl", records[:len(records)*3/4])
	if second := start(0); second.Strategy != first.Strategy ||
		strings.Count(l.read("out/training/runs.jsonl"), "\n") != len(training.Runs) {
		t.Errorf("the search went on to %s, and not to %s with the same runs", second.Strategy, first.Strategy)
	}
}

func TestTuneNeverChoosesAWrongVariant(t *testing.T) {
	for task, boards := range map[string]string{"solve": "family = 'merged', size = 6",
		"count": "family = 'ragged', size = 4"} {
		t.Run(task, func(t *testing.T) {
			l := newLab(t, fmt.Sprintf("task = %q\nboards = [{%s, count = 6}]", task, boards))
			l.search("tune", "go-dial", "--settings", "mode", "--runs", "30", "--format", "json").ends(1, "wrong")
			if r := found[tune.Result](l)[0]; r.Strategy != "go-dial:mode=b" || len(r.Wrong) != 1 ||
				r.Wrong[0].Strategy != "go-dial:mode=liar" {
				t.Errorf("got %+v", r)
			}
		})
	}
}

func TestShrinkLeavesAMinimalFault(t *testing.T) {
	const ragged = "family = 'ragged', size = 9, count = 2"
	for name, c := range map[string]struct {
		task, strategy, boards string
		pieces, cells          int
		status                 record.Status
	}{
		"false proof":       {"solve", "go-fussy", ragged, 2, 5, record.Wrong},
		"nothing expected":  {"solve", "go-fussy", "file = 'b.json'", 2, 5, record.Wrong},
		"the same crash":    {"solve", "go-brittle", ragged, 2, 3, record.Crash},
		"without a tiling":  {"solve", "go-brittle", "family = 'no-tiling', size = 8", 2, 3, record.Crash},
		"overlap":           {"solve", "go-overlap", "family = 'full', size = 6", 1, 1, record.Wrong},
		"false count":       {"count", "go-dial:mode=liar", "family = 'ragged', size = 5", 3, 3, record.Wrong},
		"an outside solver": {"solve", "x", ragged, 1, 1, record.Wrong},
	} {
		t.Run(name, func(t *testing.T) {
			experiment := func(boards string) string {
				return fmt.Sprintf("task = %q\nstrategies = %q\nboards = [{%s}]", c.task, c.strategy, boards) +
					outside("x", "json", "say", `{"status":"infeasible"}`)
			}
			l := newLab(t, experiment(c.boards))
			l.search("shrink", c.strategy).ends(0, "shrunk to")
			// An overlap needs a second piece, or a solid first cell.
			if p := found[puzzle.Puzzle](l)[0]; c.strategy != "go-overlap" &&
				(len(p.Pieces) != c.pieces || p.Board.Area() != c.cells) || p.Board.Area() > c.cells+1 {
				t.Errorf("got %s", l.read("found.jsonl"))
			}
			l.write("e.toml", experiment("file = 'found.jsonl'"))
			l.start().ends(map[record.Status]int{record.Wrong: 1}[c.status])
			if run := l.folder().Runs[0]; run.Status != c.status {
				t.Errorf("on the shrunk board: %+v", run)
			}
		})
	}
}

func TestShrinkAnExactCover(t *testing.T) {
	l := newLab(t, "task = 'count'\nboards = [{family = 'queens', size = 4}]"+
		outside("x", "dlx", "say", `{"status":"counted","count":"0"}`))
	l.search("shrink", "x").ends(0, "shrunk to 1 item and 1 option", "| solutions: 1\n")
}

func TestShrinkSaysWhenItIsNotDone(t *testing.T) {
	l := newLab(t, "boards = [{family = 'ragged', size = 8, count = 2}]")
	l.search("shrink", "go-honest").ends(2, "nothing to shrink")
	l.search("shrink", "go-denier", "--board", "b").ends(2, `no board called "b"`)
	l.search("shrink", "go-denier", "--board", "ragged-8-s1-001", "--runs", "1").ends(3, "out of --runs",
		`"ragged-8-s1-001-shrunk"`)
}

func TestHuntClimbsInsideTheFamily(t *testing.T) {
	l := newLab(t, "boards = [{family = 'holed', size = 8, count = 2}]"+outside("x", "json", "units"))
	l.search("hunt", "x", "--runs", "60", "--metric", "units", "--count", "1").ends(0, "with fresh seeds")
	spec, hard := gen.Spec{Family: "holed", Size: 8, Count: 2, Seed: 1}, found[puzzle.Puzzle](l)
	for start, err := range gen.Generate(spec) {
		if l.check(err); len(hard) != 1 || !spec.Admits(hard[0]) || units(hard[0]) <= units(start) {
			t.Errorf("from %d pieces of 1 x 1 to %s", units(start), l.read("found.jsonl"))
		}
	}
	l.write("e.toml", "strategies = 'dlx'\nboards = [{file = 'found.jsonl'}]")
	l.start().ends(0)
	l.complete(1)
}

func TestHuntHandsOverAFault(t *testing.T) {
	l := newLab(t, "boards = [{family = 'ragged', size = 6}]")
	l.search("hunt", "go-denier", "--runs", "9").ends(1, `{"name":"ragged-6-s1-000-wrong"`)
}

func TestLabReturnsJudgedRecords(t *testing.T) {
	l := newLab(t,
		"task = 'count'\nstrategies = ['dlx', 'auto', 'go-dial:mode=liar']\nboards = [{family = 'full', size = 4}]")
	job := l.launch("mylab")
	job.ends(0, "0/3 1/3 2/3 3/3 a run gave a wrong answer", "0/0 a run gave a wrong answer")
	i := slices.IndexFunc(l.folder().Runs, func(run record.Run) bool { return run.Strategy == "dlx" })
	count, _ := strconv.Atoi(l.folder().Runs[i].Count)
	const records = "\n%[1]s dlx counted %[2]d true true\n%[1]s auto counted %[2]d true true\n" +
		"%[1]s go-dial:mode=liar wrong %[3]d true true\n"
	want := fmt.Sprintf(records, "full-4-s1-000", count, count+1)
	if strings.Count(job.output.String(), want) != 2 {
		t.Errorf("got\n%swant twice%s", &job.output, want)
	}
}
