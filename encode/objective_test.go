package encode_test

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/packlab/packlab/encode"
	"github.com/packlab/packlab/internal/brute"
	"github.com/packlab/packlab/puzzle"
)

// unsized returns so many small strips and boxes, and some at the edge of what is one.
func unsized(count uint64) []*puzzle.Puzzle {
	one := []puzzle.Piece{{H: 2, W: 3}}
	puzzles := []*puzzle.Puzzle{
		{Pieces: one}, {Pieces: one, Width: 2}, {Pieces: one, Width: 4, Placed: map[int]puzzle.Placement{0: {Row: 1}}},
	}
	for seed := range count {
		puzzles = append(puzzles, brute.Unsized(seed))
	}
	return puzzles
}

// checkBest fails unless a solver's value is the optimum, and that of a packing.
func checkBest(t *testing.T, p *puzzle.Puzzle, value int, rects []puzzle.Rect) {
	t.Helper()
	around := encode.Around(rects)
	box, boxErr := p.In(around.H, max(around.W, p.Width))
	solution, err := p.Assign(rects)
	if err = errors.Join(boxErr, err); err == nil {
		err = puzzle.Verify(box, solution)
	}
	if want := brute.Optimum(p); err != nil || value != want || p.Value(around.H, around.W) != want {
		t.Fatalf("%+v: the value %d with %v, want %d; error %v", p, value, rects, want, err)
	}
}

// The rules are those of the MaxSAT Evaluations up to 2021.
func TestWCNFKeepsToItsFormat(t *testing.T) {
	for _, p := range unsized(20) {
		var text strings.Builder
		if err := encode.WriteWCNF(t.Context(), &text, p, encode.CNFOptions{}); err != nil {
			t.Fatal(err)
		}
		lines := slices.Collect(strings.Lines(text.String()))
		lines = lines[slices.IndexFunc(lines, func(line string) bool { return line[0] != 'c' }):]
		var variables, clauses, top, soft int
		_, err := fmt.Sscanf(lines[0], "p wcnf %d %d %d\n", &variables, &clauses, &top)
		if err != nil || clauses != len(lines)-1 {
			t.Fatalf("%q is above %d clauses; error %v", lines[0], len(lines)-1, err)
		}
		for _, line := range lines[1:] {
			var n []int
			for word := range strings.FieldsSeq(line) {
				number, err := strconv.Atoi(word)
				if n = append(n, number); err != nil {
					t.Fatal(err)
				}
			}
			bad := func(lit int) bool { return lit == 0 || max(lit, -lit) > variables }
			if len(n) < 3 || n[0] < 1 || n[0] > top || n[len(n)-1] != 0 || slices.ContainsFunc(n[1:len(n)-1], bad) {
				t.Fatalf("%q is no clause below %q", line, lines[0])
			}
			soft += n[0] % top
		}
		if soft >= top {
			t.Fatalf("the soft clauses weigh %d, and a hard one %d", soft, top)
		}
	}
}

// The packing is read as a user would read it, by the comments alone.
func TestClaspFindsTheOptimum(t *testing.T) {
	need(t, "clasp")
	for i, p := range unsized(30) {
		var text strings.Builder
		options := encode.CNFOptions{Reductions: []encode.Reductions{encode.AllReductions, {}}[i%3/2]}
		output := ask(t, func(w io.Writer) error {
			return encode.WriteWCNF(t.Context(), io.MultiWriter(w, &text), p, options)
		}, "clasp --quiet=1")
		if !strings.Contains(output, "s OPTIMUM FOUND") {
			t.Fatalf("%+v: %s", p, output)
		}
		holds := map[int]bool{0: true}
		for line := range strings.Lines(output) {
			for _, n := range numbers(line, ` (\d+)`) {
				holds[n[0]] = holds[n[0]] || line[0] == 'v'
			}
		}
		rects := make([]puzzle.Rect, len(p.Pieces))
		fact := func(name string, take func(r *puzzle.Rect, values []int)) {
			for _, n := range numbers(text.String(), `c (\d+) piece (\d+) `+name) {
				if holds[n[0]] {
					take(&rects[n[1]-1], n[2:])
				}
			}
		}
		fact(`size (\d+) (\d+)`, func(r *puzzle.Rect, n []int) { r.H, r.W = n[0], n[1] })
		fact(`row (\d+)`, func(r *puzzle.Rect, n []int) { r.Row = n[0] })
		fact(`column (\d+)`, func(r *puzzle.Rect, n []int) { r.Col = n[0] })
		for i, at := range p.Placed {
			rects[i] = p.Pieces[i].At(at)
		}
		checkBest(t, p, numbers(output, `(?m)^o (\d+)`)[0][0], rects)
	}
}

