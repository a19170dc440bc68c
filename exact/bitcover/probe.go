package bitcover

import (
	"encoding/binary"
	"slices"

	"github.com/packlab/packlab/exact/internal/tally"
	"github.com/packlab/packlab/puzzle/work"
)

// probe estimates the steps of a count by this plan, if it remembered nothing and took each
// subproblem as a whole. It stops once they are more than enough.
func (p *plan) probe(width int, enough float64, meter *work.Meter) (steps float64) {
	if meter.Err() != nil {
		return 0
	}
	s, probes := newSearcher(&pool{plan: p}, meter), tally.NewProbes(width)
	expand := s.expand
	if p.sweep != nil {
		expand = s.expandBySweep
	}
	probes.Add(s.words)
	for steps <= enough && meter.Err() == nil {
		sample, weight := probes.Descend()
		if len(sample) == 0 {
			break
		}
		for _, words := range sample {
			steps += float64(weight * float64(expand(words, probes)))
		}
	}
	return steps
}

// expand adds the children of a state to probes, and returns the steps that it would cost a count.
func (s *searcher) expand(words []uint64, probes *tally.Probes) (steps int) {
	before := s.meter.Steps()
	copy(s.words, words)
	s.trail, s.front = s.trail[:0], front{horizon: int32(s.goals)}
	inKernel := s.fitsKernel()
	b := s.choose()
	for i := 0; i < b.branches && b.branches != solved; i++ {
		option := s.pop(b.column)
		entry := s.mark()
		s.meter.Spend(2*s.apply(option) + 2*len(words))
		probes.Add(s.words)
		if !inKernel && s.fitsKernel() {
			steps += kernelSteps * kernelOptions / 3 // to load it, unless it is a dead end
		}
		s.undo(entry)
	}
	if inKernel {
		return kernelSteps
	}
	return steps + int(s.meter.Steps()-before)
}

func (s *state) fitsKernel() bool { return ones(s.words[s.liveFrom:], kernelOptions) <= kernelOptions }

func (s *searcher) expandBySweep(words []uint64, probes *tally.Probes) (steps int) {
	children, nodes, _ := s.pool.sweep.expand(words, s.kernel.stack, 1)
	for child := range slices.Chunk(children, 8*s.liveFrom) {
		for i := range s.liveFrom {
			s.words[i] = binary.LittleEndian.Uint64(child[8*i:])
		}
		probes.Add(s.words[:s.liveFrom])
	}
	s.meter.Spend(sweepSteps * (1 + 2*nodes))
	return sweepSteps * nodes
}
