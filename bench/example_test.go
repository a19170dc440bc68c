package bench_test

import (
	"context"
	"fmt"
	"log"

	"github.com/packlab/packlab/bench"
	"github.com/packlab/packlab/puzzle"
)

// onePiece tiles the boards that are a single piece, and gives up on all others.
type onePiece struct{}

func (onePiece) Solve(_ context.Context, p *puzzle.Puzzle, _ puzzle.Options) (puzzle.Result, error) {
	if len(p.Pieces) != 1 || p.Pieces[0] != (puzzle.Piece{H: p.Board.Height(), W: p.Board.Width()}) {
		return puzzle.Result{Reason: "too hard"}, nil
	}
	return puzzle.Result{Status: puzzle.Solved, Solution: puzzle.Solution{{Row: 0, Col: 0}}}, nil
}

// This is the whole of a main function. The program takes the arguments of
// "packlab bench", and its experiments may list "one-piece" among their strategies.
func ExampleMain() {
	bench.Main(bench.Strategy{Name: "one-piece", Solver: onePiece{}})
}

// A program may also run an experiment itself, and go on with the records.
func ExampleLab_Run() {
	lab := bench.NewLab(bench.Strategy{Name: "one-piece", Solver: onePiece{}})
	records, err := lab.Run(context.Background(), "engines.toml", bench.RunOptions{})
	if err != nil {
		log.Fatal(err)
	}
	for _, r := range records {
		fmt.Println(r.Instance, r.Strategy, r.Status, r.Elapsed)
	}
}
