package study

import (
	"cmp"
	"encoding/json"
	"math"
	"slices"

	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/bench/internal/stats"
	"github.com/packlab/packlab/puzzle"
)

// A Group is the figures for some boards: a family, or all.
type Group struct {
	Family      string     `json:"family,omitempty"`
	Boards      []*Board   `json:"-"`
	Summaries   []*Summary `json:"strategies"` // best first; the baseline's last
	VirtualBest *Summary   `json:"virtual_best"`
	Pairs       []*Pair    `json:"head_to_head"` // every two entrants outside the baseline, in the order of Summaries
	Changes     []*Pair    `json:"against_baseline,omitempty"`
}

// Censored is a time in seconds that may be +Inf, for "beyond the cutoff".
type Censored float64

// MarshalJSON writes null for a time beyond the cutoff.
func (c Censored) MarshalJSON() ([]byte, error) {
	if math.IsInf(float64(c), 1) {
		return []byte("null"), nil
	}
	return json.Marshal(float64(c))
}

// A Summary describes some runs. It counts runs, not boards, so that a seed
// that stalls is not hidden by two that do not.
type Summary struct {
	Label   string   `json:"strategy"`
	Entrant *Entrant `json:"-"` // nil for the virtual best
	Runs    []*Run   `json:"-"`

	Boards     int `json:"boards"`
	Total      int `json:"runs"`
	Decided    int `json:"decided"`
	Solved     int `json:"solved"`
	Infeasible int `json:"infeasible"`
	Unknown    int `json:"unknown"`
	Timeouts   int `json:"timeouts"`
	Memouts    int `json:"memouts"`
	Crashes    int `json:"crashes"`
	Wrong      int `json:"wrong"`

	Cutoff       float64  `json:"cutoff_seconds"`
	PAR2         float64  `json:"par2_seconds"`
	Median       Censored `json:"median_seconds"`
	P95          Censored `json:"p95_seconds"`
	MedianMemory float64  `json:"median_memory_bytes,omitempty"`
	PeakMemory   int64    `json:"peak_memory_bytes,omitempty"`

	// Medians over the decided runs.
	Encoding float64 `json:"median_encoding_seconds,omitempty"`
	Search   float64 `json:"median_search_seconds,omitempty"`
	CPU      float64 `json:"median_cpu_seconds,omitempty"`
	Work     float64 `json:"median_work,omitempty"`

	Only []string `json:"only_decided,omitempty"` // the boards that no rival decided with any seed
}

// VirtualBestLabel names the solver that always picks the best entrant.
const VirtualBestLabel = "virtual best"

func (s *Study) group() {
	s.Overall = s.newGroup("", s.Boards)
	s.compare(s.Overall)

	members := map[string][]*Board{}
	for _, board := range s.Boards {
		members[board.Family] = append(members[board.Family], board)
	}
	for _, family := range distinct(s.Boards, func(b *Board) string { return b.Family }) {
		s.Families = append(s.Families, s.newGroup(family, members[family]))
	}
	s.compare(s.Families...)
}

func (s *Study) newGroup(family string, boards []*Board) *Group {
	g := &Group{Family: family, Boards: boards}
	for _, entrant := range s.Entrants {
		if summary := summariseEntrant(entrant, boards); summary.Total > 0 {
			summary.Only = onlyDecided(entrant, boards)
			g.Summaries = append(g.Summaries, summary)
		}
	}
	// No speed makes up for a wrong answer.
	class := func(s *Summary) int {
		switch {
		case s.Entrant.Baseline:
			return 2
		case s.Entrant.wrong:
			return 1
		}
		return 0
	}
	slices.SortStableFunc(g.Summaries, func(a, b *Summary) int {
		return cmp.Or(cmp.Compare(class(a), class(b)), cmp.Compare(a.PAR2, b.PAR2))
	})
	g.VirtualBest = s.virtualBest(boards)
	return g
}

func summariseEntrant(entrant *Entrant, boards []*Board) *Summary {
	var runs []*Run
	for _, board := range boards {
		runs = append(runs, board.results[entrant]...)
	}
	summary := summarise(runs)
	summary.Label, summary.Entrant = entrant.Label, entrant
	return summary
}

