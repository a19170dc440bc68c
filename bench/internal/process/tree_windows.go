package process

import (
	"os"
	"os/exec"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

func adoptOrphans() error { return nil }

func ownGroup() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

// A tree is a job object, which a process's children join with it.
type tree struct {
	root *exec.Cmd
	job  windows.Handle
}

func startTree(cmd *exec.Cmd) (*tree, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, os.NewSyscallError("CreateJobObject", err)
	}
	if err := cmd.Start(); err != nil {
		windows.CloseHandle(job)
		return nil, err
	}
	// This fails only for a process that has already exited.
	cmd.Process.WithHandle(func(handle uintptr) { windows.AssignProcessToJobObject(job, windows.Handle(handle)) })
	return &tree{cmd, job}, nil
}

// sample returns the most bytes that the job has had committed.
func (t *tree) sample(int64) int64 {
	var info windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	windows.QueryInformationJobObject(t.job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&info)), uint32(unsafe.Sizeof(info)), nil)
	return int64(info.PeakJobMemoryUsed)
}

func (t *tree) kill() {
	windows.TerminateJobObject(t.job, 1)
	t.root.Process.Kill()
}

// finish kills what the root left behind, and returns the root's CPU time and the job's peak.
func (t *tree) finish() (cpu time.Duration, peak int64) {
	defer windows.CloseHandle(t.job)
	t.kill()
	return t.root.ProcessState.UserTime() + t.root.ProcessState.SystemTime(), t.sample(0)
}

// PeakMemory returns 0, since the supervisor knows the peak exactly.
func PeakMemory() int64 { return 0 }

// CPUTime returns the time used by this process.
func CPUTime() time.Duration {
	var created, exited, kernel, user windows.Filetime
	windows.GetProcessTimes(windows.CurrentProcess(), &created, &exited, &kernel, &user)
	ticks := func(t windows.Filetime) int64 { return int64(t.HighDateTime)<<32 | int64(t.LowDateTime) }
	return time.Duration(ticks(kernel)+ticks(user)) * 100
}
