package dlx

import (
	"iter"
	"math"
	"math/bits"
	"slices"

	"github.com/packlab/packlab/puzzle/work"
)

// A matrix is a problem of which some options are taken, some dropped, and the rest
// live. Any live option may join those that are taken.
//
// A method that returns false has found that an item has too few options left, or that
// the meter has stopped. The matrix is then fit only for undo.
type matrix struct {
	*index
	live   []uint64 // a bit for each option
	needy  []uint64 // a bit for each primary item whose need is positive
	quotas []quota  // for each primary item
	spare  []int32  // for each needy item, its live options less its need; see met
	rivals rivals

	trail  []change // with room for a change of each option, and one more of each word
	saved  []int32  // copies of spare, for marks
	tight  []int32  // the items whose spare has fallen to 0, and whose options are yet to be taken
	undos  int64
	failed int32 // the item that has too few options, or none

	meter *work.Meter
	steps int // not yet paid to it
}

// A quota says how often a primary item is still to be covered.
type quota struct {
	need int32 // the least that it is wanted, less the options taken
	full int32 // the need at which it has no more room
}

const (
	// never is the full of an item that is wanted at most once. Rivals see to that.
	never = math.MinInt32
	// met is added to the spare of an item that is not needy, so that it stays positive.
	met = math.MaxInt32 / 2
)

// A change is one step on the trail: an option was taken, or some were dropped.
type change struct {
	dropped uint64 // the options, within one word; 0 if an option was taken
	at      int32  // that word, or the option that was taken
	why     reason
}

// A reason says why a change was made. One that is not negative is an item, which had
// no option to spare or no room for another.
type reason int32

const (
	chosen      reason = -1 // by the search
	byRival     reason = -2 // the last option that was taken
	firstClause reason = -3 // and further learnt clauses, downward
)

// Costs in steps of a work.Meter.
const (
	stepsPerEntry  = 8  // to build the index
	stepsPerBlock  = 2  // to look at it
	stepsPerRival  = 4  // to merge a block
	stepsPerChange = 24 // to make it and take it back
	stepsPerUpdate = 2  // of an item's spare
	stepsPerItem   = 2  // to consider branching on it
	stepsPerMerit  = 8  // to weigh an option
	stepsPerTake   = 80
)

func newMatrix(x *index, meter *work.Meter) matrix {
	m := matrix{
		index:  x,
		live:   make([]uint64, x.words),
		needy:  make([]uint64, (x.primary+63)/64),
		quotas: make([]quota, x.primary),
		spare:  make([]int32, x.primary),
		rivals: rivals{places: make([]int32, x.words)},
		trail:  make([]change, 0, x.problem.Options()+int(x.words)),
		failed: none,
		meter:  meter,
		steps:  stepsPerBlock * len(x.byWord.all),
	}
	for _, b := range x.byWord.all {
		m.live[b.word] |= b.options
		m.spare[b.item] += int32(bits.OnesCount64(b.options))
	}
	for item := range m.primary {
		least, most := x.problem.Bounds(int(item))
		m.quotas[item] = quota{need: int32(least), full: int32(least - most)}
		if most == 1 {
			m.quotas[item].full = never
		}
		if least == 0 {
			m.spare[item] += met
			continue
		}
		m.needy[item/64] |= 1 << (item % 64)
		if m.spare[item] -= int32(least); m.spare[item] <= 0 {
			m.runLow(item)
		}
	}
	return m
}

// pay passes the steps to the meter, and reports whether the search may go on.
func (m *matrix) pay() bool {
	steps := m.steps
	m.steps = 0
	return m.meter.Spend(steps)
}

func (m *matrix) isNeedy(item int32) bool { return m.quotas[item].need > 0 }

// members yields the numbers in a bit set, in order.
func members(set []uint64) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for word, rest := range set {
			for ; rest != 0; rest &= rest - 1 {
				if !yield(lowest(int32(word), rest)) {
					return
				}
			}
		}
	}
}

// liveOptions yields those of an item, in order.
func (m *matrix) liveOptions(item int32) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for _, b := range m.byItem.of(item) {
			m.steps += stepsPerBlock
			for rest := m.live[b.word] & b.options; rest != 0; rest &= rest - 1 {
				if !yield(lowest(b.word, rest)) {
					return
				}
			}
		}
	}
}

// firstOption returns the first live option of an item, or none.
func (m *matrix) firstOption(item int32) int32 {
	for option := range m.liveOptions(item) {
		return option
	}
	return none
}

// take puts a live option into the solution, and drops those that cannot join it.
func (m *matrix) take(option int32, why reason) bool {
	m.live[option>>6] &^= 1 << (option & 63)
	m.trail = append(m.trail, change{at: option, why: why})
	m.steps += stepsPerTake
	start := len(m.trail)
	m.dropAll(m.rivalsOf(option), byRival)
	for _, item := range m.primaries.of(option) {
		q := &m.quotas[item]
		if q.need--; q.need == 0 {
			m.needy[item>>6] &^= 1 << (item & 63)
			m.spare[item] += met
		}
		if q.need == q.full {
			m.dropAll(m.byItem.of(item), reason(item))
		}
	}
	return m.countOut(start)
}

// drop rules out a live option.
func (m *matrix) drop(option int32, why reason) bool {
	m.live[option>>6] &^= 1 << (option & 63)
	m.trail = append(m.trail, change{1 << (option & 63), option >> 6, why})
	return m.countOut(len(m.trail) - 1)
}

