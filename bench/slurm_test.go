//go:build unix

package bench_test

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"
)

// cluster lets one test at a time have the node.
var cluster sync.Mutex

// newClusterLab needs a Slurm that it may fill and empty: scripts/slurm.sh go test ./bench -run Slurm
func newClusterLab(t *testing.T, experiment string) lab {
	if os.Getenv("PACKLAB_TEST_SLURM") == "" {
		t.Skip("run this test through scripts/slurm.sh")
	}
	l := newLab(t, experiment)
	cluster.Lock()
	t.Cleanup(func() {
		defer cluster.Unlock()
		l.slurm("scancel", "--me")
		l.await("the queue is empty", l.drained)
	})
	return l
}

func (l lab) slurm(command ...string) string {
	l.Helper()
	output, err := exec.Command(command[0], command[1:]...).Output()
	l.check(err)
	return strings.TrimSpace(string(output))
}

func (l lab) drained() bool { return l.slurm("squeue", "--noheader") == "" }

// submit returns the last job that it submitted.
func (l lab) submit(phrase string, args ...string) (job string) {
	l.Helper()
	j := l.start(append([]string{"--slurm"}, args...)...)
	j.ends(0, phrase)
	return regexp.MustCompile(`(?s).*as job (\d+).*`).ReplaceAllString(j.output.String(), "$1")
}

