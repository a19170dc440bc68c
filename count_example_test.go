package packlab_test

import (
	"context"
	"fmt"
	"log"
	"slices"

	"github.com/packlab/packlab"
	"github.com/packlab/packlab/puzzle"
)

func ExampleCount() {
	board, err := puzzle.NewBoard(8, 8, nil)
	if err != nil {
		log.Fatal(err)
	}
	dominoes := &puzzle.Puzzle{Board: board, Pieces: slices.Repeat([]puzzle.Piece{{H: 1, W: 2}}, 32)}
	for _, upToSymmetry := range []bool{false, true} {
		result, err := packlab.Count(context.Background(), dominoes, packlab.CountOptions{UpToSymmetry: upToSymmetry})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(result.Count)
	}
	// Output:
	// 12988816
	// 1629189
}

func ExampleAll() {
	board, err := puzzle.ParseBoard("000")
	if err != nil {
		log.Fatal(err)
	}
	p := &puzzle.Puzzle{Board: board, Pieces: []puzzle.Piece{{H: 1, W: 2}, {H: 1, W: 1}}}
	for solution, err := range packlab.All(context.Background(), p, packlab.Options{}) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(solution)
	}
	// Unordered output:
	// [{0 0 false} {0 2 false}]
	// [{0 1 false} {0 0 false}]
}
