package study

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/bench/internal/units"
	"github.com/packlab/packlab/puzzle"
)

// A merger files the runs of all sources under their boards and entrants.
type merger struct {
	*Study
	namesakes map[string][]*Board
	entrants  map[Conditions]*Entrant
	order     map[string]int // of strategies, as the experiments list them
}

// A catalogue is what one source means by each name.
type catalogue struct {
	*Source
	manifest record.Manifest // the zero value if the folder has none
	boards   map[string]*Board
	setups   map[string]record.Strategy
}

func (s *Study) merge() {
	m := merger{s, map[string][]*Board{}, map[Conditions]*Entrant{}, map[string]int{}}
	var catalogues []catalogue
	for _, source := range s.Sources {
		catalogues = append(catalogues, m.catalogue(source))
	}
	for _, c := range catalogues {
		// Boards that no manifest orders are met, and so listed, by name.
		runs := slices.Clone(c.Runs)
		slices.SortStableFunc(runs, func(a, b record.Run) int { return cmp.Compare(a.Instance, b.Instance) })
		for _, run := range runs {
			m.add(c, run)
		}
	}
	slices.SortFunc(s.Entrants, m.compare)
	s.findMissing(catalogues)
	s.Boards = slices.DeleteFunc(s.Boards, func(b *Board) bool { return len(b.results) == 0 })
	m.labelBoards()
	s.labelEntrants()
}

func (m merger) catalogue(source *Source) catalogue {
	c := catalogue{Source: source, boards: map[string]*Board{}, setups: map[string]record.Strategy{}}
	if source.Manifest != nil {
		c.manifest = *source.Manifest
	}
	for _, instance := range c.manifest.Instances {
		c.boards[instance.Name] = m.board(source, instance)
	}
	for _, setup := range c.manifest.Strategies {
		c.setups[setup.Name] = setup
		if _, known := m.order[setup.Name]; !known {
			m.order[setup.Name] = len(m.order)
		}
	}
	return c
}

// board finds or makes the board for an instance. Without a hash, a name must do.
func (m merger) board(source *Source, instance record.Instance) *Board {
	for _, board := range m.namesakes[instance.Name] {
		if board.Hash == instance.Hash || instance.Hash == "" {
			board.Expect = cmp.Or(board.Expect, instance.Expect)
			return board
		}
	}
	instance.Family = cmp.Or(instance.Family, "other")
	board := &Board{Instance: instance, Label: instance.Name, Source: source, results: map[*Entrant]result{}}
	m.namesakes[instance.Name] = append(m.namesakes[instance.Name], board)
	m.Boards = append(m.Boards, board)
	return board
}

func (m merger) add(c catalogue, run record.Run) {
	board := c.boards[run.Instance]
	if board == nil {
		board = m.board(c.Source, record.Instance{Name: run.Instance, Family: run.Family})
		c.boards[run.Instance] = board
	}
	if run.Build == "" && run.Timeout == 0 {
		// A record with only the required keys ran as its experiment says.
		threads := cmp.Or(run.Threads, c.manifest.Threads)
		run.Build, run.Limits, run.Threads = c.manifest.Build.ID, c.manifest.Limits, threads
	}
	setup := c.setups[run.Strategy]
	conditions := Conditions{run.Strategy, c.Baseline, run.Build, cmp.Or(setup.Digest, strings.Join(setup.Command, " ")), run.Limits}
	entrant := m.entrants[conditions]
	if entrant == nil {
		entrant = &Entrant{Conditions: conditions, Setup: setup, Cutoff: run.Timeout}
		m.entrants[conditions], m.Entrants = entrant, append(m.Entrants, entrant)
	}
	board.results[entrant] = append(board.results[entrant], &Run{run, board, entrant, c.Source})
}

// compare orders entrants as the experiments do, and those they do not list by name.
func (m merger) compare(a, b *Entrant) int {
	position := func(e *Entrant) int {
		if i, listed := m.order[e.Strategy]; listed {
			return i
		}
		return len(m.order)
	}
	return cmp.Or(cmp.Compare(position(a), position(b)), cmp.Compare(a.Strategy, b.Strategy),
		cmp.Compare(fmt.Sprint(a.Conditions), fmt.Sprint(b.Conditions)))
}

func (m merger) labelBoards() {
	var clashes []string
	for _, board := range m.Boards {
		if namesakes := m.namesakes[board.Name]; len(namesakes) > 1 {
			board.Label = fmt.Sprintf("%s #%.6s", board.Name, board.Hash)
			clashes = append(clashes, board.Label)
		}
	}
	if len(clashes) > 0 {
		m.warn("The folders give one name to different boards, which are kept apart: %s.", units.Some(clashes, 4))
	}
}

