package sat_test

import (
	"context"
	"fmt"
	"log"

	"github.com/packlab/packlab/encode"
	"github.com/packlab/packlab/exact/sat"
	"github.com/packlab/packlab/puzzle"
)

// From a puzzle to a formula, to a model, and back to rectangles.
func Example() {
	ctx := context.Background()
	board, err := puzzle.ParseBoard("00.", "000")
	if err != nil {
		log.Fatal(err)
	}
	p := &puzzle.Puzzle{Board: board, Pieces: []puzzle.Piece{{H: 2, W: 2}, {H: 1, W: 1}}}
	encoded, err := encode.ToCNF(ctx, p, encode.CNFOptions{Encoding: encode.Wall})
	if err != nil {
		log.Fatal(err)
	}
	solver, err := sat.New(ctx, encoded.Formula, sat.Options{})
	if err != nil {
		log.Fatal(err)
	}
	model, found, err := solver.Solve(ctx)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%v %+v\n", found, encoded.Tiling(model))
	// Output: true [{Row:0 Col:0 H:2 W:2} {Row:1 Col:2 H:1 W:1}]
}
