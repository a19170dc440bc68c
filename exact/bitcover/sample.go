package bitcover

import (
	"context"
	"math/big"
	"math/rand/v2"
	"slices"

	"github.com/packlab/packlab/encode/cover"
	"github.com/packlab/packlab/exact/internal/tally"
)

// Sample passes solutions of p to visit until that returns false, each as its options in
// increasing order. Every solution has the same chance each time, and the draws depend on
// nothing but p and random. If there is no solution it returns at once. It counts first,
// and fails as Count does.
func Sample(ctx context.Context, p *cover.Problem, options Options, random *rand.Rand, visit func([]int) bool) error {
	options.Shard, options.Shards = 0, 0
	return search(ctx, p, options, defaults, func(s *searcher) { s.sample(random, visit) })
}

func (s *searcher) sample(random *rand.Rand, visit func([]int) bool) {
	if s.count().IsZero() {
		return
	}
	s.pool.progress = nil
	for s.pool.ctx.Err() == nil {
		solution := s.draw(random, []int{})
		slices.Sort(solution)
		if s.pool.ctx.Err() != nil || !visit(solution) {
			return
		}
	}
}

// draw appends a solution of the current subproblem, which must have one. It takes each branch with
// a chance in proportion to its count. Most of those are in the memo, and the others are made again.
func (s *searcher) draw(random *rand.Rand, solution []int) []int {
	defer s.undo(s.mark())
	for s.isRunning() {
		b := s.choose()
		if b.branches == solved {
			break
		}
		i := 0
		if b.branches > 1 {
			if part := s.split(b); part != nil {
				whole := s.mark()
				s.keep(part, true)
				solution = s.draw(random, solution)
				s.undo(whole)
				s.keep(part, false)
				continue
			}
			counts := s.countBranches(b)
			if !s.isRunning() {
				break
			}
			i = tally.Pick(random, counts...)
		}
		s.fork(b)
		for range i {
			s.pop(b.column)
		}
		option := s.pop(b.column)
		s.meter.Spend(2 * s.apply(option))
		if option != noOption {
			solution = append(solution, int(s.optionOf[option]))
		}
	}
	return solution
}

func (s *searcher) countBranches(b branching) []*big.Int {
	defer s.undo(s.mark())
	counts := make([]*big.Int, b.branches)
	s.fork(b)
	for i := range counts {
		counts[i] = s.countWith(s.pop(b.column)).Big()
	}
	return counts
}
