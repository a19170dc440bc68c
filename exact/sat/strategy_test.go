package sat

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/packlab/packlab/encode"
	"github.com/packlab/packlab/encode/cover"
	"github.com/packlab/packlab/internal/brute"
	"github.com/packlab/packlab/internal/reduce"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/setting"
)

// ordered returns the order encoding with the reductions whose bits are set.
func ordered(bits uint64) Strategy {
	on := func(bit int) bool { return bits>>bit&1 == 1 }
	r := encode.Reductions{Pairs: on(0), Equal: on(1), Quadrant: on(2), Normal: on(3), Loads: on(4)}
	return Strategy{CNF: encode.CNFOptions{Encoding: encode.Order, Reductions: r}}
}

const combinations = 32

// twins returns a tight open board with up to three sizes of piece, on which the rules of symmetry meet.
func twins(seed uint64) *puzzle.Puzzle {
	rng := rand.New(rand.NewPCG(seed, 3))
	p := &puzzle.Puzzle{Waste: true, NoRotate: rng.IntN(3) == 0}
	p.Board, _ = puzzle.NewBoard(3+rng.IntN(5), 3+rng.IntN(5), nil)
	for range 3 {
		piece := puzzle.Piece{H: 1 + rng.IntN(4), W: 2 + rng.IntN(3)}
		for copies := 1 + rng.IntN(4); copies > 0 && piece.H*piece.W <= p.Spare() && len(p.Pieces) < 7; copies-- {
			p.Pieces = append(p.Pieces, piece)
		}
	}
	return p
}

func TestEveryCombinationOfReductionsAgreesWithBruteForce(t *testing.T) {
	verdicts := map[bool]int{}
	for seed := range uint64(450) {
		p := [...]*puzzle.Puzzle{brute.Crowded(seed, 6), brute.WithRules(seed, 4), twins(seed)}[seed%3]
		want := (p.Waste || p.Spare() == 0) && brute.Fits(p)
		verdicts[want]++
		for bits := range uint64(combinations) {
			result, err := ordered(bits).Solve(t.Context(), p, puzzle.Options{})
			if err == nil && result.Status == puzzle.Solved {
				err = puzzle.Verify(p, result.Solution)
			}
			if err != nil || result.Status == puzzle.Unknown || want != (result.Status == puzzle.Solved) {
				t.Fatalf("seed %d, %+v: %v, error %v; it fits: %v", seed, ordered(bits).CNF, result.Status, err, want)
			}
		}
	}
	if min(verdicts[true], verdicts[false]) < 100 {
		t.Errorf("the verdicts are one-sided: %v", verdicts)
	}
}

func TestListsHaveEachPackingOnce(t *testing.T) {
	for seed := range uint64(400) {
		p := brute.WithRules(seed, 4)
		want, ok := brute.Packings(p, 20_000)
		if !ok || len(want) > 200 {
			continue
		}
		var byCell Strategy
		byCell.CNF.Encoding = [...]encode.Encoding{encode.Commander, encode.Product}[seed%2]
		for _, s := range []Strategy{NewStrategy(), ordered(seed % combinations), byCell} {
			var got []string
			_, err := reduce.List(t.Context(), s, p, puzzle.Options{}, func(rects []puzzle.Rect) bool {
				got = append(got, brute.Key(rects))
				return true
			})
			if slices.Sort(got); err != nil || !slices.Equal(got, slices.Sorted(maps.Keys(want))) {
				t.Fatalf("seed %d, %+v: %d packings, want %d; error %v", seed, s.CNF, len(got), len(want), err)
			}
		}
	}
}

// minimum runs s to its end, verifies each packing, and returns the last value and bound.
func minimum(t *testing.T, s Strategy, p *puzzle.Puzzle, options puzzle.Options) (value, bound int, err error) {
	t.Helper()
	_, err = s.Minimize(t.Context(), p, options, func(next puzzle.Improvement) bool {
		if bound = next.Bound; next.Solution != nil {
			around := encode.Around(p.Rects(next.Solution))
			box, err := p.In(around.H, max(around.W, p.Width))
			if err == nil {
				err = puzzle.Verify(box, next.Solution)
			}
			if err != nil {
				t.Fatal(err)
			}
			value = p.Value(around.H, around.W)
		}
		return true
	})
	return value, bound, err
}

func TestMinimaAgreeWithBruteForce(t *testing.T) {
	for seed := range uint64(160) {
		p := brute.Unsized(seed)
		want := brute.Optimum(p)
		byCell := Strategy{CNF: encode.CNFOptions{Encoding: [...]encode.Encoding{encode.Edge, encode.Product}[seed%2]}}
		for i, s := range []Strategy{NewStrategy(), ordered(seed % combinations), ordered(combinations - 1), byCell} {
			s.Descend, s.Fresh = (int(seed)/2+i)%2 == 0, (int(seed)/4+i/2)%2 == 0
			if value, bound, err := minimum(t, s, p, puzzle.Options{}); value != want || bound != want || err != nil {
				t.Fatalf("seed %d, %+v: from %d to %d, want %d; error %v", seed, s, bound, value, want, err)
			}
		}
	}
}

