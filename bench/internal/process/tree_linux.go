package process

import (
	"os"
	"os/exec"
	"strconv"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// adoptOrphans makes this process, not init, the parent of every descendant
// whose own parent dies.
func adoptOrphans() error { return unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) }

// A tree is all that descends from this process.
type tree struct {
	root   *exec.Cmd
	ours   map[int]bool // for each process at the last look, whether it is in the tree
	memory memoryGauge
	cpu    cpuGauge
}

func startTree(cmd *exec.Cmd) (*tree, error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	return &tree{root: cmd}, nil
}

// members lists the tree. Descent never changes, so only new processes are read.
func (t *tree) members() (pids []int) {
	proc, err := os.Open("/proc")
	if err != nil {
		return []int{t.root.Process.Pid}
	}
	defer proc.Close()
	names, _ := proc.Readdirnames(0)
	self, ours := os.Getpid(), make(map[int]bool, len(names))
	var descends func(pid int) (yes, sure bool)
	descends = func(pid int) (yes, sure bool) {
		yes, sure = t.ours[pid]
		if !sure {
			yes, sure = ours[pid]
			if sure {
				return yes, sure
			}
			// A process without threads has gone, and its children are about to
			// have another parent: they are judged at the next look.
			fields := status(pid, "PPid", "Threads")
			parent := int(fields[0])
			yes, sure = parent == self, fields[1] > 0
			if parent != self && parent != 0 {
				yes, sure = descends(parent)
			}
		}
		if sure {
			ours[pid] = yes
		}
		return yes, sure
	}
	for _, name := range names {
		if pid, err := strconv.Atoi(name); err == nil {
			if yes, _ := descends(pid); yes {
				pids = append(pids, pid)
			}
		}
	}
	t.ours = ours
	return pids
}

// sample takes the tree's measure, and returns the most bytes that it has had resident.
func (t *tree) sample(memoryLimit int64) int64 {
	pids := t.members()
	t.cpu.sample(pids)
	return t.memory.sample(pids, memoryLimit)
}

func (t *tree) kill() {
	for _, pid := range t.members() {
		syscall.Kill(pid, syscall.SIGKILL)
	}
}

// finish kills and reaps what the root, which has been waited for, left behind.
// It returns the whole tree's CPU time and the highest peak of one process, or
// 0 if the kernel cannot tell that.
func (t *tree) finish() (cpu time.Duration, peak int64) {
	// The kernel starts a child's Maxrss at its parent's, so only more is news.
	inherited := PeakMemory()
	count := func(usage *syscall.Rusage) {
		cpu += cpuTime(usage)
		if bytes := int64(usage.Maxrss) << 10; bytes > inherited+1<<20 {
			peak = max(peak, bytes)
		}
	}
	count(t.root.ProcessState.SysUsage().(*syscall.Rusage))
reaping:
	for giveUp := time.Now().Add(10 * time.Second); time.Now().Before(giveUp); { // on one that we may not signal
		var usage syscall.Rusage
		switch pid, err := syscall.Wait4(-1, nil, syscall.WNOHANG, &usage); {
		case err == syscall.ECHILD:
			break reaping
		case pid > 0:
			count(&usage)
		default:
			syscall.Kill(-t.root.Process.Pid, syscall.SIGKILL) // at one stroke, however fast they fork
			t.kill()
			time.Sleep(time.Millisecond)
		}
	}
	return max(cpu, t.cpu.total), peak // either may have missed a process, and neither counts one twice
}
