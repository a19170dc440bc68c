package bitcover

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/packlab/packlab/puzzle/work"
)

// A sweep counts the subproblems of a plain model by covering the first open goal, again and
// again, as polyomino solvers fill the first empty cell. It looks at no other goal, and so meets
// more nodes than a search for the scarcest would. But a node is only a key, without live options:
// tables that are indexed by its bytes say which options fit, 64 at a time.
type sweep struct {
	*model
	batches [][]batch // for each goal, the options in which it is the first
	bytes   int64
}

// A batch is up to 64 options, and a filter for each byte of a key that some of them need.
type batch struct {
	all     uint64 // a bit for each option
	filters []filter
	takes   []uint64 // for each option, what it subtracts from each word of a key
}

// A filter has, for each value of one byte of a key, the options that it allows.
type filter struct {
	at     uint8
	allows [256]uint64
}

// A keyBytes starts with a key, lowest byte first. Any uint8 is an index of it.
type keyBytes = [256]byte

const (
	sweepWords = 16      // in a key
	sweepBytes = 8 << 20 // more would not stay in a cache
	sweepSteps = 15      // for a node
)

// newSweep returns nil if the model does not allow one.
func newSweep(m *model, meter *work.Meter) *sweep {
	unfit := func(c counter) bool { return !c.capped || c.mask<<(c.shift%8) > 255 }
	if meter.Err() != nil || !m.plain || m.liveFrom > sweepWords || slices.ContainsFunc(m.counters, unfit) {
		return nil
	}
	byFirstGoal := make([][]int, m.goals)
	for option := range m.optionOf {
		first := int32(m.goals)
		for _, e := range m.effectsOf(option) {
			first = min(first, e.column)
		}
		byFirstGoal[first] = append(byFirstGoal[first], option)
	}
	w := &sweep{model: m, batches: make([][]batch, m.goals)}
	for goal, options := range byFirstGoal {
		for options := range slices.Chunk(options, 64) {
			b := newBatch(m, goal, options)
			w.batches[goal] = append(w.batches[goal], b)
			w.bytes += int64(8 * (256*len(b.filters) + len(b.takes)))
			if !meter.Spend(1000*len(b.filters)+100*len(options)) || w.bytes > sweepBytes {
				return nil
			}
		}
	}
	return w
}

func newBatch(m *model, first int, options []int) batch {
	b := batch{all: ^uint64(0) >> (64 - len(options)), takes: make([]uint64, len(options)*m.liveFrom)}
	needs := make([]uint64, len(m.rank)) // for each goal and counter, the options that have it
	for i, option := range options {
		for _, e := range m.effectsOf(option) {
			word, shift, _ := m.fieldOf(e.column)
			b.takes[i*m.liveFrom+word] |= 1 << shift
			needs[e.column] |= 1 << i
		}
	}
	var needed [len(keyBytes{})][]int32
	filters := 0
	for column, need := range needs {
		if need != 0 && column != first {
			word, shift, _ := m.fieldOf(int32(column))
			at := 8*word + int(shift/8)
			filters += 1 - min(len(needed[at]), 1)
			needed[at] = append(needed[at], int32(column))
		}
	}
	b.filters = make([]filter, 0, filters)
	for at, columns := range needed[:8*m.liveFrom] {
		if len(columns) == 0 {
			continue
		}
		b.filters = append(b.filters, filter{at: uint8(at)})
		allows := &b.filters[len(b.filters)-1].allows
		for value := range allows {
			allows[value] = b.all
		}
		for _, column := range columns {
			_, shift, mask := m.fieldOf(column)
			for value := range allows {
				if uint64(value)>>(shift%8)&mask == 0 {
					allows[value] &^= needs[column]
				}
			}
		}
	}
	return b
}

// fitting returns the options of b that a key allows.
func (b *batch) fitting(key *keyBytes) uint64 {
	fits, filters := b.all, b.filters
	for i := range filters {
		fits &= filters[i].allows[key[filters[i].at]]
	}
	return fits
}

func wordOf(key *keyBytes, i int) uint64 {
	return binary.LittleEndian.Uint64(key[i&(sweepWords-1)*8:][:8])
}

func setWord(key *keyBytes, i int, word uint64) {
	binary.LittleEndian.PutUint64(key[i&(sweepWords-1)*8:][:8], word)
}

// firstOf returns the batches of the first open goal. It reports false if there is none.
func (w *sweep) firstOf(key *keyBytes) (_ []batch, open bool) {
	for word := range w.goalWords {
		if goals := wordOf(key, word); goals != 0 {
			return w.batches[word<<6+bits.TrailingZeros64(goals)], true
		}
	}
	return nil, false
}

// stackBytes is room for the keys that expand can leave to do, which are one for each option.
func (w *sweep) stackBytes() int { return (len(w.optionOf)+1)*8*w.liveFrom + len(keyBytes{}) }

// expand puts the key of a state on a stack, and then replaces the top one by its children until
// none is left or so many nodes are met. Most children have no child, and are dropped at once.
// That takes no jump, so the processor works on several of them at a time.
func (w *sweep) expand(state []uint64, stack []byte, maxNodes int) (left []byte, nodes int, solutions uint64) {
	var parent keyBytes
	words := w.liveFrom
	for i, word := range state[:words] {
		setWord((*keyBytes)(stack), i, word)
	}
	top := 8 * words
	for top > 0 && nodes < maxNodes {
		top -= 8 * words
		for i := range words {
			setWord(&parent, i, wordOf((*keyBytes)(stack[top:]), i))
		}
		batches, _ := w.firstOf(&parent)
		for i := range batches {
			for fits := batches[i].fitting(&parent); fits != 0; fits &= fits - 1 {
				nodes++
				child := (*keyBytes)(stack[top:])
				for i, take := range batches[i].takes[bits.TrailingZeros64(fits)*words:][:words] {
					setWord(child, i, wordOf(&parent, i)-take)
				}
				next, open := w.firstOf(child)
				if !open && w.metMinima(child) {
					solutions++
				}
				var moves uint64
				for i := range next {
					moves |= next[i].fitting(child)
				}
				top += 8 * words & int(int64(moves|-moves)>>63)
			}
		}
	}
	return stack[:top], nodes, solutions
}

func (m *model) metMinima(key *keyBytes) bool {
	for i := range m.counters {
		if c := &m.counters[i]; int(wordOf(key, c.word)>>c.shift&c.mask) > c.slack {
			return false
		}
	}
	return true
}
