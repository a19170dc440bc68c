package study

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/bench/internal/units"
)

// A Dispute is a board on which some claims cannot all be true.
type Dispute struct {
	Board     *Board
	Claims    string // who says what
	Witnesses []*Run // one for each claim
}

// judge has the task find the wrong runs, then keeps one run for each seed.
func (s *Study) judge() {
	repeats := 0
	doubted := map[string][]string{}
	for _, board := range s.Boards {
		var runs []*Run
		for _, entrant := range s.Roster {
			slices.SortStableFunc(board.results[entrant], func(a, b *Run) int { return cmp.Compare(a.Seed, b.Seed) })
			runs = append(runs, board.results[entrant]...)
		}
		s.Task.judge(s, board, runs)
		if board.doubt != "" {
			doubted[board.doubt] = append(doubted[board.doubt], board.Label)
		}
		repeats += len(runs) - s.keepOneForEachSeed(board)
	}
	for _, doubt := range slices.Sorted(maps.Keys(doubted)) {
		s.warn("%s: %s.", doubt, units.Some(doubted[doubt], 4))
	}
	if repeats > 0 {
		s.warn("Left out: %s of a run that is already there. The first counts, unless a later one is wrong.", units.Count(repeats, "record"))
	}
	for _, entrant := range s.Roster {
		if entrant.hidden && entrant.wrong {
			s.warn("%s, which this report leaves out, gave wrong answers.", entrant.Label)
		}
	}
}

// keepOneForEachSeed files the board's runs under their entrants, and returns their number.
func (s *Study) keepOneForEachSeed(board *Board) (kept int) {
	for _, entrant := range s.Roster {
		runs := board.results[entrant].withoutRepeats()
		if runs == nil {
			continue
		}
		board.results[entrant], entrant.Runs, kept = runs, append(entrant.Runs, runs...), kept+len(runs)
		for _, run := range runs {
			entrant.wrong = entrant.wrong || run.Status == record.Wrong
			if run.Status == record.Wrong && !entrant.hidden {
				s.Wrong = append(s.Wrong, run)
			}
		}
	}
	return kept
}

func (r result) withoutRepeats() (kept result) {
	for _, run := range r {
		switch last := len(kept) - 1; {
		case last < 0 || kept[last].Seed != run.Seed:
			kept = append(kept, run)
		case run.Status == record.Wrong:
			kept[last] = run
		}
	}
	return kept
}

func (r *Run) convict(format string, args ...any) {
	r.Status, r.Reason = record.Wrong, fmt.Sprintf(format, args...)
}

// dispute marks the runs that are party to d, and lists d unless all of them are hidden.
func (s *Study) dispute(d Dispute, parties []*Run) {
	for _, run := range parties {
		run.Disputed, run.Entrant.disputed = true, true
	}
	if slices.ContainsFunc(parties, func(run *Run) bool { return !run.Entrant.hidden }) {
		s.Disputes = append(s.Disputes, d)
	}
}
