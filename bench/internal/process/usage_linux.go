package process

import (
	"bytes"
	"os"
	"strconv"
	"time"

	"golang.org/x/sys/unix"
)

// A memoryGauge follows the resident memory of some processes, with each page counted once.
//
// A process's own size is cheap to read. Its share of pages that others map too is
// not: the kernel walks its page tables, and may hold it up meanwhile. So shares are
// read only if they could show a new peak, and for a tenth of the time at most
// unless the limit is in question.
type memoryGauge struct {
	peak     int64
	last     int64     // the sum of shares at the last walk
	overlap  int64     // by how much the sum of sizes exceeded that
	nextWalk time.Time // the earliest
}

// sample returns the peak so far.
func (g *memoryGauge) sample(pids []int, limit int64) int64 {
	var sizes int64
	var threads []int
	for _, pid := range pids {
		thread := livingThread(pid)
		kibibytes := status(thread, "VmRSS", "VmHWM")
		sizes, g.peak = sizes+kibibytes[0]<<10, max(g.peak, kibibytes[1]<<10)
		threads = append(threads, thread)
	}
	start := time.Now()
	if sizes <= g.peak {
		g.last, g.overlap = 0, 0
		return g.peak
	}
	if start.Before(g.nextWalk) && sizes-g.overlap <= limit {
		return g.peak
	}
	var shares int64
	for _, thread := range threads {
		if !borrowsMemory(thread) {
			shares += share(thread)
		}
	}
	// Shares shift during the walk if a process ends, so a sum counts only once it has lasted for two.
	g.peak = max(g.peak, min(shares, g.last))
	g.last, g.overlap, g.nextWalk = shares, sizes-shares, start.Add(10*time.Since(start))
	return g.peak
}

// livingThread returns a thread through which a process's memory shows. The main one
// shows none once it has exited, though others run on.
func livingThread(pid int) int {
	if status(pid, "VmRSS")[0] > 0 {
		return pid
	}
	entries, _ := os.ReadDir("/proc/" + strconv.Itoa(pid) + "/task")
	for _, entry := range entries {
		if thread, _ := strconv.Atoi(entry.Name()); status(thread, "VmRSS")[0] > 0 {
			return thread
		}
	}
	return pid
}

// borrowsMemory reports whether a process has its parent's address space, as between
// vfork and exec. Each of the two then shows the whole as its share.
func borrowsMemory(pid int) bool {
	const kcmpVM = 1
	order, _, errno := unix.Syscall6(unix.SYS_KCMP, uintptr(pid), uintptr(status(pid, "PPid")[0]), kcmpVM, 0, 0, 0)
	return errno == 0 && order == 0
}

// share returns a process's resident bytes, with each page divided among all that map
// it. Where the kernel will not say, each counts in full.
func share(pid int) int64 {
	if kibibytes := procNumbers(pid, "smaps_rollup", "Pss")[0]; kibibytes > 0 {
		return kibibytes << 10
	}
	return status(pid, "VmRSS")[0] << 10
}

// A cpuGauge adds up the CPU time of processes as they were last seen. The kernel keeps
// no account of one whose parent ignores SIGCHLD.
type cpuGauge struct {
	total time.Duration
	last  map[int]time.Duration
}

func (g *cpuGauge) sample(pids []int) {
	now := make(map[int]time.Duration, len(pids))
	for _, pid := range pids {
		clock := int32(^pid<<3 | 2) // what clock_getcpuclockid(3) returns
		var used unix.Timespec
		if unix.ClockGettime(clock, &used) == nil {
			now[pid] = time.Duration(used.Nano())
			g.total += max(0, now[pid]-g.last[pid])
		}
	}
	g.last = now
}

// PeakMemory returns the most bytes that this process has had resident.
func PeakMemory() int64 { return status(os.Getpid(), "VmHWM")[0] << 10 }

func status(pid int, names ...string) []int64 { return procNumbers(pid, "status", names...) }

// procNumbers returns numbers from a file in /proc/PID, with 0 for any that is absent.
func procNumbers(pid int, file string, names ...string) []int64 {
	text, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/" + file)
	values := make([]int64, len(names))
	for i, name := range names {
		_, rest, _ := bytes.Cut(text, []byte("\n"+name+":"))
		line, _, _ := bytes.Cut(rest, []byte("\n"))
		values[i], _ = strconv.ParseInt(string(bytes.Trim(line, " \tkB")), 10, 64)
	}
	return values
}
