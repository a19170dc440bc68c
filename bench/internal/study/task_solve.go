package study

import (
	"slices"

	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/puzzle"
)

var solveTask = Task{
	Name:   record.Solve,
	judge:  judgeVerdicts,
	claim:  "that there is no solution",
	Replay: map[record.Kind][]string{record.Puzzle: {"solve"}, record.Cover: {"cover"}},
}

// judgeVerdicts makes a run Wrong if it denies a solution that is known or shown to exist.
func judgeVerdicts(s *Study, board *Board, runs []*Run) {
	for _, run := range slices.Concat(runs, board.opinions) {
		if run.Status == record.Solved && (board.Tiler == nil || board.Tiler.Solution == nil && run.Solution != nil) {
			board.Tiler = run
		}
	}
	solved, solution := "tiled the board", "a tiling"
	if board.Kind == record.Cover {
		solved, solution = "solved the problem", "a solution"
	}
	for _, run := range runs {
		switch {
		case run.Status != record.Infeasible:
		case board.Tiler != nil:
			run.convict("said infeasible, but %s %s", board.Tiler.Competitor.Label, solved)
		case board.Expect == puzzle.Solved && !run.Certified:
			run.convict("said infeasible, but the board is known to have %s", solution)
		}
	}
	s.confirm(board, runs)
	switch {
	case board.Tiler != nil:
		board.Verdict = puzzle.Solved
	case slices.ContainsFunc(runs, (*Run).Decided):
		board.Verdict = puzzle.Infeasible
	}
	switch {
	case board.Verdict == puzzle.Solved && board.Expect == puzzle.Infeasible:
		board.doubt = "Expected to have no tiling, yet tiled"
	case board.Verdict == puzzle.Infeasible && board.Expect == puzzle.Solved:
		board.doubt = "Expected to have a tiling, yet certified to have none"
	}
}
