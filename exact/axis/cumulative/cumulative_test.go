package cumulative

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/packlab/packlab/internal/bin"
	"github.com/packlab/packlab/internal/brute"
	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// Without lifting or normal starts, more is left for the search to get wrong.
var variants = []Solver{
	New(),
	{lift: true, normal: true, backjump: true, favour: 1},
	{normal: true, backjump: true, favour: 10},
	{favour: 10},
}

func decided(t *testing.T, solver Solver, p *puzzle.Puzzle) puzzle.Result {
	t.Helper()
	result, err := solver.Solve(t.Context(), p, puzzle.Options{})
	if err == nil && result.Status == puzzle.Solved {
		err = puzzle.Verify(p, result.Solution)
	}
	if err != nil || result.Status == puzzle.Unknown {
		t.Fatalf("%q %v: %v, error %v", p.Board.Rows(), p.Pieces, result.Status, err)
	}
	return result
}

func TestVerdictsEqualBruteForce(t *testing.T) {
	kinds := map[string]int{}
	for seed := range uint64(12_000) {
		p := brute.Crowded(seed, 4+int(seed%4))
		result := decided(t, variants[int(seed/4)%len(variants)], p)
		if result.Status == puzzle.Infeasible && brute.Fits(p) {
			t.Fatalf("seed %d has a packing, and yet %s", seed, result.Reason)
		}
		switch {
		case result.Status == puzzle.Solved:
			kinds["solved"]++
		case result.Stats["second_stages"] > 0:
			kinds["refuted in the second stage"]++
		case result.Stats["nodes"] > 0:
			kinds["refuted in the first stage"]++
		default:
			kinds["refuted without a search"]++
		}
	}
	for kind, n := range kinds {
		if n < 100 || len(kinds) < 4 {
			t.Errorf("only %d are %s, among %v", n, kind, kinds)
		}
	}
}

// planted drops pieces into a bin, and makes the bin as tight as they allow. Sides
// are large and often equal, so that starts are sparse and pieces interchangeable.
func planted(seed uint64) *puzzle.Puzzle {
	rng := rand.New(rand.NewPCG(seed, 0))
	side := []int{12, 30, 200}[seed%3]
	lengths := make([]int, 3+rng.IntN(12))
	for i := range lengths {
		lengths[i] = 1 + rng.IntN(side*2/3)
	}
	var rects []puzzle.Rect
	free := func(r puzzle.Rect) bool {
		return r.Row+r.H <= side && r.Col+r.W <= side && !slices.ContainsFunc(rects, func(o puzzle.Rect) bool {
			return o.Row < r.Row+r.H && r.Row < o.Row+o.H && o.Col < r.Col+r.W && r.Col < o.Col+o.W
		})
	}
	for tries := 0; tries < 1000 && len(rects) < 12; tries++ {
		r := puzzle.Rect{H: lengths[rng.IntN(len(lengths))], W: lengths[rng.IntN(len(lengths))]}
		if len(rects) > 0 {
			above, beside := rects[rng.IntN(len(rects))], rects[rng.IntN(len(rects))]
			r.Row, r.Col = rng.IntN(2)*(above.Row+above.H), rng.IntN(2)*(beside.Col+beside.W)
		}
		if free(r) {
			rects = append(rects, r)
		}
	}
	box, solid := grid.Bounds(rects), rects[len(rects)-max(0, min(len(rects)-1, rng.IntN(6)-3)):]
	p := &puzzle.Puzzle{Waste: true, Upright: map[int]bool{}}
	p.Board, _ = puzzle.NewBoard(box.H, box.W, func(row, col int) bool {
		return !slices.ContainsFunc(solid, func(r puzzle.Rect) bool {
			return r.Row <= row && row < r.Row+r.H && r.Col <= col && col < r.Col+r.W
		})
	})
	upright := rng.IntN(3)
	for i, r := range rects[:len(rects)-len(solid)] {
		p.Upright[i] = rng.IntN(2) < upright
		if !p.Upright[i] && rng.IntN(2) == 0 {
			r = grid.Transposed(r)
		}
		p.Pieces = append(p.Pieces, puzzle.Piece{H: r.H, W: r.W})
	}
	return p
}

// No cut may lose a packing, on boards far past the reach of a brute force.
func TestPlantedPackingsAreFound(t *testing.T) {
	for seed := range uint64(3000) {
		if result := decided(t, New(), planted(seed)); result.Status != puzzle.Solved {
			t.Fatalf("seed %d: %s", seed, result.Reason)
		}
	}
}

func TestScaleCostsNothing(t *testing.T) {
	for seed := range uint64(300) {
		p := brute.Crowded(seed, 12)
		if p.Board.Area() < p.Board.Height()*p.Board.Width() {
			continue
		}
		const scale = 300
		large, _ := p.In(scale*p.Board.Height()+scale-1, scale*p.Board.Width()+1)
		large.Pieces = nil
		for _, piece := range p.Pieces {
			large.Pieces = append(large.Pieces, puzzle.Piece{H: scale * piece.H, W: scale * piece.W})
		}
		a, b := decided(t, New(), p), decided(t, New(), large)
		if a.Status != b.Status || !maps.Equal(a.Stats, b.Stats) {
			t.Fatalf("seed %d: %v with %v, and magnified %v with %v", seed, a.Status, a.Stats, b.Status, b.Stats)
		}
	}
}

// In a race, the other searches would end before the one that weighs had shown its faults.
func TestWeighingAloneFindsTheSameLowestStrips(t *testing.T) {
	plain, branched := New(), 0
	plain.weigh = false
	for seed := range uint64(500) {
		strip := brute.Wide(seed, 5+int(seed%4), []int{10, 24, 40}[seed%3])
		for height, fits := max(1, -strip.Spare()/strip.Width), false; !fits; height++ {
			p, _ := strip.In(height, strip.Width)
			fits = decided(t, plain, p).Status == puzzle.Solved
			b, _ := bin.From(p, 0)
			d := &decider{Solver: variants[seed%4], memory: work.DefaultMemory}
			var refuted string
			d.reduction, refuted = reduced(b, d.lift, work.NewMeter(t.Context(), 0))
			if refuted != "" || len(d.items) == 0 {
				continue
			}
			v := (&search{decider: d, weighs: true}).run(t.Context())
			if v.stop != nil || fits != (v.rects != nil) {
				t.Fatalf("seed %d, height %d: %+v, where the pieces fit: %v", seed, height, v, fits)
			}
			if solution, err := p.Assign(v.rects); fits && (err != nil || puzzle.Verify(p, solution) != nil) {
				t.Fatalf("seed %d, height %d: %v is no packing", seed, height, v.rects)
			}
			if d.nodes > 2 {
				branched++
			}
		}
	}
	if branched < 200 {
		t.Errorf("only %d searches branch", branched)
	}
}
