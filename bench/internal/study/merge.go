package study

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/packlab/packlab/bench/internal/document"
	"github.com/packlab/packlab/bench/internal/record"
)

// A merger files the runs of all sources under their boards and competitors.
type merger struct {
	*Study
	namesakes   map[string][]*Board
	competitors map[Conditions]*Competitor
	order       map[string]int // of canonical names, as the experiments list them
}

// A catalogue is what one source means by each name.
type catalogue struct {
	*Source
	manifest  record.Manifest // the zero value if the folder has none
	boards    map[string]*Board
	setups    map[string]record.Strategy
	canonical map[string]string
}

func (s *Study) merge() []catalogue {
	m := merger{s, map[string][]*Board{}, map[Conditions]*Competitor{}, map[string]int{}}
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
		m.addOpinions(c)
	}
	slices.SortFunc(s.Roster, m.compare)
	m.labelBoards()
	return catalogues
}

func (m merger) catalogue(source *Source) catalogue {
	c := catalogue{Source: source, boards: map[string]*Board{}, setups: map[string]record.Strategy{}, canonical: map[string]string{}}
	if source.Manifest != nil {
		c.manifest = *source.Manifest
	}
	for _, instance := range c.manifest.Instances {
		c.boards[instance.Name] = m.board(source, instance)
	}
	for _, setup := range c.manifest.Strategies {
		strategy := c.identify(setup.Name)
		c.setups[strategy] = setup
		if _, known := m.order[strategy]; !known {
			m.order[strategy] = len(m.order)
		}
	}
	return c
}

// identify is record.Canonical, worked out once for a name and not for each of its runs.
func (c catalogue) identify(name string) string {
	if _, known := c.canonical[name]; !known {
		c.canonical[name] = record.Canonical(name)
	}
	return c.canonical[name]
}

// board finds or makes the board for an instance. Without a hash, a name must do.
func (m merger) board(source *Source, instance record.Instance) *Board {
	for _, board := range m.namesakes[instance.Name] {
		if board.Hash == instance.Hash || instance.Hash == "" {
			board.Expect, board.Count = cmp.Or(board.Expect, instance.Expect), cmp.Or(board.Count, instance.Count)
			board.Optimum, board.Best = cmp.Or(board.Optimum, instance.Optimum), record.Least(board.Best, instance.Best)
			return board
		}
	}
	instance.Family = cmp.Or(instance.Family, "other")
	board := &Board{Instance: instance, Label: instance.Name, Source: source, results: map[*Competitor]result{}}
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
	strategy := c.identify(run.Strategy)
	setup := c.setups[strategy]
	conditions := Conditions{strategy, c.Baseline, c.manifest.BuildOf(run), cmp.Or(setup.Digest, strings.Join(setup.Command, " ")), run.Limits}
	competitor := m.competitors[conditions]
	if competitor == nil {
		if setup.Base == "" {
			setup.Name = cmp.Or(setup.Name, run.Strategy)
			setup.Base, setup.Settings = record.SplitName(setup.Name)
		}
		competitor = &Competitor{Conditions: conditions, Setup: setup, scores: map[float64][]score{}}
		m.competitors[conditions], m.Roster = competitor, append(m.Roster, competitor)
	}
	board.results[competitor] = append(board.results[competitor], &Run{Run: run, Board: board, Competitor: competitor, Source: c.Source})
}

// compare orders competitors as the experiments do, and those they do not list by name.
func (m merger) compare(a, b *Competitor) int {
	position := func(e *Competitor) int {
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
		if namesakes := m.namesakes[board.Name]; len(namesakes) > 1 && len(board.results) > 0 {
			board.Label = fmt.Sprintf("%s #%.6s", board.Name, board.Hash)
			clashes = append(clashes, board.Label)
		}
	}
	if len(clashes) > 0 {
		m.warn("The folders give one name to different boards, which are kept apart: %s.", document.Some(clashes, 4))
	}
}
