//go:build unix

package bench_test

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/packlab/packlab/bench/internal/record"
)

// sixBoards is an experiment of six runs, of which the fourth waits while the file "closed" exists.
var sixBoards = `timeout = "5m"
seeds = [1]
strategies = ["gate"]
[[boards]]
family = "ragged"
size = 5
count = 6
` + outside("gate", "json", "gate")

func TestResumesAfterSignal(t *testing.T) {
	for signal, status := range map[syscall.Signal]int{syscall.SIGINT: 3, syscall.SIGTERM: 3, syscall.SIGKILL: -1} {
		t.Run(signal.String(), func(t *testing.T) {
			l := newLab(t, sixBoards)
			l.write("closed", "")
			first := l.start()
			l.awaitGate()
			l.check(syscall.Kill(-first.Process.Pid, signal))
			first.ends(status)
			l.nothingLeft()
			before := l.read("out/runs.jsonl")

			l.check(os.Remove(l.path("closed")))
			l.start().ends(0, "runs to make in out: 3")
			l.complete(6)
			if !strings.HasPrefix(l.read("out/runs.jsonl"), before) {
				t.Error("the first records have changed")
			}
		})
	}
}

func TestResumesAfterFullDisk(t *testing.T) {
	l := newLab(t, sixBoards)
	l.start().ends(0)
	l.check(os.Remove(l.path("out/runs.jsonl")))
	// No file may grow past two blocks, which ends in the middle of a record.
	l.launch("sh", "-c", "ulimit -f 2; exec mybench e.toml --out out").ends(2, "cannot record a run")
	if folder := l.folder(); len(folder.Runs) == 0 || len(folder.Runs) == 6 {
		t.Fatalf("%d runs were recorded before the disk filled", len(folder.Runs))
	}
	l.start().ends(0)
	l.complete(6)
}

func TestResumesAfterTornLine(t *testing.T) {
	l := newLab(t, sixBoards)
	l.start().ends(0)
	for lost, repeated := range map[int]int{1: 0, 2: 1, 40: 1} {
		records := l.read("out/runs.jsonl")
		l.write("out/runs.jsonl", records[:len(records)-lost])
		l.start().ends(0, fmt.Sprint("runs to make in out: ", repeated))
		l.complete(6)
	}
}

func TestMakesOnlyNewRuns(t *testing.T) {
	l := newLab(t, sixBoards)
	l.start("--dry-run", "--jobs", "2").ends(0, "runs: 6", "worst-case time: 15m0s")
	if exists(l.path("out")) || exists(l.path("calls")) {
		t.Fatal("a dry run did something")
	}
	l.start().ends(0, "out: 6")
	l.start().ends(0, "out: 0")
	l.edit(`["gate"]`, `["dlx", "gate"]`)
	l.start().ends(0, "out: 6")
	l.edit("[1]", "[2, 1]")
	l.start("--jobs", "3").ends(0, "out: 12")
	l.edit("count = 6", "count = 7")
	l.start("--dry-run").ends(0, "runs: 28", "out: 4", "20m0s")
	l.start().ends(0, "out: 4")
	l.complete(28)

	// What leaves the experiment stays in the folder, boards included.
	l.edit("count = 7", "count = 1")
	l.edit(`"dlx", `, "")
	l.start().ends(0, "out: 0", "also holds runs")
	l.complete(28)
	if boards, err := record.ReadBoards(l.path("out")); len(boards) != 7 {
		t.Errorf("%d boards are left, want 7: %v", len(boards), err)
	}
}

func TestOrderIsShuffled(t *testing.T) {
	l := newLab(t,
		"strategies = ['dlx', 'go-honest']\nseeds = [1, 2]\n[[boards]]\nfamily = 'full'\nsize = 4\ncount = 4")
	l.start().ends(0)
	folder := l.folder()
	// 16 runs fall into their own order once in 16! shuffles.
	if slices.EqualFunc(folder.Runs, folder.Manifest.Keys(),
		func(run record.Run, key record.Key) bool { return run.Key == key }) {
		t.Error("the runs were made in the experiment's order")
	}
}

func TestNeverMixesSilently(t *testing.T) {
	const experiment = "timeout = 60\nstrategies = ['x']\n[[boards]]\nfile = 'b.json'\n" +
		"[[external]]\nname = 'x'\ncommand = ['sh', 'x.sh']"
	for name, c := range map[string]struct {
		change func(lab)
		want   string
	}{
		"timeout": {func(l lab) { l.edit("60", "61") }, "timeout=60s"},
		"memory":  {func(l lab) { l.edit("60", "60\nmemory = '1GiB'") }, "memory=1024MiB"},
		"threads": {func(l lab) { l.edit("60", "60\nthreads = 2") }, "threads=2"},
		"board": {func(l lab) { l.write("b.json", strings.Replace(tileable, "00 ", " 00", 1)) },
			`another board called "b"`},
		"command": {func(l lab) { l.edit("'x.sh'", "'x.sh', '-v'") }, "its program changed"},
		"script":  {func(l lab) { l.write("x.sh", "fake logger") }, "its program changed"},
	} {
		t.Run(name, func(t *testing.T) {
			l := newLab(t, experiment)
			l.write("x.sh", "fake honest")
			l.start().ends(0)
			before := l.read("out/manifest.json") + l.read("out/boards.jsonl") + l.read("out/runs.jsonl")
			c.change(l)
			l.start().ends(2, c.want, "--out")
			if l.read("out/manifest.json")+l.read("out/boards.jsonl")+l.read("out/runs.jsonl") != before {
				t.Error("a refusal changed the folder")
			}
		})
	}
}

