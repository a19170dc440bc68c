package process

import (
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"runtime/debug"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

const (
	held  = 24 << 20
	burnt = 200 * time.Millisecond
)

// A copy of the test binary behaves as its argument says. It does so in init, which
// runs on the main thread.
func init() {
	behaviour, isCopy := strings.CutPrefix(os.Args[len(os.Args)-1], "behave:")
	if !isCopy {
		return
	}
	debug.SetGCPercent(-1)
	switch behaviour {
	case "share":
		forkFour(hold(held), false)
		time.Sleep(time.Second)
	case "unshare":
		forkFour(hold(held), true)
		time.Sleep(time.Hour)
	case "behead":
		go func() {
			for status(os.Getpid(), "VmRSS")[0] > 0 {
				time.Sleep(time.Millisecond)
			}
			hold(4 * held)
			time.Sleep(time.Hour)
		}()
		syscall.Syscall(unix.SYS_EXIT, 0, 0, 0)
	case "neglect":
		signal.Ignore(syscall.SIGCHLD)
		fallthrough
	case "wait":
		exec.Command(os.Args[0], "behave:burn").Run()
	case "burn":
		for CPUTime() < burnt {
		}
		time.Sleep(time.Second)
	}
	os.Exit(0)
}

func hold(size int) []byte {
	memory := make([]byte, size)
	for i := 0; i < size; i += 4096 {
		memory[i] = 1
	}
	return memory
}

// forkFour leaves children that have no Go runtime, and so call nothing that needs it.
func forkFour(memory []byte, write bool) {
	flags, stack := uintptr(syscall.SIGCHLD), uintptr(0)
	if runtime.GOARCH == "s390x" {
		flags, stack = stack, flags
	}
	for range 4 {
		if pid, _, _ := syscall.RawSyscall6(unix.SYS_CLONE, flags, stack, 0, 0, 0, 0); pid != 0 {
			continue
		}
		for i := 0; write && i < len(memory); i += 4096 {
			memory[i] = 2
		}
		for {
			syscall.RawSyscall6(unix.SYS_PPOLL, 0, 0, 0, 0, 0, 0)
		}
	}
}

func behave(t *testing.T, behaviour string) Outcome {
	runtime.LockOSThread() // as in Serve
	defer runtime.UnlockOSThread()
	if err := adoptOrphans(); err != nil {
		t.Fatal(err)
	}
	outcome, err := watch(t.Context(),
		Request{Args: []string{os.Args[0], "behave:" + behaviour}, Timeout: time.Minute, Memory: 3 * held})
	if err != nil {
		t.Fatal(err)
	}
	return outcome
}

func TestSharedPagesCountOnce(t *testing.T) {
	if o := behave(t, "share"); o.Exceeded != NoLimit || o.PeakMemory < held {
		t.Errorf("%s, with a peak of %d", o.Exit, o.PeakMemory)
	}
}

func TestNoMemoryGoesUnseen(t *testing.T) {
	for _, behaviour := range []string{"unshare", "behead"} {
		if o := behave(t, behaviour); o.Exceeded != MemoryLimit || o.Wall >= time.Minute {
			t.Errorf("%s: %s after %v, with a peak of %d", behaviour, o.Exit, o.Wall, o.PeakMemory)
		}
	}
}

func TestChildsTimeCountsOnce(t *testing.T) {
	for _, behaviour := range []string{"neglect", "wait"} {
		if o := behave(t, behaviour); o.CPU < burnt || o.CPU >= 2*burnt {
			t.Errorf("%s: %v of CPU time, where the child used %v", behaviour, o.CPU, burnt)
		}
	}
}
