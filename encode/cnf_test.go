package encode

import (
	"context"
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"strings"
	"testing"

	"github.com/packlab/packlab/encode/cnf"
	"github.com/packlab/packlab/encode/cover"
	"github.com/packlab/packlab/puzzle"
)

// extends reports whether the values of the first variables, which are the bits
// of values, are part of a model. It tries both values of each later variable.
func extends(f *cnf.Formula, assigned int, values uint64) bool {
	open := func(l cnf.Lit) bool { return int(l.Var()) > assigned || values>>(l.Var()-1)&1 == 1 == (l > 0) }
	for i := range f.Clauses() {
		if !slices.ContainsFunc(f.Clause(i), open) {
			return false
		}
	}
	return assigned == f.Variables() || extends(f, assigned+1, values) || extends(f, assigned+1, values|1<<assigned)
}

func TestCountersAllowJustTheirRange(t *testing.T) {
	for _, kind := range []Counter{Totalizer, SequentialCounter} {
		for n := range 6 {
			for least := range n + 2 {
				for most := max(least, 1); most <= n+1; most++ {
					f, err := build(t.Context(), n, 0, CNFOptions{}, func(b *builder) {
						b.between([]cnf.Lit{1, 2, 3, 4, 5}[:n], least, most, kind)
					})
					if err != nil {
						t.Fatal(err)
					}
					for values := range uint64(1) << n {
						count := bits.OnesCount64(values)
						if got := extends(f, n, values); got != (least <= count && count <= most) {
							t.Fatalf("%s, %d to %d of %d: %b allowed: %v", kind, least, most, n, values, got)
						}
					}
				}
			}
		}
	}
}

func TestAtMostOneAllowsJustThat(t *testing.T) {
	for _, encoding := range []Encoding{Auto, Pairwise, Sequential, Commander, Product} {
		for _, n := range []int{0, 1, 2, 7, 9, 10, 22} {
			f, err := build(t.Context(), n, 0, CNFOptions{}, func(b *builder) {
				lits := make([]cnf.Lit, n)
				for i := range lits {
					lits[i] = cnf.Lit(i + 1)
				}
				b.atMostOne(lits, encoding)
			})
			if err != nil {
				t.Fatal(err)
			}
			for i := range n + 1 {
				for j := range i + 1 {
					values := (uint64(1)<<i | 1<<j) >> 1 // none, one or two
					if got := extends(f, n, values); got != (bits.OnesCount64(values) <= 1) {
						t.Fatalf("%s of %d: %b allowed: %v", encoding, n, values, got)
					}
				}
			}
		}
	}
}

func TestCoverToCNFHasJustTheSolutions(t *testing.T) {
	const text = "2|a 0:1|b | x\na b x:1\na x:1\na x:2\na\nb x\n"
	problem, err := cover.Read(strings.NewReader(text), cover.ReadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	f, err := CoverToCNF(t.Context(), problem, 0)
	if err != nil {
		t.Fatal(err)
	}
	var solutions [][]int
	for values := range uint64(1) << problem.Options() {
		if extends(f, problem.Options(), values) {
			options := []int{0, 1, 2, 3, 4}
			solutions = append(solutions, slices.DeleteFunc(options, func(i int) bool { return values>>i&1 == 0 }))
		}
	}
	if got := fmt.Sprint(solutions); got != "[[0 1] [0 3] [1 3] [2 3]]" {
		t.Errorf("the models are %s", got)
	}
}

func TestToCNFRefuses(t *testing.T) {
	board, err := puzzle.NewBoard(20, 20, nil)
	if err != nil {
		t.Fatal(err)
	}
	p := &puzzle.Puzzle{Board: board, Pieces: slices.Repeat([]puzzle.Piece{{H: 4, W: 5}}, 20)}
	for _, options := range []CNFOptions{{Encoding: "edges"}, {Counter: "sorter"}} {
		if _, err := ToCNF(t.Context(), p, options); err == nil {
			t.Errorf("%+v was accepted", options)
		}
	}
	// The exact cover fits this budget, and so do all formulas but the pairwise.
	for _, encoding := range []Encoding{Pairwise, Sequential, Edge, Wall} {
		_, err := ToCNF(t.Context(), p, CNFOptions{Encoding: encoding, Memory: 1 << 20})
		if errors.Is(err, puzzle.ErrMemory) != (encoding == Pairwise) {
			t.Errorf("%s in 1 MiB: error %v", encoding, err)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := ToCNF(ctx, p, CNFOptions{}); !errors.Is(err, context.Canceled) {
		t.Errorf("once cancelled: error %v", err)
	}
}

func TestTilingIgnoresAllButTruePlacements(t *testing.T) {
	c := CNF{decoder: placements{{Col: 1}, {Col: 2}, {Col: 3}}}
	got := c.Tiling([]cnf.Lit{3, -2, 1, 3, 4, 1 << 30, 0})
	if !slices.Equal(got, []puzzle.Rect{{Col: 1}, {Col: 3}}) {
		t.Errorf("got %v", got)
	}
}
