//go:build unix

package bench_test

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

// TestSlurm needs a Slurm that it may fill and empty: scripts/slurm.sh go test ./bench -run Slurm
func TestSlurm(t *testing.T) {
	if os.Getenv("PACKLAB_TEST_SLURM") == "" {
		t.Skip("run this test through scripts/slurm.sh")
	}
	l := newLab(t, sixBoards)
	slurm := func(command ...string) string {
		t.Helper()
		output, err := exec.Command(command[0], command[1:]...).Output()
		l.check(err)
		return strings.TrimSpace(string(output))
	}
	drained := func() bool { return slurm("squeue", "--noheader") == "" }
	submit := func(phrase string, args ...string) (job string) {
		t.Helper()
		j := l.start(append([]string{"--slurm"}, args...)...)
		j.ends(0, phrase)
		return regexp.MustCompile(`(?s).*as job (\d+).*`).ReplaceAllString(j.output.String(), "$1")
	}

	l.start("--slurm", "--", "--partition=nowhere").ends(2, "sbatch", "partition")

	// Each task takes the whole node, so the second is at the gate with one of its
	// two runs made while the third is pending.
	l.write("closed", "")
	job := submit("tasks 1-3 of 3", "--tasks", "3", "--", "--exclusive", "--comment=it's mine")
	l.awaitGate()
	if got := slurm("squeue", "--noheader", "--jobs", job+"_2", "--format=%T|%k|%m|%l"); got != "RUNNING|it's mine|2305M|13:00" {
		t.Errorf("the second task is %q", got)
	}
	submit("still queued or running: tasks 2-3 of 3")
	if got := slurm("squeue", "--noheader", "--array", "--format=%F"); got != job+"\n"+job {
		t.Errorf("the queue holds %q after a second submission", got)
	}
	l.start("--slurm", "--tasks", "2").ends(2, "still queued")
	l.start("--slurm", "--rerun", "gate").ends(2, "still queued")

	slurm("scancel", job+"_2")
	l.await("the second task has ended", func() bool { return slurm("squeue", "--noheader", "--jobs", job+"_2") == "" })
	l.check(os.Remove(l.path("closed")))
	l.await("the third task has ended", drained)
	l.nothingLeft()
	if runs := l.folder().Runs; len(runs) != 5 {
		t.Fatalf("%d runs are on record, want all but the cancelled one: %+v", len(runs), runs)
	}

	submit(": tasks 2 of 3")
	l.await("the second task has ended again", drained)
	l.complete(6)
	submit("6/6")
	if !drained() || !exists(l.path("out/slurm/"+job+"_2.log")) {
		t.Error("a complete experiment was submitted, or a task left no log")
	}

	submit("go on without --rerun", "--rerun", "gate")
	l.await("the runs are made again", drained)
	l.complete(6)
	if n := len(l.replaced("1").Runs); n != 6 || exists(l.path("out/replaced/2")) {
		t.Errorf("%d runs were set aside, or the tasks set aside more", n)
	}
}

func TestSlurmDryRun(t *testing.T) {
	l := newLab(t, strings.Replace(sixBoards, "seeds", "threads = 2\nmemory = '1GiB'\nseeds", 1))
	l.start("--shard", "2/3").ends(0)
	l.start("--slurm", "--dry-run", "--tasks=3", "--jobs=2", "--", "-p", "a b").
		ends(0, "--array=1,3 --ntasks=1 --cpus-per-task=4 --mem=2561M --time=8 ", `50%%a $HOME/out/slurm/%A_%a.log' -p 'a b'`)
	l.start("--slurm", "--dry-run", "--", "--array=1-9").ends(2, "--tasks")
}
