package skyline

import (
	"math/rand/v2"

	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// This file shares the work among the searches. Time passes in rounds, each a
// quarter longer than the last. In a round the beam gets one slice of steps, and
// each glue search a part of it that depends on the pieces.

const (
	firstSlice = 20_000
	// glueFrom is the slice from which gluing runs. Easy boards are done before it.
	glueFrom = 100_000
	// maxMemory caps the beam's states.
	maxMemory = 64 << 20
)

type schedule struct {
	*box
	meter *work.Meter
	rng   *rand.Rand

	beams *beams // nil if they are off

	kinds     []joins // the glue searches that are on
	glues     []*glue // those that have started
	glueShare int64   // in sixteenths of a slice, for each
}

func newSchedule(s Solver, b *box, meter *work.Meter, options puzzle.Options) *schedule {
	t := &schedule{box: b, meter: meter, rng: rand.New(rand.NewPCG(options.Seed, 0))}
	meter.Spend(1000 + 200*b.pieces)
	memory := min(work.Budget(options.Memory)/8, maxMemory)
	if s.Beam {
		t.beams = newBeams(b, meter, t.rng, memory)
	}
	t.glueShare = glueShare(b)
	if s.Glue && t.glueShare > 0 {
		t.kinds = []joins{{pairs: true}, {pairs: true, wheels: true}}
		if b.pieces%4 == 1 { // each pinwheel leaves four blocks fewer
			t.kinds = append(t.kinds, joins{wheels: true})
		}
	}
	return t
}

func (t *schedule) idle() bool { return t.beams == nil && t.kinds == nil }

// glueShare is large where few pieces share a side. There equal sides are
// evidence of a cut, and tilings are too rare for the beam to chance on one.
func glueShare(b *box) int64 {
	sides, distinct := newTally(b.longestSide(), b.turns), 0
	for _, l := range b.shapes {
		distinct += sides.add(l.w, l.h, l.count)
	}
	switch perSide := 2 * 10 * b.pieces / distinct; { // in tenths
	case perSide < 24:
		return 12
	case perSide < 40:
		return 3
	case perSide < 80:
		return 1
	}
	return 0
}

// run returns a tiling, or nil once the meter stops.
func (t *schedule) run() (rects []puzzle.Rect) {
	for slice := int64(firstSlice); rects == nil && t.meter.Spend(100); slice += slice / 4 {
		if t.beams != nil {
			rects = t.beams.run(slice)
		}
		if rects == nil {
			rects = t.runGlue(slice)
		}
	}
	return rects
}

func (t *schedule) runGlue(slice int64) []puzzle.Rect {
	if slice < glueFrom {
		return nil
	}
	for i, kinds := range t.kinds {
		if i == len(t.glues) {
			t.glues = append(t.glues, newGlue(t.box, kinds, t.meter, t.rng))
		}
		if rects := t.glues[i].run(slice * t.glueShare / 16); rects != nil {
			return rects
		}
	}
	return nil
}

func (t *schedule) stats() puzzle.Stats {
	stats := puzzle.Stats{"work": t.meter.Work(), "nodes": 0}
	count := func(name string, nodes int64) {
		stats[name] += nodes
		stats["nodes"] += nodes
	}
	if t.beams != nil {
		count("beam_nodes", t.beams.beam.nodes)
	}
	for _, g := range t.glues {
		count("glue_nodes", g.nodes)
	}
	return stats
}
