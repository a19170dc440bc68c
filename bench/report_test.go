//go:build unix

package bench_test

import (
	"encoding/json"
	"testing"
)

func TestAProgramReportsAndReplaysAnOutvotedCount(t *testing.T) {
	l := newLab(t, `task = "count"
strategies = ["go-dial:mode=liar", "dlx"]
boards = [{file = "three.json"}]`)
	l.write("three.json", `{"height": 2, "width": 3, "pieces": [[1, 2], [1, 2], [1, 2]]}`)
	l.start().ends(1, "ANSWERS THAT DISAGREE", "go-dial:mode=liar counted 4; dlx counted 3")
	l.edit(`"dlx"`, `"dlx", "sat"`)
	l.start().ends(1, "WRONG ANSWERS", "counted 4, but dlx and sat counted 3", "its output is in out/output/")

	l.launch("mybench", "report", "out", "--format", "json", "--out", "report.json").ends(1)
	var report struct{ Wrong []struct{ Replay string } }
	l.check(json.Unmarshal([]byte(l.read("report.json")), &report))
	if len(report.Wrong) != 1 {
		t.Fatalf("%d wrong runs, want 1", len(report.Wrong))
	}
	l.launch("sh", "-c", "cd out && "+report.Wrong[0].Replay).ends(0, `"strategy":"go-dial:mode=liar"`, `"count":"4"`)
}
