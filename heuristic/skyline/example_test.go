package skyline_test

import (
	"context"
	"fmt"
	"log"

	"github.com/packlab/packlab/heuristic/skyline"
	"github.com/packlab/packlab/puzzle"
)

// Nine squares of different sizes fill a rectangle of 32 x 33.
func ExampleSolver() {
	board, err := puzzle.NewBoard(32, 33, nil)
	if err != nil {
		log.Fatal(err)
	}
	p := &puzzle.Puzzle{Board: board}
	for _, side := range []int{1, 4, 7, 8, 9, 10, 14, 15, 18} {
		p.Pieces = append(p.Pieces, puzzle.Piece{H: side, W: side})
	}
	result, err := skyline.New().Solve(context.Background(), p, puzzle.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Status, puzzle.Verify(p, result.Solution))
	// Output: solved <nil>
}