// virtualBest summarises the quickest run for each board and seed, outside the baseline.
func (s *Study) virtualBest(boards []*Board) *Summary {
	var best []*Run
	entrants := s.side(false)
	for _, board := range boards {
		var runs []*Run
		for _, entrant := range entrants {
			runs = append(runs, board.results[entrant]...)
		}
		// Among runs that decided nothing, the one that tried longest speaks for all.
		slices.SortStableFunc(runs, func(a, b *Run) int {
			return cmp.Or(cmp.Compare(a.Seed, b.Seed), cmp.Compare(a.Time(), b.Time()), cmp.Compare(b.Seconds, a.Seconds))
		})
		best = append(best, slices.CompactFunc(runs, func(a, b *Run) bool { return a.Seed == b.Seed })...)
	}
	summary := summarise(best)
	summary.Label = VirtualBestLabel
	return summary
}

func summarise(runs []*Run) *Summary {
	var times, memory, encoding, search, cpu, work []float64
	s, count := &Summary{Runs: runs, Total: len(runs)}, map[record.Status]int{}
	for _, run := range runs {
		count[run.Status]++
		times = append(times, run.Time())
		s.Cutoff = max(s.Cutoff, run.Entrant.Cutoff)
		if run.PeakMemory > 0 {
			memory, s.PeakMemory = append(memory, float64(run.PeakMemory)), max(s.PeakMemory, run.PeakMemory)
		}
		if !run.Status.Decided() {
			s.PAR2 += 2 * run.Entrant.Cutoff
			continue
		}
		s.PAR2 += run.Seconds
		encoding, search = append(encoding, run.EncodingSeconds), append(search, run.SearchSeconds)
		cpu, work = append(cpu, run.CPUSeconds), append(work, float64(run.Stats["work"]))
	}
	s.Boards = len(distinct(runs, func(r *Run) *Board { return r.Board }))
	s.Solved, s.Infeasible, s.Unknown = count[record.Solved], count[record.Infeasible], count[record.Unknown]
	s.Timeouts, s.Memouts, s.Crashes, s.Wrong = count[record.Timeout], count[record.Memout], count[record.Crash], count[record.Wrong]
	s.Decided = s.Solved + s.Infeasible
	s.PAR2 /= float64(max(len(runs), 1))
	s.Median, s.P95 = Censored(stats.Median(times)), Censored(stats.Percentile(times, 95))
	if len(memory) == len(runs) { // those without a figure are the smallest, so the rest are no fair sample
		s.MedianMemory = stats.Median(memory)
	}
	s.Encoding, s.Search, s.CPU, s.Work = stats.Median(encoding), stats.Median(search), stats.Median(cpu), stats.Median(work)
	return s
}

// onlyDecided lists the boards that the entrant decided and its rivals tried in vain.
func onlyDecided(entrant *Entrant, boards []*Board) []string {
	var only []string
	for _, board := range boards {
		tried, decided := 0, 0
		for rival, result := range board.results {
			if rival.Baseline == entrant.Baseline {
				if tried++; result.anyDecided() {
					decided++
				}
			}
		}
		if tried > 1 && decided == 1 && board.results[entrant].anyDecided() {
			only = append(only, board.Label)
		}
	}
	return only
}

func (r result) anyDecided() bool {
	return slices.ContainsFunc(r, func(run *Run) bool { return run.Status.Decided() })
}

// Summaries describes each entrant's runs on one board.
func (s *Study) Summaries(board *Board) []*Summary {
	var summaries []*Summary
	for _, entrant := range s.Entrants {
		if board.results[entrant] != nil {
			summaries = append(summaries, summariseEntrant(entrant, []*Board{board}))
		}
	}
	return summaries
}

// Verdict returns what the runs have found the board to be.
func (b *Board) Verdict() puzzle.Status {
	if b.Tiler != nil {
		return puzzle.Solved
	}
	for _, result := range b.results {
		if result.anyDecided() {
			return puzzle.Infeasible
		}
	}
	return puzzle.Unknown
}
