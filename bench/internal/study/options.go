package study

import (
	"fmt"
	"slices"

	"github.com/packlab/packlab/bench/internal/document"
	"github.com/packlab/packlab/bench/internal/record"
)

// Options steer a study. bench.ReportOptions documents them.
type Options struct {
	Only      []string
	Reference string
	Metric    string
	Names     map[string]string
	Target    float64
}

// shows reports whether the strategy of that name is to be in the study.
func (o Options) shows(strategy string) bool {
	return len(o.Only) == 0 || record.Canonical(o.Reference) == record.Canonical(strategy) ||
		slices.ContainsFunc(o.Only, func(argument string) bool { return record.Matches(argument, strategy) })
}

// chooseCompetitors applies Options.Only. The competitors that it hides keep their
// runs until all are judged, since those may show others to be wrong.
func (s *Study) chooseCompetitors() error {
	for _, argument := range s.options.Only {
		if err := s.mustHaveRuns(argument); err != nil {
			return err
		}
	}
	for _, competitor := range s.Roster {
		competitor.hidden = !s.options.shows(competitor.Strategy)
		if !competitor.hidden {
			s.Competitors = append(s.Competitors, competitor)
		}
	}
	return nil
}

func (s *Study) mustHaveRuns(argument string) error {
	if slices.ContainsFunc(s.Roster, func(e *Competitor) bool { return record.Matches(argument, e.Strategy) }) {
		return nil
	}
	names := distinct(s.Roster, func(e *Competitor) string { return e.Setup.Name })
	return fmt.Errorf("no strategy called %q has runs; there are %s", argument, quoteSome(names))
}

func quoteSome(names []string) string {
	var quoted []string
	for _, name := range names {
		quoted = append(quoted, fmt.Sprintf("%q", name))
	}
	return document.Some(quoted, 20)
}

// chooseReference finds the one competitor outside the baseline that Options.Reference means.
func (s *Study) chooseReference() error {
	argument, candidates := s.options.Reference, s.side(false)
	if argument == "" {
		return nil
	}
	label := func(e *Competitor) string { return e.Label }
	// From the closest match to the loosest, so that dlx is not ambiguous beside dlx:branch=first.
	for _, means := range []func(*Competitor) bool{
		func(e *Competitor) bool { return e.Strategy == record.Canonical(argument) },
		func(e *Competitor) bool { return e.Label == argument },
		func(e *Competitor) bool { return record.Matches(argument, e.Strategy) },
	} {
		matches := slices.DeleteFunc(slices.Clone(candidates), func(e *Competitor) bool { return !means(e) })
		if len(matches) > 1 {
			return fmt.Errorf("the reference %q could be any of %s", argument, quoteSome(distinct(matches, label)))
		}
		if len(matches) == 1 {
			s.Reference = matches[0]
			return nil
		}
	}
	return fmt.Errorf("the reference %q is none of %s", argument, quoteSome(distinct(candidates, label)))
}

// dropHidden removes the runs of hidden competitors, and the boards that are left with none.
func (s *Study) dropHidden() {
	for _, competitor := range s.Roster {
		if competitor.hidden {
			for _, run := range competitor.Runs {
				delete(run.Board.results, competitor)
			}
		}
	}
	s.Boards = slices.DeleteFunc(s.Boards, func(b *Board) bool { return len(b.results) == 0 })
	for i, board := range s.Boards {
		board.index = i
	}
}
