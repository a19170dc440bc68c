//go:build unix

package bench_test

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/packlab/packlab/bench"
)

// releasedLab is a copy of testdata/released. In it the build of commit 27ca02f
// ran e.toml into out. That build's reports on out gave report.json and, with
// each --list, the CSV headers in columns.txt. Never write these files again.
func releasedLab(t *testing.T) lab {
	t.Parallel()
	l := lab{t, t.TempDir()}
	l.check(os.CopyFS(l.dir, os.DirFS("testdata/released")))
	l.write("tmp/.keep", "")
	return l
}

func (l lab) releasedReport(options bench.ReportOptions) string {
	l.Helper()
	var report strings.Builder
	l.check(bench.Report(&report, []string{l.path("out")}, options))
	return report.String()
}

// keeps checks that a JSON value has all that it had. It may have gained keys.
func keeps(t *testing.T, path string, got, had any) {
	switch had := had.(type) {
	case map[string]any:
		object, _ := got.(map[string]any)
		for key, value := range had {
			if now, kept := object[key]; !kept {
				t.Errorf("%s.%s is gone", path, key)
			} else if key != "verdict" { // a sentence, for people
				keeps(t, path+"."+key, now, value)
			}
		}
		return
	case []any:
		if list, ok := got.([]any); ok && len(list) == len(had) {
			for i := range had {
				keeps(t, fmt.Sprint(path, ".", i), list[i], had[i])
			}
			return
		}
	case float64:
		if number, ok := got.(float64); ok && math.Abs(number-had) <= 1e-9*had {
			return
		}
	default:
		if got == had {
			return
		}
	}
	t.Errorf("%s is %v, and was %v", path, got, had)
}

func TestReleasedFolderGivesTheSameFigures(t *testing.T) {
	l := releasedLab(t)
	var got, had any
	l.check(json.Unmarshal([]byte(l.releasedReport(bench.ReportOptions{Format: "json"})), &got))
	l.check(json.Unmarshal([]byte(l.read("report.json")), &had))
	keeps(t, "report", got, had)

	headers := strings.Fields(l.read("columns.txt"))
	for i, list := range []string{"", "pairs", "instances", "runs"} {
		if table := l.releasedReport(bench.ReportOptions{Format: "csv", List: list}); !strings.HasPrefix(table,
			headers[i]) {
			t.Errorf("the CSV of %q does not start with %s:\n%s", list, headers[i], table)
		}
	}
	if page := l.releasedReport(bench.ReportOptions{Format: "html"}); strings.Count(page, `<figure id="board-`) != 4 {
		t.Error("the page does not draw the four boards")
	}
}

func TestReleasedExperimentResumes(t *testing.T) {
	l := releasedLab(t)
	stored := l.read("out/runs.jsonl")
	l.start().ends(2, "of another build")
	l.start("--mix-builds").ends(0, "runs to make in out: 0", "12 runs on 4 boards")
	l.start("--quick", "--dry-run", "--out", "elsewhere").ends(0, "runs: 9")

	l.edit("seeds = [1]", "seeds = [1, 2]")
	l.start("--mix-builds").ends(0, "runs to make in out: 12", "24 runs on 4 boards", "greedy (build 6f40209102d3)")
	if !strings.HasPrefix(l.read("out/runs.jsonl"), stored) {
		t.Error("the stored records have changed")
	}
}

// In testdata/released-strips the build of commit 21dabf2 ran e.toml into out, and its report
// gave report.json. That build accepted skyline:prune, and ignored it. Never write these files again.
func TestReleasedStripsOpenAndResume(t *testing.T) {
	t.Parallel()
	l := lab{t, t.TempDir()}
	l.check(os.CopyFS(l.dir, os.DirFS("testdata/released-strips")))
	l.write("tmp/.keep", "")
	var got, had any
	l.check(json.Unmarshal([]byte(l.releasedReport(bench.ReportOptions{Format: "json"})), &got))
	l.check(json.Unmarshal([]byte(l.read("report.json")), &had))
	keeps(t, "report", got, had)

	stored := l.read("out/runs.jsonl")
	l.start("--mix-builds").ends(0, "skyline:prune=off gets no more runs", "runs to make in out: 0",
		"6 runs on 2 boards")
	l.start("--out", "elsewhere").ends(2, `no setting is called "prune"`)
	l.edit("seeds = [1]", "seeds = [1, 2]")
	l.start("--mix-builds").ends(0, "runs to make in out: 4")
	if !strings.HasPrefix(l.read("out/runs.jsonl"), stored) {
		t.Error("the stored records have changed")
	}
}
