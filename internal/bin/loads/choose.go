package loads

// This file chooses how to branch. The mirror image of a piece's shares is nearly always as
// good, so it teaches little to put a piece left or right. That comes last, after the pieces'
// sizes and their distances from the nearer wall.

import (
	"math"
	"slices"
)

// A Kind is a way to make two cases of a piece.
type Kind int

const (
	Turn  Kind = iota // it lies as the option does, or the other way
	Fold              // it is fewer than At columns from a wall, or it is not
	Split             // it starts before the column At, or it does not
)

// A Branch makes two cases of the piece of some option.
type Branch struct {
	Kind       Kind
	Option, At int
	Second     bool // the second case is the likelier
}

// Fold narrows a piece to the first or the second case of a branch of that kind.
func (p *Program) Fold(b Branch, second bool) {
	if reach := &p.Reaches[p.Options[b.Option].Piece]; second {
		reach.Near = max(reach.Near, b.At)
	} else {
		reach.Far = min(reach.Far, b.At-1)
	}
}

// leastShare is the least part of a piece that counts.
const leastShare = 1e-4

// Shares yields the option and the start of each share of a piece, if Solve has found the best.
func (p *Program) Shares(yield func(option, start int) bool) {
	for r := 1; r < len(p.basic) && p.solved; r++ {
		if p.values[r] > leastShare && !yield(p.basic[r].option, p.basic[r].start) {
			return
		}
	}
}

// Choose returns the branch that parts the most area after Solve, or false if no piece is shared out.
func (p *Program) Choose() (best Branch, found bool) {
	pieceOf := func(r int) int { return p.Options[p.basic[r].option].Piece }
	p.rows = p.rows[:0]
	for r := 1; r < len(p.basic) && p.solved; r++ {
		if leastShare < p.values[r] && p.values[r] < 1-leastShare {
			p.rows = append(p.rows, r)
		}
	}
	slices.SortStableFunc(p.rows, func(a, b int) int { return pieceOf(a) - pieceOf(b) })
	p.steps += 3*len(p.basic) + 100*len(p.rows)
	most := 0.0
	for rows, n := p.rows, 1; len(rows) > 1; rows, n = rows[n:], 1 {
		for n < len(rows) && pieceOf(rows[n]) == pieceOf(rows[0]) {
			n++
		}
		if n == 1 {
			continue
		}
		b, area := p.parting(rows[:n])
		better := area > most
		if (b.Kind == Split) != (best.Kind == Split) {
			better = best.Kind == Split // any other kind comes first
		}
		if better || !found {
			best, found, most = b, true, area
		}
	}
	return best, found
}

// parting returns the first kind of branch that parts the shares of a piece, which are in some
// rows. It parts them at their mean, and also returns the area of the lesser part.
func (p *Program) parting(rows []int) (b Branch, area float64) {
	b.Option = p.basic[rows[0]].option
	o := &p.Options[b.Option]
	key := func(r int) int {
		switch s := p.basic[r]; {
		case b.Kind == Split:
			return s.start
		case b.Kind == Fold:
			return p.distance(o, s.start)
		case s.option == b.Option:
			return 0
		}
		return 1
	}
	for b.Kind < Split && !slices.ContainsFunc(rows, func(r int) bool { return key(r) != key(rows[0]) }) {
		b.Kind++
	}
	least, most, mean := math.MaxInt, 0, 0.0
	for _, r := range rows {
		least, most, mean = min(least, key(r)), max(most, key(r)), mean+float64(p.values[r]*float64(key(r)))
	}
	b.At = min(max(int(mean), least)+1, most)
	first := 0.0
	for _, r := range rows {
		if key(r) < b.At {
			first += p.values[r]
		}
	}
	b.Second = first < 0.5
	return b, float64(o.H) * float64(o.W) * min(first, 1-first)
}
