package gen

import (
	"cmp"
	"fmt"
	"io"
	"iter"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/packlab/packlab/encode/cover"
	"github.com/packlab/packlab/puzzle"
)

// A Cover is an exact-cover problem, with what is known about it.
type Cover struct {
	Name    string
	Problem *cover.Problem
	Expect  puzzle.Status // Unknown if nothing is expected
	Count   *big.Int      // of its solutions; nil if that is not known
}

// Write writes the problem in Knuth's format. Comments give its name and, if that
// is known, its number of solutions, which an experiment reads back.
func (c Cover) Write(w io.Writer) error {
	comments := fmt.Sprintf("| name: %+q\n", c.Name)
	if c.Count != nil {
		comments += fmt.Sprintf("| solutions: %v\n", c.Count)
	}
	if _, err := io.WriteString(w, comments); err != nil {
		return err
	}
	return c.Problem.Write(w)
}

// A coverFamily has one problem of each size, which build makes, or else random ones.
type coverFamily struct {
	name, summary      string
	build              func(size int) string
	least, usual, most int                 // sizes
	solvable           func(size int) bool // nil if that is not known
	counts             map[int]int64       // by size: published, or agreed on by packlab and Knuth's programs

	// random empties so many cells of a square. By default that is fill thousandths of them.
	random func(rng *random, size, empty int) (string, error)
	fill   int
}

// largestCover keeps every item's name within the 8 bytes that Knuth's programs read.
const largestCover = 256

func always(int) bool { return true }

var coverFamilies = []coverFamily{
	{name: "queens", summary: "size queens on a square of that side, of which none attacks another",
		build: queens, least: 1, usual: 8, most: largestCover,
		solvable: func(n int) bool { return n != 2 && n != 3 },
		counts: map[int]int64{1: 1, 4: 2, 5: 10, 6: 4, 7: 40, 8: 92, 9: 352, 10: 724, 11: 2680, 12: 14200,
			13: 73712, 14: 365596, 15: 2279184, 16: 14772512}},
	{name: "langford", summary: "two each of 1 to size in a row, with k numbers between the two k's",
		build: langford, least: 1, usual: 8, most: largestCover,
		solvable: func(n int) bool { return n%4 == 0 || n%4 == 3 },
		counts:   map[int]int64{3: 2, 4: 2, 7: 52, 8: 300, 11: 35584, 12: 216288}},
	{name: "pentominoes", summary: "the twelve pentominoes in a rectangle whose short side is size, from 3 to 6",
		build: pentominoes, least: 3, usual: 6, most: 6, solvable: always,
		counts: map[int]int64{3: 8, 4: 1472, 5: 4040, 6: 9356}},
	{name: "dominoes", summary: "dominoes on a square",
		build: dominoTilings, least: 2, usual: 8, most: largestCover,
		solvable: func(n int) bool { return n%2 == 0 },
		counts:   map[int]int64{2: 2, 4: 36, 6: 6728, 8: 12988816, 10: 258584046368, 12: 53060477521960000}},
	{name: "colourings", summary: "the cells of a square in four colours, with no two neighbours alike",
		build: colourings, least: 2, usual: 4, most: largestCover, solvable: always,
		counts: map[int]int64{2: 84, 3: 9612, 4: 6000732, 5: 20442892764, 6: 380053267505964}},
	{name: "rectangles", summary: "many copies of four or five small rectangles on a square",
		build: rectangles, least: 4, usual: 6, most: largestCover},
	{name: "domination", summary: "the fewest queens that take or attack every cell of a square, of side up to 12",
		build: domination, least: 1, usual: 8, most: len(fewestQueens) - 1, solvable: always,
		counts: map[int]int64{1: 1, 2: 4, 3: 1, 4: 12, 5: 186, 6: 4, 7: 86, 8: 4860}},
	{name: "sudoku", summary: "a random sudoku of side size, such as 9, 16 or 25, with a share of its cells emptied",
		random: sudoku, fill: 560, least: 4, usual: 9, most: 64, solvable: always},
	{name: "latin", summary: "a random Latin square of side size, with a share of its cells emptied",
		random: latinCompletion, fill: 350, least: 1, usual: 30, most: 64, solvable: always},
}

