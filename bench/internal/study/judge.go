package study

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/packlab/packlab/bench/internal/document"
	"github.com/packlab/packlab/bench/internal/record"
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
		for _, competitor := range s.Roster {
			slices.SortStableFunc(board.results[competitor], func(a, b *Run) int { return cmp.Compare(a.Seed, b.Seed) })
			runs = append(runs, board.results[competitor]...)
		}
		s.Task.judge(s, board, runs)
		if board.doubt != "" {
			doubted[board.doubt] = append(doubted[board.doubt], board.Label)
		}
		repeats += len(runs) - s.keepOneForEachSeed(board)
	}
	for _, doubt := range slices.Sorted(maps.Keys(doubted)) {
		s.warn("%s: %s.", doubt, document.Some(doubted[doubt], 4))
	}
	if repeats > 0 {
		s.warn("Left out: %s of a run that is already there. The first counts, unless a later one is wrong.", document.Count(repeats, "record"))
	}
	for _, competitor := range s.Roster {
		if competitor.hidden && competitor.wrong {
			s.warn("%s, which this report leaves out, gave wrong answers.", competitor.Label)
		}
	}
}

// keepOneForEachSeed files the board's runs under their competitors, and returns their number.
func (s *Study) keepOneForEachSeed(board *Board) (kept int) {
	for _, competitor := range s.Roster {
		runs := board.results[competitor].withoutRepeats()
		if runs == nil {
			continue
		}
		board.results[competitor], competitor.Runs, kept = runs, append(competitor.Runs, runs...), kept+len(runs)
		for _, run := range runs {
			competitor.wrong = competitor.wrong || run.Status == record.Wrong
			if run.Status == record.Wrong && !competitor.hidden {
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
		run.Disputed, run.Competitor.disputed = true, true
	}
	if slices.ContainsFunc(parties, func(run *Run) bool { return !run.Competitor.hidden }) {
		s.Disputes = append(s.Disputes, d)
	}
}
