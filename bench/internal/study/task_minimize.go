package study

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/packlab/packlab/bench/internal/document"
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/puzzle"
)

var heightTask, areaTask = minimizeTask(record.Height), minimizeTask(record.Area)

func minimizeTask(name record.Task) Task {
	always := func(*Summary) bool { return true }
	return Task{
		Name:   name,
		judge:  judgePackings,
		claim:  "that a packing is optimal",
		Answer: "best " + string(name),
		Columns: []Column{
			{Key: "proved", Value: func(s *Summary) float64 { return float64(s.Decided) }},
			unconfirmedColumn("An unconfirmed run called its packing optimal, and nothing shows whether that is so. It counts as not proved."),
			{Heading: "no packing", Key: "no_packing", Value: unpacked, Telling: func(s *Summary) bool { return unpacked(s) > 0 }},
			{Heading: "at best", Key: "at_best", Value: func(s *Summary) float64 { return float64(s.Gaps.AtBest) }, Telling: always,
				Legend: fmt.Sprintf("A run is at best if it has the best %s that the experiment knows of or that any run found.", name)},
			{Heading: "gap", Key: "mean_gap", Value: func(s *Summary) float64 { return s.Gaps.Mean }, Format: document.Percent, Telling: always,
				Legend: "The gap is the mean excess over that, in the runs that have a packing, and ranks the rows before time does."},
			{Key: "worst_gap", Value: func(s *Summary) float64 { return s.Gaps.Worst }},
		},
		Replay: map[record.Kind][]string{record.Puzzle: {"minimize", "--objective", string(name)}},
	}
}

func unpacked(s *Summary) float64 { return float64(s.Total - s.Gaps.Packed) }

// judgePackings makes a run Wrong if a packing beats its bound, and gives each its Gap.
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
	for _, run := range runs {
		switch {
		case run.Claims() && run.Value > 0:
			run.Gap = float64(run.Value-board.Best) / float64(board.Best)
		case !run.Decided():
			run.Gap = math.Inf(1)
		}
	}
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

// Gaps describe how far some runs are from the best packings. In a task without packings, every run is at best.
type Gaps struct {
	Packed, AtBest int
	Mean, Worst    float64 // of the Packed, and NaN if there are none
}

func gapsOf(runs []*Run) Gaps {
	packed := slices.DeleteFunc(slices.Clone(runs), func(run *Run) bool { return math.IsInf(run.Gap, 1) })
	if len(packed) == 0 {
		return Gaps{Mean: math.NaN(), Worst: math.NaN()}
	}
	gaps := Gaps{Packed: len(packed), Mean: meanByBoard(packed, (*Run).gap)}
	for _, run := range packed {
		gaps.Worst = max(gaps.Worst, run.Gap)
		if run.Gap == 0 {
			gaps.AtBest++
		}
	}
	return gaps
}

func (r *Run) gap() float64 { return r.Gap }

// byGaps orders two summaries of the same boards. A low mean over fewer runs is no lead.
func byGaps(a, b *Summary) int {
	return cmp.Or(cmp.Compare(unpacked(a)/float64(a.Total), unpacked(b)/float64(b.Total)), cmp.Compare(a.Gaps.Mean, b.Gaps.Mean))
}
