package study

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/packlab/packlab/bench/internal/document"
	"github.com/packlab/packlab/bench/internal/record"
)

// audit warns of everything else that a reader of the figures should know.
func (s *Study) audit() {
	for _, source := range s.Sources {
		s.auditSource(source)
	}
	s.auditClaims()
	s.assumeCutoffs()
	s.auditBoards()
	s.auditProcessors()
}

func (s *Study) auditBoards() {
	var copies []string
	for _, board := range s.Boards {
		for _, name := range board.copies {
			copies = append(copies, fmt.Sprintf("%s (of %s)", name, board.Label))
		}
	}
	if len(copies) > 0 {
		s.warn("These are copies of other boards, and each board counts once: %s.", document.Some(copies, 4))
	}
}

func (s *Study) auditProcessors() {
	processors := map[string]bool{}
	for _, competitor := range s.Competitors {
		for _, run := range competitor.Runs {
			processors[run.CPU] = true
			if run.CPU == "" && run.Source.Manifest != nil {
				processors[run.Source.Manifest.Machine.CPU] = true
			}
		}
	}
	delete(processors, "")
	if len(processors) > 1 {
		s.warn("Times come from different processors: %s.", document.Some(slices.Sorted(maps.Keys(processors)), 4))
	}
}

func (s *Study) auditSource(source *Source) {
	name := "The folder"
	if len(s.Sources) > 1 {
		name = source.Path
	}
	if len(source.Damaged) > 0 {
		lines := document.Count(len(source.Damaged), "line")
		s.warn("%s has %s that cannot be read: %s.", name, lines, document.Some(source.Damaged, 3))
	}
	if len(source.Runs) == 0 {
		s.warn("%s has no runs.", name)
	}
	if source.Manifest == nil {
		s.warn("%s has no %s: assuming that every strategy was to run on every board with every seed, "+
			"and that boards of one name are the same.", name, record.ManifestFile)
		return
	}
	for _, setup := range source.Manifest.Strategies {
		if setup.Skipped == "" || !s.options.shows(setup.Name) {
			continue
		}
		ran := func(e *Competitor) bool { return e.Setup.Name == setup.Name }
		if !slices.ContainsFunc(s.side(source.Baseline), ran) {
			s.warn("Skipped %s: %s", setup.Name, setup.Skipped)
		}
	}
	if jobs := source.Manifest.Jobs; jobs > 1 {
		s.warn("Up to %d runs went on at once, so their times may disturb one another.", jobs)
	}
}

// assumeCutoffs gives the competitors that have no timeout on record a common one.
func (s *Study) assumeCutoffs() {
	longest := Resolution
	for _, competitor := range s.Roster {
		for _, run := range competitor.Runs {
			longest = max(longest, run.Seconds)
		}
	}
	for _, competitor := range s.Roster {
		competitor.Cutoff = max(cmp.Or(competitor.Timeout, longest), Resolution)
		if competitor.Timeout == 0 && !competitor.hidden {
			s.warn("No timeout is on record: assuming a cutoff of %s, the longest run.", document.Seconds(longest))
		}
	}
}
