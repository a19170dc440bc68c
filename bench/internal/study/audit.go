package study

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/bench/internal/units"
	"github.com/packlab/packlab/puzzle"
)

// A slot is a run that an experiment asks for.
type slot struct {
	board    *Board
	strategy string
	seed     uint64
	baseline bool
}

// findMissing warns of the runs that some folder asks for and none has.
func (s *Study) findMissing(catalogues []catalogue) {
	seen := map[slot]bool{}
	for _, board := range s.Boards {
		for entrant, runs := range board.results {
			for _, run := range runs {
				seen[slot{board, run.Strategy, run.Seed, entrant.Baseline}] = true
			}
		}
	}
	var first string
	missing := map[string]int{}
	for _, c := range catalogues {
		for _, key := range c.plan().Keys() {
			if wanted := (slot{c.boards[key.Instance], key.Strategy, key.Seed, c.Baseline}); !seen[wanted] {
				if s.Missing == 0 {
					first = fmt.Sprintf("%s on %s with seed %d", key.Strategy, key.Instance, key.Seed)
				}
				seen[wanted] = true
				missing[key.Strategy]++
				s.Missing++
			}
		}
	}
	if s.Missing == 0 {
		return
	}
	var shares []string
	for _, strategy := range slices.Sorted(maps.Keys(missing)) {
		shares = append(shares, fmt.Sprintf("%d of %s", missing[strategy], strategy))
	}
	s.warn("Missing: %d of %s (%s), such as %s. Totals may cover different boards; comparisons use the boards in common.",
		s.Missing, units.Count(len(seen), "run"), units.Some(shares, 12), first)
	s.findMissingShards()
}

// plan returns the folder's manifest or, for want of one, the experiment that
// runs each strategy it has met on each board with each seed.
func (c catalogue) plan() *record.Manifest {
	if c.Manifest != nil {
		return c.Manifest
	}
	plan := &record.Manifest{Seeds: slices.Sorted(slices.Values(distinct(c.Runs, func(r record.Run) uint64 { return r.Seed })))}
	for _, name := range slices.Sorted(maps.Keys(c.boards)) {
		plan.Instances = append(plan.Instances, record.Instance{Name: name})
	}
	for _, name := range slices.Sorted(slices.Values(distinct(c.Runs, func(r record.Run) string { return r.Strategy }))) {
		plan.Strategies = append(plan.Strategies, record.Strategy{Name: name})
	}
	return plan
}

// findMissingShards names the shards that have left no file.
func (s *Study) findMissingShards() {
	const mostShards = 1 << 20 // a file's name is no reason to count further
	present := map[int]map[int]bool{}
	for _, source := range s.Sources {
		for _, file := range source.Files {
			if index, count := record.Shard(file); 0 < count && count <= mostShards && !source.Baseline {
				if present[count] == nil {
					present[count] = map[int]bool{}
				}
				present[count][index] = true
			}
		}
	}
	for _, count := range slices.Sorted(maps.Keys(present)) {
		var absent []string
		for index := 1; index <= count; index++ {
			if !present[count][index] {
				absent = append(absent, fmt.Sprintf("%d/%d", index, count))
			}
		}
		if len(absent) > 0 {
			s.warn("Missing: the records of shard %s.", units.Some(absent, 12))
		}
	}
}

// audit warns of everything else that a reader of the figures should know.
func (s *Study) audit() {
	for _, source := range s.Sources {
		s.auditSource(source)
	}
	s.assumeCutoffs()
	s.auditBoards()
	s.auditProcessors()
}

func (s *Study) auditBoards() {
	var mislabelled, copies []string
	seen := map[string]bool{}
	for _, board := range s.Boards {
		if seen[board.Hash] {
			copies = append(copies, board.Label)
		}
		seen[board.Hash] = board.Hash != ""
		if board.Tiler != nil && board.Expect == puzzle.Infeasible {
			mislabelled = append(mislabelled, board.Label)
		}
	}
	if len(mislabelled) > 0 {
		s.warn("Expected to have no tiling, yet tiled: %s.", units.Some(mislabelled, 4))
	}
	if len(copies) > 0 {
		s.warn("Copies of other boards, which the tests take for independent samples: %s.", units.Some(copies, 4))
	}
}

func (s *Study) auditProcessors() {
	processors := map[string]bool{}
	for _, entrant := range s.Entrants {
		for _, run := range entrant.Runs {
			if processors[run.CPU] = true; run.CPU == "" && run.Source.Manifest != nil {
				processors[run.Source.Manifest.Machine.CPU] = true
			}
		}
	}
	if delete(processors, ""); len(processors) > 1 {
		s.warn("Times come from different processors: %s.", units.Some(slices.Sorted(maps.Keys(processors)), 4))
	}
}

func (s *Study) auditSource(source *Source) {
	name := "The folder"
	if len(s.Sources) > 1 {
		name = source.Path
	}
	if len(source.Damaged) > 0 {
		s.warn("%s has %s that cannot be read: %s.", name, units.Count(len(source.Damaged), "line"), units.Some(source.Damaged, 3))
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
		ran := slices.ContainsFunc(s.side(source.Baseline), func(e *Entrant) bool { return e.Strategy == setup.Name })
		if setup.Skipped != "" && !ran {
			s.warn("Skipped %s: %s", setup.Name, setup.Skipped)
		}
	}
	if jobs := source.Manifest.Jobs; jobs > 1 {
		s.warn("Up to %d runs went on at once, so their times may disturb one another.", jobs)
	}
}

// assumeCutoffs gives the entrants that have no timeout on record a common one.
func (s *Study) assumeCutoffs() {
	longest := Resolution
	for _, entrant := range s.Entrants {
		for _, run := range entrant.Runs {
			longest = max(longest, run.Seconds)
		}
	}
	for _, entrant := range s.Entrants {
		if entrant.Cutoff = max(cmp.Or(entrant.Timeout, longest), Resolution); entrant.Timeout == 0 {
			s.warn("No timeout is on record: assuming a cutoff of %s, the longest run.", units.Seconds(longest))
		}
	}
}