func TestSlurm(t *testing.T) {
	l := newClusterLab(t, sixBoards)
	slurm, drained, submit := l.slurm, l.drained, l.submit

	l.start("--slurm", "--", "--partition=nowhere").ends(2, "sbatch", "partition")

	// Each task takes the whole node, so the second is at the gate with one of its
	// two runs made while the third is pending.
	l.write("closed", "")
	job := submit("tasks 1-3 of 3", "--tasks", "3", "--", "--exclusive", "--comment=it's mine")
	l.awaitGate()
	if got := slurm("squeue", "--noheader", "--jobs", job+"_2",
		"--format=%T|%k|%m|%l"); got != "RUNNING|it's mine|2433M|13:00" {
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

func TestSlurmTakesTheUsersOptions(t *testing.T) {
	l := newClusterLab(t, sixBoards)
	l.submit("to start at", "--", "--test-only")
	if exists(l.path("out")) || !l.drained() {
		t.Error("--test-only did something")
	}
	job := l.submit("for JobHeldUser: scontrol release", "--tasks=2", "--", "--quiet", "--hold", "--mem-per-cpu=700")
	l.submit("still queued or running: tasks 1-2 of 2", "--", "-Q")
	if got, want := l.slurm("squeue", "--noheader", "--format=%i %m"), job+"_[1-2] 700M"; got != want {
		t.Errorf("the queue holds %q, want %q", got, want)
	}
	l.slurm("scancel", job)
	l.await("the job has gone", l.drained)

	waiter := l.start("--slurm", "--", "--hold", "--wait")
	l.await("the new job is on record",
		func() bool { return !strings.Contains(l.read("out/slurm/jobs.json"), `"`+job+`"`) })
	l.check(syscall.Kill(-waiter.Process.Pid, syscall.SIGKILL))
	waiter.ends(-1)
	l.submit("still queued or running")
}

func TestSlurmSaysWhyATaskWaits(t *testing.T) {
	l := newClusterLab(t, sixBoards)
	job := l.submit("13:00", "--tasks=3", "--", "--partition=brief")
	l.await("the scheduler has looked",
		func() bool { return l.slurm("squeue", "--noheader", "--format=%r") == "PartitionTimeLimit" })
	l.submit("pending: tasks 1-3 of 3, for PartitionTimeLimit: a time of 13:00 is over the limit; scancel " + job)
}

// The cluster's MaxArraySize is 5.
func TestSlurmSplitsAndThrottles(t *testing.T) {
	l := newClusterLab(t, sixBoards)
	l.write("closed", "")
	job := l.submit(": tasks 4-6 of 6", "--tasks=6", "--throttle=1")
	manifest := l.read("out/manifest.json")
	l.awaitGate()
	l.submit("still queued or running: tasks 4-6 of 6")
	if got := l.slurm("squeue", "--noheader", "--states=RUNNING", "--format=%i"); got != job+"_1" ||
		len(l.folder().Runs) != 3 {
		t.Errorf("%q are running, after %d runs", got, len(l.folder().Runs))
	}
	l.check(os.Remove(l.path("closed")))
	l.await("all have ended", l.drained)
	l.complete(6)
	if l.read("out/manifest.json") != manifest {
		t.Error("a task has set the folder up again")
	}
}

// mockCluster returns what starts bench beside an sbatch that runs a script, and an
// squeue that prints the file "queue". Limits on accounts would need a database.
func (l lab) mockCluster(sbatch string) func(args ...string) *job {
	l.write("queue", "")
	// A child writes them: a file that this process had open for writing while
	// another test forked could not be run.
	l.launch("sh", "-c", `mkdir -p mock && printf '#!/bin/sh\n%s\n' "$0" >mock/sbatch &&
		printf '#!/bin/sh\ncase "$*" in *--me*) exit 1;; esac\ncat queue\n' >mock/squeue &&
		chmod +x mock/*`, sbatch).ends(0)
	return func(args ...string) *job {
		return l.launch(append([]string{"env", "PATH=" + l.path("mock") + ":" + os.Getenv("PATH"), "mybench", "e.toml",
			"--out", "out", "--slurm"}, args...)...)
	}
}

func TestSlurmLeavesTasksPastMaxSubmitJobs(t *testing.T) {
	l := newLab(t, sixBoards)
	start := l.mockCluster(`
		for option; do case $option in --array=*) range=${option#*=};; esac; done
		first=${range%-*} last=${range#*-}
		if [ $(($(wc -l <queue) + last - first + 1)) -gt 4 ]; then
			echo "sbatch: error: QOSMaxSubmitJobPerUserLimit" >&2
			echo "sbatch: error: Batch job submission failed: Job violates accounting/QOS policy" \
				"(job submit limit, user's size and/or time limits)" >&2
			exit 1
		fi
		for i in $(seq $first $last); do echo "10$first $i PENDING 8:00 Priority" >>queue; done
		echo "10$first"`)
	start("--tasks=6").ends(3, "job 101: tasks 1-3 of 6", "job 104: tasks 4 of 6", "tasks 1-4 of 6, for Priority",
		"for MaxSubmitJobs: tasks 5-6 of 6")
	start().ends(3, "still queued or running: tasks 1-4 of 6", "for MaxSubmitJobs: tasks 5-6 of 6")
	l.write("queue", strings.Repeat("9 N/A RUNNING 8:00 None\n", 4))
	start().ends(2, "your other jobs leave no room")
	l.write("queue", "")
	l.start("--shard=1/2").ends(0)
	l.start("--shard=2/6").ends(0)
	l.start("--shard=4/6").ends(0)
	start().ends(0, "job 106: tasks 6 of 6")
}

func TestSlurmExplainsRefusals(t *testing.T) {
	l := newLab(t, sixBoards)
	const failed = "echo 'sbatch: error: Batch job submission failed: "
	for sbatch, want := range map[string]string{
		failed + "Invalid job array specification' >&2; exit 1":  "allows no job arrays",
		failed + "Resource temporarily unavailable' >&2; exit 1": "MaxJobCount",
		"true": "named no job",
	} {
		l.mockCluster(sbatch)().ends(2, want)
	}
}

func TestSlurmKnowsTheFirstReleasesJobs(t *testing.T) {
	l := newLab(t, sixBoards)
	start := l.mockCluster("echo 8")
	l.write("out/slurm/jobs.json", `{"tasks":3,"jobs":["7"]}`)
	l.write("queue", "7 2 RUNNING 8:00 None\n")
	start().ends(0, "still queued or running: tasks 2 of 3", "job 8: tasks 1,3 of 3")
}

func TestSlurmDryRun(t *testing.T) {
	l := newLab(t, strings.Replace(sixBoards, "seeds", "threads = 2\nmemory = '1GiB'\nseeds", 1))
	l.start("--shard", "2/3").ends(0)
	l.start("--slurm", "--dry-run", "--tasks=3", "--jobs=2", "--", "-p", "a b").
		ends(0, "--array=1,3 --ntasks=1 --cpus-per-task=4 --mem=2689M --time=8 ",
			`50%%a $HOME/out/slurm/%A_%a.log' -p 'a b'`)
	l.start("--slurm", "--dry-run", "--", "--array=1-9").ends(2, "--tasks")
}
