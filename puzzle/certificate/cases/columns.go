package cases

// This file has the cases that say in which columns each piece may start. They see only
// that the heights in a column add up to no more than the bin's. The time-table rule of
// constraint programming draws the consequences, so a proof names only its splits.

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// MaxArea is that of the largest bin that has a case of Columns. Two such areas add up within an int64.
const MaxArea = 1_000_000_000_000_000_000

// maxNarrowed is the most pieces and blocks of such a bin. It bounds the time of one step.
const maxNarrowed = 2048

// A Piece starts in some column from First to Last.
type Piece struct {
	Size        // its least height and its least width, which it covers however it lies
	First, Last int64
	Near, Far   int64 // the least and the most columns between it and the nearer wall
	Kind        int
	Turning     bool // it still has both sizes of its kind
}

// Core returns the columns that the piece covers wherever it starts: from one up to another.
func (p *Piece) Core() (from, to int64) { return p.Last, max(p.Last, p.First+p.W) }

// A Stretch is the columns from its own up to the next stretch's, which all have the same
// height free of cores and blocks.
type Stretch struct{ Col, Free int64 }

// Columns is the case that a bin has a packing in which each piece starts within its range,
// and equal pieces start in order.
type Columns struct {
	Pieces  []Piece   // by kind
	Profile []Stretch // the last is past the bin, and has nothing free
	// Distances, unless it is nil, has all that a piece may keep from the nearer wall, rising.
	Distances []int64
	Rounds    int // that the narrowing took, as a measure of work

	bin   *Bin
	empty bool // some piece has no start left
}

// Columns returns the case in which each piece may start anywhere. But the mirror image
// of a packing is one too, so if there are no blocks, half the pieces of one kind keep left.
func (b *Bin) Columns(kind int) (*Columns, error) {
	switch {
	case b.Impossible():
		return nil, errors.New("the bin is impossible as it is")
	case kind >= len(b.Kinds):
		return nil, fmt.Errorf("there is no kind %d", kind)
	case b.H > MaxArea/b.W:
		return nil, fmt.Errorf("%w: the bin has more than %d cells", ErrLimit, int64(MaxArea))
	case b.Parts() > maxNarrowed:
		return nil, fmt.Errorf("%w: a search takes no more than %d pieces and blocks", ErrLimit, maxNarrowed)
	}
	c := &Columns{bin: b}
	for i, k := range b.Kinds {
		one, other := k.Sizes[0], k.Sizes[len(k.Sizes)-1]
		least := Size{min(one.H, other.H), min(one.W, other.W)}
		for nth := range k.Count {
			piece := Piece{Size: least, Last: b.W - least.W, Far: b.W, Kind: i, Turning: one != other}
			if i == kind && 2*nth < k.Count && len(b.Blocks) == 0 {
				piece.Last /= 2
			}
			c.Pieces = append(c.Pieces, piece)
		}
	}
	c.narrow()
	return c, nil
}

// Turn returns the cases that a piece lies in its first size, and in its second.
func (c *Columns) Turn(piece int) (first, second *Columns, err error) {
	if piece >= len(c.Pieces) || !c.Pieces[piece].Turning {
		return nil, nil, fmt.Errorf("there is no piece %d with two sizes", piece)
	}
	lying := func(size Size) *Columns {
		p := c.Pieces[piece]
		p.Size, p.Last, p.Turning = size, min(p.Last, c.bin.W-size.W), false
		return c.with(piece, p)
	}
	sizes := c.bin.Kinds[c.Pieces[piece].Kind].Sizes
	return lying(sizes[0]), lying(sizes[1]), nil
}

// Split returns the cases that a piece starts before a column, and that it does not.
func (c *Columns) Split(piece int, col int64) (before, rest *Columns, err error) {
	if piece >= len(c.Pieces) {
		return nil, nil, fmt.Errorf("there is no piece %d", piece)
	}
	left, right := c.Pieces[piece], c.Pieces[piece]
	left.Last, right.First = min(left.Last, col-1), max(right.First, col)
	return c.with(piece, left), c.with(piece, right), nil
}

// with returns c with one piece changed, and narrowed.
func (c *Columns) with(i int, piece Piece) *Columns {
	next := c.clone()
	next.Pieces[i] = piece
	next.narrow()
	return next
}

// clone returns a copy of c that is yet to be narrowed.
func (c *Columns) clone() *Columns {
	next := *c
	next.Pieces, next.Profile, next.Rounds = slices.Clone(c.Pieces), make([]Stretch, 0, len(c.Profile)+4), 0
	return &next
}

