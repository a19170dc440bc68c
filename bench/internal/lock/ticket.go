package lock

import (
	"bytes"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/gofrs/flock"
)

const (
	heartbeat = 5 * time.Second
	// lease is how long a rival watches a file that does not change. That is on the
	// rival's own clock, so machines need not agree on the time.
	lease = 30 * time.Second
)

// A ticket is an empty file called NAME@HOST@PID@MACHINE@RANDOM. With all in the name,
// it appears in one step, and even on a full disk.
// An evicted ticket is first given a byte of content: see Renew.
type ticket struct {
	file, name    string
	host, machine string
	pid           int
}

func ticketFile(name string) string {
	host, _ := os.Hostname() // only for messages
	return fmt.Sprintf("%s@%.64s@%d@%s@%.12s", name, url.QueryEscape(host), os.Getpid(), thisMachine(), rand.Text())
}

func parseTicket(file string) ticket {
	parts := strings.Split(file, "@")
	t := ticket{file: file, name: parts[0]}
	if len(parts) == 5 {
		t.host, t.machine = parts[1], parts[3]
		t.pid, _ = strconv.Atoi(parts[2]) // 0 is no process, and so no ticket
	}
	return t
}

func (t ticket) holder() string { return fmt.Sprintf("process %d on %s", t.pid, t.host) }

// thisMachine is the same for processes that mean the same by a process ID. A host's
// name alone may be shared by containers and by clones.
var thisMachine = sync.OnceValue(func() string {
	host, _ := os.Hostname()
	boot, _ := os.ReadFile("/proc/sys/kernel/random/boot_id") // both are empty outside Linux
	namespace, _ := os.Readlink("/proc/self/ns/pid")
	return fmt.Sprintf("%.6x", sha256.Sum256(fmt.Appendf(nil, "%q %q %q", host, boot, namespace)))
})

// A state is what is known of a ticket's process.
type state int

const (
	unsure state = iota // it will take watching
	alive
	silent // for a whole lease; it may yet wake up
	dead
)

// look sorts by state the tickets whose names match, but for some files. It removes the dead.
func (f *Folder) look(match func(name string) bool, except ...string) (map[state][]ticket, error) {
	entries, err := os.ReadDir(f.Path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	tickets := map[state][]ticket{}
	for _, entry := range entries {
		t := parseTicket(entry.Name())
		if t.pid <= 0 || !match(t.name) || slices.Contains(except, t.file) {
			continue
		}
		switch s, err := f.judge(t); {
		case errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ESTALE): // just released
		case err != nil:
			return nil, err
		case s == dead:
			os.Remove(filepath.Join(f.Path, t.file)) // one that stays is found dead again
		default:
			tickets[s] = append(tickets[s], t)
		}
	}
	return tickets, nil
}

// judge believes a flock that is held, but draws nothing from one that is free.
// Nor does it ask about another machine's, which may outlast a crash of that machine.
func (f *Folder) judge(t ticket) (state, error) {
	switch local := t.machine == thisMachine(); {
	case local && flocked(filepath.Join(f.Path, t.file)):
		return alive, nil
	case local && hasEnded(t.pid):
		return dead, nil
	}
	return f.watch(t)
}

func flockOf(path string) *flock.Flock {
	return flock.New(path, flock.SetFlag(os.O_RDWR)) // NFS locks only a file that is open for writing
}

func flocked(path string) bool {
	probe := flockOf(path)
	defer probe.Close()
	free, err := probe.TryRLock() // shared, or one probe would take another for the holder
	return !free && err == nil
}

// hasEnded is false when in doubt.
func hasEnded(pid int) bool {
	process, err := os.FindProcess(pid)
	if err != nil { // Windows says it so
		return !errors.Is(err, fs.ErrPermission)
	}
	defer process.Release()
	// An orphan stays a zombie for as long as a container's first process neglects it.
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	isZombie := bytes.Contains(status, []byte("\nState:\tZ")) && bytes.Contains(status, []byte("\nThreads:\t1\n"))
	return isZombie || errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone)
}

// A sighting is the last change that was seen in a ticket's file.
type sighting struct {
	touched time.Time // by the holder's clock
	seen    time.Time // by ours
	beating bool      // it was a change, and not the first look
	warned  bool
}

func (f *Folder) watch(t ticket) (state, error) {
	info, err := Stat(filepath.Join(f.Path, t.file))
	if err != nil {
		return unsure, err
	}
	touched, last := info.ModTime(), f.watched[t.file]
	if last == nil || !last.touched.Equal(touched) {
		if f.watched == nil {
			f.watched = map[string]*sighting{}
		}
		last = &sighting{touched: touched, seen: time.Now(), beating: last != nil}
		f.watched[t.file] = last
	}
	switch quiet := time.Since(last.seen); {
	case quiet >= lease:
		return silent, nil
	case quiet < 2*heartbeat && last.beating:
		return alive, nil
	case quiet >= 2*heartbeat && !last.warned:
		last.warned = true
		const warning = "%s shows no sign of life; its lock %s is given up after %v of that"
		f.Warn(fmt.Sprintf(warning, t.holder(), t.name, lease))
	}
	return unsure, nil
}

// Stat is os.Stat, but opens the file, as only that makes NFS ask the server again.
func Stat(path string) (fs.FileInfo, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return file.Stat()
}
