package dive

import (
	"github.com/packlab/packlab/internal/engine/depthfirst"
	"github.com/packlab/packlab/internal/engine/relax"
)

// backtrack is branch and bound: a tiling either has a given placement or does
// not. Unless it finds one, it leaves the stacks as they were.
func (d *search) backtrack() depthfirst.Outcome {
	if outcome := d.endgame(); outcome != depthfirst.Cut {
		return outcome
	}
	banned, saved := len(d.banned), len(d.saved)
	defer func() { d.banned, d.saved = d.banned[:banned], d.saved[:saved] }()
	for d.refit(d.minSweeps) {
		if !d.meter.Afford(4*int64(saved+len(d.fit.Prices)), d.spare) || !d.meter.Spend(len(d.fit.Prices)/2) {
			return depthfirst.Cut
		}
		d.saved = append(d.saved[:saved], d.fit.Prices...)
		p := d.split()
		d.place(p)
		if outcome := d.backtrack(); outcome != depthfirst.Exhausted {
			return outcome
		}
		d.lift(1)
		d.fit.Restore(d.saved[saved:])
		d.banned = append(d.banned, p)
	}
	return depthfirst.Exhausted
}

// split returns a placement of a large piece that the fit is in two minds about,
// so that both branches change the fit. Branching on what the fit is sure of
// would repeat one proof under every choice that has no bearing on it.
func (d *search) split() (best relax.Placement) {
	for shape, share := range d.fit.Top {
		d.thresholds[shape] = min(share, 0.1)
	}
	d.heavy = d.fit.AppendHeavy(d.heavy[:0], d.thresholds)
	d.meter.Spend(10 * len(d.heavy))
	most := float32(-1)
	for _, p := range d.heavy {
		area := float32(p.H * p.W)
		doubt := p.Share * (1.5 - p.Share) * area * area
		if p.Share > 0.95 {
			doubt = area / (1 << 32)
		}
		if doubt > most {
			best, most = p, doubt
		}
	}
	return best
}
