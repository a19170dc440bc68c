package skyline

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/setting"
)

func open(t testing.TB, height, width int, pieces []puzzle.Piece) *puzzle.Puzzle {
	board, err := puzzle.NewBoard(height, width, nil)
	if err != nil {
		t.Fatal(err)
	}
	return &puzzle.Puzzle{Board: board, Pieces: pieces}
}

func solve(t testing.TB, solver Solver, p *puzzle.Puzzle, options puzzle.Options) puzzle.Result {
	t.Helper()
	result, err := solver.Solve(context.Background(), p, options)
	if err == nil && result.Status == puzzle.Solved {
		err = puzzle.Verify(p, result.Solution)
	}
	if err != nil {
		t.Fatalf("%+v: %v", solver, err)
	}
	return result
}

// A dissection is a kind of puzzle made by cutting pieces, larger ones more often,
// in two or, with the chance wheels, into a pinwheel of five.
type dissection struct {
	height, width, pieces int
	wheels                float64
	noRotate              bool
}

func (d dissection) String() string {
	return fmt.Sprintf("%dx%d,pieces=%d,wheels=%g", d.height, d.width, d.pieces, d.wheels)
}

func (d dissection) cut(t testing.TB, seed uint64) *puzzle.Puzzle {
	rng := rand.New(rand.NewPCG(seed, 1))
	pieces := []puzzle.Piece{{H: d.height, W: d.width}}
	unfit := func(p puzzle.Piece) bool { return min(p.H, p.W) < 1 || max(p.H, p.W) > 7*min(p.H, p.W) }
	for len(pieces) < d.pieces {
		i := rng.IntN(len(pieces))
		if j := rng.IntN(len(pieces)); pieces[j].H*pieces[j].W > pieces[i].H*pieces[i].W {
			i = j
		}
		h, w := pieces[i].H, pieces[i].W
		top, bottom, left, right := rng.IntN(h), rng.IntN(h), rng.IntN(w), rng.IntN(w)
		parts := []puzzle.Piece{{H: top, W: w}, {H: h - top, W: w}}
		if rng.Float64() < d.wheels {
			parts = []puzzle.Piece{
				{H: top, W: right}, {H: bottom, W: w - right}, {H: h - bottom, W: w - left},
				{H: h - top, W: left}, {H: bottom - top, W: right - left},
			}
		} else if rng.IntN(h+w) < w {
			parts = []puzzle.Piece{{H: h, W: left}, {H: h, W: w - left}}
		}
		if !slices.ContainsFunc(parts, unfit) {
			pieces = slices.Replace(pieces, i, i+1, parts...)
		}
	}
	p := open(t, d.height, d.width, pieces)
	p.NoRotate = d.noRotate
	return p
}

func TestEachSearchTilesItsKind(t *testing.T) {
	beamOnly, glueOnly := with("glue=off,exact=off"), with("beam=off,exact=off")
	for _, test := range []struct {
		solver Solver
		kind   dissection
	}{
		{beamOnly, dissection{height: 24, width: 24, pieces: 20, wheels: 0.5}},
		{beamOnly, dissection{height: 90, width: 60, pieces: 100, wheels: 0.5}},
		{beamOnly, dissection{height: 500, width: 700, pieces: 2000}},
		{beamOnly, dissection{height: 30, width: 40, pieces: 50}},
		{glueOnly, dissection{height: 4096, width: 3000, pieces: 30}},
		{glueOnly, dissection{height: 3000, width: 4096, pieces: 29, wheels: 1}},
		{glueOnly, dissection{height: 4096, width: 4096, pieces: 25, wheels: 0.7}},
	} {
		for seed := range uint64(4) {
			test.kind.noRotate = seed%2 == 1
			result := solve(t, test.solver, test.kind.cut(t, seed), puzzle.Options{Seed: seed, MaxWork: 500_000})
			if result.Status != puzzle.Solved {
				t.Errorf("%+v on %v, seed %d: %s", test.solver, test.kind, seed, result.Reason)
			}
		}
	}
}

func TestOnlyOneOpenRectangleIsSearched(t *testing.T) {
	for drawing, want := range map[string]puzzle.Status{
		"..../.00./.00./....": puzzle.Solved,
		"0000/....":           puzzle.Solved,
		"..00/..00":           puzzle.Solved,
		"00../.00.":           puzzle.Unknown,
		"000/0..":             puzzle.Unknown,
		".0./000":             puzzle.Unknown,
		"00.00":               puzzle.Unknown,
		"00/../00":            puzzle.Unknown,
	} {
		board, err := puzzle.ParseBoard(strings.Split(drawing, "/")...)
		if err != nil {
			t.Fatal(err)
		}
		p := &puzzle.Puzzle{Board: board, Pieces: []puzzle.Piece{{H: 1, W: 2}, {H: 2, W: 1}}}
		result := solve(t, New(), p, puzzle.Options{})
		saysWhy := want == puzzle.Solved || strings.Contains(result.Reason, "rectangle")
		if result.Status != want || result.Stop != nil || !saysWhy {
			t.Errorf("%s: %v, %q; want %v", drawing, result.Status, result.Reason, want)
		}
	}
}

func TestScaleChangesNoCounter(t *testing.T) {
	for _, noRotate := range []bool{false, true} {
		p := dissection{height: 24, width: 30, pieces: 20, wheels: 0.5, noRotate: noRotate}.cut(t, 1)
		down, across := 100, 100
		if noRotate {
			across = 7
		}
		large := open(t, 24*down, 30*across, nil)
		large.NoRotate = noRotate
		for _, piece := range p.Pieces {
			large.Pieces = append(large.Pieces, puzzle.Piece{H: piece.H * down, W: piece.W * across})
		}
		options := puzzle.Options{Threads: 1}
		want, got := solve(t, New(), p, options), solve(t, New(), large, options)
		if got.Status != puzzle.Solved || !reflect.DeepEqual(got.Stats, want.Stats) {
			t.Errorf("magnified: %v with %v, want %v", got.Status, got.Stats, want.Stats)
		}
	}
}

func TestMostPieces(t *testing.T) {
	pieces := slices.Repeat([]puzzle.Piece{{H: 1, W: 2}, {H: 3, W: 2}}, puzzle.MaxPieces/2)
	result := solve(t, New(), open(t, 500, 800, pieces), puzzle.Options{MaxWork: 500_000})
	if result.Status != puzzle.Solved {
		t.Error(result.Reason)
	}
}

func TestBudgets(t *testing.T) {
	p := partridge(t, 7)
	options := puzzle.Options{Seed: 3, MaxWork: 5000}
	first, again := solve(t, New(), p, options), solve(t, New(), p, options)
	if !errors.Is(first.Stop, puzzle.ErrWork) || !reflect.DeepEqual(first.Stats, again.Stats) {
		t.Errorf("two runs out of work: %+v and %+v", first, again)
	}
	if result := solve(t, New(), p, puzzle.Options{Memory: 1000}); !errors.Is(result.Stop, puzzle.ErrMemory) {
		t.Errorf("with 1000 bytes: %+v", result)
	}
	result := solve(t, with("beam=off,glue=off,exact=off"), p, puzzle.Options{})
	if result.Status != puzzle.Unknown || result.Stop != nil {
		t.Errorf("with every search off: %+v", result)
	}
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	result, err := New().Solve(ctx, p, puzzle.Options{})
	if err != nil || !errors.Is(result.Stop, context.Canceled) {
		t.Errorf("cancelled: %+v, %v", result, err)
	}
}

func with(settings string) Solver {
	s, err := setting.Apply(New(), settings)
	if err != nil {
		panic(err)
	}
	return s
}
