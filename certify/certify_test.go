package certify

import (
	"bytes"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/packlab/packlab/exact/axis/cumulative"
	"github.com/packlab/packlab/internal/brute"
	"github.com/packlab/packlab/internal/steps"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/certificate"
	"github.com/packlab/packlab/puzzle/certificate/cases"
	"github.com/packlab/packlab/puzzle/work"
)

// unsized returns a small strip or box, in which pieces may be equal, turning, upright or placed.
func unsized(rng *rand.Rand) *puzzle.Puzzle {
	p := &puzzle.Puzzle{NoRotate: rng.IntN(3) == 0, Upright: map[int]bool{}, Placed: map[int]puzzle.Placement{}}
	most := 3 + rng.IntN(2)
	if rng.IntN(3) > 0 {
		p.Width, most = 4+rng.IntN(4), most+1
	}
	for i := range most {
		piece := puzzle.Piece{H: 1 + rng.IntN(4), W: 1 + rng.IntN(4)}
		if i > 0 && rng.IntN(4) == 0 {
			piece = p.Pieces[i-1]
		}
		if p.Pieces = append(p.Pieces, piece); rng.IntN(5) == 0 {
			p.Upright[i] = true
		}
	}
	if rng.IntN(4) == 0 {
		p.Placed[0] = puzzle.Placement{Row: rng.IntN(3), Col: rng.IntN(max(p.Width, 6) - 2 - p.Pieces[0].W + 1)}
	}
	return p
}

// optimum finds the least height or area by brute force.
func optimum(p *puzzle.Puzzle) int {
	for value := byArea(p); ; value++ {
		for width := 1; width <= max(value, p.Width); width++ {
			height := value / width
			if p.Width > 0 {
				height = value
			}
			if q, err := p.In(height, width); err == nil && p.Value(height, width) == value && brute.Fits(q) {
				return value
			}
		}
	}
}

// eased returns p with one small change, which may well make more room.
func eased(p *puzzle.Puzzle, rng *rand.Rand) *puzzle.Puzzle {
	q := *p
	q.Pieces = slices.Clone(p.Pieces)
	switch piece := &q.Pieces[1+rng.IntN(len(q.Pieces)-1)]; rng.IntN(5) {
	case 0:
		q.NoRotate, q.Upright = false, nil
	case 1:
		q.Placed = nil
	case 2:
		piece.H, piece.W = piece.W, piece.H
	case 3:
		piece.H = max(1, piece.H-1)
	default:
		piece.W = max(1, piece.W-1)
	}
	return &q
}

// mutant returns a certificate of version 2 with a number changed, or a step dropped, moved or added.
// Often its bins grow too, as they must if it is to pass for a higher bound.
func mutant(text []byte, rng *rand.Rand) []byte {
	var parsed struct {
		Version int     `json:"version"`
		Steps   [][]any `json:"steps"`
	}
	if err := json.Unmarshal(text, &parsed); err != nil || len(parsed.Steps) == 0 {
		return text
	}
	steps, grown := parsed.Steps, rng.IntN(4)
	for _, step := range steps {
		if step[0] == "bin" && len(step) == 3 {
			step[1], step[2] = step[1].(float64)+float64(grown&1), step[2].(float64)+float64(grown>>1)
		}
	}
	i, k := rng.IntN(len(steps)), rng.IntN(len(steps))
	switch step := steps[i]; rng.IntN(5) {
	case 0:
		steps = slices.Delete(steps, i, i+1)
	case 1:
		steps[i], steps[k] = steps[k], step
	case 2:
		steps = slices.Insert(steps, i, []any{[]string{"transpose", "release", "peel", "rows", "end"}[rng.IntN(5)]})
	case 3:
		if len(step) > 1 {
			n := &step[1+rng.IntN(len(step)-1)]
			*n = [...]float64{(*n).(float64) + 1, (*n).(float64) - 1, 0, 1e13}[rng.IntN(4)]
		}
	}
	parsed.Steps = steps
	changed, _ := json.Marshal(parsed)
	return changed
}

// rules counts, for each rule, the certificates that use it.
type rules map[string]int

func (r rules) add(text []byte) {
	for rule := range r {
		r[rule] += min(1, bytes.Count(text, []byte(`["`+rule+`"`)))
	}
}

func (r rules) require(t *testing.T, least int) {
	for rule, count := range r {
		if count < least {
			t.Errorf("the sample is too thin: only %d certificates use %s", count, rule)
		}
	}
}