// CoverFamilies lists the kinds of exact-cover problem.
func CoverFamilies() []Family {
	list := make([]Family, len(coverFamilies))
	for i, f := range coverFamilies {
		list[i] = Family{f.name, f.summary}
	}
	return list
}

// IsCover reports whether spec names one of [CoverFamilies], and so is for [GenerateCover].
func (spec Spec) IsCover() bool { return slices.ContainsFunc(coverFamilies, spec.names) }

func (spec Spec) names(f coverFamily) bool { return f.name == spec.Family }

// GenerateCovers yields the problems that spec asks for, or stops at an error. Sudokus and
// Latin squares have a count, a seed and a fill, which is the share of their cells that are
// empty. Any other family has one problem of each size, whatever the count and the seed.
func GenerateCovers(spec Spec) iter.Seq2[Cover, error] {
	return func(yield func(Cover, error) bool) {
		i := slices.IndexFunc(coverFamilies, spec.names)
		if i < 0 {
			yield(Cover{}, fmt.Errorf("no family of exact-cover problems is called %q", spec.Family))
			return
		}
		f := coverFamilies[i]
		for index := 0; index == 0 || f.random != nil && index < spec.Count; index++ {
			c, err := f.generate(spec, index)
			if err != nil {
				err = fmt.Errorf("family %s: %w", spec.Family, err)
			}
			if !yield(c, err) || err != nil {
				return
			}
		}
	}
}

// GenerateCover is GenerateCovers for a spec that asks for one problem.
func GenerateCover(spec Spec) (only Cover, _ error) {
	for c, err := range GenerateCovers(spec) {
		if err != nil {
			return Cover{}, err
		}
		if only.Problem != nil {
			return Cover{}, fmt.Errorf("a file holds one problem, not %d; give each its own seed", spec.Count)
		}
		only = c
	}
	return only, nil
}

// write returns the name and the text of the index-th problem of spec.
func (f coverFamily) write(spec Spec, size, index int) (name, text string, err error) {
	name = fmt.Sprintf("%s-%d", f.name, size)
	if f.random == nil {
		return name, f.build(size), (&family{uses: sizeAlone}).check(spec)
	}
	if err := (&family{uses: []string{"size", "fill"}}).check(spec); err != nil {
		return "", "", err
	}
	fill := cmp.Or(int(math.Round(spec.Fill*1000)), f.fill)
	if fill != f.fill {
		name += fmt.Sprintf("-fill%v", float64(fill)/1000)
	}
	// The name holds every parameter, so it can be the source of the stream.
	name += fmt.Sprintf("-s%d-%03d", spec.Seed, index)
	text, err = f.random(newRandom(name), size, max((size*size*fill+500)/1000, 1))
	return name, text, err
}

func (f coverFamily) generate(spec Spec, index int) (Cover, error) {
	size := cmp.Or(spec.Size, f.usual)
	if size < f.least || size > f.most {
		return Cover{}, fmt.Errorf("size is from %d to %d, not %d", f.least, f.most, size)
	}
	name, text, err := f.write(spec, size, index)
	if err != nil {
		return Cover{}, err
	}
	problem, err := cover.Read(strings.NewReader(text), cover.ReadOptions{})
	c := Cover{Name: name, Problem: problem}
	if count, known := f.counts[size]; known {
		c.Count = big.NewInt(count)
	}
	switch {
	case f.solvable == nil:
	case f.solvable(size):
		c.Expect = puzzle.Solved
	default:
		c.Expect, c.Count = puzzle.Infeasible, new(big.Int)
	}
	return c, err
}
