package bitcover

import (
	"math/bits"

	"github.com/packlab/packlab/puzzle/work"
)

// A quad is a set of up to 256 options. Unlike an array, it lives in registers.
type quad struct{ a, b, c, d uint64 }

func (q quad) and(r quad) quad     { return quad{q.a & r.a, q.b & r.b, q.c & r.c, q.d & r.d} }
func (q quad) or(r quad) quad      { return quad{q.a | r.a, q.b | r.b, q.c | r.c, q.d | r.d} }
func (q quad) without(r quad) quad { return quad{q.a &^ r.a, q.b &^ r.b, q.c &^ r.c, q.d &^ r.d} }

func (q quad) size() int {
	return bits.OnesCount64(q.a) + bits.OnesCount64(q.b) + bits.OnesCount64(q.c) + bits.OnesCount64(q.d)
}

// first returns the least member of a set that is not empty, without branching.
func (q quad) first() uint8 {
	word, base := q.d, 192
	if q.c != 0 {
		word, base = q.c, 128
	}
	if q.b != 0 {
		word, base = q.b, 64
	}
	if q.a != 0 {
		word, base = q.a, 0
	}
	return uint8(base + bits.TrailingZeros64(word))
}

func quadOf(words *[4]uint64) quad { return quad{words[0], words[1], words[2], words[3]} }

func singleton(i int) quad {
	var words [4]uint64
	words[i/64] = 1 << (i % 64)
	return quadOf(&words)
}

const (
	kernelOptions = 256
	kernelItems   = 64 // goals, and as many counters
	kernelSteps   = 30 // for a node
	kernelBytes   = 32 << 10
	balanceLimit  = 256 // where the balance starts, as small problems gain most from the memo
)

// A kernel counts small subproblems, where most of a search's nodes lie. It
// numbers their options and items afresh, so that a whole state fits a few
// registers, choosing an option is one AND, and there is nothing to undo. It
// remembers nothing, so it gives up on a subproblem that takes too many nodes,
// and learns what size to accept.
type kernel struct {
	model *model
	sweep *sweep // if not nil, it does the counting
	stack []byte // the sweep's
	tuning
	maxNodes int // its present limit on one subproblem
	balance  int // of the memo's recent hits against its misses
	maxLive  int // the most live options that are worth a try
	nodes    int // how many more it may visit

	options  [kernelOptions]kernelOption
	goals    [kernelItems]quad
	counters [kernelItems]kernelCounter

	// For load: the live options, and the model's columns narrowed to them.
	loaded   [][]effect
	narrowed []narrowColumn // entry 0 stands for the columns that are not needed
	localOf  []int32        // for each of the model's columns, its index in narrowed
}

type kernelOption struct {
	self, clashes   quad
	goals, counters uint64
	summarised      bool // most options of a small tree are never chosen, and never need be
}

type kernelCounter struct {
	options     quad
	left, slack int
	capped      bool
}

type narrowColumn struct {
	options [4]uint64
	column  int32
	bit     uint64 // of the kernel's goal or counter, if the column is one
}

func newKernel(p *plan, t tuning) *kernel {
	k := &kernel{model: p.model, sweep: p.sweep, tuning: t, balance: balanceLimit, maxLive: kernelOptions}
	k.localOf = make([]int32, len(p.columns))
	if k.sweep != nil {
		k.stack = make([]byte, k.sweep.stackBytes())
	}
	for i := range k.options {
		k.options[i].self = singleton(i)
	}
	return k
}

// heed is told if the memo knew a subproblem. While it often does, the kernel
// leaves it all but the smallest ones.
func (k *kernel) heed(hit bool) {
	const missesPerHit, shrink = 10, 64
	const sweepGain = 16 // its nodes cost so much less than a searcher's that it may meet more
	if hit {
		k.balance = min(k.balance+missesPerHit, balanceLimit)
	} else {
		k.balance = max(k.balance-1, -balanceLimit)
	}
	k.maxNodes = k.kernelNodes
	if k.balance > 0 {
		k.maxNodes /= shrink
	}
	if k.sweep != nil {
		k.maxNodes *= sweepGain
	}
}

// try counts the solutions of a subproblem, if that is small enough.
func (k *kernel) try(state []uint64, meter *work.Meter) (count uint64, ok bool) {
	size := ones(state[k.model.liveFrom:], k.maxLive)
	if size > k.maxLive {
		return 0, false
	}
	k.nodes = k.maxNodes
	if k.sweep != nil {
		left, nodes, solutions := k.sweep.expand(state, k.stack, k.maxNodes)
		meter.Spend(sweepSteps * nodes)
		count, k.nodes = solutions, max(k.nodes-nodes, 0)-len(left)
	} else if live, goals, needy, ok := k.load(state); ok {
		count = k.count(live, goals, needy)
		meter.Spend(kernelSteps * (size + k.maxNodes - k.nodes))
	} else {
		return 0, false
	}
	switch {
	case k.nodes < 0:
		k.maxLive = size * 7 / 8
		return 0, false
	case k.nodes > k.maxNodes*7/8 && (k.maxLive < kernelOptions || k.sweep != nil):
		k.maxLive++
	}
	return count, true
}

// ones counts the bits of words, until they are more than limit.
func ones(words []uint64, limit int) (n int) {
	for i := 0; i < len(words) && n <= limit; i++ {
		n += bits.OnesCount64(words[i])
	}
	return n
}

