package bitcover

import (
	"context"
	"sync/atomic"

	"github.com/packlab/packlab/exact/internal/tally"
)

// A pool is the searchers of one count.
//
// A searcher that gave branches away waits for their count, so that it can
// remember the whole subproblem. Meanwhile its core goes to a new searcher. So
// there may be more searchers than threads, though no more are busy.
type pool struct {
	tuning
	*plan
	memo *tally.Table

	shard, shards int
	progress      *progress // nil if nobody wants to know

	ctx  context.Context
	fail context.CancelCauseFunc // called by every searcher whose count is incomplete

	cores     atomic.Int64 // idle cores; below 0 for a moment after a wait
	searchers atomic.Int64 // further searchers that the memory budget allows
}

func (t *pool) hasRoom() bool { return t.cores.Load() > 0 && t.searchers.Load() > 0 }

// reserve takes a core and the memory for a searcher for start, if there are both.
func (t *pool) reserve() bool {
	if min(t.cores.Add(-1), t.searchers.Add(-1)) < 0 {
		t.release()
		return false
	}
	return true
}

func (t *pool) release() {
	t.cores.Add(1)
	t.searchers.Add(1)
}

// start has a new searcher count some branches of its subproblem, on a reserved core.
func (t *pool) start(s *searcher, b branching, first, end int) chan tally.Number {
	share := make(chan tally.Number, 1)
	go func() {
		total := s.branch(b, first, end)
		s.report()
		t.release()
		share <- total
	}()
	return share
}

// await lends the caller's core to the others until a share is counted.
func (t *pool) await(share chan tally.Number) tally.Number {
	t.cores.Add(1)
	defer t.cores.Add(-1)
	return <-share
}
