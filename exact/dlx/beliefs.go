package dlx

import (
	"math/bits"
	"slices"
)

// beliefs estimate the odds that each live option is in a solution, by belief propagation
// (Pesant, "From support propagation to belief propagation in constraint programming",
// 2019). Each needy item sends each of its options a factor: its need, over the odds that
// its other options would have without it. An option's odds are the product of its factors.
//
// The factors are never undone, nor updated until they settle. They only order the
// branches, so an error costs nothing but time.
type beliefs struct {
	*matrix
	odds    []float32      // for each option
	factors table[float32] // for each primary item, one for each of its options

	refreshes int64
	updatedIn []int64 // for each primary item, the last refresh that came to it
	untilAll  int     // the updates of single items before all are due again
	edges     []edge
}

// An edge is a live option of an item, and the place of its factor.
type edge struct{ option, factor int32 }

func newBeliefs(m *matrix) *beliefs {
	starts := make([]int32, m.primary+1)
	for _, b := range m.byWord.all {
		starts[b.item+1] += int32(bits.OnesCount64(b.options))
	}
	for item := range m.primary {
		starts[item+1] += starts[item]
	}
	return &beliefs{
		matrix:    m,
		odds:      slices.Repeat([]float32{1}, m.problem.Options()),
		factors:   table[float32]{slices.Repeat([]float32{1}, len(m.primaries.all)), starts},
		updatedIn: make([]int64, m.primary),
	}
}

// refresh brings the odds of an item's options up to date, by updating the items of
// those options. Eight times that effort goes into updating all items, now and then.
func (b *beliefs) refresh(item int32) {
	if b.refreshes == 0 {
		b.updateAll()
		b.updateAll()
	}
	if b.refreshes == 0 || b.untilAll < 0 {
		b.untilAll = b.updateAll() / 8
	}
	b.refreshes++
	b.updatedIn[item] = b.refreshes
	for option := range b.liveOptions(item) {
		for _, other := range b.primaries.of(option) {
			if b.updatedIn[other] != b.refreshes && b.isNeedy(other) && b.pay() {
				b.updatedIn[other] = b.refreshes
				b.update(other)
				b.untilAll--
			}
		}
	}
	b.update(item)
}

// updateAll returns the number of items that it updated.
func (b *beliefs) updateAll() (items int) {
	for item := range members(b.needy) {
		if !b.pay() {
			break
		}
		b.update(item)
		items++
	}
	return items
}

// update recomputes the factors that a needy item sends.
func (b *beliefs) update(item int32) {
	// An option's own odds are not quite all taken from the sum, or short cycles of
	// items would talk each other into certainty.
	const ownPart, tiny, huge = 0.95, 1e-8, 1e8
	edges, factors, sum := b.edges[:0], b.factors.all, float32(0)
	blocks, first := b.byItem.of(item), b.factors.starts[item]
	for _, block := range blocks {
		for rest := b.live[block.word] & block.options; rest != 0; rest &= rest - 1 {
			below := block.options & (rest - 1) &^ rest
			e := edge{lowest(block.word, rest), first + int32(bits.OnesCount64(below))}
			b.odds[e.option] /= factors[e.factor]
			sum += b.odds[e.option]
			edges = append(edges, e)
		}
		first += int32(bits.OnesCount64(block.options))
	}
	need := float32(b.quotas[item].need)
	for _, e := range edges {
		factor := clamp(need/(sum-float32(ownPart*b.odds[e.option])), tiny, huge)
		factors[e.factor] = factor
		b.odds[e.option] = clamp(b.odds[e.option]*factor, tiny*tiny, huge*huge)
	}
	b.edges = edges
	b.steps += 12 + stepsPerBlock*len(blocks) + 10*len(edges)
}

func clamp(x, least, most float32) float32 {
	if x < least {
		return least
	}
	if x > most {
		return most
	}
	return x
}
