package study

import (
	"fmt"
	"slices"

	"github.com/packlab/packlab/bench/internal/document"
	"github.com/packlab/packlab/bench/internal/task"
)

// addOpinions files a folder's second opinions under their boards. They are runs
// of no competitor: they bear witness, and count in no figure.
func (m merger) addOpinions(c catalogue) {
	for _, instance := range c.manifest.Instances {
		board := c.boards[instance.Name]
		for _, opinion := range c.Opinions[instance.Hash] {
			referee := &Competitor{Label: opinion.Strategy + " (a second opinion)"}
			board.opinions = append(board.opinions, &Run{Run: opinion, Board: board, Competitor: referee, Source: c.Source})
		}
	}
}

// confirm marks the runs whose claims nothing confirms. It comes after the wrong ones
// are found, as those confirm nothing.
func (s *Study) confirm(board *Board, runs []*Run) {
	question, _ := task.Find(s.Task.Name) // a bench knows every task that a report does
	dossier := task.NewDossier(question, board.Instance)
	for _, opinion := range board.opinions {
		dossier.AddOpinions(opinion.Run)
	}
	for _, run := range runs {
		dossier.Add(run.Run, run.Competitor.Setup)
	}
	for _, run := range runs {
		run.Unconfirmed = dossier.Unconfirmed(run.Run, run.Competitor.Setup)
	}
}

// auditClaims warns of the unconfirmed runs, and says what might confirm them.
func (s *Study) auditClaims() {
	var shares, boards []string
	var unconfirmed []*Run
	for _, competitor := range s.Competitors {
		runs := slices.DeleteFunc(slices.Clone(competitor.Runs), func(run *Run) bool { return !run.Unconfirmed })
		if len(runs) > 0 {
			shares = append(shares, fmt.Sprintf("%s of %s", document.Count(len(runs), "run"), competitor.Label))
		}
		unconfirmed = append(unconfirmed, runs...)
	}
	s.Unconfirmed = len(unconfirmed)
	if s.Unconfirmed == 0 {
		return
	}
	unheard := 0
	for _, board := range distinct(unconfirmed, func(run *Run) *Board { return run.Board }) {
		boards = append(boards, board.Label)
		if board.opinions == nil {
			unheard++
		}
	}
	remedy := "The second opinions settled nothing; a longer opinion_timeout in the experiment might."
	if unheard > 0 {
		remedy = fmt.Sprintf("No second opinion is on record for %s. The bench gets them if it is given again, with --mix-builds if another build made the runs.",
			document.Count(unheard, "board"))
	}
	s.warn("Claims %s are unconfirmed, and count as undecided: %s, on %s. %s", s.Task.claim, document.All(shares, 8), document.Some(boards, 4), remedy)
}
