package runner

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"github.com/packlab/packlab/bench/internal/experiment"
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/puzzle"
)

// Benches share a folder through the locks in lockFolder, which the kernel
// releases however a process ends. A bench holds the lock of its shard for as
// long as it runs. It holds setUpLock while it takes that lock and writes the
// manifest and the boards.
const (
	lockFolder = ".locks"
	setUpLock  = "set-up"
	shardLock  = "shard-%d-of-%d"
)

// Lock waits for the lock of that name in the folder out.
func Lock(ctx context.Context, out, name string) (unlock func() error, err error) {
	if err := os.MkdirAll(filepath.Join(out, lockFolder), 0o777); err != nil {
		return nil, err
	}
	lock := newLock(out, name)
	_, err = lock.TryLockContext(ctx, 20*time.Millisecond)
	return lock.Unlock, err
}

func newLock(out, name string) *flock.Flock {
	// NFS locks only a file that is open for writing.
	return flock.New(filepath.Join(out, lockFolder, name), flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))
}

// Prepare writes the experiment into its folder, for shards that will run later.
func Prepare(ctx context.Context, e *experiment.Experiment, options Options) (*Plan, error) {
	plan, _, err := setUp(ctx, e, options, false)
	return plan, err
}

// setUp writes the experiment into its folder. If claim is set, it returns
// holding the lock of options.Shard.
func setUp(ctx context.Context, e *experiment.Experiment, options Options, claim bool) (*Plan, *flock.Flock, error) {
	unlock, err := Lock(ctx, options.Out, setUpLock)
	if err != nil {
		return nil, nil, err
	}
	defer unlock()
	busy, err := busyShards(options.Out)
	if err != nil {
		return nil, nil, err
	}
	if claim && slices.ContainsFunc(busy, func(other Shard) bool { return !other.disjoint(options.Shard) }) {
		return nil, nil, fmt.Errorf("another bench is running in %s; wait for it, or choose another folder with --out", options.Out)
	}
	plan, err := NewPlan(e, options)
	if err != nil {
		return nil, nil, err
	}
	if len(busy) > 0 && !plan.unchanged() {
		return nil, nil, fmt.Errorf("another bench is running in %s, with another experiment or build", options.Out)
	}
	if err := plan.setAside(busy); err != nil {
		return nil, nil, err
	}
	if err := plan.write(); err != nil || !claim {
		return plan, nil, err
	}
	own := newLock(options.Out, fmt.Sprintf(shardLock, options.Shard.Index, options.Shard.Count))
	return plan, own, own.Lock()
}

func busyShards(out string) (busy []Shard, err error) {
	entries, err := os.ReadDir(filepath.Join(out, lockFolder))
	for _, entry := range entries {
		var shard Shard
		if _, err := fmt.Sscanf(entry.Name(), shardLock, &shard.Index, &shard.Count); err != nil {
			continue
		}
		lock := newLock(out, entry.Name())
		if free, err := lock.TryLock(); err != nil {
			return nil, err
		} else if !free {
			busy = append(busy, shard)
		}
		lock.Unlock()
	}
	return busy, err
}

// unchanged reports whether the folder is already set up for the same runs.
func (p *Plan) unchanged() bool {
	a, b := p.before, p.after
	return a != nil && a.Task == b.Task && a.Limits == b.Limits && a.Build == b.Build && slices.Equal(a.Seeds, b.Seeds) &&
		reflect.DeepEqual(a.Strategies, b.Strategies) && slices.EqualFunc(a.Instances, b.Instances, sameBoard)
}

func sameBoard(a, b record.Instance) bool { return a.Name == b.Name && a.Hash == b.Hash }

// write saves the boards and then the manifest, so that no manifest names a
// board that is absent. Resuming writes nothing, and so needs no room.
func (p *Plan) write() error {
	_, err := os.Stat(filepath.Join(p.Out, record.BoardsFile))
	if err == nil && p.before == nil {
		if err := p.ownBoards(); err != nil {
			return err
		}
	}
	if err != nil || !p.unchanged() {
		if err := p.writeBoards(); err != nil {
			return err
		}
	}
	if err := p.writeCovers(); err != nil {
		return err
	}
	if reflect.DeepEqual(p.before, &p.after) {
		return nil
	}
	return record.WriteManifest(p.Out, p.after)
}

// ownBoards fails unless the boards file in a folder without a manifest is what
// an interrupted set-up left. It may well be the user's own.
func (p *Plan) ownBoards() error {
	stored, err := record.ReadBoards(p.Out)
	boards := p.puzzles()
	differs := func(b *puzzle.Puzzle) bool {
		return stored[b.Name] == nil || record.Hash(stored[b.Name]) != record.Hash(b)
	}
	if err != nil || len(stored) != len(boards) || slices.ContainsFunc(boards, differs) {
		return fmt.Errorf("%s has a %s that bench would overwrite; choose another folder with --out", p.Out, record.BoardsFile)
	}
	return nil
}

func (p *Plan) puzzles() (puzzles []*puzzle.Puzzle) {
	for _, problem := range p.Problems {
		if problem.Puzzle != nil {
			puzzles = append(puzzles, problem.Puzzle)
		}
	}
	return puzzles
}

// writeCovers saves those that are absent. A file's name is the hash of its content.
func (p *Plan) writeCovers() error {
	for _, problem := range p.Problems {
		if problem.Cover == nil {
			continue
		}
		if _, err := os.Stat(filepath.Join(p.Out, problem.File())); err == nil {
			continue
		}
		if err := record.WriteCover(p.Out, problem.Instance, problem.Cover); err != nil {
			return err
		}
	}
	return nil
}

func (p *Plan) writeBoards() error {
	boards := p.puzzles()
	if dropped := p.after.Instances[len(p.Problems):]; len(dropped) > 0 {
		old, err := record.ReadBoards(p.Out)
		if err != nil {
			return err
		}
		for _, instance := range dropped {
			if board := old[instance.Name]; board != nil {
				boards = append(boards, board)
			}
		}
	}
	return record.WriteBoards(p.Out, boards)
}
