// Package lock keeps processes apart that share a folder, also from several machines.
// It does not depend on flock, which a cluster's file system may lack, or may
// confine to each node.
//
// A process asks for a lock by creating a ticket, a file of its own, and then lists the folder.
// It holds the lock if no rival's file is there. Of two that ask at once, at least
// one sees the other, withdraws, and tries again after a random pause. No name is
// used twice, so removing a dead process's file can never harm a living one's.
//
// Nothing tells a dead process on another machine from a slow one. A holder therefore
// touches its file every few seconds, and is evicted if it falls silent while a
// rival waits. This is a lease (Gray and Cheriton, 1989): the holder must call Renew
// before it writes.
package lock

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"
)

// A Folder holds locks, each of which has a name. It is for one goroutine.
type Folder struct {
	Path string
	// Fence, if not nil, is called before a silent holder of the lock of that name is
	// evicted. It must make harmless any write that the holder has already begun.
	Fence func(name string) error
	Warn  func(string)

	watched map[string]*sighting // by file
}

// A BusyError names a process that holds a lock.
type BusyError struct{ Holder string }

func (e BusyError) Error() string { return e.Holder + " holds the lock" }

// Take takes a lock, unless one is held whose name rival accepts. The error is then a BusyError.
func (f *Folder) Take(ctx context.Context, name string, rival func(name string) bool) (*Lock, error) {
	for pause := newPause(); ; {
		tickets, err := f.look(rival)
		if err != nil {
			return nil, err
		}
		if len(tickets[alive]) > 0 {
			return nil, BusyError{tickets[alive][0].holder()}
		}
		if len(tickets[unsure]) == 0 {
			if lock, err := f.try(name, rival); lock != nil || err != nil {
				return lock, err
			}
		}
		if err := pause.wait(ctx); err != nil {
			return nil, err
		}
	}
}

// Queue waits for its turn at a lock. Whenever the lock is free, it first calls
// needless, if that is not nil, and returns no lock if that is true. Of many that
// queue to do the same job, only the first need then take it.
func (f *Folder) Queue(ctx context.Context, name string, needless func() (bool, error)) (*Lock, error) {
	for pause := newPause(); ; {
		if err := f.Await(ctx, name); err != nil {
			return nil, err
		}
		if needless != nil {
			if done, err := needless(); done || err != nil {
				return nil, err
			}
		}
		if lock, err := f.try(name, only(name)); lock != nil || err != nil {
			return lock, err
		}
		if err := pause.wait(ctx); err != nil {
			return nil, err
		}
	}
}

// Await waits until nobody holds a lock.
func (f *Folder) Await(ctx context.Context, name string) error {
	start, warned := time.Now(), false
	for pause := newPause(); ; {
		tickets, err := f.look(only(name))
		if err != nil {
			return err
		}
		if len(tickets[alive])+len(tickets[unsure]) == 0 {
			return f.evict(tickets[silent])
		}
		if len(tickets[alive]) > 0 && time.Since(start) > 2*heartbeat && !warned {
			warned = true
			f.Warn(fmt.Sprintf("waiting for %s, which holds the lock %q", tickets[alive][0].holder(), name))
		}
		if err := pause.wait(ctx); err != nil {
			return err
		}
	}
}

// Held returns the names of the locks that are held, among those that match accepts.
// It evicts silent holders, so the caller must be keeping any new ones from writing.
func (f *Folder) Held(ctx context.Context, match func(name string) bool) (names []string, err error) {
	for pause := newPause(); ; {
		tickets, err := f.look(match)
		if err != nil {
			return nil, err
		}
		if len(tickets[unsure]) == 0 {
			for _, t := range tickets[alive] {
				names = append(names, t.name)
			}
			// Where a successor is at work, the fence is its job.
			succeeded := func(t ticket) bool { return slices.Contains(names, t.name) }
			return names, f.evict(slices.DeleteFunc(tickets[silent], succeeded))
		}
		if err := pause.wait(ctx); err != nil {
			return nil, err
		}
	}
}

func only(name string) func(string) bool { return func(other string) bool { return other == name } }

// try draws one ticket, and returns no lock if it has to withdraw.
func (f *Folder) try(name string, rival func(string) bool) (*Lock, error) {
	lock, err := newLock(f.Path, name)
	if err != nil {
		return nil, err
	}
	tickets, err := f.look(rival, filepath.Base(lock.path))
	if err != nil || len(tickets[alive])+len(tickets[unsure]) > 0 {
		return nil, errors.Join(err, lock.Release())
	}
	if err := f.evict(tickets[silent]); err != nil {
		return nil, errors.Join(err, lock.Release())
	}
	return lock, nil
}

func (f *Folder) evict(tickets []ticket) error {
	for _, t := range tickets {
		if f.Fence != nil {
			if err := f.Fence(t.name); err != nil {
				return err
			}
		}
		path := filepath.Join(f.Path, t.file)
		os.Truncate(path, 1) // another user's ticket can only be removed
		if err := remove(path); err != nil {
			return err
		}
	}
	return nil
}

func remove(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// A Lock is held until it is released, its process ends, or it is evicted.
type Lock struct {
	path     string
	flock    *flock.Flock
	released chan struct{}
}

func newLock(dir, name string) (*Lock, error) {
	path := filepath.Join(dir, ticketFile(name))
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	if err := os.WriteFile(path, nil, 0o666); err != nil {
		return nil, err
	}
	l := &Lock{path, flockOf(path), make(chan struct{})}
	l.flock.TryLock() // only a quicker sign of life
	go func() {
		for ticks := time.Tick(heartbeat); ; {
			l.Renew() // the holder meets any error at its own next call
			select {
			case <-ticks:
			case <-l.released:
				return
			}
		}
	}()
	return l, nil
}

// Renew extends the lease. It fails if the lock has been lost. That the ticket is still
// there does not tell: NFS remembers a name for up to a minute after another machine has
// removed it, and may keep the file for as long as it is open. Its size does tell.
func (l *Lock) Renew() error {
	now := time.Now()
	touchErr := os.Chtimes(l.path, now, now)
	info, err := Stat(l.path)
	if err == nil && info.Size() > 0 {
		err = errors.New("it was evicted")
	}
	if err := cmp.Or(touchErr, err); err != nil {
		return fmt.Errorf("the lock is lost, as happens if this process stands still while another wants it: %w", err)
	}
	return nil
}

// Release gives the lock up.
func (l *Lock) Release() error {
	close(l.released)
	return errors.Join(l.flock.Close(), remove(l.path))
}

// A pause grows, so that a crowd of waiters thins out and spares the file server.
type pause struct{ longest time.Duration }

func newPause() *pause { return &pause{10 * time.Millisecond} }

func (p *pause) wait(ctx context.Context) error {
	p.longest = min(2*p.longest, 2*time.Second)
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-time.After(rand.N(p.longest)):
		return nil
	}
}
