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

// An entrance is the way of one bench into its folder.
type entrance struct {
	Options
	experiment *experiment.Experiment
	locks      *lock.Folder
	writes     bool // it takes the lock of its Shard
}

// enter returns a plan for options.Shard, and holds its lock. It writes the
// experiment into the folder if need be.
func enter(ctx context.Context, e *experiment.Experiment, options Options) (plan *Plan, own *lock.Lock, err error) {
	in := entrance{options, e, options.Locks(), true}
	setUp, err := in.locks.Queue(ctx, setUpLock, func() (joined bool, err error) {
		plan, own, err = in.join(ctx)
		return plan != nil, err
	})
	if setUp == nil {
		return plan, own, err
	}
	defer setUp.Release() // a lock that stays is given up when it falls silent
	if own, err = in.lockShard(ctx); err != nil {
		return nil, nil, err
	}
	if plan, err = NewPlan(e, options); err == nil {
		err = in.install(ctx, plan, options.Shard.Count, setUp)
	}
	if err != nil {
		return nil, nil, errors.Join(err, own.Release())
	}
	return plan, own, nil
}

// Prepare writes the experiment into its folder, for shards that will run later.
// How many they will be is for choose to say.
func Prepare(ctx context.Context, e *experiment.Experiment, options Options, choose func(*Plan) (shards int)) (*Plan, error) {
	in := entrance{options, e, options.Locks(), false}
	setUp, err := in.locks.Queue(ctx, setUpLock, nil)
	if err != nil {
		return nil, err
	}
	defer setUp.Release()
	plan, err := NewPlan(e, options)
	if err != nil {
		return nil, err
	}
	return plan, in.install(ctx, plan, choose(plan), setUp)
}

func (in entrance) lockShard(ctx context.Context) (*lock.Lock, error) {
	own, err := in.locks.Take(ctx, fmt.Sprintf(shardLock, in.Shard.Index, in.Shard.Count), func(name string) bool {
		other, ok := shardOfLock(name)
		return ok && !other.disjoint(in.Shard)
	})
	if busy, ok := errors.AsType[lock.BusyError](err); ok {
		return nil, fmt.Errorf("another bench is running in %s (%s); wait for it, or choose another folder with --out", in.Out, busy.Holder)
	}
	return own, err
}

// install writes a plan into the folder, for so many shards.
func (in entrance) install(ctx context.Context, plan *Plan, shards int, setUp *lock.Lock) (err error) {
	var busy []Shard
	if !plan.unchanged() || plan.Replaced() > 0 { // otherwise nobody minds, and finding out takes time
		if busy, err = in.otherShards(ctx); err != nil {
			return err
		}
	}
	if len(busy) > 0 && !plan.unchanged() {
		return fmt.Errorf("another bench is running in %s, with another experiment or build", in.Out)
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
func (in entrance) otherShards(ctx context.Context) (busy []Shard, err error) {
	names, err := in.locks.Held(ctx, func(name string) bool {
		other, ok := shardOfLock(name)
		return ok && (!in.writes || other != in.Shard)
	})
	for _, name := range names {
		shard, _ := shardOfLock(name)
		busy = append(busy, shard)
	}
	return busy, err
}
