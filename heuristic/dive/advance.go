package dive

import (
	"cmp"
	"slices"

	"github.com/packlab/packlab/internal/relax"
)

const (
	// sure is the share from which a placement is fixed without counting as a guess.
	sure = 0.8
	// near is how close to the best a guess must come.
	near = 0.3
)

// priority discounts the shares of small pieces: they are the easiest to place
// last, and fixing one settles little.
func (d *search) priority(shape int) float32 {
	area := float32(d.shapes[shape].Area())
	return area / (area + d.halfArea)
}

// advance fixes a batch of placements: those that the fit is sure of, and the
// most urgent others that are compatible.
func (d *search) advance() {
	best := float32(0)
	for shape, share := range d.fit.Top {
		best = max(best, min(share, 1)*d.priority(shape))
	}
	for shape := range d.fit.Top {
		d.thresholds[shape] = min(sure, best*near/d.priority(shape))
	}
	candidates := d.fit.AppendHeavy(d.heavy[:0], d.thresholds)
	d.heavy = candidates

	// From here on Share is a score: above 1 if sure.
	for i := range candidates {
		if c := &candidates[i]; c.Share < sure {
			c.Share *= (1 - float32(d.noiseShare*float32(d.noise.Uint64()>>40)/(1<<24))) * d.priority(c.Shape)
		} else {
			c.Share = 1 + d.priority(c.Shape)
		}
	}
	d.meter.Spend(100 * len(candidates))
	slices.SortFunc(candidates, func(a, b relax.Placement) int { return cmp.Compare(b.Share, a.Share) })

	guesses := 1 + int(d.batch*float32(d.left()))
	for _, c := range candidates {
		if d.shapes[c.Shape].Count == 0 || !d.open.Holds(c.Rect) {
			continue
		}
		d.place(c)
		if c.Share < 1 {
			guesses--
		}
		if guesses == 0 || !d.batches {
			break
		}
	}
}
