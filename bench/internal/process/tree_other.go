//go:build unix && !linux

package process

import (
	"fmt"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"time"
)

func adoptOrphans() error { return nil }

// A tree is a process group. A child that leaves the group escapes.
type tree struct{ root *exec.Cmd }

func startTree(cmd *exec.Cmd) (*tree, error) {
	cmd.SysProcAttr = ownGroup()
	return &tree{cmd}, cmd.Start()
}

// sample returns the group's resident bytes, with shared pages counted for each process.
func (t *tree) sample(int64) (total int64) {
	table, _ := exec.Command("ps", "-A", "-o", "pgid=", "-o", "rss=").Output()
	for line := range strings.Lines(string(table)) {
		var group, kibibytes int64
		fmt.Sscan(line, &group, &kibibytes)
		if group == int64(t.root.Process.Pid) {
			total += kibibytes << 10
		}
	}
	return total
}

func (t *tree) kill() { syscall.Kill(-t.root.Process.Pid, syscall.SIGKILL) }

// finish kills what the root left behind, and returns the root's CPU time and peak.
func (t *tree) finish() (cpu time.Duration, peak int64) {
	t.kill()
	usage := t.root.ProcessState.SysUsage().(*syscall.Rusage)
	return cpuTime(usage), maxResident(usage)
}

// PeakMemory returns the most bytes that this process has had resident.
func PeakMemory() int64 {
	var usage syscall.Rusage
	syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return maxResident(&usage)
}

func maxResident(usage *syscall.Rusage) int64 {
	if runtime.GOOS == "darwin" {
		return int64(usage.Maxrss)
	}
	return int64(usage.Maxrss) << 10
}
