package runner

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/packlab/packlab/bench/internal/experiment"
	"github.com/packlab/packlab/bench/internal/lock"
	"github.com/packlab/packlab/bench/internal/record"
)

// A bench holds the lock of its shard for as long as it runs, and so is the only
// writer of its runs file. Whoever changes anything else holds setUpLock, and has
// read all records to see that the change suits them. Most shards change nothing,
// and join without either: see join.go.
const (
	lockFolder = ".locks"
	setUpLock  = "set-up"
	shardLock  = "shard-%d-of-%d"
)

// Locks returns the locks of the folder Out.
func (o Options) Locks() *lock.Folder {
	return &lock.Folder{Path: filepath.Join(o.Out, lockFolder), Warn: o.Warn, Fence: func(name string) error {
		if shard, ok := shardOfLock(name); ok {
			return record.Detach(filepath.Join(o.Out, shard.file()))
		}
		return nil
	}}
}

func shardOfLock(name string) (s Shard, ok bool) {
	_, err := fmt.Sscanf(name, shardLock, &s.Index, &s.Count)
	return s, err == nil
}

// A bench is one process that wants to add to a folder.
type bench struct {
	Options
	experiment *experiment.Experiment
	locks      *lock.Folder
	writes     bool // it takes the lock of its Shard
}

// enter returns a plan for options.Shard, and holds its lock. It writes the
// experiment into the folder if need be.
func enter(ctx context.Context, e *experiment.Experiment, options Options) (plan *Plan, own *lock.Lock, err error) {
	b := bench{options, e, options.Locks(), true}
	setUp, err := b.locks.Queue(ctx, setUpLock, func() (joined bool, err error) {
		plan, own, err = b.join(ctx)
		return plan != nil, err
	})
	if setUp == nil {
		return plan, own, err
	}
	defer setUp.Release() // a lock that stays is given up when it falls silent
	if own, err = b.lockShard(ctx); err != nil {
		return nil, nil, err
	}
	if plan, err = NewPlan(e, options); err == nil {
		err = b.install(ctx, plan, options.Shard.Count, setUp)
	}
	if err != nil {
		return nil, nil, errors.Join(err, own.Release())
	}
	return plan, own, nil
}

// Prepare writes the experiment into its folder, for shards that will run later.
// How many they will be is for choose to say.
func Prepare(ctx context.Context, e *experiment.Experiment, options Options, choose func(*Plan) int) (*Plan, error) {
	b := bench{options, e, options.Locks(), false}
	setUp, err := b.locks.Queue(ctx, setUpLock, nil)
	if err != nil {
		return nil, err
	}
	defer setUp.Release()
	plan, err := NewPlan(e, options)
	if err != nil {
		return nil, err
	}
	return plan, b.install(ctx, plan, choose(plan), setUp)
}

func (b bench) lockShard(ctx context.Context) (*lock.Lock, error) {
	own, err := b.locks.Take(ctx, fmt.Sprintf(shardLock, b.Shard.Index, b.Shard.Count), func(name string) bool {
		other, ok := shardOfLock(name)
		return ok && !other.disjoint(b.Shard)
	})
	if busy, ok := errors.AsType[lock.BusyError](err); ok {
		const advice = "wait for it, or choose another folder with --out"
		return nil, fmt.Errorf("another bench is running in %s (%s); %s", b.Out, busy.Holder, advice)
	}
	return own, err
}

// install writes a plan into the folder, for so many shards.
func (b bench) install(ctx context.Context, plan *Plan, shards int, setUp *lock.Lock) (err error) {
	var busy []Shard
	if !plan.unchanged() || plan.Replaced() > 0 { // otherwise nobody minds, and finding out takes time
		if busy, err = b.otherShards(ctx); err != nil {
			return err
		}
	}
	if len(busy) > 0 && !plan.unchanged() {
		return fmt.Errorf("another bench is running in %s, with another experiment or build", b.Out)
	}
	plan.after.Shards = plan.survey(shards)
	if err := setUp.Renew(); err != nil {
		return err
	}
	if err := plan.setAside(busy); err != nil {
		return err
	}
	return plan.write()
}

// otherShards returns those that other benches are making.
func (b bench) otherShards(ctx context.Context) (busy []Shard, err error) {
	names, err := b.locks.Held(ctx, func(name string) bool {
		other, ok := shardOfLock(name)
		return ok && (!b.writes || other != b.Shard)
	})
	for _, name := range names {
		shard, _ := shardOfLock(name)
		busy = append(busy, shard)
	}
	return busy, err
}
