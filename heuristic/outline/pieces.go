package outline

import (
	"math/bits"
	"slices"

	"github.com/packlab/packlab/internal/sums"
	"github.com/packlab/packlab/puzzle"
)

// A set has a bit for each piece.
type set []uint64

func (s set) has(piece int16) bool { return s[piece>>6]>>(piece&63)&1 != 0 }
func (s set) flip(piece int16)     { s[piece>>6] ^= 1 << (piece & 63) }

// all yields the pieces of the set, from the last.
func (s set) all(yield func(piece int16) bool) {
	for k, word := range slices.Backward(s) {
		for word != 0 {
			bit := bits.Len64(word) - 1
			word &^= 1 << (bit & 63)
			if !yield(int16(k<<6 + bit)) {
				return
			}
		}
	}
}

// A sieve has, for 64 pieces and one length, the sets that questions about a
// place are answered from. Both are by direction.
type sieve struct {
	exactly [2]uint64 // can lie just so long
	upTo    [2]uint64 // are at most so long, unturned
}

// A move lays one piece in one orientation.
type move struct{ h, w, piece int16 }

// pieces are a puzzle's, largest first.
type pieces struct {
	sides  [][2]int16
	moves  []move // narrowest first
	words  int    // in a set
	turns  set
	twins  set     // equal the one before, and so wait for it
	sieves []sieve // at [length*words:]
}

func piecesOf(p *puzzle.Puzzle) pieces {
	words, longest := (len(p.Pieces)+63)/64, max(p.Board.Height(), p.Board.Width())
	ps := pieces{words: words, turns: make(set, words), twins: make(set, words)}
	ps.sieves = make([]sieve, words*(longest+1))
	for _, shape := range p.Shapes() {
		for n := range shape.Count {
			piece := int16(len(ps.sides))
			sieveOf := func(length int) *sieve { return &ps.sieves[length*words+int(piece>>6)] }
			self := uint64(1) << (piece & 63)
			ps.sides = append(ps.sides, [2]int16{int16(shape.H), int16(shape.W)})
			sieveOf(shape.H).upTo[down] |= self
			sieveOf(shape.W).upTo[across] |= self
			if n > 0 {
				ps.twins.flip(piece)
			}
			if shape.Turns {
				ps.turns.flip(piece)
			}
			for _, sides := range shape.Orientations() {
				ps.moves = append(ps.moves, move{int16(sides[0]), int16(sides[1]), piece})
				sieveOf(sides[0]).exactly[down] |= self
				sieveOf(sides[1]).exactly[across] |= self
			}
		}
	}
	for i := words; i < len(ps.sieves); i++ {
		ps.sieves[i].upTo[down] |= ps.sieves[i-words].upTo[down]
		ps.sieves[i].upTo[across] |= ps.sieves[i-words].upTo[across]
	}
	slices.SortStableFunc(ps.moves, func(a, b move) int { return int(a.w - b.w) })
	return ps
}

func (ps *pieces) sieve(length int16, word int) *sieve { return &ps.sieves[int(length)*ps.words+word] }

// isNext reports whether a piece is in a set, and is the first of its equals there.
func (ps *pieces) isNext(piece int16, left set) bool {
	return left.has(piece) && !(ps.twins.has(piece) && left.has(piece-1))
}

// withSide counts the pieces of a set that can lie just so long in a direction.
func (ps *pieces) withSide(direction int, length int16, left set) (n int) {
	for k, word := range left {
		n += bits.OnesCount64(word & ps.sieve(length, k).exactly[direction&1])
	}
	return n
}

// lengths returns the short lengths that a set's sides add up to. It starts from
// the smallest pieces, which soon make nearly all.
func (ps *pieces) lengths(left set) sums.Short {
	made := sums.Zero
	for piece := range left.all {
		sides := ps.sides[piece]
		made |= made<<uint16(sides[0]) | made<<uint16(sides[1])
		if ^made == 0 {
			break
		}
	}
	return made
}