// Each optimum must get a certificate, and one more must be exposed. That certificate is then
// offered, as it is and mutated, for more than the optimum of the puzzle and of those next door.
func TestBoundsAreProvedUpToTheOptimumAndNoFurther(t *testing.T) {
	t.Parallel()
	used := rules{"scale": 0, "peel": 0, "release": 0, "transpose": 0, "turn": 0, "split": 0}
	for seed := range uint64(2000) {
		rng := rand.New(rand.NewPCG(seed, 0))
		p := unsized(rng)
		least := optimum(p)
		proof, _, err := Bound(t.Context(), p, least, puzzle.Options{})
		if err != nil {
			t.Fatalf("%+v has no certificate for %d: %v", p, least, err)
		}
		if _, _, err := Bound(t.Context(), p, least+1, puzzle.Options{}); !errors.Is(err, ErrTiled) {
			t.Fatalf("%+v fits %d, and one more ends with %v", p, least, err)
		}
		used.add(proof.Certificate)
		for _, q := range []*puzzle.Puzzle{p, eased(p, rng)} {
			above := optimum(q) + 1
			for i, text := 0, proof.Certificate; i < 6; i, text = i+1, mutant(proof.Certificate, rng) {
				if certificate.CheckBound(t.Context(), q, above, text) == nil {
					t.Fatalf("%s passes for %d on %+v", text, above, q)
				}
			}
		}
	}
	used.require(t, 20)
}

func TestBoardsAreRefutedJustWhenTheyHaveNoPacking(t *testing.T) {
	t.Parallel()
	used := rules{"scale": 0, "peel": 0, "turn": 0, "split": 0, "rows": 0, "lay": 0, "clash": 0}
	for seed := range uint64(4000) {
		p, rng := brute.Crowded(seed, 5+int(seed%2)), rand.New(rand.NewPCG(seed, 0))
		if len(p.Pieces) < 2 {
			continue
		}
		p.Placed = map[int]puzzle.Placement{}
		for i := range max(0, rng.IntN(7)-4) {
			p.Placed[i] = puzzle.Placement{Row: rng.IntN(3), Col: rng.IntN(3)}
		}
		text, err := byCoordinates(t.Context(), p, oneBin(cases.Largest(p)), 0)
		if err == nil {
			err = certificate.Check(t.Context(), p, text)
		}
		if fits := brute.Fits(p); fits != errors.Is(err, ErrTiled) || !fits && err != nil {
			t.Fatalf("seed %d: it fits: %v, and the proof ends with %v", seed, fits, err)
		}
		used.add(text)
		if q := eased(p, rng); err == nil && brute.Fits(q) {
			for i, offered := 0, text; i < 6; i, offered = i+1, mutant(text, rng) {
				if certificate.Check(t.Context(), q, offered) == nil {
					t.Fatalf("seed %d: %s passes for %+v", seed, offered, q)
				}
			}
		}
	}
	used.require(t, 10)
}

// Magnified, a puzzle has the same packings. Making each side shorter by up to a thousandth takes
// away the common factor, and lowers the optimum by less than a hundredth.
func TestLargeSidesAreProved(t *testing.T) {
	const scale = 100_000
	for seed := range uint64(60) {
		rng := rand.New(rand.NewPCG(seed, 0))
		p := unsized(rng)
		bound := p.Value(optimum(p)*scale, scale) / 100 * 99
		p.Width *= scale
		for i, piece := range p.Pieces {
			p.Pieces[i] = puzzle.Piece{H: piece.H*scale - rng.IntN(100), W: piece.W*scale - rng.IntN(100)}
		}
		for i, at := range p.Placed {
			p.Placed[i] = puzzle.Placement{Row: at.Row * scale, Col: at.Col * scale}
		}
		if _, _, err := Bound(t.Context(), p, bound, puzzle.Options{MaxWork: 100_000}); err != nil {
			t.Errorf("%+v has no certificate for %d: %v", p, bound, err)
		}
	}
}

// squares returns the box of the squares of sides 1 to n.
func squares(n int) *puzzle.Puzzle {
	p := new(puzzle.Puzzle)
	for side := 1; side <= n; side++ {
		p.Pieces = append(p.Pieces, puzzle.Piece{H: side, W: side})
	}
	return p
}

