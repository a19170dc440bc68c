package bitcover

import (
	"math"
	"math/bits"
	"slices"

	"github.com/packlab/packlab/encode/cover"
	"github.com/packlab/packlab/puzzle/work"
)

// A span is some bits of one word of a state.
type span struct {
	word int
	mask uint64
}

// A column is a sparse set of options, by increasing word.
type column []span

// A model is a problem compiled into operations on a state. It never changes,
// so all searchers share it.
//
// A state is an array of words: a bit for each goal that is still open, then a
// field for each counter, then a bit for each option that is still live. It
// holds all that the rest of a search depends on. Secondary items and their
// colours have no part in it but for the options that they kill.
type model struct {
	initial   []uint64
	goalWords int
	liveFrom  int // the first word of options

	// A model is plain if its goals and counters alone say which options are
	// live, so that they are key enough. That is so if every goal is exclusive,
	// every option has one, and no other item but a counter kills options.
	plain bool

	// columns has those of the goals, of the counters, of the secondary items and
	// of the colours of each item, in that order.
	columns  []column
	goals    int
	counters []counter

	// So that a search need not look at the goals that it has not come near: no
	// option of column c has a goal from reach[c] on, and of the goals from g on,
	// scarcest[g] is the first that has the fewest options at the start.
	reach    []int32
	scarcest []int32

	effects []effect // those of option i are effects[starts[i]:starts[i+1]]
	starts  []int32

	optionOf []int32 // the problem's number for each option
	rank     []int32 // for each goal and counter, its place in the order of items
}

// A counter is a primary item that one bit cannot describe. Its field says how
// many uses are left, of which the last slack are optional. At 0 it is closed,
// and its options are dead.
type counter struct {
	word   int
	shift  uint
	mask   uint64 // of the field, once shifted down
	slack  int
	capped bool // if not, the maximum cannot be passed, and the field stops at 1
}

func (c *counter) left(state []uint64) int { return int(state[c.word] >> c.shift & c.mask) }

// An effect is what choosing an option does by way of one of its items.
type effect struct {
	role   role
	column int32
	spared int32 // for a coloured entry, the column of that colour
}

// The roles, in the order of their columns.
type role uint8

const (
	exactGoal role = iota // wanted exactly once
	looseGoal             // wanted at least once, where another item limits the solution
	counted
	exclusive // secondary, and not coloured here
	coloured
	idle // constrains nothing
)

// bytesFor bounds the memory of the model of p, and that of one searcher.
func bytesFor(p *cover.Problem) (model, searcher int64) {
	const itemBytes, entryBytes, colourBytes, changeBytes, levelBytes = 160, 12 + 16, 160, 2 * 16, 1024
	colours, counts, depth := 0, 0, 1
	for option := range p.Options() {
		for _, entry := range p.Option(option) {
			if entry.Colour != 0 {
				colours++
			}
		}
	}
	for item := range p.Primary() {
		_, most := p.Bounds(item)
		counts += most
	}
	depth += min(counts, p.Options()+p.Primary(), maxDepth)
	changes := p.Options() + min(counts, p.Entries()+p.Primary())
	return int64(p.Items()*itemBytes + p.Entries()*entryBytes + colours*colourBytes + p.Options()*20),
		int64(changes*changeBytes + depth*levelBytes + (p.Items()+colours)*8 + p.Options()/8 + kernelBytes)
}

// compile numbers the primary items in the given order. It returns nil if the meter stops.
func compile(p *cover.Problem, order []int32, meter *work.Meter) *model {
	roles, sizes := assignRoles(p)
	if !meter.Spend(p.Entries() + p.Items()) {
		return nil
	}
	m := &model{plain: true, optionOf: byMiddleItem(p, order, meter)}
	columnOf := m.layOut(p, order, roles, sizes)
	if !m.addOptions(p, roles, columnOf, meter) {
		return nil
	}
	m.rankGoals()
	return m
}

// assignRoles gives each item the cheapest role that keeps its meaning. A
// maximum that no solution could pass is dropped, so that states which differ
// only in the uses of such an item become one. An item's size is its number of options.
func assignRoles(p *cover.Problem) (roles []role, sizes []int) {
	sizes = make([]int, p.Items())
	for option := range p.Options() {
		for _, entry := range p.Option(option) {
			sizes[entry.Item]++
		}
	}
	// An item that is in every option limits the size of a solution.
	longest, limiter := p.Options(), -1
	for item := range p.Primary() {
		if _, most := p.Bounds(item); sizes[item] == p.Options() && most < longest {
			longest, limiter = most, item
		}
	}
	roles = make([]role, p.Items())
	for item := range roles {
		if item >= p.Primary() {
			roles[item] = exclusive
			continue
		}
		least, most := p.Bounds(item)
		uncapped := limiter >= 0 && item != limiter && most >= min(sizes[item], longest)
		switch {
		case least == 1 && most == 1:
			roles[item] = exactGoal
		case least == 1 && uncapped:
			roles[item] = looseGoal
		case least == 0 && uncapped:
			roles[item] = idle
		default:
			roles[item] = counted
		}
	}
	return roles, sizes
}

