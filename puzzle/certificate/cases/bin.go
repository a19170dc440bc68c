// Package cases holds the rules of version 2 of the certificates, which
// docs/certificate-format.md states and proves.
//
// A case is a claim that some pieces fit a rectangle. A rule turns it into other cases,
// of which one is true if it is, or shows that it is false. A proof goes through up to
// three kinds of case: a [Bin] has only sizes, [Columns] also says where each piece may
// start, and [Rows] stacks pieces whose columns are known. No rule changes the case that
// it is applied to, and none searches, or costs more on a larger area.
//
// Package certificate applies the rules that a text names. A search for a proof may apply
// them too, to see where they lead. No solver does.
package cases

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/packlab/packlab/puzzle"
)

const (
	// MaxLength is the longest side of a bin or a piece.
	MaxLength = 10_000_000_000_000
	// MaxParts is the most pieces and blocks. All their sides add up within an int64.
	MaxParts = 200_000
)

// ErrLimit is wrapped by the error for what is too large to check.
var ErrLimit = errors.New("past a limit")

// A Size is a way for a piece to lie.
type Size struct{ H, W int64 }

func compareSizes(a, b Size) int { return cmp.Or(cmp.Compare(a.H, b.H), cmp.Compare(a.W, b.W)) }

// A Kind is all the pieces that have the same sizes.
type Kind struct {
	Sizes []Size // at most two, in order
	Count int
}

// A Block is a rectangle that cannot move: a piece placed in advance, or some solid cells.
type Block struct {
	Row, Col int64
	Size
}

// A Bin is the case that the pieces fit a rectangle, beside its blocks.
type Bin struct {
	Size
	Kinds  []Kind  // in the order of their sizes, each of which fits the bin
	Blocks []Block // by rising Row
}

// Of returns the pieces and the blocks of p, in the largest bin.
func Of(p *puzzle.Puzzle) (*Bin, error) {
	b := &Bin{Size: Size{MaxLength, MaxLength}}
	for i, piece := range p.Pieces {
		sizes := []Size{{int64(piece.H), int64(piece.W)}, {int64(piece.W), int64(piece.H)}}
		switch at, placed := p.Placed[i]; {
		case placed && at.Turned:
			b.Blocks = append(b.Blocks, Block{int64(at.Row), int64(at.Col), sizes[1]})
		case placed:
			b.Blocks = append(b.Blocks, Block{int64(at.Row), int64(at.Col), sizes[0]})
		case p.MayTurn(i):
			b.Kinds = append(b.Kinds, Kind{sizes, 1})
		default:
			b.Kinds = append(b.Kinds, Kind{sizes[:1], 1})
		}
	}
	height, width := p.Board.Height(), p.Board.Width()
	for row := 0; row < height && p.Board.Solid() > 0 && len(b.Blocks) <= MaxParts; row++ {
		for col := range width {
			switch {
			case p.Board.Open(row, col):
			case col == 0 || p.Board.Open(row, col-1):
				b.Blocks = append(b.Blocks, Block{int64(row), int64(col), Size{1, 1}})
			default:
				b.Blocks[len(b.Blocks)-1].W++
			}
		}
	}
	if len(b.Kinds)+len(b.Blocks) > MaxParts {
		return nil, fmt.Errorf("%w: the puzzle has more than %d pieces and blocks", ErrLimit, MaxParts)
	}
	return b.Resized(b.Size), nil
}

// Largest returns the size of p's board. Without one, it is a size that holds the pieces if any
// strip or box does, since they can lie one above the other.
func Largest(p *puzzle.Puzzle) Size {
	return Size{cmp.Or(int64(p.Board.Height()), MaxLength), cmp.Or(int64(p.Board.Width()), int64(p.Width), MaxLength)}
}

// Resized returns the bin of a size that is no larger than b's, with b's pieces and blocks.
func (b *Bin) Resized(size Size) *Bin { return tidy(size, b.Kinds, b.Blocks) }

// tidy makes a bin. It drops the sizes that do not fit, and the pieces that can lie
// without covering anything, and then sorts and merges the kinds.
func tidy(size Size, kinds []Kind, blocks []Block) *Bin {
	var kept []Kind
	for _, k := range kinds {
		k.Sizes = slices.DeleteFunc(slices.Clone(k.Sizes), func(s Size) bool { return s.H > size.H || s.W > size.W })
		slices.SortFunc(k.Sizes, compareSizes)
		if !slices.ContainsFunc(k.Sizes, func(s Size) bool { return s.W == 0 }) {
			kept = append(kept, Kind{slices.Compact(k.Sizes), k.Count})
		}
	}
	slices.SortFunc(kept, func(a, b Kind) int { return slices.CompareFunc(a.Sizes, b.Sizes, compareSizes) })
	b := &Bin{Size: size, Kinds: kept[:0], Blocks: slices.Clone(blocks)}
	slices.SortStableFunc(b.Blocks, func(a, b Block) int { return cmp.Compare(a.Row, b.Row) })
	for _, k := range kept {
		if last := len(b.Kinds) - 1; last >= 0 && slices.Equal(b.Kinds[last].Sizes, k.Sizes) {
			b.Kinds[last].Count += k.Count
		} else {
			b.Kinds = append(b.Kinds, k)
		}
	}
	return b
}

