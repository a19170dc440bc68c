package branch

// A refuted case becomes a colouring with a multiplier for each bound on the path.
// The fit has multipliers only for some: it has removed the placements that the others
// rule out, and laid the pieces that they fix. A checker knows neither shortcut, so
// here each is turned into numbers, by the method of the big M. A placement that was
// removed, or that covers a laid piece, loses so much that it cannot be the best of
// its shape; and a laid piece gains just enough to equal the best.

import (
	"errors"

	"github.com/packlab/packlab/internal/relax"
	"github.com/packlab/packlab/internal/steps"
)

// ErrTooLong stops a search whose proof has outgrown Solver.Certify.
var ErrTooLong = errors.New("the proof is too long")

// leaf writes the proof that the last fit has found, or that a shape has no placement.
func (s *Search) leaf(unplaced int) steps.Proof {
	if s.Certify == 0 || s.meter.Err() != nil {
		return nil
	}
	weights, multipliers := make([]int64, s.open.H*s.open.W), make([]int64, len(s.bounds))
	best, reach := make([]int64, len(s.shapes)), int64(0) // reach bounds the value of any placement
	if unplaced < 0 {
		s.fit.Simplify()
		for _, price := range s.fit.Prices {
			reach = max(reach, 4*int64(price), -4*int64(price))
		}
		all := s.fit.Weights(s.fit.Prices)
		for row, col := range s.open.All {
			weights[row*s.open.W+col] = int64(all[row*s.open.W+col])
		}
		for shape, value := range s.fit.Best {
			best[shape] = int64(value)
		}
		for i, b := range s.bounds {
			if b.Effect == relax.Priced {
				multipliers[i] = int64(b.Multiplier)
				reach += multipliers[i]
			}
		}
	}
	big := 2*reach + 1
	if unplaced >= 0 {
		best[unplaced] = -big
	}
	for i := range s.bounds {
		b := &s.bounds[i]
		if b.Effect == relax.Excludes || b.Effect == relax.Confines {
			multipliers[i] = big
		}
		for shape := range s.shapes {
			if b.Effect == relax.Confines && b.Touches(s.shapes[shape]) {
				best[shape] += big
			}
		}
	}
	s.layPieces(weights, multipliers, best, big)
	proof := steps.Colouring(weights, s.open.W, multipliers)
	s.meter.Spend(25*len(weights) + 4*len(s.bounds)*(len(s.shapes)+len(s.placed)))
	s.written += len(proof[0]) + splitBytes
	if s.written > s.Certify {
		s.meter.Stop(ErrTooLong)
	}
	return proof
}

// splitBytes is the most that a split takes. There is one for each leaf but the first.
const splitBytes = 120

// layPieces sets the weights of the cells of the laid pieces, and the multipliers of
// the bounds that fix them. best has the value of each shape's best placement.
func (s *Search) layPieces(weights, multipliers, best []int64, big int64) {
	// A shape that has no piece left may take any value that none of its placements passes.
	ceiling := big
	for i, b := range s.bounds {
		if b.AtLeast {
			ceiling += multipliers[i]
		}
	}
	for i := range s.bounds {
		r, ok := fixes(&s.bounds[i])
		if !ok {
			continue
		}
		for cell := range r.H * r.W {
			weights[(r.Row+cell/r.W)*s.open.W+r.Col+cell%r.W] = -big
		}
		value, wanted := -big*int64(r.H*r.W), ceiling
		for k := range s.bounds {
			if b := &s.bounds[k]; b.Has(r) {
				value += int64(b.Sign()) * multipliers[k]
			}
		}
		if owner := s.owner(r.H, r.W); owner >= 0 {
			wanted = best[owner]
		}
		multipliers[i] = wanted - value
	}
}

// join returns the proof of a split whose cases are both refuted.
func (s *Search) join(at *split) steps.Proof {
	if s.Certify == 0 {
		return nil
	}
	most := at.most // a certificate counts the laid pieces too
	for _, p := range s.placed {
		if at.Has(p.Rect) {
			most++
		}
	}
	var spans [4][3]int
	for i, span := range [...]relax.Span{at.H, at.W, at.Row, at.Col} {
		spans[i] = [3]int{span.First, span.Last, span.Step}
	}
	s.meter.Spend(1000 + 4*(len(at.cases[0].proof)+len(at.cases[1].proof)))
	return steps.Split(spans, most, at.cases[0].proof, at.cases[1].proof)
}