// load copies a subproblem in, unless it has too many goals or counters.
func (k *kernel) load(state []uint64) (live quad, goals, needy uint64, ok bool) {
	m := k.model
	if ones(state[:m.goalWords], kernelItems) > kernelItems {
		return quad{}, 0, 0, false
	}
	for _, n := range k.narrowed {
		k.localOf[n.column] = 0
	}
	k.narrowed, k.loaded = append(k.narrowed[:0], narrowColumn{}), k.loaded[:0]
	for word, open := range state[:m.goalWords] {
		for ; open != 0; open &= open - 1 {
			k.narrow(int32(word<<6+bits.TrailingZeros64(open)), goals+1)
			goals = goals<<1 | 1
		}
	}
	counters := 0
	for i := range m.counters {
		c := &m.counters[i]
		left := c.left(state)
		if left == 0 || left == 1 && !c.capped {
			continue
		}
		if counters == kernelItems {
			return quad{}, 0, 0, false
		}
		if left > c.slack {
			needy |= 1 << counters
		}
		k.counters[counters] = kernelCounter{left: left, slack: c.slack, capped: c.capped}
		k.narrow(int32(m.goals+i), 1<<counters)
		counters++
	}
	for word := m.liveFrom; word < len(state); word++ {
		for options := state[word]; options != 0; options &= options - 1 {
			live = live.or(k.enrol(m.effectsOf(m.optionAt(word, options))))
		}
	}
	goalCount := bits.OnesCount64(goals)
	for i := range goalCount {
		k.goals[i] = quadOf(&k.narrowed[1+i].options)
	}
	for i := range counters {
		k.counters[i].options = quadOf(&k.narrowed[1+goalCount+i].options)
	}
	return live, goals, needy, true
}

func (k *kernel) narrow(column int32, bit uint64) {
	k.localOf[column] = int32(len(k.narrowed))
	k.narrowed = append(k.narrowed, narrowColumn{column: column, bit: bit})
}

// enrol gives an option the next number, and enters it in its narrowed columns.
func (k *kernel) enrol(effects []effect) quad {
	i := uint8(len(k.loaded))
	k.loaded, k.options[i].summarised = append(k.loaded, effects), false
	word, bit := i/64, uint64(1)<<(i%64)
	for _, e := range effects {
		if e.role >= exclusive && k.localOf[e.column] == 0 {
			k.narrow(e.column, 0)
		}
		k.narrowed[k.localOf[e.column]].options[word] |= bit
		if e.role == coloured {
			if k.localOf[e.spared] == 0 {
				k.narrow(e.spared, 0)
			}
			k.narrowed[k.localOf[e.spared]].options[word] |= bit
		}
	}
	return k.options[i].self
}

// summarise folds the effects of an option into masks.
func (k *kernel) summarise(i uint8) {
	var clashes quad
	var goals, counters uint64
	for _, e := range k.loaded[i] {
		switch n := &k.narrowed[k.localOf[e.column]]; e.role {
		case exactGoal, exclusive:
			clashes, goals = clashes.or(quadOf(&n.options)), goals|n.bit
		case looseGoal:
			goals |= n.bit
		case counted:
			counters |= n.bit
		case coloured:
			clashes = clashes.or(quadOf(&n.options).without(quadOf(&k.narrowed[k.localOf[e.spared]].options)))
		}
	}
	k.options[i] = kernelOption{k.options[i].self, clashes, goals, counters, true}
}

// count is searcher.count in small. It branches only on goals and on the needy
// counters, those below their minimum. With none left, the options chosen so far
// are a solution, and it branches on those that could be added.
func (k *kernel) count(live quad, goals, needy uint64) (total uint64) {
	const none = (kernelOptions + 1) << 6
	best := none // the fewest options, shifted up, and their goal
	for open := goals; open != 0; open &= open - 1 {
		goal := bits.TrailingZeros64(open) & 63
		best = min(best, live.and(k.goals[goal]).size()<<6|goal)
		if best < 2<<6 {
			break
		}
	}
	branches, candidates := best>>6, live.and(k.goals[best&63])
	for open := needy; open != 0 && branches > 1; open &= open - 1 {
		c := &k.counters[bits.TrailingZeros64(open)&63]
		options := live.and(c.options)
		if n := options.size() - (c.left - c.slack) + 1; n < branches {
			branches, candidates = n, options
		}
	}
	if goals|needy == 0 {
		total, branches, candidates = 1, live.size(), live
	}
	for ; branches > 0; branches-- {
		k.nodes--
		if k.nodes < 0 {
			return 0
		}
		i := candidates.first()
		option := &k.options[i]
		if !option.summarised {
			k.summarise(i)
		}
		candidates, live = candidates.without(option.self), live.without(option.self)
		if option.counters == 0 {
			total += k.count(live.without(option.clashes), goals&^option.goals, needy)
		} else {
			total += k.countUsing(option.counters, live.without(option.clashes), goals&^option.goals, needy)
		}
	}
	return total
}

// countUsing is count after one more use of some counters.
func (k *kernel) countUsing(counters uint64, live quad, goals, needy uint64) uint64 {
	for used := counters; used != 0; used &= used - 1 {
		c := &k.counters[bits.TrailingZeros64(used)&63]
		c.left--
		if c.left == c.slack {
			needy &^= used & -used
		}
		if c.left == 0 && c.capped {
			live = live.without(c.options)
		}
	}
	total := k.count(live, goals, needy)
	for used := counters; used != 0; used &= used - 1 {
		k.counters[bits.TrailingZeros64(used)&63].left++
	}
	return total
}
