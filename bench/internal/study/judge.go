package study

// This file has package task judge the runs of each board, and words what comes of it.

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/packlab/packlab/bench/internal/document"
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/bench/internal/task"
)

// A Dispute is a board on which some claims cannot all be true.
type Dispute struct {
	Board     *Board
	Claims    string // who says what
	Witnesses []*Run // one for each claim
}

// judge finds the wrong runs, then keeps one run for each seed.
func (s *Study) judge() {
	repeats := 0
	doubted := map[string][]string{}
	for _, board := range s.Boards {
		var runs []*Run
		for _, competitor := range s.Roster {
			slices.SortStableFunc(board.results[competitor], func(a, b *Run) int {
				return cmp.Or(cmp.Compare(a.Seed, b.Seed), cmp.Compare(a.copyName(), b.copyName()))
			})
			runs = append(runs, board.results[competitor]...)
		}
		if doubt := s.judgeBoard(board, append(runs, board.opinions...)); doubt != "" {
			doubted[doubt] = append(doubted[doubt], board.Label)
		}
		repeats += s.keepOneForEachSeed(board)
	}
	for _, doubt := range slices.Sorted(maps.Keys(doubted)) {
		s.warn("%s: %s.", doubt, document.Some(doubted[doubt], 4))
	}
	if repeats > 0 {
		s.warn("Left out: %s of a run that is already there. The first counts, unless a later one is wrong.",
			document.Count(repeats, "record"))
	}
	for _, competitor := range s.Roster {
		if competitor.hidden && competitor.wrong {
			s.warn("%s, which this report leaves out, gave wrong answers.", competitor.Label)
		}
	}
}

// copyName returns the name of the copy of its board that a run was made on, or "" for the board itself.
func (r *Run) copyName() string {
	if r.Instance == r.Board.Name {
		return ""
	}
	return r.Instance
}

// judgeBoard marks the runs on a board, and says what it is found to be. It returns any doubt of what is known.
func (s *Study) judgeBoard(board *Board, runs []*Run) (doubt string) {
	for _, run := range runs {
		run.By, run.Label = &run.Competitor.Setup, run.Competitor.Label
	}
	all := witnesses(runs)
	runOf := func(w *task.Witness) *Run { return runs[slices.Index(all, w)] }
	found := s.Task.Judge(board.Instance, all...)

	board.Verdict, board.Answer, board.Best, board.Bound = found.Verdict, found.Answer, found.Best, found.Bound
	if found.Solver != nil {
		board.Tiler, board.Optimal = runOf(found.Solver), found.Best > 0 && found.Bound == found.Best
	}
	if found.FalseOptimum != "" {
		s.WrongOptima, board.Optimum = append(s.WrongOptima, Dispute{Board: board, Claims: found.FalseOptimum}), 0
	}
	shown := false
	for _, run := range runs {
		if run.Disputed && !run.Opinion {
			run.Competitor.disputed, shown = true, shown || !run.Competitor.hidden
		}
	}
	if shown {
		dispute := Dispute{Board: board, Claims: found.Dispute}
		for _, party := range found.Parties {
			dispute.Witnesses = append(dispute.Witnesses, runOf(party))
		}
		s.Disputes = append(s.Disputes, dispute)
	}
	return found.Doubt
}

func witnesses(runs []*Run) []*task.Witness {
	list := make([]*task.Witness, len(runs))
	for i, run := range runs {
		list[i] = &run.Witness
	}
	return list
}

// keepOneForEachSeed files the board's runs under their competitors. It returns how
// many it has left out, not counting those that were made on copies of the board.
func (s *Study) keepOneForEachSeed(board *Board) (repeats int) {
	for _, competitor := range s.Roster {
		var kept result
		for i, run := range board.results[competitor] {
			if i == 0 || kept[len(kept)-1].Seed != run.Seed {
				kept = append(kept, run)
				continue
			}
			if run.Status == record.Wrong {
				kept[len(kept)-1] = run
			}
			if run.Instance == board.results[competitor][i-1].Instance {
				repeats++
			}
		}
		if kept == nil {
			continue
		}
		board.results[competitor], competitor.Runs = kept, append(competitor.Runs, kept...)
		for _, run := range kept {
			competitor.wrong = competitor.wrong || run.Status == record.Wrong
			if run.Status == record.Wrong && !competitor.hidden {
				s.Wrong = append(s.Wrong, run)
			}
		}
	}
	return repeats
}

// auditClaims warns of the unconfirmed runs, and says why the second opinions did not confirm them.
func (s *Study) auditClaims() {
	var shares, boards []string
	unconfirmed := map[*Board][]*Run{}
	for _, competitor := range s.Competitors {
		runs := filter(competitor.Runs, func(run *Run) bool { return run.Unconfirmed })
		if len(runs) > 0 {
			shares = append(shares, fmt.Sprintf("%s of %s", document.Count(len(runs), "run"), competitor.Label))
		}
		for _, run := range runs {
			unconfirmed[run.Board] = append(unconfirmed[run.Board], run)
		}
		s.Unconfirmed += len(runs)
	}
	causes := map[string]int{} // how many boards have each
	for _, board := range s.Boards {
		if runs := unconfirmed[board]; runs != nil {
			boards = append(boards, board.Label)
			for _, cause := range s.Task.Causes(board.Instance, witnesses(board.opinions), witnesses(runs)) {
				causes[cause]++
			}
		}
	}
	if boards != nil {
		s.warn("Claims %s are unconfirmed, and count as undecided: %s, on %s.%s",
			s.Task.Claim, document.All(shares, 8), document.Some(boards, 4), explain(causes))
	}
}

// explain words the causes that task.Causes gives, with advice only where there is some.
func explain(causes map[string]int) (text string) {
	var clauses []string
	hurried := false
	for _, cause := range slices.Sorted(maps.Keys(causes)) {
		if cause != task.NotAsked {
			clauses = append(clauses, fmt.Sprintf("%s on %s", cause, document.Count(causes[cause], "board")))
			hurried = hurried || strings.HasSuffix(cause, task.OutOfTime)
		}
	}
	if clauses != nil {
		text += " Of the second opinions, " + document.All(clauses, 6) + "."
	}
	if hurried {
		text += " One that ran out of time is got again with a longer opinion_timeout."
	}
	if boards := causes[task.NotAsked]; boards > 0 {
		text += fmt.Sprintf(" A second opinion is still to be got on %s: give the bench again, "+
			"with --mix-builds if another build made the runs.", document.Count(boards, "board"))
	}
	return text
}
