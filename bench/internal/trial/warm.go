package trial

import (
	"context"
	"os"
	"runtime"
	"time"

	"github.com/packlab/packlab"
	"github.com/packlab/packlab/bench/gen"
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/bench/internal/task"
	"github.com/packlab/packlab/puzzle"
)

// warmUp takes from a fresh process the costs that it pays only once, and that
// would dwarf a run of some microseconds: the page faults of code, heap and
// stack, and lazy set-up in the runtime. It solves one fixed board, since
// rehearsing the real one would train the caches and the branch predictor on it.
func warmUp(question *task.Task, sample record.Problem, options packlab.Options) {
	defer func() { recover() }() // only what happens on the real board counts
	options.Timeout, options.Certify = min(options.Timeout, 20*time.Millisecond), false
	question.Ask(context.Background(), sample, task.Options{Options: options})

	heap := make([]byte, 1<<20)
	for i := 0; i < len(heap); i += os.Getpagesize() {
		heap[i] = 1
	}
	runtime.KeepAlive(heap)
	runtime.GC() // frees those pages for the run, which starts with no garbage
}

// Sample returns a small fixed problem of a kind, for a task.
func Sample(question record.Task, kind record.Kind) record.Problem {
	if kind == record.Cover {
		queens, _ := gen.GenerateCover(gen.Spec{Family: "queens", Size: 6}) // a size that it has
		return record.Problem{Instance: record.Instance{Kind: kind}, Cover: queens.Problem}
	}
	p := warmUpPuzzle()
	if question.Minimizes() {
		p.Board, p.Width = puzzle.Board{}, p.Board.Width()
	}
	return record.Problem{Puzzle: p}
}

func warmUpPuzzle() *puzzle.Puzzle {
	board, _ := puzzle.ParseBoard(
		"00000.00",
		"00000.00",
		"000.0000",
		"0000000.",
		".0000000",
		"000..000")
	return &puzzle.Puzzle{Name: "warm-up", Board: board, Pieces: []puzzle.Piece{
		{H: 2, W: 2}, {H: 1, W: 3}, {H: 3, W: 4}, {H: 1, W: 1}, {H: 3, W: 2}, {H: 1, W: 2},
		{H: 4, W: 1}, {H: 2, W: 1}, {H: 2, W: 2}, {H: 3, W: 1}}}
}