// layOut builds the initial state and an empty column for each item that is not idle.
func (m *model) layOut(p *cover.Problem, order []int32, roles []role, sizes []int) (columnOf []int32) {
	columnOf = make([]int32, p.Items())
	addColumn := func(item int) {
		columnOf[item] = int32(len(m.columns))
		m.columns = append(m.columns, make(column, 0, min(sizes[item], (p.Options()+63)/64)))
	}
	collect := func(first, last role, visit func(item int)) {
		for rank, item := range order {
			if first <= roles[item] && roles[item] <= last {
				addColumn(int(item))
				m.rank = append(m.rank, int32(rank))
				visit(int(item))
			}
		}
	}
	collect(exactGoal, looseGoal, func(int) { m.goals++ })
	m.initial = appendOnes(nil, m.goals)
	m.goalWords = len(m.initial)

	shift := 64
	collect(counted, counted, func(item int) {
		least, most := p.Bounds(item)
		capped := most < sizes[item]
		if !capped {
			most = least + 1
		}
		width := bits.Len(uint(most))
		if width <= 8 && shift%8+width > 8 {
			shift += 8 - shift%8 // a sweep reads it from one byte
		}
		if shift+width > 64 {
			m.initial, shift = append(m.initial, 0), 0
		}
		word := len(m.initial) - 1
		m.initial[word] |= uint64(most) << shift
		m.counters = append(m.counters, counter{word, uint(shift), 1<<width - 1, most - least, capped})
		shift += width
	})
	for item := p.Primary(); item < p.Items(); item++ {
		addColumn(item)
	}
	m.liveFrom = len(m.initial)
	m.initial = appendOnes(m.initial, p.Options())
	return columnOf
}

func appendOnes(words []uint64, n int) []uint64 {
	for ; n > 0; n -= 64 {
		words = append(words, ^uint64(0)>>max(64-n, 0))
	}
	return words
}

// addOptions fills the columns and the effects.
func (m *model) addOptions(p *cover.Problem, roles []role, columnOf []int32, meter *work.Meter) bool {
	m.effects, m.starts = make([]effect, 0, p.Entries()), make([]int32, 1, p.Options()+1)
	colourColumns := map[cover.Entry]int32{}
	m.reach = make([]int32, len(m.columns))
	for i, option := range m.optionOf {
		bit := span{m.liveFrom + i/64, 1 << (i % 64)}
		hasGoal, reach, entries := false, int32(0), p.Option(int(option))
		for _, entry := range entries {
			e := effect{role: roles[entry.Item], column: columnOf[entry.Item]}
			if e.role == idle {
				continue
			}
			m.columns[e.column] = m.columns[e.column].with(bit)
			if entry.Colour != 0 {
				if colourColumns[entry] == 0 {
					colourColumns[entry] = int32(len(m.columns))
					m.columns = append(m.columns, nil)
				}
				e.role, e.spared = coloured, colourColumns[entry]
				m.columns[e.spared] = m.columns[e.spared].with(bit)
			}
			m.effects = append(m.effects, e)
			if e.role <= looseGoal {
				reach = max(reach, e.column+1)
			}
			hasGoal = hasGoal || e.role == exactGoal
			m.plain = m.plain && (e.role == exactGoal || e.role == counted)
		}
		m.plain = m.plain && hasGoal
		for _, e := range m.effects[m.starts[i]:] {
			m.reach[e.column] = max(m.reach[e.column], reach)
		}
		m.starts = append(m.starts, int32(len(m.effects)))
		if !meter.Spend(20 * len(entries)) {
			return false
		}
	}
	return meter.Err() == nil
}

// byMiddleItem orders the options so that those of one item tend to be close,
// and its column to have few words. It goes by an option's median primary item, as
// the first and the last often stand for a piece rather than a place.
func byMiddleItem(p *cover.Problem, order []int32, meter *work.Meter) []int32 {
	rankOf := make([]int32, len(order))
	for rank, item := range order {
		rankOf[item] = int32(rank)
	}
	middles, starts := make([]int32, p.Options()), make([]int, len(order)+1)
	var ranks []int32
	for option := range middles {
		ranks = ranks[:0]
		for _, entry := range p.Option(option) {
			if int(entry.Item) < len(order) {
				ranks = append(ranks, rankOf[entry.Item])
			}
		}
		slices.Sort(ranks)
		middles[option] = ranks[(len(ranks)-1)/2]
		starts[middles[option]+1]++
		if !meter.Spend(10 * len(ranks)) {
			return nil
		}
	}
	for rank := range order {
		starts[rank+1] += starts[rank]
	}
	options := make([]int32, p.Options())
	for option, middle := range middles {
		options[starts[middle]] = int32(option)
		starts[middle]++
	}
	return options
}

func (m *model) rankGoals() {
	m.scarcest = make([]int32, m.goals)
	best, fewest := 0, math.MaxInt
	for goal := m.goals - 1; goal >= 0; goal-- {
		if n := m.columns[goal].size(m.initial); n <= fewest {
			best, fewest = goal, n
		}
		m.scarcest[goal] = int32(best)
	}
}

// with adds a bit that comes after all those of c.
func (c column) with(bit span) column {
	if last := len(c) - 1; last >= 0 && c[last].word == bit.word {
		c[last].mask |= bit.mask
		return c
	}
	return append(c, bit)
}

// size returns the number of live options in c.
func (c column) size(state []uint64) (n int) {
	for _, s := range c {
		n += bits.OnesCount64(state[s.word] & s.mask)
	}
	return n
}

// keyWords returns the length of the prefix of a state that identifies it.
func (m *model) keyWords() int {
	if m.plain {
		return m.liveFrom
	}
	return len(m.initial)
}

// optionAt returns the option at the lowest bit of mask.
func (m *model) optionAt(word int, mask uint64) int {
	return (word-m.liveFrom)*64 + bits.TrailingZeros64(mask)
}

func (m *model) effectsOf(option int) []effect { return m.effects[m.starts[option]:m.starts[option+1]] }

// fieldOf returns the bits of a state that stand for a goal or a counter.
func (m *model) fieldOf(column int32) (word int, shift uint, mask uint64) {
	if int(column) < m.goals {
		return int(column >> 6), uint(column & 63), 1
	}
	c := &m.counters[int(column)-m.goals]
	return c.word, c.shift, c.mask
}