func TestMagnifyingChangesNoFormula(t *testing.T) {
	var sizes []string
	for _, scale := range []int{1, 100_000} {
		p := &puzzle.Puzzle{Waste: true}
		p.Board, _ = puzzle.NewBoard(9*scale, 9*scale, nil)
		for side := 1; side <= 5; side++ {
			p.Pieces = append(p.Pieces, puzzle.Piece{H: side * scale, W: (side + 1) * scale})
		}
		s := ordered(combinations - 1)
		s.CNF.Reductions.Loads = false // their floors depend on the unit
		result, err := s.Solve(t.Context(), p, puzzle.Options{Memory: 16 << 20})
		if err != nil || result.Status != puzzle.Solved || puzzle.Verify(p, result.Solution) != nil {
			t.Fatalf("at a scale of %d: %+v, error %v", scale, result, err)
		}
		sizes = append(sizes, fmt.Sprint(result.Stats))
	}
	if sizes[0] != sizes[1] {
		t.Errorf("the formulas differ: %q", sizes)
	}
}

// Each value of a setting gives a search of its own, also where the default encoding would have no use for it.
func TestEverySettingChangesASearch(t *testing.T) {
	strip := &puzzle.Puzzle{Width: 5, NoRotate: true}
	strip.Pieces = []puzzle.Piece{{H: 2, W: 3}, {H: 2, W: 3}, {H: 2, W: 4}, {H: 4, W: 2}, {H: 1, W: 4}}
	tiling := &puzzle.Puzzle{Pieces: slices.Repeat([]puzzle.Piece{{H: 1, W: 3}, {H: 1, W: 1}}, 4)}
	tiling.Board, _ = puzzle.NewBoard(4, 4, nil)
	trace := func(text string) string {
		s, err := setting.Apply(NewStrategy(), text)
		if err != nil {
			t.Fatal(err)
		}
		stats, _ := s.Minimize(t.Context(), strip, puzzle.Options{}, func(puzzle.Improvement) bool { return true })
		result, _ := s.Solve(t.Context(), tiling, puzzle.Options{})
		return fmt.Sprint(stats, result.Stats)
	}
	for _, s := range setting.Of(NewStrategy()) {
		seen := map[string]string{}
		for _, value := range s.Values {
			text := s.Name + "=" + value
			if slices.Contains(s.Needs, "encoding=order") {
				text += ",encoding=order"
			}
			if value == string(encode.Auto) {
				continue
			}
			key := trace(text)
			if other, ok := seen[key]; ok {
				t.Errorf("%s searches as %s does", text, other)
			}
			seen[key] = text
		}
	}
	for _, text := range []string{"encoding=order,bound=exact", "normal=off", "encoding=wall,loads=off"} {
		if _, err := setting.Apply(NewStrategy(), text); err == nil {
			t.Errorf("%s was accepted", text)
		}
	}
}

func TestCoversTakeEachAtMostOneEncoding(t *testing.T) {
	const options = 50
	p, err := cover.New([]cover.Item{{Min: 1, Max: 1}}, nil)
	for err == nil && p.Options() < options {
		err = p.Add(cover.Entry{})
	}
	if err != nil {
		t.Fatal(err)
	}
	sizes := map[int64]bool{}
	for _, name := range setting.Of(NewStrategy())[0].Values {
		s, found := NewStrategy(), 0
		s.CNF.Encoding = encode.Encoding(name)
		stats, err := s.ListCovers(t.Context(), p, puzzle.Options{}, func(chosen []int) bool {
			found += len(chosen)
			return true
		})
		if refused := s.CNF.Encoding.OnlyPacks(); refused != (err != nil) || !refused && found != options {
			t.Errorf("%s: %d options in all solutions, error %v", name, found, err)
		}
		sizes[stats["clauses"]] = true
	}
	if len(sizes) != 5 { // a refusal has no clauses, and a totalizer as many as a chain
		t.Errorf("the numbers of clauses are %v", sizes)
	}
}

func TestCellsKeepTheShelvesOfAVastStrip(t *testing.T) {
	p := &puzzle.Puzzle{Width: 9000, Pieces: []puzzle.Piece{{H: 5000, W: 5000}, {H: 4500, W: 4500}}}
	value, _, err := minimum(t, Strategy{CNF: encode.CNFOptions{Encoding: encode.Edge}}, p, puzzle.Options{})
	if value != 9500 || !errors.Is(err, reduce.ErrVast) {
		t.Errorf("a height of %d, error %v", value, err)
	}
	if value, bound, err := minimum(t, NewStrategy(), p, puzzle.Options{}); value != 9500 || bound != 9500 {
		t.Errorf("by default, from %d to %d, error %v", bound, value, err)
	}
}
