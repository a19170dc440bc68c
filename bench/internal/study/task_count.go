package study

import (
	"fmt"
	"slices"
	"strings"

	"github.com/packlab/packlab/bench/internal/document"
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/puzzle"
)

var countTask = Task{
	Name:   record.Count,
	judge:  judgeCounts,
	Answer: "count",
	Replay: map[record.Kind][]string{record.Puzzle: {"count"}, record.Cover: {"cover", "--count"}},
}

// A camp is the runs that give one count for a board.
type camp struct {
	count string
	runs  []*Run
}

// judgeCounts has no way to check a count but against a known one, or against
// other counts. A count settles a board if independent engines agree on it, and
// on no other. Without such a count, all runs that disagree are disputed.
func judgeCounts(s *Study, board *Board, runs []*Run) {
	known := board.Count
	if known == "" && board.Expect == puzzle.Infeasible {
		known = "0"
	}
	for _, c := range campsOf(runs) {
		switch {
		case known != "" && c.count != known:
			c.convict("the count is known to be " + known)
			if c.independent() {
				board.doubt = "The known count may be the one at fault, since independent engines agree on another"
			}
		case c.count == "0" && board.Expect == puzzle.Solved:
			c.convict("the board is known to have a solution")
		}
	}

	camps := campsOf(slices.DeleteFunc(slices.Clone(runs), func(run *Run) bool { return run.Status != record.Counted }))
	if backed := slices.DeleteFunc(slices.Clone(camps), func(c camp) bool { return !c.independent() }); len(backed) == 1 {
		for _, c := range camps {
			if c.count != backed[0].count {
				c.convict(backed[0].String())
			}
		}
		camps = backed
	}
	switch {
	case len(camps) > 1:
		s.disputeCounts(board, camps)
	case len(camps) == 1 && camps[0].count == "0":
		board.Answer, board.Verdict = "0", puzzle.Infeasible
	case len(camps) == 1:
		board.Answer, board.Verdict = camps[0].count, puzzle.Solved
	}
}

// campsOf sorts the runs that give a count by it, wrong ones included.
func campsOf(runs []*Run) (camps []camp) {
	index := map[string]int{}
	for _, run := range runs {
		if run.Count == "" {
			continue
		}
		if _, met := index[run.Count]; !met {
			index[run.Count], camps = len(camps), append(camps, camp{count: run.Count})
		}
		c := &camps[index[run.Count]]
		c.runs = append(c.runs, run)
	}
	return camps
}

// independent reports whether the count comes from more than one engine.
// Variants of one solver share its faults, whatever their settings, seeds and
// builds, and so do two names for one command.
func (c camp) independent() bool {
	first := c.runs[0].Competitor.Setup
	return slices.ContainsFunc(c.runs, func(run *Run) bool {
		other := run.Competitor.Setup
		return other.Base != first.Base && (other.Command == nil || !slices.Equal(other.Command, first.Command))
	})
}

func (c camp) String() string {
	labels := distinct(c.runs, func(run *Run) string { return run.Competitor.Label })
	return fmt.Sprintf("%s counted %s", document.All(labels, 4), c.count)
}

func (c camp) convict(evidence string) {
	for _, run := range c.runs {
		if run.Status == record.Counted {
			run.convict("counted %s, but %s", c.count, evidence)
		}
	}
}

func (s *Study) disputeCounts(board *Board, camps []camp) {
	var claims []string
	var runs, witnesses []*Run
	for _, c := range camps {
		claims, runs, witnesses = append(claims, c.String()), append(runs, c.runs...), append(witnesses, c.runs[0])
	}
	s.dispute(Dispute{board, strings.Join(claims, "; "), witnesses}, runs)
}
