package study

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

// A merger files the runs of all sources under their boards and competitors.
type merger struct {
	*Study
	namesakes   map[string][]*Board
	problems    map[string]*Board // by hash, and by identity
	competitors map[Conditions]*Competitor
	order       map[string]int // of canonical names, as the experiments list them
}

// A catalogue is what one source means by each name.
type catalogue struct {
	*Source
	manifest  record.Manifest // the zero value if the folder has none
	boards    map[string]*Board
	hashes    map[string]string // which differs from its board's for a copy that is written differently
	setups    map[string]record.Strategy
	canonical map[string]string
}

func (s *Study) merge() []catalogue {
	m := merger{s, map[string][]*Board{}, map[string]*Board{}, map[Conditions]*Competitor{}, map[string]int{}}
	var catalogues []catalogue
	for _, source := range s.Sources {
		catalogues = append(catalogues, m.catalogue(source))
	}
	for _, c := range catalogues {
		m.addUnlisted(c)
		// A bench shuffles its runs. Filed board by board, they lie in memory as every figure reads them.
		byName := map[string][]int{}
		for i := range c.Runs {
			byName[c.Runs[i].Instance] = append(byName[c.Runs[i].Instance], i)
		}
		for _, name := range slices.Sorted(maps.Keys(byName)) {
			for _, i := range byName[name] {
				m.add(c, c.Runs[i])
			}
		}
		m.addOpinions(c)
	}
	slices.SortFunc(s.Roster, m.compare)
	m.labelBoards()
	return catalogues
}

func (m merger) catalogue(source *Source) catalogue {
	c := catalogue{
		Source: source, boards: map[string]*Board{}, hashes: map[string]string{},
		setups: map[string]record.Strategy{}, canonical: map[string]string{},
	}
	if source.Manifest != nil {
		c.manifest = *source.Manifest
	}
	c.manifest.Instances = record.Identified(source.Path, c.manifest.Instances)
	for _, instance := range c.manifest.Instances {
		c.boards[instance.Name] = m.board(source, instance)
		c.hashes[instance.Name] = instance.Hash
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

// board finds or makes the board for an instance. Copies share one, so that they count
// once in every figure and test. Without a hash, a name must do.
func (m merger) board(source *Source, instance record.Instance) *Board {
	board := cmp.Or(m.problems[instance.Hash], m.problems[instance.Identity])
	if namesakes := m.namesakes[instance.Name]; instance.Hash == "" && namesakes != nil {
		board = namesakes[0]
	}
	if board == nil {
		instance.Family = cmp.Or(instance.Family, "other")
		board = &Board{Instance: instance, Label: instance.Name, Source: source, results: map[*Competitor]result{}}
		m.namesakes[instance.Name] = append(m.namesakes[instance.Name], board)
		m.Boards = append(m.Boards, board)
	}
	if instance.Name != board.Name && !slices.Contains(board.copies, instance.Name) {
		board.copies = append(board.copies, instance.Name)
	}
	board.Expect, board.Count = cmp.Or(board.Expect, instance.Expect), cmp.Or(board.Count, instance.Count)
	board.Optimum, board.Best = cmp.Or(board.Optimum, instance.Optimum), record.Least(board.Best, instance.Best)
	m.problems[instance.Hash], m.problems[instance.Identity] = board, board
	delete(m.problems, "")
	return board
}

// file returns a record as a run on its board.
func (c catalogue) file(run record.Run, instance string, competitor *Competitor) *Run {
	board := c.boards[instance]
	if hash := c.hashes[instance]; hash != "" && hash != board.Hash { // it could not be drawn on that
		run.Solution, run.Options = nil, nil
	}
	return &Run{Witness: task.Witness{Run: run}, Board: board, Competitor: competitor, Source: c.Source}
}

// addOpinions files a folder's second opinions under their boards. They bear witness, and count in no figure.
func (m merger) addOpinions(c catalogue) {
	for _, instance := range c.manifest.Instances {
		for _, opinion := range task.Opinions(c.Opinions[instance.Hash]) {
			run := c.file(opinion.Run, instance.Name, &Competitor{Label: opinion.Label, Setup: *opinion.By})
			run.Opinion = true
			run.Board.opinions = append(run.Board.opinions, run)
		}
	}
}

// addUnlisted makes the boards that no manifest orders, by name.
func (m merger) addUnlisted(c catalogue) {
	families := map[string]string{}
	for i := range c.Runs {
		if run := &c.Runs[i]; c.boards[run.Instance] == nil {
			families[run.Instance] = cmp.Or(families[run.Instance], run.Family)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(families)) {
		c.boards[name] = m.board(c.Source, record.Instance{Name: name, Family: families[name]})
	}
}

func (m merger) add(c catalogue, run record.Run) {
	board := c.boards[run.Instance]
	if run.Build == "" && run.Timeout == 0 {
		// A record with only the required keys ran as its experiment says.
		threads := cmp.Or(run.Threads, c.manifest.Threads)
		run.Build, run.Limits, run.Threads = c.manifest.Build.ID, c.manifest.Limits, threads
	}
	strategy := c.identify(run.Strategy)
	setup := c.setups[strategy]
	solver := cmp.Or(setup.Digest, strings.Join(setup.Command, " "))
	conditions := Conditions{strategy, c.Baseline, c.manifest.BuildOf(run), solver, run.Limits}
	competitor := m.competitors[conditions]
	if competitor == nil {
		if setup.Base == "" {
			setup.Name = cmp.Or(setup.Name, run.Strategy)
			setup.Base, setup.Settings = record.SplitName(setup.Name)
		}
		competitor = &Competitor{Conditions: conditions, Setup: setup, scores: map[float64][]score{}}
		m.competitors[conditions], m.Roster = competitor, append(m.Roster, competitor)
	}
	board.results[competitor] = append(board.results[competitor], c.file(run, run.Instance, competitor))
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

// findTask settles the one task of all sources.
func (s *Study) findTask() error {
	var first *Source
	s.Task, _ = task.Find(record.Solve)
	for _, source := range s.Sources {
		name := source.task()
		found, err := task.Find(name)
		switch {
		case name == "":
		case err != nil:
			return fmt.Errorf("%s holds runs of the task %q, which this packlab does not know", source.Path, name)
		case first == nil:
			s.Task, first = found, source
		case found != s.Task:
			const mixed = "%s holds runs of the task %s, and %s of %s; report on them apart"
			return fmt.Errorf(mixed, first.Path, s.Task.Name, source.Path, name)
		}
	}
	return nil
}

// task returns the source's task, or "" if neither a manifest nor an answer tells.
func (s *Source) task() record.Task {
	switch {
	case s.Manifest != nil:
		return s.Manifest.Task
	case slices.ContainsFunc(s.Runs, func(r record.Run) bool { return r.Count != "" }):
		return record.Count
	case slices.ContainsFunc(s.Runs, func(r record.Run) bool { return r.Value != r.Height }):
		return record.Area
	case slices.ContainsFunc(s.Runs, func(r record.Run) bool { return r.Value > 0 }):
		return record.Height
	case slices.ContainsFunc(s.Runs, func(r record.Run) bool { return r.Status.Decided() }):
		return record.Solve
	}
	return ""
}