// narrow takes from both ends of each range the starts that are not possible, until there
// are none. What is not possible stays so, and thus the order makes no difference.
func (c *Columns) narrow() {
	for again := true; again && !c.empty; c.Rounds++ {
		c.order()
		least := c.measure()
		again = false
		for i := 0; i < len(c.Pieces) && !c.empty; i++ {
			if p := &c.Pieces[i]; p.H > least && p.First < p.Last {
				first, last := c.firstStart(p), c.lastStart(p)
				changed := first > p.First || last < p.Last
				// Other pieces notice only a core, or the range of an equal piece.
				noticed := last < first+p.W || c.bin.Kinds[p.Kind].Count > 1
				again = again || changed && noticed
				p.First, p.Last, c.empty = first, last, first > last
			}
		}
	}
}

// order makes the ranges of equal pieces rise.
func (c *Columns) order() {
	pieces := c.Pieces
	for i := 1; i < len(pieces); i++ {
		if pieces[i].Kind == pieces[i-1].Kind {
			pieces[i].First = max(pieces[i].First, pieces[i-1].First)
		}
	}
	for i := len(pieces) - 1; i >= 0; i-- {
		if i > 0 && pieces[i].Kind == pieces[i-1].Kind {
			pieces[i-1].Last = min(pieces[i-1].Last, pieces[i].Last)
		}
		c.empty = c.empty || pieces[i].First > pieces[i].Last
	}
}

// measure makes the profile, and returns the least height that a column has free.
func (c *Columns) measure() (least int64) {
	changes := make([]Stretch, 0, 64) // each says by how much the free height changes at its column
	changes = append(changes, Stretch{0, c.bin.H}, Stretch{c.bin.W, -c.bin.H})
	for i := range c.Pieces {
		if from, to := c.Pieces[i].Core(); from < to {
			changes = append(changes, Stretch{from, -c.Pieces[i].H}, Stretch{to, c.Pieces[i].H})
		}
	}
	for _, k := range c.bin.Blocks {
		changes = append(changes, Stretch{k.Col, -k.H}, Stretch{k.Col + k.W, k.H})
	}
	slices.SortFunc(changes, func(a, b Stretch) int { return cmp.Compare(a.Col, b.Col) })
	c.Profile, least = c.Profile[:0], c.bin.H
	free := int64(0)
	for i, change := range changes {
		free += change.Free
		if i == len(changes)-1 || changes[i+1].Col > change.Col {
			c.Profile = append(c.Profile, Stretch{change.Col, free})
			if change.Col < c.bin.W {
				least = min(least, free)
			}
		}
	}
	c.empty = c.empty || least < 0
	return least
}

// barredBy reports whether a stretch has too little room for p. Its core has room already.
func (p *Piece) barredBy(s Stretch) bool {
	return s.Free < p.H && (s.Col < p.Last || s.Col >= p.First+p.W)
}

// firstStart returns the first start from p.First on at which p has room.
func (c *Columns) firstStart(p *Piece) int64 {
	start := p.First
	for i := 0; i < len(c.Profile)-1 && c.Profile[i].Col < start+p.W; i++ {
		if p.barredBy(c.Profile[i]) {
			start = max(start, c.Profile[i+1].Col)
		}
	}
	return start
}

// lastStart is firstStart from the other end.
func (c *Columns) lastStart(p *Piece) int64 {
	start := p.Last
	for i := len(c.Profile) - 2; i >= 0 && c.Profile[i+1].Col > start; i-- {
		if p.barredBy(c.Profile[i]) {
			start = min(start, c.Profile[i].Col-p.W)
		}
	}
	return start
}

// Impossible reports whether some piece has no start left, or the pieces lack room.
func (c *Columns) Impossible() bool { return c.empty || c.lacksRoom() }

// lacksRoom is the bound by wasted space (Korf, "Optimal rectangle packing: initial
// results", 2003). Beyond its core, a piece covers only columns that have its height free.
// So for each height, those columns must have room for all pieces that are at least so high.
func (c *Columns) lacksRoom() bool {
	type rest struct{ height, area int64 } // of a piece, beyond its core
	rests := make([]rest, 0, 32)
	for i := range c.Pieces {
		p := &c.Pieces[i]
		from, to := p.Core()
		area := p.H * (p.W - (to - from))
		if p.Turning {
			sizes := c.bin.Kinds[p.Kind].Sizes
			area = min(sizes[0].H*(sizes[0].W-(to-from)), sizes[1].H*(sizes[1].W-(to-from)))
		}
		if area > 0 {
			rests = append(rests, rest{p.H, area})
		}
	}
	slices.SortFunc(rests, func(a, b rest) int { return cmp.Compare(b.height, a.height) })
	needed := int64(0)
	for _, r := range rests {
		room := int64(0)
		for i, s := range c.Profile[:len(c.Profile)-1] {
			if s.Free >= r.height {
				room += s.Free * (c.Profile[i+1].Col - s.Col)
			}
		}
		needed += r.area
		if needed > room {
			return true
		}
	}
	return false
}
