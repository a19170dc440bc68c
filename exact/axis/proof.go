package axis

// This file decides a puzzle by searches along both axes, with ever higher limits
// on the lines. It rests on a count of corners. A line that is off the outline
// carries a straight border between pieces, and at each end of that border two
// pieces have a corner. So each line takes 4 of the pieces' corners, each corner
// of the outline takes at least 1, and n pieces leave room for at most
//
//	n - corners/4
//
// lines along both axes together. Once no tiling has up to a lines along one axis,
// and none up to b along the other, and a+1 + b+1 is past that bound, there is
// none at all. For 20 pieces in a rectangle, 9 lines each way are enough.

import (
	"context"
	"fmt"
	"math"
	"sync"
	"sync/atomic"

	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// A round is the search along one axis with one limit, which threads share by its subtrees.
type round struct {
	axis, lines int
	final       bool // with the rounds before it, it proves that there is no tiling

	tickets atomic.Int64 // subtrees taken

	// Guarded by the proof's mutex.
	inside int  // searches
	walked bool // some search has left it, so all subtrees are taken
	cut    bool
	steps  int64
}

// A proof is the rounds of one puzzle, which all its searches go through in order.
type proof struct {
	shared bool

	mu     sync.Mutex
	rounds []*round
}

// Searches returns solvers that decide one puzzle together. They may run at once
// or take turns, and any may start late or never. One that runs out of work gives
// up, and the last to finish gives the verdict.
func Searches(n int) []puzzle.Solver {
	pr := &proof{shared: n > 1}
	solvers := make([]puzzle.Solver, n)
	for i := range solvers {
		solvers[i] = pr
	}
	return solvers
}

// Solve implements puzzle.Solver.
func (pr *proof) Solve(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options) (puzzle.Result, error) {
	meter := work.NewMeter(ctx, options.MaxWork)
	projections := projectAll(p, meter, options.Memory)
	var searches []*search
	for _, projection := range projections {
		searches = append(searches, newSearch(projection, meter, work.Budget(options.Memory)/2))
	}
	stats := func() puzzle.Stats {
		stats := puzzle.Stats{"work": meter.Work()}
		for _, s := range searches {
			stats.Add(puzzle.Stats{"nodes": s.nodes, "second_stages": s.across.calls})
		}
		return stats
	}
	for i := 0; meter.Err() == nil; i++ {
		r := pr.enter(i, projections)
		if r == nil {
			return puzzle.Result{Reason: "gave up: other threads have the rest of the search", Stats: stats()}, nil
		}
		s, before := searches[r.axis], meter.Steps()
		if pr.shared {
			s.owns = owner(&r.tickets, 0, 1)
		}
		var tiling []puzzle.Rect
		s.complete = func() bool {
			tiling = s.across.place(s.starts, math.MaxInt64/2)
			return tiling != nil || meter.Err() != nil
		}
		exhaustive := s.run(r.lines)
		switch {
		case tiling != nil:
			return puzzle.Tiled(p, tiling, stats())
		case meter.Err() == nil && pr.leave(r, exhaustive, meter.Steps()-before):
			const reason = "an exhaustive search, which fixed the pieces along one axis first, " +
				"found no tiling (nodes: %d)"
			return puzzle.Refuted(fmt.Sprintf(reason, stats()["nodes"]), stats()), nil
		}
	}
	return puzzle.Stopped(meter.Err(), stats()), nil
}

// owner numbers the subtrees as a search meets them. Of those that fall to one of
// so many shards, it takes the next whose ticket no other search has drawn.
func owner(tickets *atomic.Int64, shard, shards int) func() bool {
	var met, subtree, ticket int64
	return func() bool {
		met++
		if met%int64(shards) != int64(shard) {
			return false
		}
		subtree++
		if ticket < subtree {
			ticket = tickets.Add(1)
		}
		return ticket == subtree
	}
}

// enter returns the i-th round, or nil if the one before it was the last.
func (pr *proof) enter(i int, projections []*projection) *round {
	pr.mu.Lock()
	defer pr.mu.Unlock()
	if i > 0 && pr.rounds[i-1].final {
		return nil
	}
	if i == len(pr.rounds) {
		pr.rounds = append(pr.rounds, pr.plan(projections))
	}
	pr.rounds[i].inside++
	return pr.rounds[i]
}

// plan raises the limit of the axis whose last round was the cheaper. While rounds
// grow slowly, the limit does little but repeat them, and rises faster.
func (pr *proof) plan(projections []*projection) *round {
	limits, costs, strides := [2]int{-1, -1}, [2]int64{}, [2]int{1, 1}
	for _, r := range pr.rounds {
		strides[r.axis] = 1
		if r.steps < 2*costs[r.axis] && r.steps > work.Unit {
			strides[r.axis] = 2 * (r.lines - limits[r.axis])
		}
		limits[r.axis], costs[r.axis] = r.lines, r.steps
	}
	axis := 0
	if len(projections) == 2 && costs[1] < costs[0] {
		axis = 1
	}
	enough := projections[0].maxLines - 1 - limits[1-axis]
	if len(projections) == 1 { // the two axes are alike
		enough = projections[0].maxLines / 2
	}
	lines := max(0, min(limits[axis]+strides[axis], enough))
	return &round{axis: axis, lines: lines, final: lines >= enough}
}

// leave reports whether the puzzle is now refuted: by a round that its limit did
// not cut, or by all the rounds together.
func (pr *proof) leave(r *round, exhaustive bool, steps int64) bool {
	pr.mu.Lock()
	defer pr.mu.Unlock()
	r.inside--
	r.walked, r.cut, r.steps = true, r.cut || !exhaustive, r.steps+steps
	if r.inside == 0 && !r.cut {
		return true
	}
	for _, r := range pr.rounds {
		if r.inside > 0 || !r.walked {
			return false
		}
	}
	return pr.rounds[len(pr.rounds)-1].final
}
