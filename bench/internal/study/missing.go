package study

import (
	"fmt"
	"maps"
	"slices"

	"github.com/packlab/packlab/bench/internal/document"
	"github.com/packlab/packlab/bench/internal/record"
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
		for competitor, runs := range board.results {
			for _, run := range runs {
				if !competitor.hidden {
					seen[slot{board, competitor.Strategy, run.Seed, competitor.Baseline}] = true
				}
			}
		}
	}
	var first string
	missing := map[string]int{}
	for _, c := range catalogues {
		plan := c.plan()
		plan.Strategies = filter(plan.Strategies, func(setup record.Strategy) bool {
			return s.options.shows(setup.Name)
		})
		for _, key := range plan.Keys() {
			if wanted := (slot{c.boards[key.Instance], c.identify(key.Strategy), key.Seed, c.Baseline}); !seen[wanted] {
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
	s.warn("Missing: %d of %s (%s), such as %s.",
		s.Missing, document.Count(len(seen), "run"), document.Some(shares, 12), first)
	s.findMissingShards()
}

// plan returns the folder's manifest or, for want of one, the experiment that
// runs each strategy it has met on each board with each seed.
func (c catalogue) plan() record.Manifest {
	if c.Manifest != nil {
		return *c.Manifest
	}
	seeds := distinct(c.Runs, func(r record.Run) uint64 { return r.Seed })
	strategies := distinct(c.Runs, func(r record.Run) string { return r.Strategy })
	plan := record.Manifest{Seeds: slices.Sorted(slices.Values(seeds))}
	for _, name := range slices.Sorted(maps.Keys(c.boards)) {
		plan.Instances = append(plan.Instances, record.Instance{Name: name})
	}
	for _, name := range slices.Sorted(slices.Values(strategies)) {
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
			s.warn("Missing: the records of shard %s.", document.Some(absent, 12))
		}
	}
}
