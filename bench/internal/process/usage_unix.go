//go:build unix

package process

import (
	"syscall"
	"time"
)

func ownGroup() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

// CPUTime returns the time used by this process and the children it has waited for.
func CPUTime() time.Duration {
	var self, children syscall.Rusage
	syscall.Getrusage(syscall.RUSAGE_CHILDREN, &children)
	syscall.Getrusage(syscall.RUSAGE_SELF, &self)
	return cpuTime(&self) + cpuTime(&children)
}

func cpuTime(usage *syscall.Rusage) time.Duration {
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