func TestMIPSolversFindTheLowestStrip(t *testing.T) {
	need(t, "cbc")
	need(t, "glpsol")
	for _, p := range unsized(30) {
		write := func(w io.Writer) error { return encode.WriteStripLP(t.Context(), w, p, 0) }
		if p.Width == 0 {
			if write(io.Discard) == nil {
				t.Fatal("a box was written as a linear model")
			}
			continue
		}
		output := ask(t, write, "cbc FILE solve solution OUT")
		optimum := numbers(output, `(?m)^Optimal - objective value (\d+)\.0+$`)
		if optimum == nil {
			t.Fatalf("%+v: %s", p, output)
		}
		value := func(name string, i int) int {
			// cbc leaves out the variables that are 0.
			return append(numbers(output, fmt.Sprintf(` %s_%d +(\d+) `, name, i+1)), []int{0})[0][0]
		}
		solution := make(puzzle.Solution, len(p.Pieces))
		for i := range solution {
			solution[i] = puzzle.Placement{Row: value("row", i), Col: value("col", i), Turned: value("turned", i) == 1}
		}
		checkBest(t, p, optimum[0][0], p.Rects(solution))
		// GLPK's reader is the stricter.
		output = ask(t, write, "glpsol --lp FILE -o OUT")
		if !strings.Contains(output, fmt.Sprintf("lowest = %d (MINimum)", optimum[0][0])) {
			t.Fatalf("%+v: %s", p, output)
		}
	}
}

// miniZinc returns what it prints, and the last packing in that.
func miniZinc(t *testing.T, p *puzzle.Puzzle) (output string, solution puzzle.Solution) {
	write := func(w io.Writer) error { return encode.WriteMiniZinc(t.Context(), w, p) }
	output = ask(t, write, "minizinc --solver gecode --input-from-stdin")
	for _, n := range numbers(output, `\[(\d+), (\d+), ([01])\]`) {
		solution = append(solution, puzzle.Placement{Row: n[0], Col: n[1], Turned: n[2] == 1})
	}
	return output, solution
}

func TestMiniZincFindsTheOptimum(t *testing.T) {
	need(t, "minizinc")
	for _, p := range unsized(10) {
		output, solution := miniZinc(t, p)
		sides := numbers(output, `"height": (\d+), "width": (\d+)`)
		if !strings.Contains(output, "==========") || len(sides) != 1 {
			t.Fatalf("%+v: %s", p, output)
		}
		checkBest(t, p, p.Value(sides[0][0], sides[0][1]), p.Rects(solution))
	}
}

func TestMiniZincDecidesBoards(t *testing.T) {
	cases := peerCases(t, "minizinc")
	for _, c := range slices.Concat(cases[:9], cases[len(cases)-6:]) {
		output, solution := miniZinc(t, c.Puzzle)
		if strings.Contains(output, "UNSATISFIABLE") != (c.tilings == 0) || strings.Contains(output, "rror") {
			t.Fatalf("%s has %d tilings: %s", c.Name, c.tilings, output)
		}
		if c.tilings > 0 {
			c.verify(t, c.Rects(solution))
		}
	}
}

func TestShelvesTakeTheMostPieces(t *testing.T) {
	for _, width := range []int{0, 1000} {
		p := &puzzle.Puzzle{Width: width}
		for i := range puzzle.MaxPieces {
			p.Pieces = append(p.Pieces, puzzle.Piece{H: 1 + i*i%997, W: 1 + i%601})
		}
		b, err := encode.NewBracket(p)
		if err != nil || len(b.Packing) != len(p.Pieces) || float64(b.Upper) > math.Sqrt2*float64(b.Lower) {
			t.Fatalf("width %d: from %d to %d, error %v", width, b.Lower, b.Upper, err)
		}
		err = encode.WriteWCNF(t.Context(), io.Discard, p, encode.CNFOptions{Reductions: encode.AllReductions})
		if !errors.Is(err, puzzle.ErrMemory) {
			t.Errorf("width %d: error %v", width, err)
		}
	}
}
