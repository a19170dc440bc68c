package waste

// This file foresees the waste that is certain beside wide pieces. Each bound of package bin has
// its own measure of widths, and by each the gaps must outweigh the pieces that are left. The
// less they do so, the scarcer is what that measure counts. A blend of all measures, each by its
// scarcity, puts a price on every width. A state pays it for its pieces, and earns it for its gaps.

import (
	"slices"

	"github.com/packlab/packlab/internal/bin"
)

// mostMarks bounds the length of a measure. In a wider bin, widths are rounded.
const mostMarks = 128

// A measure has a weight for each width.
type measure []float32

type scarcity struct {
	foresees bool
	measures []measure // by which a row weighs 1; the first is by area. Without wide pieces there are none
	marks    int64     // of a measure for each column, in units of 2^-32

	blend   measure
	blended int       // the pieces that were left then
	burdens []float32 // the least that the piece of each way weighs by it
	slacks  []float32 // scratch
	layers  []layer   // above the valley at hand
}

func (s *scarcity) weight(m measure, width int32) float32 { return m[int64(width)*s.marks>>32] }

// remeasure prepares for a bin of another width.
func (s *scheme) remeasure() (steps int) {
	marks := min(int(s.width), mostMarks)
	s.marks = (int64(marks)<<32 + int64(s.width) - 1) / int64(s.width)
	widths := []int{0}
	for _, w := range s.ways[:s.widths.within(s.width)] {
		widths = append(widths, int(int64(w.w)*s.marks>>32))
	}
	s.measures, s.blend, s.burdens = s.measures[:0], make(measure, marks+1), make([]float32, len(s.ways))
	if !s.foresees || 2*slices.Max(widths) <= marks {
		return 10 * len(widths)
	}
	for _, f := range bin.DualFeasible(widths, marks) {
		m, row := make(measure, marks+1), float32(f(marks))
		for mark := range m {
			m[mark] = float32(f(mark)) / row
		}
		s.measures = append(s.measures, m)
	}
	return 6*marks*len(s.measures) + 20*len(widths)
}

// ofGaps returns the weight of all gaps in the rows above a skyline.
func (s *scarcity) ofGaps(m measure, skyline []stretch) (total float32) {
	// Each stretch is the floor of a gap, which reaches up to the lower of its sides.
	for i := 1; i < len(skyline)-1 && len(s.measures) > 0; i++ {
		level, width, left, right := skyline[i].level, skyline[i].width, i-1, i+1
		for ; skyline[left].level < level; left-- {
			width += skyline[left].width
		}
		for ; right < len(skyline)-1 && skyline[right].level <= level; right++ {
			width += skyline[right].width
		}
		total += mul(float32(min(skyline[left].level, skyline[right].level)-level), s.weight(m, width))
	}
	return total
}

// burden returns the least weight of the piece of a way that is no wider than the bin.
func (s *scheme) burden(m measure, i int) float32 {
	a, b := &s.ways[i], &s.ways[s.ways[i].other]
	if b.w > s.width {
		b = a
	}
	return less(mul(float32(a.h), s.weight(m, a.w)), mul(float32(b.h), s.weight(m, b.w)))
}

// reblend finds the prices for a level, given one of its states. While many pieces are left,
// they serve for several levels.
func (s *scheme) reblend(sample *state) (steps int) {
	if len(s.measures) == 0 || 16*s.left > 15*s.blended && s.left < s.blended {
		return 0
	}
	ways, ease := s.widths.within(s.width), mul(s.meanH.length, s.Ease+mul(s.EaseLeft, float32(s.left)))
	s.blended, s.slacks = s.left, s.slacks[:0]
	for _, m := range s.measures {
		slack := s.ofGaps(m, sample.skyline)
		for i := range members(sample.left, ways) {
			if int(s.ways[i].other) >= i {
				slack -= s.burden(m, i)
			}
		}
		s.slacks = append(s.slacks, positive(slack)+ease)
	}
	// The prices are the slope of the log of a soft minimum of the slacks. Spare cells have their own.
	least, total := slices.Min(s.slacks), float32(0)
	for _, slack := range s.slacks {
		total += mul(least/slack, least/slack)
	}
	clear(s.blend)
	for k, m := range s.measures[1:] {
		slack := s.slacks[1+k]
		price := mul(least/slack, least/slack) / total * (s.Scarce + mul(s.ScarceLeft, float32(s.left))) / slack
		for mark, weight := range m {
			s.blend[mark] += mul(price, weight)
		}
	}
	for i := range ways {
		s.burdens[i] = s.burden(s.blend, i)
	}
	return len(s.measures)*(6*s.left+15*len(sample.skyline)+len(s.blend)) + 5*ways
}

// A layer is the rows up to some height above a valley, which are open for so many columns on either side of it.
type layer struct{ top, left, right int32 }

// layerAbove lists the layers above the i-th stretch, which is a valley.
func (s *scarcity) layerAbove(skyline []stretch, i int) {
	s.layers = s.layers[:0]
	for l, left, right := (layer{}), i-1, i+1; len(s.measures) > 0; {
		level := min(skyline[left].level, skyline[right].level)
		l.top = level - skyline[i].level
		s.layers = append(s.layers, l)
		if level == skyline[0].level {
			return
		}
		for ; skyline[left].level <= level; left-- {
			l.left += skyline[left].width
		}
		for ; skyline[right].level <= level; right++ {
			l.right += skyline[right].width
		}
	}
}

// taken returns what the gaps lose to a piece that has so many columns of that valley on either side.
func (s *scarcity) taken(piece *way, before, after int32) (total float32) {
	bottom := int32(0)
	for _, l := range s.layers {
		left, right := l.left+before, l.right+after
		loss := s.weight(s.blend, left+piece.w+right) - s.weight(s.blend, left) - s.weight(s.blend, right)
		total += mul(float32(min(l.top, piece.h)-bottom), loss)
		if bottom = l.top; bottom >= piece.h {
			break
		}
	}
	return total
}
