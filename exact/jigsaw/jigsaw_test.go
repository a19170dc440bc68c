package jigsaw_test

import (
	"fmt"
	"log"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/packlab/packlab/exact/jigsaw"
	"github.com/packlab/packlab/exact/missing"
)

func ExampleSolve() {
	pieces, err := jigsaw.Read(strings.NewReader(`{"9 5 N N 7", "3 N 5 7 N", "5 N N 9 3"}`), "records")
	if err != nil {
		log.Fatal(err)
	}
	grid, err := jigsaw.Solve(pieces, jigsaw.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(grid.Rows, grid.Cols, grid.Order, grid.Missing)
	// Output: 2 2 [3 5 7 9] [piece 7 is missing at B1]
}

// solve describes the grid of the records, or gives the error.
func solve(text string, rotated bool) string {
	pieces, err := jigsaw.Read(strings.NewReader(text), "f")
	if err != nil {
		return err.Error()
	}
	grid, err := jigsaw.Solve(pieces, jigsaw.Options{Rotated: rotated})
	if err != nil {
		return err.Error()
	}
	return fmt.Sprintf("%dx%d %v %v %v", grid.Rows, grid.Cols, grid.Order, grid.Missing, grid.OpenEdges)
}

const twoByOne = "1x2 [12 13] [] []"

// samples give the same result whether or not their records may be turned.
var samples = map[string]string{
	"17 24 29 85 26, 71 29 60 N 85, 85 17 71 N 13, 60 98 N N 71, 11 N 24 26 N, 98 16 N 60 29, 24 N 32 17 11, " +
		"13 26 85 N N, 32 N 16 29 24, 29 32 98 71 17, 16 N N 98 32, 26 11 17 13 N": "" +
		"3x4 [11 24 32 16 26 17 29 98 13 85 71 60] [] []",
	"17 12 N 24 36, 16 36 24 N 11, 36 21 17 16 32, 32 15 36 11 N, 21 N 12 36 15, 15 N 21 32 N, " +
		"24 17 N N 16, 11 32 16 N N, 12 N N 17 21": "3x3 [15 21 12 32 36 17 11 16 24] [] []",
	"23 N N N N":                 "1x1 [23] [] []",
	"12 N 13 N N\n13 N N N 12\n": twoByOne,

	`{"12 N 13 N N", "13 N N N 12"}`:                                                    twoByOne,
	"[\n\"12 N 13 N N\",\n'13 N N N 12',\n]":                                            twoByOne,
	"[[12, null, 13, \"N\", null],\n[\n13,\nnull,\nnull,\nnull,\n12\n]]":                twoByOne,
	"\ufeffBob's jigsaw\r\nid,north,east,south,west\r\n12,n,13,n,n\r\n\r\n013;N;N;N;12": twoByOne,

	"0 N 18446744073709551614 N N\n18446744073709551614 N N N 0": "1x2 [0 18446744073709551614] [] []",

	"Piece ID;North;West;South;East\n12;N;N;N;13.0\n13.0;N;12;N;N": twoByOne,
	"left,right,up,down,id\nN,13,N,N,12\n12,N,N,N,13":              twoByOne,

	"1 N 2 N N\n3 N N N 2": "1x3 [1 2 3] [piece 2 is missing at A2] []",
	"1 N 2 3 N": "2x2 [1 2 3 N] [piece 2 is missing at A2 piece 3 is missing at B1 " +
		"a piece that no record mentions is missing at B2] [east south]",

	"":                             `f: there is no record in it, such as "17 24 N 85 26"`,
	"1 N N N\n2 N N N N":           `f:1: the record of piece 1 has 4 of the 5 fields "id north east south west"`,
	`["1 N N", "N N"]`:             `f:1: the record of piece 1 has 3 of the 5 fields "id north east south west"`,
	"1 N N N N N":                  "f:1: the record of piece 1 has more than four neighbours",
	"l2 N N N N":                   `f:1: "l2" is no id; one is a whole number from 0 up`,
	"1 N N N N\n2 -1 N N N":        `f:2: "-1" is neither an id, a whole number from 0 up, nor N`,
	"18446744073709551615 N N N N": `f:1: the id "18446744073709551615" is past the limit of 18446744073709551614`,
	`{"1 N N N N",`:                "f:1: expected an item or '}', found the end of the input",

	"1 N N N N\n1 N N N N": "the id 1 is repeated, in records 1 and 2",
	"1 N N N N\n2 N 3 N N\n3 N N N 2": "" +
		"the pieces form 2 separate groups: piece 1 is in a group of 1, piece 2 is in a group of 2",
	"1 N 9 N N\n2 N N N 9\n3 N N N N": "" +
		"the pieces form 2 separate groups: piece 1 is in a group of 2, piece 3 is in a group of 1",
	"1 N 2 3 N\n2 N N 4 1\n3 1 5 N N\n4 2 N N N\n5 N N N 3": "two pieces in one spot: the links put both 4 and 5 there",
}

func TestSamples(t *testing.T) {
	for text, want := range samples {
		for _, rotated := range []bool{false, true} {
			if got := solve(text, rotated); got != want {
				t.Errorf("%q, rotated %t, gave %q, want %q", text, rotated, got, want)
			}
		}
	}
}

func TestInconsistentLinks(t *testing.T) {
	for _, c := range []struct {
		text    string
		rotated bool
		want    string
	}{
		{"1 N 2 N N\n2 N N N N", false, "a one-way link: piece 1 has 2 to its east, but piece 2 has N to its west"},
		{"1 N 2 N N\n2 N N N N", true, "a one-way link: piece 1 has 2 on its second side, but piece 2 does not have 1"},
		{"1 1 N 1 N", false, "the links form a loop: piece 1 has itself to its north"},
		{"1 N 2 N 2\n2 N 1 N 1", false,
			"the links form a loop: piece 1 has 2 to its west, but other links put piece 2 elsewhere"},
		{"1 N 2 N 3\n2 1 N 3 N\n3 N 1 N 2", true,
			"the links form a loop: piece 2 has 3 on its third side, but other links put piece 3 elsewhere"},
		{"1 N 2 N 9\n2 N 9 N 1", false,
			"the links form a loop: pieces 1 and 2 put the lost piece 9 in different spots"},
		{"1 N 2 3 N\n2 N N N 1\n3 1 N N N", false,
			"the outline is no rectangle: piece 2 has no neighbour to its south, yet piece 3 lies beyond that edge"},
		{"1 N 2 3 N\n2 N N 4 1\n3 1 N N N\n4 2 N N N", false,
			"the outline is no rectangle: piece 3 has no neighbour to its east, yet piece 2 lies beyond that edge"},
	} {
		if got := solve(c.text, c.rotated); got != c.want {
			t.Errorf("%q gave %q, want %q", c.text, got, c.want)
		}
	}
}

// cutUp returns the ids of a random jigsaw row by row, and its records in that order.
func cutUp(rng *rand.Rand, rows, cols int) ([]jigsaw.ID, []jigsaw.Piece) {
	ids := make([]jigsaw.ID, rows*cols)
	for cell := range ids {
		ids[cell] = jigsaw.ID(rng.Uint64() >> 1)
	}
	at := func(row, col int) jigsaw.ID {
		if row < 0 || row >= rows || col < 0 || col >= cols {
			return jigsaw.None
		}
		return ids[row*cols+col]
	}
	pieces := make([]jigsaw.Piece, len(ids))
	for cell, id := range ids {
		row, col := cell/cols, cell%cols
		sides := [4]jigsaw.ID{at(row-1, col), at(row, col+1), at(row+1, col), at(row, col-1)}
		pieces[cell] = jigsaw.Piece{ID: id, Sides: sides}
	}
	return ids, pieces
}

// Whatever is lost or turned, the result is the original, unless the losses cut it apart.
func TestDamagedJigsaws(t *testing.T) {
	const trials = 4000
	assembled := 0
	for seed := range uint64(trials) {
		rng := rand.New(rand.NewPCG(seed, 0))
		rows, cols, rotated, loss := 1+rng.IntN(7), 1+rng.IntN(7), seed%2 == 0, float64(seed%5)/10
		ids, whole := cutUp(rng, rows, cols)
		var pieces []jigsaw.Piece
		turns := slices.Repeat([]int{-1}, len(ids))
		for _, cell := range rng.Perm(len(ids)) {
			if len(pieces) > 0 && rng.Float64() < loss {
				continue
			}
			turns[cell] = 0
			if rotated && len(pieces) > 0 {
				turns[cell] = rng.IntN(4)
			}
			piece := whole[cell]
			piece.Sides = [4]jigsaw.ID(slices.Concat(piece.Sides[turns[cell]:], piece.Sides[:turns[cell]]))
			pieces = append(pieces, piece)
		}
		grid, err := jigsaw.Solve(pieces, jigsaw.Options{Rotated: rotated})
		if err != nil {
			lost := len(ids) - len(pieces)
			if lost < 2 || !strings.Contains(err.Error(), "separate groups") {
				t.Fatalf("seed %d, %d lost: %v", seed, lost, err)
			}
			continue
		}
		assembled++
		if len(grid.OpenEdges) > 0 && len(grid.Order) < len(ids) {
			continue
		}
		var gaps []jigsaw.Gap
		for cell, id := range ids {
			mentions := func(p jigsaw.Piece) bool { return p.ID == id || slices.Contains(p.Sides[:], id) }
			if !slices.ContainsFunc(pieces, mentions) {
				ids[cell] = jigsaw.None
			}
			if turns[cell] < 0 {
				gaps = append(gaps, jigsaw.Gap{ID: ids[cell], At: missing.Label(cell/cols, cell%cols)})
			}
		}
		placed := grid.Rows == rows && slices.Equal(grid.Order, ids) && slices.Equal(grid.Missing, gaps)
		if !placed || rotated && !slices.Equal(grid.Turns, turns) {
			t.Fatalf("seed %d: got %+v, want %v with turns %v", seed, grid, ids, turns)
		}
	}
	if assembled < trials*9/10 {
		t.Errorf("only %d of %d were assembled", assembled, trials)
	}
}

// A staircase of few records spans more spots than may be allocated.
func TestSpanIsLimited(t *testing.T) {
	var pieces []jigsaw.Piece
	for id := jigsaw.ID(10); len(pieces) < 4000; id += 3 {
		pieces = append(pieces, jigsaw.Piece{ID: id, Sides: [4]jigsaw.ID{id - 2, id + 1, id + 2, id - 1}})
	}
	_, err := jigsaw.Solve(pieces, jigsaw.Options{})
	if err == nil || !strings.Contains(err.Error(), "span 4002 x 4002") {
		t.Errorf("got %v", err)
	}
}

// FuzzSolve demands that a grid, if there is one, agrees with every record.
func FuzzSolve(f *testing.F) {
	for text := range samples {
		f.Add(text, false)
		f.Add(text, true)
	}
	f.Fuzz(func(t *testing.T, text string, rotated bool) {
		pieces, err := jigsaw.Read(strings.NewReader(text), "")
		if err != nil {
			return
		}
		grid, err := jigsaw.Solve(pieces, jigsaw.Options{Rotated: rotated})
		if err != nil {
			return
		}
		for _, piece := range pieces {
			cell, turn := slices.Index(grid.Order, piece.ID), 0
			if rotated {
				turn = grid.Turns[cell]
			}
			for side, want := range piece.Sides {
				step := [4][2]int{{-1, 0}, {0, 1}, {1, 0}, {0, -1}}[(side+turn)%4]
				row, col := cell/grid.Cols+step[0], cell%grid.Cols+step[1]
				inside := row >= 0 && row < grid.Rows && col >= 0 && col < grid.Cols
				if inside != (want != jigsaw.None) || inside && grid.Order[row*grid.Cols+col] != want {
					t.Fatalf("%+v contradicts %v", grid, piece)
				}
			}
		}
	})
}

func BenchmarkReadAndSolve(b *testing.B) {
	for _, side := range []int{100, 316, 1000} {
		b.Run(fmt.Sprint(side*side), func(b *testing.B) {
			rng := rand.New(rand.NewPCG(1, 0))
			_, pieces := cutUp(rng, side, side)
			var text strings.Builder
			for _, i := range rng.Perm(len(pieces)) {
				p := pieces[i]
				fmt.Fprintln(&text, p.ID, p.Sides[0], p.Sides[1], p.Sides[2], p.Sides[3])
			}
			for b.Loop() {
				pieces, err := jigsaw.Read(strings.NewReader(text.String()), "")
				if err == nil {
					_, err = jigsaw.Solve(pieces, jigsaw.Options{})
				}
				if err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
