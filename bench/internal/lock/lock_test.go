package lock

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// All these tests run on synctest's clock, on which waiting is exact and free.

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func folderAt(path string) *Folder { return &Folder{Path: path, Warn: func(string) {}} }

func anyName(string) bool { return true }

// leave makes the file of a process on another machine.
func leave(t *testing.T, dir, name string) string {
	path := filepath.Join(dir, name+"@node7@42@elsewhere@X")
	check(t, os.WriteFile(path, nil, 0o666))
	return path
}

// beat keeps a file alive until the test ends, by a clock that is a day behind ours.
func beat(t *testing.T, path string) {
	go func() {
		for t.Context().Err() == nil {
			then := time.Now().Add(-24 * time.Hour)
			os.Chtimes(path, then, then)
			select {
			case <-t.Context().Done():
			case <-time.After(heartbeat):
			}
		}
	}()
	synctest.Wait()
}

func TestLivingHolderOnAnotherMachine(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := folderAt(t.TempDir())
		beat(t, leave(t, f.Path, "a"))
		if _, err := f.Take(t.Context(), "b", anyName); err != (BusyError{"process 42 on node7"}) {
			t.Errorf("got %v", err)
		}
		ctx, cancel := context.WithTimeout(t.Context(), 10*lease)
		defer cancel()
		if _, err := f.Queue(ctx, "a", nil); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("the queue ended with %v", err)
		}
		lock, err := f.Take(t.Context(), "b", only("b"))
		check(t, err)
		check(t, lock.Release())
	})
}

func TestSilentHolderIsFencedAndEvicted(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var events []string
		start, dir := time.Now(), t.TempDir()
		sleeper := Lock{path: leave(t, dir, "a")}
		// A second name for the ticket stands for the one that NFS still remembers.
		onNFS := Lock{path: filepath.Join(t.TempDir(), "remembered")}
		check(t, os.Link(sleeper.path, onNFS.path))
		check(t, onNFS.Renew())
		f := Folder{Path: dir, Warn: func(message string) { events = append(events, message[:19]) }}
		f.Fence = func(name string) error {
			events = append(events, fmt.Sprint("fence ", name, " ", time.Since(start) >= lease))
			return nil
		}
		lock, err := f.Take(t.Context(), "b", anyName)
		check(t, err)
		defer lock.Release()
		if want := []string{"process 42 on node7", "fence a true"}; !slices.Equal(events, want) {
			t.Errorf("got %q, want %q", events, want)
		}
		if sleeper.Renew() == nil || onNFS.Renew() == nil {
			t.Error("the evicted holder may still write")
		}
	})
}

func TestHolderShowsThatItLives(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := folderAt(t.TempDir())
		lock, err := f.Take(t.Context(), "a", anyName)
		check(t, err)
		defer lock.Release()
		time.Sleep(10*lease + time.Second)
		info, err := Stat(lock.path)
		check(t, err)
		if ago := time.Since(info.ModTime()); ago != time.Second {
			t.Errorf("the file was touched %v ago", ago)
		}
	})
}

func TestHeldSparesASuccessorsFiles(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var fenced []string
		f := folderAt(t.TempDir())
		f.Fence = func(name string) error {
			fenced = append(fenced, name)
			return nil
		}
		successor, err := newLock(f.Path, "a")
		check(t, err)
		defer successor.Release()
		leave(t, f.Path, "a")
		leave(t, f.Path, "b")
		beat(t, leave(t, f.Path, "c"))
		names, err := f.Held(t.Context(), anyName)
		if err != nil || !slices.Equal(names, []string{"a", "c"}) || !slices.Equal(fenced, []string{"b"}) {
			t.Errorf("%q are held and %q fenced: %v", names, fenced, err)
		}
	})
}

func TestOneOfACrowdWins(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir, locks := t.TempDir(), make(chan *Lock, 30)
		var crowd sync.WaitGroup
		for range cap(locks) {
			crowd.Go(func() {
				if lock, err := folderAt(dir).Take(t.Context(), "a", anyName); err == nil {
					locks <- lock
				} else if !errors.As(err, new(BusyError)) {
					t.Error(err)
				}
			})
		}
		crowd.Wait()
		if len(locks) != 1 {
			t.Errorf("%d hold the lock", len(locks))
		}
		for len(locks) > 0 {
			check(t, (<-locks).Release())
		}
	})
}

func TestOneOfAQueueDoesTheJob(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir := t.TempDir()
		var done atomic.Int32
		var crowd sync.WaitGroup
		for range 30 {
			crowd.Go(func() {
				lock, err := folderAt(dir).Queue(t.Context(), "a", func() (bool, error) { return done.Load() > 0, nil })
				if lock != nil {
					time.Sleep(time.Second)
					done.Add(1)
					err = lock.Release()
				}
				if err != nil {
					t.Error(err)
				}
			})
		}
		crowd.Wait()
		if left, _ := os.ReadDir(dir); done.Load() != 1 || len(left) > 0 {
			t.Errorf("the job was done %d times, and %v is left", done.Load(), left)
		}
	})
}

func FuzzTicket(f *testing.F) {
	f.Add("shard-1-of-2")
	f.Add("a@b@-1@c@d")
	f.Fuzz(func(t *testing.T, file string) {
		name := parseTicket(file).name
		c := parseTicket(ticketFile(name))
		if !strings.HasPrefix(file, name) || c.name != name || c.pid != os.Getpid() || c.machine != thisMachine() {
			t.Errorf("%q led to %+v", file, c)
		}
	})
}
