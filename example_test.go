package packlab_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/packlab/packlab"
	"github.com/packlab/packlab/puzzle"
)

func ExampleSolve() {
	board, err := puzzle.ParseBoard("000", "00.")
	if err != nil {
		log.Fatal(err)
	}
	p := &puzzle.Puzzle{Board: board, Pieces: []puzzle.Piece{{H: 3, W: 1}, {H: 1, W: 2}}}
	result, err := packlab.Solve(context.Background(), p, packlab.Options{Timeout: time.Minute})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Status, result.Solution)
	// Output: solved [{0 0 true} {1 0 false}]
}

func ExampleSolve_noTiling() {
	board, err := puzzle.ParseBoard(".000", "0000", "0000", "000.")
	if err != nil {
		log.Fatal(err)
	}
	p := &puzzle.Puzzle{Board: board}
	for range 7 {
		p.Pieces = append(p.Pieces, puzzle.Piece{H: 1, W: 2})
	}
	result, err := packlab.Solve(context.Background(), p, packlab.Options{Strategy: "refute:holes=off"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Status)
	fmt.Println(result.Reason)
	// Output:
	// infeasible
	// the chessboard colouring rules it out: it marks 8 open cells, and the pieces can cover at most 7 of them
}

func ExampleSolve_waste() {
	board, err := puzzle.ParseBoard("000", "000")
	if err != nil {
		log.Fatal(err)
	}
	p := &puzzle.Puzzle{
		Board:   board,
		Pieces:  []puzzle.Piece{{H: 1, W: 2}, {H: 2, W: 1}},
		Waste:   true,
		Placed:  map[int]puzzle.Placement{0: {Row: 0, Col: 0}},
		Upright: map[int]bool{1: true},
	}
	result, err := packlab.Solve(context.Background(), p, packlab.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Status, result.Solution)
	// Output: solved [{0 0 false} {0 2 false}]
}

func ExampleMinimize() {
	strip := &puzzle.Puzzle{Width: 5, Pieces: []puzzle.Piece{{H: 3, W: 3}, {H: 3, W: 3}, {H: 2, W: 4}}}
	result, err := packlab.Minimize(context.Background(), strip, packlab.MinimizeOptions{Objective: packlab.Height})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Height, result.Bound, result.Optimal)
	// Output: 6 6 true
}
