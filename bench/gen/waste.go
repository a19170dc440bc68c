package gen

// This file has the families of packing with waste: boards that the pieces need not
// fill, and strips and boxes for packlab.Minimize.

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/packlab/packlab/puzzle"
)

// WasteFamilies lists the kinds of puzzle with waste. [Generate] makes them too. Those
// for packlab.Minimize have no board.
func WasteFamilies() []Family { return described(wasteFamilies) }

var wasteFamilies = append([]family{
	{name: "crowded", summary: "random pieces that nearly fill an open square and may not turn; they may fit or not",
		uses: everything, waste: crowded},
	{name: "gappy", summary: "a holed board without some of its pieces",
		uses: everything, waste: gappy},
	{name: "strip", summary: "random pieces for a strip as wide as size",
		uses: noFill, waste: strip},
	{name: "cut-strip", summary: "the pieces of a full square, for a strip of its width; the optimum is size",
		uses: noFill, waste: cutStrip},
	{name: "box", summary: "random pieces with sides up to size, for the smallest box",
		uses: []string{"size", "pieces", "min_side"}, waste: box},
	{name: "squares", summary: "Korf's squares of sides 1 to size, for the smallest box",
		uses: sizeAlone, classic: squares},
}, classFamilies...)

// wasteBoard makes the index-th puzzle of a family with waste. Its name has each
// parameter that spec gives.
func (f *family) wasteBoard(spec Spec, index int) (*puzzle.Puzzle, error) {
	name := f.name
	if slices.Contains(f.uses, "size") {
		spec.Size = cmp.Or(spec.Size, envelopeSize)
		name += fmt.Sprint("-", spec.Size)
	}
	for i, value := range []any{spec.Fill, spec.Pieces, spec.MinSide, spec.MaxSide} {
		if text := fmt.Sprint(value); text != "0" {
			name += [...]string{"-fill", "-pieces", "-min", "-max"}[i] + text
		}
	}
	name += fmt.Sprintf("-s%d-%03d", spec.Seed, index)
	p, err := f.waste(newRandom(name), spec)
	if err != nil {
		return nil, err
	}
	p.Name = name
	return p, nil
}

// randomPieces draws each side evenly from the spec's range, which ends at longest by default.
func randomPieces(rng *random, spec Spec, pieces, longest int) ([]puzzle.Piece, error) {
	least := cmp.Or(spec.MinSide, 1)
	most := min(cmp.Or(spec.MaxSide, max(longest, least)), spec.Size)
	if least > most {
		return nil, errors.New("min_side is more than max_side or size")
	}
	list := make([]puzzle.Piece, cmp.Or(spec.Pieces, pieces))
	for i := range list {
		list[i].H = rng.between(least, most)
		list[i].W = rng.between(least, most)
	}
	return list, nil
}

// covered returns the area that the pieces are to have, out of so many cells.
func covered(spec Spec, cells int) int {
	return cells * int(float64(cmp.Or(spec.Fill, 0.95)*1000)+0.5) / 1000
}

// crowded draws pieces, and then moves random sides by a step at a time towards the
// wanted area, as long as that does not take them past it.
func crowded(rng *random, spec Spec) (*puzzle.Puzzle, error) {
	spec.Pieces = cmp.Or(spec.Pieces, min(14, spec.Size))
	want := covered(spec, spec.Size*spec.Size)
	pieces, err := randomPieces(rng, spec, 0, 2*squareRoot(want/spec.Pieces))
	if err != nil {
		return nil, err
	}
	least, most, area := cmp.Or(spec.MinSide, 1), min(cmp.Or(spec.MaxSide, spec.Size), spec.Size), 0
	for _, piece := range pieces {
		area += piece.H * piece.W
	}
	for idle := 0; area != want && idle < 20*len(pieces); idle++ {
		piece := &pieces[rng.below(len(pieces))]
		piece.H, piece.W = piece.W, piece.H
		if area > want && piece.H > least {
			piece.H, area, idle = piece.H-1, area-piece.W, 0
		} else if area+piece.W <= want && piece.H < most {
			piece.H, area, idle = piece.H+1, area+piece.W, 0
		}
	}
	if area > want || want-area > max(spec.Size*spec.Size/50, 2*spec.Size) {
		return nil, fmt.Errorf("%d pieces with sides from %d to %d cannot cover %d cells", len(pieces), least, most,
			want)
	}
	board, err := puzzle.NewBoard(spec.Size, spec.Size, nil)
	return &puzzle.Puzzle{Board: board, Pieces: pieces, Waste: true, NoRotate: true}, err
}

// tiled returns a board of one of the families that plant a tiling.
func tiled(rng *random, name string, spec Spec) (*puzzle.Puzzle, error) {
	spec.Fill, spec.Seed = 0, rng.next()
	return families[slices.IndexFunc(families, func(f family) bool { return f.name == name })].board(spec, 0)
}

// gappy drops each piece in turn if the rest still cover the wanted area.
func gappy(rng *random, spec Spec) (*puzzle.Puzzle, error) {
	p, err := tiled(rng, "holed", spec)
	if err != nil {
		return nil, err
	}
	spare, kept := p.Board.Area()-covered(spec, p.Board.Area()), []puzzle.Piece{}
	for _, piece := range p.Pieces {
		if piece.H*piece.W <= spare {
			spare -= piece.H * piece.W
		} else {
			kept = append(kept, piece)
		}
	}
	p.Pieces, p.Waste = kept, true
	return p, nil
}

func strip(rng *random, spec Spec) (*puzzle.Puzzle, error) {
	pieces, err := randomPieces(rng, spec, 20, spec.Size*2/3)
	return &puzzle.Puzzle{Width: spec.Size, Pieces: pieces}, err
}

func cutStrip(rng *random, spec Spec) (*puzzle.Puzzle, error) {
	if 0 < spec.Pieces && spec.Pieces < 5 {
		return nil, errors.New("it needs at least 5 pieces")
	}
	p, err := tiled(rng, "full", spec)
	if err != nil {
		return nil, err
	}
	return &puzzle.Puzzle{Width: spec.Size, Pieces: p.Pieces, Optimum: spec.Size}, nil
}

func box(rng *random, spec Spec) (*puzzle.Puzzle, error) {
	pieces, err := randomPieces(rng, spec, 12, spec.Size)
	return &puzzle.Puzzle{Pieces: pieces}, err
}

func squares(size int) (*puzzle.Puzzle, error) {
	p := new(puzzle.Puzzle)
	for side := 1; side <= size; side++ {
		p.Pieces = append(p.Pieces, puzzle.Piece{H: side, W: side})
	}
	return p, nil
}
