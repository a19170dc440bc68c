package packlab_test

import (
	"context"
	"fmt"
	"runtime/metrics"
	"slices"
	"strings"
	"testing"

	"github.com/packlab/packlab"
	"github.com/packlab/packlab/bench/gen"
	"github.com/packlab/packlab/puzzle"
)

// varied has boards of the kinds that the strategies' ideas are for, easiest first.
func varied(t *testing.T) (puzzles []*puzzle.Puzzle) {
	for _, spec := range []gen.Spec{
		{Family: "ragged", Size: 8, Count: 3}, {Family: "merged", Size: 10, Count: 12}, {Family: "mutilated", Size: 8},
		{Family: "full", Size: 24, Count: 3}, {Family: "partridge", Size: 5}, {Family: "fat", Size: 24, Count: 4},
		{Family: "no-tiling", Size: 24, Count: 4}, {Family: "few-shapes", Size: 40, Count: 3},
		{Family: "holed", Size: 70}, {Family: "partridge", Size: 6}, {Family: "full", Size: 50, Pieces: 24, Count: 3},
		{Family: "full", Size: 20, Pieces: 20, MinSide: 2, Count: 8}, {Family: "holed", Size: 40, Pieces: 20, Count: 3},
		{Family: "near-blocks", Count: 6}, {Family: "full", Size: 70, Pieces: 21, Count: 4},
		{Family: "guillotine", Size: 1000, Pieces: 24, Count: 3}, {Family: "full", Size: 40, Pieces: 90, Count: 6},
		{Family: "guillotine", Size: 300, Pieces: 30}, {Family: "guillotine", Size: 300, Pieces: 40},
		{Family: "near-cuts", Size: 16, Pieces: 16, Count: 4},
	} {
		spec.Seed = 1
		puzzles = append(puzzles, generated(t, spec)...)
	}
	return puzzles
}

// A setting that is bound to nothing, or to a field that nothing reads, fails here.
func TestEverySettingChangesASearch(t *testing.T) {
	puzzles := varied(t)
	withWaste := slices.Concat(generated(t, gen.Spec{Family: "crowded", Size: 100, Count: 8, Seed: 1}),
		generated(t, gen.Spec{Family: "gappy", Fill: 0.99, Count: 4, Seed: 1}),
		generated(t, gen.Spec{Family: "crowded", Size: 100, Pieces: 22, Fill: 0.985, Count: 4, Seed: 1}))
	for _, wide := range generated(t, gen.Spec{Family: "class5", Pieces: 30, Count: 4, Seed: 1}) {
		p, _ := wide.In(-wide.Spare()/94, wide.Width)
		withWaste = append(withWaste, p)
	}
	strips := slices.Concat(generated(t, gen.Spec{Family: "strip", Size: 100, Pieces: 25, Seed: 1}),
		generated(t, gen.Spec{Family: "strip", Size: 100, Pieces: 40, Seed: 1}))
	eachStrategy(t, func(t *testing.T, s packlab.Strategy) {
		if s.Name == "sat" {
			t.Skip("its work has no limit, so package sat has this test on smaller puzzles")
		}
		traces := map[string]string{}
		trace := func(spec string, p *puzzle.Puzzle) string {
			if key := spec + p.Name; traces[key] == "" {
				options := packlab.Options{Strategy: spec, Threads: 1, MaxWork: 50_000}
				var result puzzle.Result
				if p.Width > 0 {
					result = minimized(t, p, packlab.MinimizeOptions{Options: options}).Result
				} else {
					result = solved(t, p, options)
				}
				traces[key] = fmt.Sprint(result.Status, result.Reason, result.Solution, result.Stats)
			}
			return traces[spec+p.Name]
		}
		for _, setting := range s.Settings {
			for _, value := range otherValues(setting) {
				base, spec := s.Name, s.Name+":"+setting.Name+"="+value
				if _, err := packlab.NewSolver(spec); err != nil { // it has an effect only beside another
					needs := strings.Join(setting.Needs, ",")
					base, spec = base+":"+needs, spec+","+needs
				}
				sample := puzzles
				if s.Name == "bestfit" || strings.HasPrefix(setting.Summary, "with waste") {
					sample = withWaste
				} else if strings.HasPrefix(setting.Summary, "in minimize") {
					sample = strips
				}
				changes := slices.ContainsFunc(sample, func(p *puzzle.Puzzle) bool {
					return trace(spec, p) != trace(base, p)
				})
				if !changes {
					t.Errorf("%s changes no search", spec)
				}
			}
		}
	})
}

func TestStrategiesCanDoWhatTheyDeclare(t *testing.T) {
	tiled := fromJSON(t, `{"height": 2, "width": 3, "pieces": [[1,2],[1,2],[1,2]]}`)
	untiled := fromJSON(t, `{"height": 3, "width": 4, "pieces": [[2,2],[2,2],[2,2]]}`)
	eachStrategy(t, func(t *testing.T, s packlab.Strategy) {
		// A solver is as good as its name.
		solver, err := packlab.NewSolver(s.Name)
		if err != nil {
			t.Fatal(err)
		}
		options, listed := bounded(s, packlab.Options{Solver: solver}), 0
		for _, err := range packlab.All(t.Context(), tiled, options) {
			if err == nil {
				listed++
			}
		}
		count, _ := packlab.Count(t.Context(), tiled, packlab.CountOptions{Options: options})
		covers, _ := packlab.CountCovers(t.Context(), threeWays(t), packlab.CountOptions{Options: options})
		got := [...]bool{
			solved(t, tiled, options).Status == puzzle.Solved, solved(t, untiled, options).Status == puzzle.Infeasible,
			listed == 3, fmt.Sprint(count.Count) == "3" && len(count.Stats) > 0, fmt.Sprint(covers.Count) == "3",
		}
		if want := [...]bool{s.Finds, s.Proves, s.Lists, s.Counts, s.Covers}; got != want {
			t.Errorf("finds, proves, lists, counts and covers are %v, and are declared %v", got, want)
		}
	})
}

func TestTheLibraryLeavesTheCollectorAlone(t *testing.T) {
	forced := func() uint64 {
		sample := []metrics.Sample{{Name: "/gc/cycles/forced:gc-cycles"}}
		metrics.Read(sample)
		return sample[0].Value.Uint64()
	}
	before := forced()
	p := fromJSON(t, `{"height": 14, "width": 14, "pieces": [`+strings.Repeat("[1,2],", 97)+`[1,2]]}`)
	result, err := packlab.Count(context.Background(), p,
		packlab.CountOptions{Options: packlab.Options{Memory: 2 << 20}})
	if err != nil || fmt.Sprint(result.Count) != "112202208776036178000000" || forced() != before {
		t.Errorf("counted %v with error %v, and forced %d collections", result.Count, err, forced()-before)
	}
}
