package study

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/puzzle"
)

var heightTask, areaTask = minimizeTask(record.Height), minimizeTask(record.Area)

func minimizeTask(name record.Task) Task {
	return Task{
		Name:   name,
		judge:  judgePackings,
		claim:  "that a packing is optimal",
		Answer: "best " + string(name),
		Replay: map[record.Kind][]string{record.Puzzle: {"minimize", "--objective", string(name)}},
	}
}

// judgePackings makes a run Wrong if a packing beats its bound.
func judgePackings(s *Study, board *Board, runs []*Run) {
	// A packing is verified even if the bound beside it is false.
	for _, run := range slices.Concat(runs, board.opinions) {
		if run.Value > 0 && (board.Tiler == nil || run.Value < board.Tiler.Value) {
			board.Tiler = run
		}
	}
	evidence := s.settleBest(board)
	for _, run := range runs {
		switch {
		case !run.Claims() || board.Best == 0:
		case run.Status == record.Infeasible:
			run.convict("said infeasible, but %s", evidence)
		case run.Bound > board.Best:
			run.convict("gave a bound of %d, but %s", run.Bound, evidence)
		}
	}
	s.confirm(board, runs)
	switch proved := slices.ContainsFunc(runs, (*Run).Decided); {
	case board.Tiler != nil:
		board.Verdict, board.Optimal = puzzle.Solved, proved || board.Optimum > 0
		if board.Tiler.Value > board.Best && provedApart(runs, board.Tiler.Value) {
			board.doubt = fmt.Sprintf("The known %s may be the one at fault, since independent engines prove it too low", s.Task.Name)
		}
	case proved:
		board.Verdict = puzzle.Infeasible
	}
	if board.Best > 0 {
		board.Answer = strconv.Itoa(board.Best)
	}
}

// settleBest makes the board's Best the least of what is known and what was found, and says where that comes from.
func (s *Study) settleBest(board *Board) (evidence string) {
	board.Best = record.Least(board.Best, board.Optimum)
	best := board.Tiler
	if best == nil || 0 < board.Best && board.Best < best.Value {
		return fmt.Sprintf("a packing of %s %d is known", s.Task.Name, board.Best)
	}
	evidence = fmt.Sprintf("%s found a packing of %s %d", best.Competitor.Label, s.Task.Name, best.Value)
	if best.Value < board.Optimum {
		s.WrongOptima = append(s.WrongOptima, Dispute{Board: board, Claims: fmt.Sprintf("the optimum is given as %d, but %s", board.Optimum, evidence)})
		board.Optimum = 0
	}
	board.Best = best.Value
	return evidence
}

// provedApart reports whether independent engines have called a value optimal.
func provedApart(runs []*Run, value int) bool {
	provers := slices.DeleteFunc(slices.Clone(runs), func(run *Run) bool { return run.Bound != value })
	return len(provers) > 0 && camp{runs: provers}.independent()
}
