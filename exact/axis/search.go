package axis

// This file is the exhaustive search of the first stage. It goes from event to
// event, and at each it tries every set of pieces whose sizes add up to the gap.
//
// It is cut by a limit on the lines: the positions, off the outline, where a piece
// ends. proof.go says why a small limit is enough.

import (
	"math"
	"math/bits"
	"slices"

	"github.com/packlab/packlab/internal/memo"
	"github.com/packlab/packlab/internal/sums"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// worthRemembering is the fewest events that a refutation must have taken to be stored.
const worthRemembering = 64

type search struct {
	*projection
	across across
	meter  *work.Meter
	memory int64 // for the stacks
	nodes  int64

	stock  []int  // by shape
	live   uint64 // the first 64 shapes that are in stock
	starts []start
	events []int // the positions to come on the outline or where a piece ends, soonest last
	gaps   []int // by position: the cells that come free there, less those that the outline takes
	hash   uint64

	lines      int   // that may still be drawn
	earlyLines int   // the same, before the middle of a mirrored board
	cuts       int64 // the times that either of those was in the way
	completed  int64 // first stages

	// owns is asked, for each event that is the first with splitDepth pieces started,
	// whether its subtree is this search's. If it is nil, all that is to come is.
	owns func() bool
	// complete is called at each complete first stage. It returns true to end the search.
	complete func() bool

	candidates []orientation // a stack, as is sums
	sums       sums.Set
	dead       memo.Set
	key        []uint64
}

// splitDepth leaves thousands of subtrees to share, where there is anything to share.
const splitDepth = 6

func newSearch(p *projection, meter *work.Meter, memory int64) *search {
	const maxDeadBytes = 256 << 20
	s := &search{
		projection: p, across: across{projection: p, meter: meter}, meter: meter, memory: memory / 4,
		gaps: slices.Clone(p.capacity), dead: memo.New(min(memory/2, maxDeadBytes)),
	}
	for i, shape := range p.shapes {
		s.stock = append(s.stock, shape.Count)
		s.live |= 1 << i
	}
	for at := p.length; at >= 0; at-- {
		if p.onOutline[at] {
			s.events = append(s.events, at)
		}
		if at > 0 {
			s.gaps[at] -= p.capacity[at-1]
		}
	}
	return s
}

// run goes through the first stages with at most so many lines, and reports whether
// that limit cut none. Unless it is ended early, it leaves the search as it was.
func (s *search) run(lines int) (exhaustive bool) {
	s.lines, s.earlyLines, s.cuts = lines, math.MaxInt32, 0
	if s.mirrored { // a tiling or its mirror image has at most half of its lines in the first half
		s.earlyLines = lines / 2
	}
	s.visit()
	return s.cuts == 0
}

// visit searches on from the next event. It returns true if the search is over.
//
// Searches that share a round all walk the top of the tree, and each subtree below it is one's own.
func (s *search) visit() (over bool) {
	if len(s.starts) == s.pieces {
		s.completed++
		return (s.owns == nil || s.owns()) && s.complete()
	}
	s.nodes++
	switch {
	case !s.meter.Spend(23 + 2*len(s.events)):
		return true
	case !s.viable():
		return false
	case s.owns == nil:
		return s.searchWhole()
	case len(s.starts) < splitDepth:
		return s.pass()
	case !s.owns():
		return false
	}
	owns := s.owns
	s.owns = nil
	over = s.searchWhole()
	s.owns = owns
	return over
}

// searchWhole is pass for a subtree of which no other search takes a part. Only of such a one
// can this search know that it is dead, and remember that.
func (s *search) searchWhole() (over bool) {
	if s.isDead() {
		return false
	}
	nodes, cuts, completed := s.nodes, s.cuts, s.completed
	over = s.pass()
	// Whether a complete first stage has a second depends on more than the state.
	if !over && s.nodes-nodes >= worthRemembering && s.completed == completed {
		s.remember(s.cuts > cuts)
	}
	return over
}

// pass takes the next event off the list, for as long as its gap is filled and all after it searched.
func (s *search) pass() (over bool) {
	last := len(s.events) - 1
	at := s.events[last]
	s.events = s.events[:last]
	over = s.open(at)
	s.events = append(s.events, at)
	return over
}

// viable reports false if the pieces that are left cannot meet the events.
func (s *search) viable() bool {
	at := s.events[len(s.events)-1]
	if s.live&^s.upToLength[s.length-at] != 0 {
		return false
	}
	// No position may be overfull, and each gap needs a piece to start in it.
	free, gaps := 0, 0
	for _, e := range slices.Backward(s.events[1:]) {
		free += s.gaps[e]
		if free < 0 {
			return false
		}
		if s.gaps[e] > 0 {
			gaps++
		}
	}
	if gaps > s.pieces-len(s.starts) {
		return false
	}
	const fewEvents = 16 // with more, nearly every piece spans two
	if s.lines > 1 || len(s.events) > fewEvents || s.spanEvents() {
		return true
	}
	s.cuts++
	return false
}

// spanEvents is for when one line or none may still be drawn. Then each piece runs
// from an event to another, or else all that do not must touch the one new line.
func (s *search) spanEvents() bool {
	s.meter.Spend(len(s.events) * len(s.events))
	stranded := s.live
	for i, far := range s.events {
		for _, near := range s.events[i+1:] {
			stranded &^= s.ofLength[far-near]
		}
	}
	if stranded == 0 || s.lines == 0 {
		return stranded == 0
	}
	s.meter.Spend(3 * len(s.events) * len(s.events))
	first := s.shapes[bits.TrailingZeros64(stranded)]
	for _, e := range s.events {
		for _, line := range [...]int{e + first.H, e + first.W, e - first.H, e - first.W} {
			if line <= s.events[len(s.events)-1] || line >= s.length {
				continue
			}
			still := stranded
			for _, other := range s.events {
				still &^= s.ofLength[max(other-line, line-other)]
			}
			if still == 0 {
				return true
			}
		}
	}
	return false
}

// open lists the pieces that may start at an event, with the sums of the first so
// many of their sizes, and then fills its gap.
func (s *search) open(at int) bool {
	gap := s.gaps[at]
	if gap == 0 {
		return s.visit()
	}
	firstCandidate, firstSum, words := len(s.candidates), len(s.sums), sums.Words(min(gap, longestSum))
	const candidateBytes, pieceBytes = 24, 1000 // the latter for the call stack
	stacks := candidateBytes*(firstCandidate+len(s.orientations)) + 8*(firstSum+words*len(s.orientations))
	need := 2*stacks + pieceBytes*len(s.starts)
	if !s.meter.Afford(int64(need), s.memory) {
		return true
	}
	s.sums = append(s.sums, make(sums.Set, words)...)
	s.sums[firstSum] = 1
	steps := 0
	for _, o := range s.orientations {
		if o.size > gap {
			break
		}
		steps += 2
		if s.stock[o.shape] > 0 && at+o.length <= s.length && (s.lines > 0 || s.allows(at+o.length)) {
			s.candidates, s.sums = append(s.candidates, o), append(s.sums, s.sums[len(s.sums)-words:]...)
			s.sums[len(s.sums)-words:].Add(s.stock[o.shape], o.size, o.size)
			steps += 6 + 4*words
		}
	}
	s.meter.Spend(steps)
	over := s.fill(at, gap, s.candidates[firstCandidate:], s.sums[firstSum:], words)
	s.candidates, s.sums = s.candidates[:firstCandidate], s.sums[:firstSum]
	return over
}

func (s *search) isEvent(at int) bool { return s.gaps[at] != 0 || s.onOutline[at] }

// allows reports whether the limit on lines lets a piece end at a position.
func (s *search) allows(end int) bool {
	if s.isEvent(end) || s.lines > 0 && (s.earlyLines > 0 || 2*end >= s.length) {
		return true
	}
	s.cuts++
	return false
}

// longestSum is the longest gap for which sums are kept. A longer one would cost more than it cuts.
const longestSum = puzzle.MaxGrid

func mayMake(made sums.Set, gap int) bool { return gap > longestSum || made.Has(gap) }

// fill tries each set of candidates whose sizes add up to gap, largest first. The
// i-th so many words of made are the sums of the first i candidates.
func (s *search) fill(at, gap int, candidates []orientation, made sums.Set, words int) bool {
	for i := len(candidates) - 1; i >= 0 && mayMake(made[(i+1)*words:], gap); i-- {
		o, rest := candidates[i], i
		if s.stock[o.shape] > 1 {
			rest++
		}
		s.meter.Spend(4)
		fits := o.size <= gap && s.stock[o.shape] > 0 && mayMake(made[rest*words:], gap-o.size)
		if !fits || !s.allows(at+o.length) {
			continue
		}
		s.push(start{o, at})
		var over bool
		if o.size == gap {
			over = s.visit()
		} else {
			over = !s.meter.Spend(0) || s.fill(at, gap-o.size, candidates[:rest], made, words)
		}
		if over {
			return true
		}
		s.pop()
	}
	return false
}

func (s *search) push(piece start) {
	end := piece.at + piece.length
	if !s.isEvent(end) {
		s.countLine(end, -1)
		i := len(s.events)
		s.events = append(s.events, 0)
		for ; s.events[i-1] < end; i-- {
			s.events[i] = s.events[i-1]
		}
		s.events[i] = end
	}
	s.gaps[end] += piece.size
	s.stock[piece.shape]--
	if s.stock[piece.shape] == 0 {
		s.live &^= 1 << piece.shape
	}
	s.starts, s.hash = append(s.starts, piece), s.hash+piece.hash()
	s.meter.Spend(35)
}

func (s *search) pop() {
	piece := s.starts[len(s.starts)-1]
	end := piece.at + piece.length
	s.starts, s.hash = s.starts[:len(s.starts)-1], s.hash-piece.hash()
	s.stock[piece.shape]++
	s.live |= 1 << piece.shape
	s.gaps[end] -= piece.size
	if !s.isEvent(end) {
		s.countLine(end, 1)
		i := len(s.events) - 1
		for moved := s.events[i]; moved != end; {
			i--
			moved, s.events[i] = s.events[i], moved
		}
		s.events = s.events[:len(s.events)-1]
	}
}

func (s *search) countLine(at, change int) {
	s.lines += change
	if 2*at < s.length {
		s.earlyLines += change
	}
}

// hash adds up to the same for all starts that use the same pieces and take the
// same number of cells from each position.
func (s start) hash() uint64 {
	const shape = 1 << 32
	return (memo.Mix(uint64(s.at+s.length))-memo.Mix(uint64(s.at)))*uint64(s.size) + memo.Mix(shape+uint64(s.shape))
}

// describe returns the state as the memo keeps it, with two words to spare at the front.
func (s *search) describe() []uint64 {
	key := append(s.key[:0], 0, 0)
	const countBits = 21
	for counts := range slices.Chunk(s.stock, 64/countBits) {
		word := uint64(0)
		for _, count := range counts {
			word = word<<countBits | uint64(count)
		}
		key = append(key, word)
	}
	for _, at := range s.events {
		key = append(key, uint64(at)<<32|uint64(uint32(s.gaps[at])))
	}
	s.key = key
	s.meter.Spend(60 + 4*len(key))
	return key
}

// remember stores the state as dead: for good, or else with so few lines to spare.
func (s *search) remember(wasCut bool) {
	key := s.describe()
	key[0], key[1] = math.MaxInt64, math.MaxInt64
	if wasCut {
		key[0], key[1] = uint64(s.lines), uint64(s.earlyLines)
	}
	s.dead.Insert(s.hash, key)
}

func (s *search) isDead() bool {
	known := s.dead.Find(s.hash)
	if known == nil || known[0] < uint64(s.lines) || known[1] < uint64(s.earlyLines) {
		return false
	}
	if !slices.Equal(known[2:], s.describe()[2:]) {
		return false
	}
	if known[0] != math.MaxInt64 {
		s.cuts++
	}
	return true
}