// The least areas are Korf's: 23 x 55 for 15 squares, and 34 x 85 for 20.
func TestUpToKeepsTheBestThatItsBudgetProves(t *testing.T) {
	if proof, _, err := UpTo(t.Context(), squares(15), 23*55, puzzle.Options{}); proof.Bound != 23*55 {
		t.Errorf("it proves %d, and ends with %v", proof.Bound, err)
	}
	p := squares(20)
	proof, spent, err := UpTo(t.Context(), p, 34*85, puzzle.Options{MaxWork: 100_000})
	if !errors.Is(err, work.ErrWork) || spent > 100_000 || proof.Bound <= byArea(p) || proof.Bound >= 34*85 {
		t.Errorf("it proves %d with %d units of work, and ends with %v", proof.Bound, spent, err)
	}
	if err := certificate.CheckBound(t.Context(), p, proof.Bound, proof.Certificate); err != nil {
		t.Error(err)
	}
}

func BenchmarkSquares(b *testing.B) {
	const area = 31 * 69 // the least for 18
	p := squares(18)
	text, err := refuteBelow(b.Context(), p, area, puzzle.Options{})
	if err != nil {
		b.Fatal(err)
	}
	b.Run("find", func(b *testing.B) {
		for b.Loop() {
			_, _ = refuteBelow(b.Context(), p, area, puzzle.Options{})
		}
	})
	b.Run("check", func(b *testing.B) {
		for b.Loop() {
			if err := certificate.CheckBound(b.Context(), p, area, text); err != nil {
				b.Fatal(err)
			}
		}
	})
}

// In a race, the other searches would end before the one that weighs had shown its faults.
func TestWeighingAloneProvesTheLowestStrips(t *testing.T) {
	t.Parallel()
	used := rules{"normal": 0, "weigh": 0, "fold": 0, "turn": 0, "split": 0}
	for seed := range uint64(250) {
		p, rng := brute.Wide(seed, 6+int(seed%2), 20), rand.New(rand.NewPCG(seed, 0))
		all, _ := cases.Of(p)
		var last []byte
		for height := byArea(p); ; height++ {
			board, _ := p.In(height, p.Width)
			b := all.Resized(cases.Largest(board))
			if b.Impossible() {
				continue
			}
			s := &searcher{view: view{b, steps.Lines{}.With("bin", b.H, b.W)}, weighs: true}
			lines, err := s.run(t.Context())
			if err == nil {
				last = steps.Lines(lines).Certificate()
				err = certificate.Check(t.Context(), board, last)
			}
			verdict, _ := cumulative.New().Solve(t.Context(), board, puzzle.Options{})
			if fits := verdict.Status == puzzle.Solved; fits != errors.Is(err, ErrTiled) || !fits && err != nil {
				t.Fatalf("seed %d, height %d: it is %v, and the proof ends with %v", seed, height, verdict.Status, err)
			}
			if err == nil {
				continue
			}
			used.add(last)
			for range 10 {
				if text := mutant(last, rng); certificate.Check(t.Context(), board, text) == nil {
					t.Fatalf("seed %d: %s passes for the height %d", seed, text, height)
				}
			}
			break
		}
	}
	used.require(t, 10)
}

// With heights so far apart, rounding makes a column seem to overflow that is tight already.
func TestWeighingSurvivesRounding(t *testing.T) {
	b := &cases.Bin{Size: cases.Size{H: 1_519_648, W: 64}}
	for _, k := range []struct {
		h, w  int64
		count int
		turns bool
	}{
		{670962, 12, 4, false}, {296235, 11, 1, false}, {750961, 14, 4, false}, {636622, 21, 1, false},
		{3, 42, 2, false}, {27, 32, 1, false},
		{45, 37, 1, true}, {3, 40, 4, true}, {57, 41, 1, true}, {56, 28, 1, true},
	} {
		sizes := []cases.Size{{H: k.h, W: k.w}}
		if k.turns {
			sizes = append(sizes, cases.Size{H: k.w, W: k.h})
		}
		b.Kinds = append(b.Kinds, cases.Kind{Sizes: sizes, Count: k.count})
	}
	ctx, _ := work.NewPool(t.Context(), 200_000)
	s := &searcher{view: view{Bin: b.Resized(b.Size)}, weighs: true}
	if _, err := s.run(ctx); err != nil && !errors.Is(err, work.ErrWork) {
		t.Errorf("the search ends with %v", err)
	}
}
