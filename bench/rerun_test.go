//go:build unix

package bench_test

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/packlab/packlab/bench/internal/record"
)

const editable = `strategies = ["dlx", "x:n={1,2}"]
boards = [{family = "ragged", size = 5, count = 2}]
[[external]]
name = "x"
command = ["sh", "x.sh", "{n}"]
settings.n.values = [1, 2]
`

func (l lab) replaced(number string) *record.Folder {
	l.Helper()
	folder, err := record.Read(l.path("out/replaced/" + number))
	l.check(err)
	return folder
}

func TestRerunReplacesOneSolver(t *testing.T) {
	l := newLab(t, editable)
	l.write("x.sh", "fake crash")
	l.start().ends(0)
	before := l.read("out/runs.jsonl")

	l.write("x.sh", "fake honest")
	l.start().ends(2, "--rerun x")
	l.start("--rerun", "y").ends(2, "none of the strategies")
	l.start("--rerun", "x:n=1").ends(2, `"x:n=2" from before`)
	l.start("--rerun", "x", "--dry-run").ends(0, "out: 4", "to set aside: 4")
	if l.read("out/runs.jsonl") != before || exists(l.path("out/replaced")) {
		t.Fatal("a refusal or a dry run changed the folder")
	}

	l.start("--rerun", "x").ends(0, "out: 4", "out/replaced/1")
	l.complete(6)
	for line := range strings.Lines(before) {
		if kept, aside := strings.Contains(l.read("out/runs.jsonl"), line),
			strings.Contains(l.read("out/replaced/1/runs.jsonl"), line); kept == aside ||
			kept != strings.Contains(line, `"dlx"`) {
			t.Errorf("kept %v and set aside %v: %s", kept, aside, line)
		}
	}
	for _, run := range l.replaced("1").Runs {
		if !strings.Contains(l.read("out/replaced/1/"+run.Output), "assertion failed") ||
			exists(l.path("out/"+run.Output)) {
			t.Errorf("the output of %v has not moved", run.Key)
		}
	}
	l.launch("mybench", "report", "out", "--baseline", "out/replaced/1").ends(0, "baseline")

	l.start("--rerun", "x:n=2.0").ends(0, "out: 2", "out/replaced/2")
	l.start().ends(0, "out: 0")
	l.complete(6)
}

func TestRerunKeepsTheRunsOfAnEarlierBuild(t *testing.T) {
	l := newLab(t, "strategies = ['dlx', 'go-honest']\nboards = [{file = 'b.json'}]")
	l.start().ends(0)
	path, err := exec.LookPath("mybench")
	l.check(err)
	l.launch("cp", path, "mybench").ends(0)
	for range 2 {
		l.launch("sh", "-c", "echo rebuilt >>mybench").ends(0)
		l.launch("./mybench", "e.toml", "--out", "out").ends(2, "another build", "--rerun")
		l.launch("./mybench", "e.toml", "--out", "out", "--rerun", "go-honest").ends(0, "out: 1")
		l.launch("./mybench", "e.toml", "--out", "out").ends(0, "out: 0")
		l.complete(2)
		folder := l.folder()
		if m, old := folder.Manifest, folder.Runs[0]; old.Build == m.Build.ID || m.BuildOf(old) != m.Build.ID {
			t.Errorf("%+v does not stand for the build %s", old, m.Build.ID)
		}
	}
}

func TestRerunByShardsLeavesNothingStale(t *testing.T) {
	l := newLab(t, editable)
	l.write("x.sh", "fake crash")
	l.start().ends(0)
	l.write("x.sh", "fake honest")
	l.start("--rerun", "x", "--shard", "1/2").ends(0, "out: 2")
	if n := len(l.replaced("1").Runs); n != 4 {
		t.Errorf("%d of the 4 stale runs were set aside", n)
	}
	l.start("--rerun", "x", "--shard", "2/2").ends(0, "out: 2")
	l.complete(6)
	l.start("--rerun", "x", "--shard", "2/2").ends(0, "out: 2")
	l.complete(6)
}