// Parts returns the number of pieces and blocks.
func (b *Bin) Parts() int {
	parts := len(b.Blocks)
	for _, k := range b.Kinds {
		parts += k.Count
	}
	return parts
}

// Impossible reports whether some piece or block does not fit by itself, or all of
// them have more area than the bin.
func (b *Bin) Impossible() bool { return b.hasMisfit() || b.area().Cmp(product(b.Size, 1)) > 0 }

func (b *Bin) hasMisfit() bool {
	return slices.ContainsFunc(b.Kinds, func(k Kind) bool { return len(k.Sizes) == 0 }) ||
		slices.ContainsFunc(b.Blocks, func(k Block) bool { return k.Row+k.H > b.H || k.Col+k.W > b.W })
}

// area returns the least area that the pieces and the blocks cover. No piece is a misfit.
func (b *Bin) area() *big.Int {
	total := new(big.Int)
	for _, k := range b.Kinds {
		least, other := product(k.Sizes[0], k.Count), product(k.Sizes[len(k.Sizes)-1], k.Count)
		if other.Cmp(least) < 0 {
			least = other
		}
		total.Add(total, least)
	}
	for _, k := range b.Blocks {
		total.Add(total, product(k.Size, 1))
	}
	return total
}

func product(s Size, count int) *big.Int {
	area := big.NewInt(s.H * int64(count))
	return area.Mul(area, big.NewInt(s.W))
}

// Clashes reports whether two blocks cover a cell.
func (b *Bin) Clashes(row, col int64) bool {
	covering := 0
	for _, k := range b.Blocks {
		if k.Row <= row && row < k.Row+k.H && k.Col <= col && col < k.Col+k.W {
			covering++
		}
	}
	return covering > 1
}

// Transposed returns b reflected in its main diagonal.
func (b *Bin) Transposed() *Bin {
	kinds, blocks := make([]Kind, len(b.Kinds)), make([]Block, len(b.Blocks))
	for i, k := range b.Kinds {
		kinds[i].Count = k.Count
		for _, s := range k.Sizes {
			kinds[i].Sizes = append(kinds[i].Sizes, Size{s.W, s.H})
		}
	}
	for i, k := range b.Blocks {
		blocks[i] = Block{k.Col, k.Row, Size{k.W, k.H}}
	}
	return tidy(Size{b.W, b.H}, kinds, blocks)
}

// Released returns b with each block made a piece that may not turn.
func (b *Bin) Released() *Bin {
	kinds := slices.Clone(b.Kinds)
	for _, k := range b.Blocks {
		kinds = append(kinds, Kind{[]Size{k.Size}, 1})
	}
	return tidy(b.Size, kinds, nil)
}

var errBlocks = errors.New("the bin has blocks")

// Peeled returns b without the pieces that are as wide as it in all their sizes, and
// lower by their heights. Such a piece cuts a packing in two parts, which can close up.
func (b *Bin) Peeled() (*Bin, error) {
	if len(b.Blocks) > 0 {
		return nil, errBlocks
	}
	size, rest := b.Size, []Kind(nil)
	for _, k := range b.Kinds {
		if len(k.Sizes) == 0 || slices.ContainsFunc(k.Sizes, func(s Size) bool { return s.W < b.W }) {
			rest = append(rest, k)
		} else {
			size.H = max(0, size.H-int64(k.Count)*k.Sizes[0].H)
		}
	}
	return tidy(size, rest, nil), nil
}

// Scaled returns b with weights in place of its pieces' widths, one for each size of each
// kind. The new bin is as wide as the heaviest pieces that fit side by side in b. So what
// fitted side by side still does, and a packing needs no more (Fekete and Schepers, "A
// general framework for bounds for higher-dimensional orthogonal packing problems", 2004).
//
// The knapsack calls spend with the length of each list that it makes, and ends at its error.
func (b *Bin) Scaled(weights []int64, spend func(pairs int) error) (*Bin, error) {
	if len(b.Blocks) > 0 {
		return nil, errBlocks
	}
	sizes := 0
	for _, k := range b.Kinds {
		sizes += len(k.Sizes)
	}
	if len(weights) != sizes {
		return nil, fmt.Errorf("it has %d weights for %d sizes", len(weights), sizes)
	}
	kinds, row := make([]Kind, len(b.Kinds)), newKnapsack(b.W)
	for i, k := range b.Kinds {
		var choices []pair
		for _, s := range k.Sizes {
			choices = append(choices, pair{s.W, weights[0]})
			kinds[i].Sizes = append(kinds[i].Sizes, Size{s.H, weights[0]})
			weights = weights[1:]
		}
		kinds[i].Count = k.Count
		if err := row.add(choices, k.Count, spend); err != nil {
			return nil, err
		}
	}
	if row.heaviest() > MaxLength {
		return nil, fmt.Errorf("%w: a row can weigh more than %d", ErrLimit, int64(MaxLength))
	}
	return tidy(Size{b.H, row.heaviest()}, kinds, nil), nil
}
