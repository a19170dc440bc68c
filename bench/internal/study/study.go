// Package study merges folders of run records and works out what they show.
// Its results depend on the records alone: not on their order, on how they are
// spread over shards, or on the clock. docs/reports.md defines each figure.
package study

import (
	"fmt"
	"math"
	"slices"

	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/bench/internal/task"
	"github.com/packlab/packlab/puzzle"
)

// A Study is the merged content of some folders.
type Study struct {
	Sources []*Source
	Task    *task.Task
	Metric  Metric

	Roster      []*Competitor // all that have runs, in the experiments' order
	Competitors []*Competitor // those of them that Options.Only leaves
	Reference   *Competitor   // nil unless one was chosen
	Boards      []*Board      // those that Competitors ran, in the experiments' order

	Wrong       []*Run
	Disputes    []Dispute
	WrongOptima []Dispute // the boards on which a packing beats the optimum that is given
	Unconfirmed int       // runs of the Competitors
	Missing     int       // runs that the experiments ask for and the folders lack
	Warnings    []string  // whatever makes the figures partial or the contest uneven

	Overall  *Group
	Families []*Group

	options Options
}

// A Source is one folder.
type Source struct {
	*record.Folder
	Baseline bool
}

// A Board is an instance of any kind. Its copies share it, in one folder or in several.
type Board struct {
	record.Instance
	Label  string // the name, unless two boards have it
	Source *Source

	// What the task's judge has made of all runs, beside Best and Bound, which is the highest that is confirmed.
	Verdict puzzle.Status
	Answer  string // the value that the task asks for, if it asks for one and the runs agree
	Tiler   *Run   // a run that solved it, with its tiling if any kept one; of packings, the best
	Optimal bool   // Best is the optimum

	index    int // in Study.Boards
	results  map[*Competitor]result
	opinions []*Run
	copies   []string // their names
}

// A Competitor is a strategy under one set of conditions. Runs from different
// builds or limits belong to different competitors, so no figure mixes them.
type Competitor struct {
	Label string // the strategy or its display name, then what tells it from its namesakes
	Conditions
	Setup  record.Strategy // with a Name, Base and Settings even where no manifest lists it
	Cutoff float64         // the timeout, or what stands in for one that is not known
	Runs   []*Run          // by board, then seed

	tags            string              // the end of Label that gives its conditions
	hidden          bool                // by Options.Only
	wrong, disputed bool                // at least one of its runs is
	scores          map[float64][]score // by cutoff, then by the board's index
}

// Conditions are what runs must share to be pooled.
type Conditions struct {
	Strategy string // in its canonical form
	Baseline bool
	Build    string
	Solver   string // an outside solver's digest or command
	record.Limits
}

// A Run is a record in its context. Its status is Wrong if other records show it to be.
type Run struct {
	task.Witness
	Board      *Board
	Competitor *Competitor
	Source     *Source

	// Cost is in the study's metric: +Inf if the run has not earned a figure, and NaN if none is on record.
	Cost float64
	// Gap is the excess of its Value over the board's Best, as a share: +Inf without
	// a packing, and 0 in a task that has none.
	Gap float64
}

// Resolution is the least time that ratios and logarithmic axes distinguish.
const Resolution = 1e-6

// Decided reports whether the run counts as having settled its board.
func (r *Run) Decided() bool { return r.Status.Decided() && !r.Unconfirmed }

// Time returns the seconds that the run took to decide its board: +Inf if it did not.
func (r *Run) Time() float64 {
	if !r.Decided() {
		return math.Inf(1)
	}
	return r.Seconds
}

// A result is one competitor's runs on one board, by seed.
type result []*Run

// New studies the runs in sources, which must have some.
func New(sources []*Source, options Options) (*Study, error) {
	s := &Study{Sources: sources, options: options}
	catalogues := s.merge()
	if len(s.Roster) == 0 {
		return nil, s.emptiness()
	}
	for _, step := range []func() error{s.findTask, s.chooseCompetitors, s.labelCompetitors, s.chooseReference} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	s.findMissing(catalogues)
	s.judge()
	s.dropHidden()
	s.audit()
	if err := s.measure(); err != nil {
		return nil, err
	}
	s.group()
	return s, nil
}

// Faulty reports whether some answer is false, be it a run's or one that is said to be known.
func (s *Study) Faulty() bool { return len(s.Wrong)+len(s.Disputes)+len(s.WrongOptima) > 0 }

func (s *Study) emptiness() error {
	source := s.Sources[0]
	if len(source.Damaged) > 0 {
		return fmt.Errorf("%s holds no run that can be read: %s", source.Path, source.Damaged[0])
	}
	return fmt.Errorf("%s holds no runs: packlab bench writes them to runs*.jsonl", source.Path)
}

func (s *Study) warn(format string, args ...any) {
	if warning := fmt.Sprintf(format, args...); !slices.Contains(s.Warnings, warning) {
		s.Warnings = append(s.Warnings, warning)
	}
}

// side returns the baseline's competitors, or the others.
func (s *Study) side(baseline bool) []*Competitor {
	return filter(s.Competitors, func(e *Competitor) bool { return e.Baseline == baseline })
}

// Runs returns the competitor's runs on the board, by seed.
func (b *Board) Runs(competitor *Competitor) []*Run { return b.results[competitor] }