// aspects describe the conditions that may differ between entrants.
var aspects = []func(*Entrant) string{
	func(e *Entrant) string { return fmt.Sprintf("build %.12s", cmp.Or(e.Build, "unknown")) },
	func(e *Entrant) string { return units.Count(e.Threads, "thread") },
	func(e *Entrant) string { return fmt.Sprintf("timeout %v s", e.Timeout) },
	func(e *Entrant) string { return "memory " + units.Bytes(float64(e.Memory)) },
	func(e *Entrant) string { return fmt.Sprint("work limit ", e.MaxWork) },
}

// labelEntrants names each entrant by its strategy and by the conditions that
// differ on its side of the baseline, and warns of every difference but that
// between the baseline's build and ours, which is the point of having one.
func (s *Study) labelEntrants() {
	taken := map[string]int{}
	for _, entrant := range s.Entrants {
		side := s.side(entrant.Baseline)
		var tags []string
		if entrant.Baseline {
			tags = append(tags, "baseline")
		}
		for i, aspect := range aspects {
			compared := s.Entrants
			if i == 0 {
				compared = side
			}
			if values := distinct(compared, aspect); len(values) > 1 {
				s.warn("Runs differ in their conditions (%s). They are shown apart, and do not meet as equals.", units.Some(values, 4))
			}
			if len(distinct(side, aspect)) > 1 {
				tags = append(tags, aspect(entrant))
			}
		}
		entrant.Label = entrant.Strategy
		if len(tags) > 0 {
			entrant.Label += " (" + strings.Join(tags, ", ") + ")"
		}
		if taken[entrant.Label]++; taken[entrant.Label] > 1 {
			entrant.Label += fmt.Sprint(" #", taken[entrant.Label])
			s.warn("%s is not the same program, under the same limits, in all runs. They are shown apart.", entrant.Strategy)
		}
	}
}

// side returns the baseline's entrants, or the others.
func (s *Study) side(baseline bool) []*Entrant {
	return slices.DeleteFunc(slices.Clone(s.Entrants), func(e *Entrant) bool { return e.Baseline != baseline })
}

// judge finds the wrong runs, then keeps one run for each seed.
func (s *Study) judge() {
	repeats := 0
	for _, board := range s.Boards {
		s.findTiler(board)
		for _, entrant := range s.Entrants {
			runs := board.results[entrant]
			if runs == nil {
				continue
			}
			for _, run := range runs {
				run.refute()
			}
			kept := oneForEachSeed(runs)
			repeats += len(runs) - len(kept)
			board.results[entrant], entrant.Runs = kept, append(entrant.Runs, kept...)
			for _, run := range kept {
				if run.Status == record.Wrong {
					s.Wrong, entrant.wrong = append(s.Wrong, run), true
				}
			}
		}
	}
	if repeats > 0 {
		s.warn("Left out: %s of a run that is already there. The first counts, unless a later one is wrong.", units.Count(repeats, "record"))
	}
}

func (s *Study) findTiler(board *Board) {
	for _, entrant := range s.Entrants {
		slices.SortStableFunc(board.results[entrant], func(a, b *Run) int { return cmp.Compare(a.Seed, b.Seed) })
		for _, run := range board.results[entrant] {
			if run.Status == record.Solved && (board.Tiler == nil || board.Tiler.Solution == nil && run.Solution != nil) {
				board.Tiler = run
			}
		}
	}
}

// refute makes a run Wrong if it denies a tiling that is known or shown to exist.
func (r *Run) refute() {
	switch {
	case r.Status != record.Infeasible:
	case r.Board.Tiler != nil:
		r.Status, r.Reason = record.Wrong, "said infeasible, but "+r.Board.Tiler.Entrant.Label+" tiled the board"
	case r.Board.Expect == puzzle.Solved:
		r.Status, r.Reason = record.Wrong, "said infeasible, but the board is known to have a tiling"
	}
}

// oneForEachSeed drops the repeats from runs that are sorted by seed.
func oneForEachSeed(runs []*Run) []*Run {
	var kept []*Run
	for _, run := range runs {
		switch last := len(kept) - 1; {
		case last < 0 || kept[last].Seed != run.Seed:
			kept = append(kept, run)
		case run.Status == record.Wrong:
			kept[last] = run
		}
	}
	return kept
}
