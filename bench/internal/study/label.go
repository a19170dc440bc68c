package study

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/packlab/packlab/bench/internal/document"
	"github.com/packlab/packlab/bench/internal/record"
)

// aspects describe the conditions that may differ between competitors. The build comes first.
var aspects = []func(*Competitor) string{
	func(e *Competitor) string { return fmt.Sprintf("build %.12s", cmp.Or(e.Build, "unknown")) },
	func(e *Competitor) string { return document.Count(e.Threads, "thread") },
	func(e *Competitor) string { return fmt.Sprintf("timeout %v s", e.Timeout) },
	func(e *Competitor) string {
		if e.Memory == 0 {
			return "memory unknown"
		}
		return "memory " + document.Bytes(float64(e.Memory))
	},
	func(e *Competitor) string { return fmt.Sprint("work limit ", e.MaxWork) },
}

// labelCompetitors names each competitor by its strategy and by the conditions that
// differ on its side of the baseline.
func (s *Study) labelCompetitors() error {
	if err := s.nameCompetitors(); err != nil {
		return err
	}
	differing := map[bool][]func(*Competitor) string{false: s.differences(false), true: s.differences(true)}
	taken := map[string]int{}
	for _, competitor := range s.Competitors {
		var tags []string
		if competitor.Baseline {
			tags = append(tags, "baseline")
		}
		for _, aspect := range differing[competitor.Baseline] {
			tags = append(tags, aspect(competitor))
		}
		if len(tags) > 0 {
			competitor.tags = " (" + strings.Join(tags, ", ") + ")"
			competitor.Label += competitor.tags
		}
		taken[competitor.Label]++
		if n := taken[competitor.Label]; n > 1 {
			competitor.Label += fmt.Sprint(" #", n)
			s.warn("%s is not the same program, under the same limits, in all runs. They are shown apart.",
				competitor.Setup.Name)
		}
	}
	return nil
}

// differences returns the aspects that differ on one side of the baseline. It
// warns of every difference but that between the baseline's build and ours,
// which is the point of having one.
func (s *Study) differences(baseline bool) (differing []func(*Competitor) string) {
	side := s.side(baseline)
	for i, aspect := range aspects {
		compared := s.Competitors
		if i == 0 {
			compared = side
		}
		if values := distinct(compared, aspect); len(values) > 1 {
			s.warn("Runs differ in their conditions (%s). They are shown apart, and do not meet as equals.",
				document.Some(values, 4))
		}
		if len(distinct(side, aspect)) > 1 {
			differing = append(differing, aspect)
		}
	}
	return differing
}

// nameCompetitors starts each label with the strategy's display name. The one
// that is given to a bare name also stands in front of its variants' settings.
func (s *Study) nameCompetitors() error {
	names := map[string]string{}
	for _, strategy := range slices.Sorted(maps.Keys(s.options.Names)) {
		if err := s.mustHaveRuns(strategy); err != nil {
			return err
		}
		if strings.TrimSpace(s.options.Names[strategy]) == "" {
			return fmt.Errorf("the name for %q is empty", strategy)
		}
		names[record.Canonical(strategy)] = s.options.Names[strategy]
	}
	bearers := map[string]string{}
	for _, e := range s.Roster {
		e.Label = cmp.Or(names[e.Strategy], s.solverName(e)+strings.TrimPrefix(e.Setup.Name, e.Setup.Base))
		if e.hidden {
			continue
		}
		if other, taken := bearers[e.Label]; taken && other != e.Strategy {
			return fmt.Errorf("%q and %q would both be called %q", other, e.Strategy, e.Label)
		}
		bearers[e.Label] = e.Strategy
	}
	return nil
}

// solverName is the display name of the competitor's solver, without its settings.
func (s *Study) solverName(e *Competitor) string {
	return cmp.Or(s.options.Names[e.Setup.Base], e.Setup.Base)
}
