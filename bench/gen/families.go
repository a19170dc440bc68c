package gen

import "github.com/packlab/packlab/puzzle"

// A family is a construction and its defaults at size 24. Nothing here or in
// what it calls may change the boards of an existing family: add a new one.
type family struct {
	name, summary string
	uses          []string

	// A seeded family has build, which makes one attempt at a goal.
	build                 func(*random, goal) (draft, bool)
	fill, pieces, minSide int
	fewest                int // the construction needs so many pieces
	thin                  bool
	trait                 func(*puzzle.Puzzle, goal) bool // what is special about all its boards, or nil

	classic func(size int) (*puzzle.Puzzle, error)
	waste   func(*random, Spec) (*puzzle.Puzzle, error)
}

var (
	everything  = []string{"size", "fill", "pieces", "min_side", "max_side"}
	noFill      = []string{"size", "pieces", "min_side", "max_side"}
	noMinSide   = []string{"size", "fill", "pieces", "max_side"}
	noFillOrMin = []string{"size", "pieces", "max_side"}
	sizeAlone   = []string{"size"}
)

var families = []family{
	{name: "ragged", summary: "pieces dropped at random free spots, like the original puzzle's boards",
		uses: everything, build: ragged, fill: 680, pieces: 70},
	{name: "holed", summary: "a dissected square with a few of its pieces made solid",
		uses: everything, build: holed, fill: 880, pieces: 58},
	{name: "porous", summary: "a dissected square with many of its pieces made solid",
		uses: everything, build: holed, fill: 710, pieces: 48},
	{name: "full", summary: "an open square, dissected so that no straight cut crosses it",
		uses: noFill, build: full, fill: 1000, pieces: 35, fewest: 5},
	{name: "guillotine", summary: "an open square, dissected by straight cuts",
		uses: noFill, build: fullGuillotine, fill: 1000, pieces: 35},

	{name: "no-tiling", summary: "a ragged board that a chessboard colouring proves to have no tiling",
		uses: everything, build: noTiling, fill: 620, pieces: 60},
	{name: "merged", summary: "a ragged board with some pieces glued together; it may have a tiling or not",
		uses: everything, build: merged, fill: 500, pieces: 55},

	{name: "few-shapes", summary: "many copies of two to four shapes",
		uses: noFill, build: fewShapes, pieces: 66, trait: hasFewShapes},
	{name: "many-units", summary: "at least half of the pieces are 1x1",
		uses: noMinSide, build: manyUnits, fill: 750, pieces: 70, trait: isHalfUnits},
	{name: "no-units", summary: "no piece is 1x1",
		uses: noMinSide, build: noUnits, fill: 750, pieces: 70, trait: hasNoUnit},
	{name: "thin", summary: "every piece is one cell wide",
		uses: noMinSide, build: thin, fill: 720, pieces: 70, thin: true},
	{name: "fat", summary: "no side is under 3",
		uses: everything, build: fat, fill: 900, pieces: 28, minSide: 3},
	{name: "symmetric", summary: "the board has two mirror lines, or is the same after a quarter turn",
		uses: everything, build: symmetric, fill: 780, pieces: 68, fewest: 8, trait: isSymmetric},
	{name: "small-holes", summary: "many separate holes of a few pieces each",
		uses: noFillOrMin, build: smallHoles, pieces: 66, trait: hasSmallHoles},
	{name: "no-turning", summary: "pieces may not turn",
		uses: everything, build: noTurning, fill: 750, pieces: 64, trait: forbidsTurning},

	{name: "near-bars", summary: "a near miss of long pieces that are 1 or 2 wide",
		uses: noFillOrMin, build: nearMiss(denseBars), pieces: 44},
	{name: "near-shapes", summary: "a near miss of many copies of two to five shapes",
		uses: noFillOrMin, build: nearMiss(denseShapes), pieces: 52},
	{name: "near-blocks", summary: "a near miss of pieces that are all of about one size",
		uses: noFillOrMin, build: nearMiss(denseBlocks), pieces: 34},
	{name: "near-squares", summary: "a near miss of squares",
		uses: noFillOrMin, build: nearMiss(denseSquares), pieces: 44},
	{name: "near-cuts", summary: "a near miss of an open square, dissected by straight cuts",
		uses: noFillOrMin, build: nearMiss(fatCuts), fill: 1000, pieces: 26},
	{name: "near-rooms", summary: "a near miss of equal, separate holes",
		uses: noFillOrMin, build: nearMiss(rooms), pieces: 40},

	{name: "partridge", summary: "k squares of side k, for k up to size, in one square",
		uses: sizeAlone, classic: partridge},
	{name: "mutilated", summary: "dominoes on a chessboard without two opposite corners",
		uses: sizeAlone, classic: mutilated},
	{name: "aztec", summary: "dominoes on the Aztec diamond whose order is size",
		uses: sizeAlone, classic: aztec},
}

func ragged(rng *random, g goal) (draft, bool) { return planted(scatter(rng, g)) }

func holed(rng *random, g goal) (draft, bool) { return planted(carve(rng, g)) }

func fullGuillotine(rng *random, g goal) (draft, bool) { return planted(guillotine(rng, g)) }

func full(rng *random, g goal) (draft, bool) {
	rects := carve(rng, g)
	if hasStraightCut(g.height, rects) {
		return draft{}, false
	}
	return planted(rects)
}