// dropAll drops the live options of some blocks, and leaves the rest to countOut.
func (m *matrix) dropAll(blocks []block, why reason) {
	m.steps += stepsPerBlock * len(blocks)
	// A change is written for every block, and kept only if it drops something.
	// That is faster than a branch that cannot be predicted.
	live, length := m.live, len(m.trail)
	trail := m.trail[:length+len(blocks)]
	for _, b := range blocks {
		dropped := live[b.word] & b.options
		live[b.word] ^= dropped
		trail[length] = change{dropped, b.word, why}
		length += int((dropped | -dropped) >> 63)
	}
	m.trail = trail[:length]
}

// countOut brings spare up to date with the drops on the trail, from next on. At a
// failure, it takes back those that it has not come to.
func (m *matrix) countOut(next int) bool {
	for ; next < len(m.trail) && m.failed == none; next++ {
		// Go through the dropped options or through the items of their word, whichever is less.
		c := m.trail[next]
		blocks, length := m.byWord.of(c.at), len(m.primaries.of(lowest(c.at, c.dropped)))
		updates := min(len(blocks), length*bits.OnesCount64(c.dropped))
		m.steps += stepsPerChange + stepsPerUpdate*updates
		if updates == len(blocks) {
			m.countOutOfBlocks(blocks, c.dropped)
		} else {
			m.countOutOptions(c.at, c.dropped)
		}
	}
	for _, c := range m.trail[next:] {
		m.live[c.at] |= c.dropped
	}
	m.trail = m.trail[:next]
	return m.failed == none
}

func (m *matrix) countOutOfBlocks(blocks []block, dropped uint64) {
	spare := m.spare
	for _, b := range blocks {
		lost := int32(bits.OnesCount64(dropped & b.options))
		if spare[b.item] -= lost; spare[b.item] <= 0 && lost > 0 {
			m.runLow(b.item)
		}
	}
}

func (m *matrix) countOutOptions(word int32, dropped uint64) {
	spare := m.spare
	for ; dropped != 0; dropped &= dropped - 1 {
		for _, item := range m.primaries.of(lowest(word, dropped)) {
			if spare[item]--; spare[item] <= 0 {
				m.runLow(item)
			}
		}
	}
}

// runLow notes an item that has no option to spare.
func (m *matrix) runLow(item int32) {
	if m.spare[item] == 0 {
		m.tight = append(m.tight, item)
	} else if m.failed == none {
		m.failed = item
	}
}

// propagate takes the options of each item that can spare none.
func (m *matrix) propagate() bool {
	for i := 0; i < len(m.tight); i++ {
		for item := m.tight[i]; m.isNeedy(item); {
			if !m.take(m.firstOption(item), reason(item)) || !m.pay() {
				return false
			}
		}
	}
	m.tight = m.tight[:0]
	return true
}

// A mark is a state of the matrix to come back to.
type mark struct {
	trail, saved int32 // their lengths
	copied       bool  // saved goes on with a copy of spare
}

// Up to so many items, it is faster to copy spare than to count options in again.
// The copies together have a limit too.
const mostItemsSaved, mostSaved = 2048, 1 << 18

func (m *matrix) mark() mark {
	here := mark{trail: int32(len(m.trail)), saved: int32(len(m.saved))}
	if len(m.spare) <= cap(m.saved)-len(m.saved) {
		m.saved, here.copied = append(m.saved, m.spare...), true
		m.steps += len(m.spare) / 8
	}
	return here
}

// undo goes back to a mark, which is then used up, like all that came after it.
func (m *matrix) undo(to mark) {
	for _, c := range m.trail[to.trail:] {
		if c.dropped == 0 {
			m.putBack(c.at)
			continue
		}
		m.live[c.at] |= c.dropped
		if !to.copied {
			m.countIn(c.at, c.dropped)
		}
	}
	if to.copied {
		copy(m.spare, m.saved[to.saved:])
	}
	m.trail, m.saved, m.tight, m.failed = m.trail[:to.trail], m.saved[:to.saved], m.tight[:0], none
	if m.undos++; m.undos == warmUndos {
		m.warmUp()
	}
}

// warmUndos is when a search starts to spend memory for speed. An easy problem is solved
// before then, in less time than it would take to touch that memory.
const warmUndos = 32

func (m *matrix) warmUp() {
	m.saved = make([]int32, 0, m.savedLimit())
	m.rivals.keep(m.index)
}

// savedLimit is the room for a copy of spare at each level, as far as that pays.
func (x *index) savedLimit() int {
	if x.primary > mostItemsSaved {
		return 0
	}
	return int(min(x.deepest()*int64(x.primary), mostSaved))
}

// putBack makes an option that was taken live again.
func (m *matrix) putBack(option int32) {
	m.live[option>>6] |= 1 << (option & 63)
	for _, item := range m.primaries.of(option) {
		if m.quotas[item].need++; m.quotas[item].need == 1 {
			m.needy[item>>6] |= 1 << (item & 63)
			m.spare[item] -= met
		}
	}
}

func (m *matrix) countIn(word int32, dropped uint64) {
	for ; dropped != 0; dropped &= dropped - 1 {
		items := m.primaries.of(lowest(word, dropped))
		m.steps += stepsPerUpdate * len(items)
		for _, item := range items {
			m.spare[item]++
		}
	}
}

// solution returns the options that are taken, in increasing order.
func (m *matrix) solution() []int {
	options := []int{}
	for _, c := range m.trail {
		if c.dropped == 0 {
			options = append(options, int(c.at))
		}
	}
	slices.Sort(options)
	return options
}
