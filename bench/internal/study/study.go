// Package study merges folders of run records and works out what they show.
// Its results depend on the records alone: not on their order, on how they are
// spread over shards, or on the clock. docs/reports.md defines each figure.
package study

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/bench/internal/stats"
)

// A Study is the merged content of some folders.
type Study struct {
	Sources  []*Source
	Boards   []*Board   // those that have runs, in the experiments' order
	Entrants []*Entrant // likewise
	Wrong    []*Run
	Missing  int      // runs that the experiments ask for and the folders lack
	Warnings []string // whatever makes the figures partial or the contest uneven

	Overall  *Group
	Families []*Group
}

// A Source is one folder.
type Source struct {
	*record.Folder
	Baseline bool
}

// A Board is an instance. Folders share one if its name and hash agree.
type Board struct {
	record.Instance
	Label  string // the name, unless two boards have it
	Source *Source
	Tiler  *Run // a run that tiled it, with its tiling if any kept one

	results map[*Entrant]result
}

// An Entrant is a strategy under one set of conditions. Runs from different
// builds or limits belong to different entrants, so no figure mixes them.
type Entrant struct {
	Label string // the strategy, then what tells it from its namesakes
	Conditions
	Setup  record.Strategy
	Cutoff float64 // the timeout, or what stands in for one that is not known
	Runs   []*Run  // by board, then seed

	wrong bool // at least one of its runs is
}

// Conditions are what runs must share to be pooled.
type Conditions struct {
	Strategy string
	Baseline bool
	Build    string
	Solver   string // an outside solver's digest or command
	record.Limits
}

// A Run is a record in its context. Its status is Wrong if other records show it to be.
type Run struct {
	record.Run
	Board   *Board
	Entrant *Entrant
	Source  *Source
}

// Resolution is the least time that ratios and logarithmic axes distinguish.
const Resolution = 1e-6

// Time returns the seconds that the run took to decide its board: +Inf if it did not.
func (r *Run) Time() float64 {
	if !r.Status.Decided() {
		return math.Inf(1)
	}
	return r.Seconds
}

// A result is one entrant's runs on one board. Seeds are not samples of
// boards, so a comparison sees only their reduction to one time and one verdict.
type result []*Run

// reduce returns the median over seeds, with no time beyond the cutoff, and
// whether most seeds decided the board by then.
func (r result) reduce(cutoff float64) (seconds float64, decided bool) {
	times, inTime := make([]float64, len(r)), 0
	for i, run := range r {
		times[i] = max(min(run.Time(), cutoff), Resolution)
		// A run may end just past its own limit and still count.
		if run.Status.Decided() && (run.Seconds <= cutoff || run.Entrant.Cutoff == cutoff) {
			inTime++
		}
	}
	return stats.Median(times), 2*inTime > len(r)
}

// New studies the runs in sources, which must have some.
func New(sources []*Source) (*Study, error) {
	s := &Study{Sources: sources}
	s.merge()
	if len(s.Entrants) == 0 {
		return nil, s.emptiness()
	}
	s.judge()
	s.audit()
	s.group()
	return s, nil
}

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

// Hardest returns the n boards that took longest, by the mean over entrants of
// the logarithm of their time. The baseline has no say.
func (s *Study) Hardest(n int) []*Board {
	var boards []*Board
	hardness := map[*Board]float64{}
	for _, board := range s.Boards {
		sum, count := 0.0, 0.0
		for _, entrant := range s.Entrants {
			if result := board.results[entrant]; result != nil && !entrant.Baseline {
				seconds, _ := result.reduce(entrant.Cutoff)
				sum, count = sum+math.Log(seconds), count+1
			}
		}
		if count > 0 {
			boards, hardness[board] = append(boards, board), sum/count
		}
	}
	slices.SortStableFunc(boards, func(a, b *Board) int { return cmp.Compare(hardness[b], hardness[a]) })
	return boards[:min(n, len(boards))]
}

// Runs returns the entrant's runs on the board, by seed.
func (b *Board) Runs(entrant *Entrant) []*Run { return b.results[entrant] }

// distinct returns the different values that key has on items, in order of appearance.
func distinct[T any, K comparable](items []T, key func(T) K) []K {
	var keys []K
	seen := map[K]bool{}
	for _, item := range items {
		if k := key(item); !seen[k] {
			keys, seen[k] = append(keys, k), true
		}
	}
	return keys
}
