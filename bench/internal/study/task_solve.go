package study

import (
	"slices"

	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/puzzle"
)

var solveTask = Task{
	Name:  record.Solve,
	judge: judgeVerdicts,
	doubt: "Expected to have no tiling, yet tiled",
	Columns: []Column{
		{Heading: "solved", Value: func(s *Summary) float64 { return float64(s.Solved) }, Telling: refutesAny},
		{Heading: "refuted", Value: func(s *Summary) float64 { return float64(s.Infeasible) }, Telling: refutesAny,
			Legend: "A run is solved if it gave a solution, and refuted if it said that there is none."},
	},
	Replay: map[record.Kind][]string{record.Puzzle: {"solve"}, record.Cover: {"cover"}},
}

// Where nothing is refuted, the decided runs are the solved ones.
func refutesAny(s *Summary) bool { return s.Infeasible > 0 }

// judgeVerdicts makes a run Wrong if it denies a solution that is known or shown to exist.
func judgeVerdicts(_ *Study, board *Board, runs []*Run) {
	for _, run := range runs {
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
			run.convict("said infeasible, but %s %s", board.Tiler.Entrant.Label, solved)
		case board.Expect == puzzle.Solved:
			run.convict("said infeasible, but the board is known to have %s", solution)
		}
	}
	switch {
	case board.Tiler != nil:
		board.Verdict, board.mislabelled = puzzle.Solved, board.Expect == puzzle.Infeasible
	case slices.ContainsFunc(runs, func(run *Run) bool { return run.Status == record.Infeasible }):
		board.Verdict = puzzle.Infeasible
	}
}
