package bench_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"
)

// With TEST_FLOCK_ERRNO set, flock does nothing in this process but return that. 0 is
// success, which is what a node sees whose locks are its own.
func init() {
	errno, err := strconv.Atoi(os.Getenv("TEST_FLOCK_ERRNO"))
	if err != nil {
		return
	}
	os.Unsetenv("TEST_FLOCK_ERRNO") // children inherit the filter
	filter := []unix.SockFilter{
		{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS}, // the number of the call
		{Code: unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K, K: unix.SYS_FLOCK, Jf: 1},
		{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ERRNO | uint32(errno)},
		{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ALLOW},
	}
	program := unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
	if _, _, failure := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, unix.SECCOMP_FILTER_FLAG_TSYNC,
		uintptr(unsafe.Pointer(&program))); failure != 0 {
		panic(failure)
	}
}

func TestRecordsStaySingleWithoutFlock(t *testing.T) {
	for name, errno := range map[string]syscall.Errno{"missing": syscall.ENOSYS, "local": 0} {
		t.Run(name, func(t *testing.T) {
			l := newLab(t, strings.Replace(sixBoards, "count = 6", "count = 8", 1))
			start := func(args ...string) *job {
				return l.launch(append([]string{"env", fmt.Sprintf("TEST_FLOCK_ERRNO=%d", errno), "mybench", "e.toml",
					"--out", "out"}, args...)...)
			}
			l.write("closed", "")
			first := start("--shard", "1/2")
			l.awaitGate()
			for _, rival := range []*job{start("--shard", "1/2"), start()} {
				rival.ends(2, "another bench is running")
			}
			l.check(first.Process.Kill())
			first.ends(-1)
			l.check(os.Remove(l.path("closed")))
			sibling := start("--shard", "2/2")
			start("--shard", "1/2").ends(0, "out: 1")
			sibling.ends(0)
			l.complete(8)
		})
	}
}

func TestBenchThatLostItsLockWritesNoMore(t *testing.T) {
	l := newLab(t, sixBoards)
	l.write("closed", "")
	first := l.start()
	l.awaitGate()
	claims, _ := filepath.Glob(l.path("out/.locks/*"))
	for _, claim := range claims {
		l.check(os.Remove(claim))
	}
	l.check(os.Remove(l.path("closed")))
	first.ends(2, "the lock is lost")
	l.start().ends(0, "out: 3")
	l.complete(6)
}