func TestAnotherBuildNeedsConsent(t *testing.T) {
	l := newLab(t, "strategies = ['dlx']\n[[boards]]\nfile = 'b.json'")
	l.start().ends(0)
	path, err := exec.LookPath("mybench")
	l.check(err)
	// A child makes the copy: a file that this process had open for writing while
	// another test forked could not be run.
	l.launch("sh", "-c", `cp "$0" mybench && echo rebuilt >>mybench`, path).ends(0)
	l.edit("['dlx']", "['dlx', 'go-honest']")
	l.launch("./mybench", "e.toml", "--out", "out").ends(2, "another build", "--mix-builds")
	l.launch("./mybench", "e.toml", "--out", "out", "--mix-builds").ends(0, "out: 1")
	if runs := l.folder().Runs; runs[0].Build == runs[1].Build {
		t.Errorf("both records name the build %s", runs[0].Build)
	}
}

func TestKeepsTheUsersBoards(t *testing.T) {
	l := newLab(t, sixBoards)
	l.write("out/boards.jsonl", tileable)
	l.start().ends(2, "would overwrite")
	if l.read("out/boards.jsonl") != tileable {
		t.Error("the file has changed")
	}
}

func TestOneBenchAtATime(t *testing.T) {
	l := newLab(t, sixBoards)
	l.write("closed", "")
	first := l.start()
	l.awaitGate()
	l.start().ends(2, "another bench is running")
	l.start("--shard", "1/2").ends(2, "another bench is running")
	l.check(os.Remove(l.path("closed")))
	first.ends(0)
	l.complete(6)
}

func TestShardsShareAFolder(t *testing.T) {
	for _, count := range []int{3, 8} { // fewer than the boards, and more
		t.Run(fmt.Sprint(count), func(t *testing.T) {
			l := newLab(t, strings.Replace(sixBoards, "[1]", "[1, 2]", 1))
			var shards []*job
			for index := 1; index <= count; index++ {
				shards = append(shards, l.start("--shard", fmt.Sprint(index, "/", count)))
			}
			for _, shard := range shards {
				shard.ends(0)
			}
			l.complete(12)
			for index := 1; index <= count; index++ {
				if n := strings.Count(l.read("out/"+record.RunsFile(index, count)), "\n"); n < 12/count ||
					n > (12+count-1)/count {
					t.Errorf("shard %d has %d of the 12 runs", index, n)
				}
			}
			l.start().ends(0, "out: 0")
		})
	}
}

func TestOverlappingShardsAreRefused(t *testing.T) {
	l := newLab(t, strings.Replace(sixBoards, "count = 6", "count = 8", 1))
	l.write("closed", "")
	first := l.start("--shard", "1/2")
	l.awaitGate()
	l.start("--shard", "1/2").ends(2, "another bench is running")
	l.start("--shard", "2/3").ends(2, "another bench is running")
	l.edit("[1]", "[1, 2]")
	l.start("--shard", "2/2").ends(2, "with another experiment")
	l.check(os.Remove(l.path("closed")))
	first.ends(0)
}

func TestShardReadsOnlyWhatItMust(t *testing.T) {
	l := newLab(t, "strategies = ['dlx']\nboards = [{family = 'full', size = 3, count = 4}]")
	l.start("--shard", "1/2").ends(0, "out: 2")
	records := l.read("out/runs-1-of-2.jsonl")
	l.write("out/runs-1-of-2.jsonl", `{"version": 99}`) // which no reader gets past
	l.start("--shard", "2/2").ends(0, "out: 2")
	l.start().ends(2, "later packlab")
	l.write("out/runs-1-of-2.jsonl", records)

	// A board in front gives each shard the boards whose runs are in the other's file.
	l.edit("boards = [", "boards = [{file = 'b.json'}, ")
	l.start("--shard", "1/2").ends(0, "out: 1")
	l.start("--shard", "2/2").ends(0, "out: 0")
	l.start("--shard", "1/3").ends(0, "out: 0")
	l.start("--shard", "2/3").ends(0, "out: 0")
	l.complete(5)
}

func TestShardAnswersForItsOwnRuns(t *testing.T) {
	l := newLab(t, "strategies = ['dlx', 'go-overlap']\nboards = [{file = 'b.json'}]")
	l.start("--shard", "2/2").ends(1, "wrong")
	l.start("--shard", "2/2").ends(1, "wrong", "out: 0")
	l.start("--shard", "1/2").ends(0)
}
