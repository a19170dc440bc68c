package modular

// The last few pieces are not eliminated but tried in every place. A placement is
// then the list of its weights in some colourings of the module, and the totals that
// the pieces can have are listed piece by piece, as in the subset-sum problem.

import (
	"maps"
	"slices"

	"github.com/packlab/packlab/internal/memo"
	"github.com/packlab/packlab/puzzle"
)

const (
	// fewPieces is the most that are tried in every place.
	fewPieces = 3
	// maxColourings is the most that a certificate may use at once.
	maxColourings = 16
	// maxTotals is the most totals that one more piece may make.
	maxTotals   = 1 << 15
	totalsBytes = 200 * maxTotals
)

// residues are a weight in each of some colourings.
type residues [maxColourings]uint8

// refutes returns a proof, with few of the chosen colourings, that the pieces that are
// left cannot make up what the holes lack.
func (m *module) refutes(chosen []colouring, left []puzzle.Shape) *Proof {
	if m.reaches(chosen, left) {
		return nil
	}
	for i := len(chosen) - 1; i >= 0 && len(chosen) > 1; i-- {
		if fewer := slices.Delete(slices.Clone(chosen), i, i+1); !m.reaches(fewer, left) {
			chosen = fewer
		}
	}
	return m.proof(chosen)
}

// sample returns copies of the generators, or if those are too many, some sums of
// multiples of them, taken as if at random. That can only lose a proof, and seldom does.
func (m *module) sample() []colouring {
	chosen := make([]colouring, min(len(m.generators), maxColourings))
	for i := range chosen {
		if len(m.generators) == len(chosen) {
			chosen[i] = slices.Clone(m.generators[i])
			continue
		}
		chosen[i] = make(colouring, len(m.generators[0]))
		for k, g := range m.generators {
			if !m.meter.Spend(len(g)) {
				break
			}
			factor := int(memo.Mix(uint64(k*maxColourings+i)) % uint64(m.modulus))
			for point, price := range g {
				chosen[i][point] = m.residue[uint16(int(chosen[i][point])+factor*int(price))]
			}
		}
	}
	return chosen
}

// reaches reports whether the pieces may make up what the holes lack in all the
// colourings. It also says so if there are too many totals, or the meter stops.
func (m *module) reaches(colourings []colouring, left []puzzle.Shape) bool {
	var choices [][]residues // for each piece
	for _, s := range left {
		among := map[residues]bool{}
		for p := range m.placements(s) {
			var r residues
			for i, g := range colourings {
				r[i] = m.residue[m.weigh(g, p)]
			}
			among[r] = true
			m.meter.Spend(30 + 3*len(colourings))
		}
		choices = append(choices, slices.Repeat([][]residues{slices.Collect(maps.Keys(among))}, s.Count)...)
	}
	slices.SortStableFunc(choices, func(a, b []residues) int { return len(a) - len(b) })
	var lack residues
	for i, g := range colourings {
		lack[i] = g[len(g)-1]
	}
	missing := map[residues]bool{lack: true}
	for _, among := range choices[:len(choices)-1] {
		if totals := len(missing) * len(among); totals > maxTotals || !m.meter.Spend(totals*(40+len(colourings))) {
			return true
		}
		next := make(map[residues]bool, len(missing))
		for before := range missing {
			for _, r := range among {
				for i := range colourings {
					r[i] = m.residue[int(before[i])+m.modulus-int(r[i])]
				}
				next[r] = true
			}
		}
		missing = next
	}
	completes := func(r residues) bool { return missing[r] }
	return m.meter.Err() != nil || slices.ContainsFunc(choices[len(choices)-1], completes)
}

// proof turns prices into the weights of the open cells.
func (m *module) proof(colourings []colouring) *Proof {
	proof := &Proof{Modulus: m.modulus}
	for _, g := range colourings {
		weights := make([]int64, m.open.H*m.open.W)
		for row, col := range m.open.All {
			top := row*m.stride + col
			cell := corners{top, top + 1, top + m.stride, top + m.stride + 1}
			weights[row*m.open.W+col] = int64(m.residue[m.weigh(g, cell)])
		}
		proof.Colourings = append(proof.Colourings, weights)
	}
	return proof
}
