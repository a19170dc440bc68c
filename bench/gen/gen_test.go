package gen

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/packlab/packlab/internal/brute"
	"github.com/packlab/packlab/puzzle"
)

func boards(t *testing.T, spec Spec) []*puzzle.Puzzle {
	t.Helper()
	var list []*puzzle.Puzzle
	for p, err := range Generate(spec) {
		if err != nil {
			t.Fatalf("%+v: %v", spec, err)
		}
		list = append(list, p)
	}
	return list
}

func eachSeeded(t *testing.T, test func(t *testing.T, f *family)) {
	for i, f := range families {
		if f.classic == nil {
			t.Run(f.name, func(t *testing.T) { test(t, &families[i]) })
		}
	}
}

func mayGoEitherWay(family string) bool {
	return family == "merged" || strings.HasPrefix(family, "near-")
}

// If this fails, published experiments no longer reproduce. Undo the change.
func TestBoardsNeverChange(t *testing.T) {
	want := map[string]string{
		"ragged":       "813d7e03a8a844f2",
		"holed":        "2f91244230ea1fac",
		"porous":       "96e0ff26ecc92486",
		"full":         "64a884c84627eddf",
		"guillotine":   "09537858f41ed383",
		"no-tiling":    "5436b9fc20fda238",
		"merged":       "9c06d64a78134da9",
		"few-shapes":   "5b8d4b0d334554b5",
		"many-units":   "6da9cc085e439623",
		"no-units":     "56e5a435df96dbc3",
		"thin":         "4d02cfbe852bef28",
		"fat":          "48d866a9e65bccda",
		"symmetric":    "746e265f391a9e9e",
		"small-holes":  "99179970aaba02d7",
		"no-turning":   "ec5d7b8215bc5155",
		"near-bars":    "1017c88a408568df",
		"near-shapes":  "83e9a5d237f5c2ad",
		"near-blocks":  "b9ca65cd2c12969e",
		"near-squares": "3e5470dfd12af559",
		"near-cuts":    "8620bddc11a50177",
		"near-rooms":   "cb0b8050ba9fc42e",
		"partridge":    "e36cb0b3e3422e11",
		"mutilated":    "bca13772527f6eff",
		"aztec":        "f46511adad438a53",
	}
	for _, family := range Families() {
		hash := sha256.New()
		for _, size := range []int{0, 10, 40} {
			for _, p := range boards(t, Spec{Family: family.Name, Size: size, Count: 4, Seed: 7}) {
				fmt.Fprintln(hash, p.Name, p.Board.Rows(), p.Pieces, p.NoRotate, p.Expect)
			}
		}
		if got := fmt.Sprintf("%.8x", hash.Sum(nil)); got != want[family.Name] {
			t.Errorf("%q: %q, want %q", family.Name, got, want[family.Name])
		}
	}
}

func TestRandomIsSplitMix64(t *testing.T) {
	if got := new(random).next(); got != 0xe220a8397b1dcdaf {
		t.Errorf("the first output from state 0 is %#x", got)
	}
}

func TestPlantedTilingsVerify(t *testing.T) {
	eachSeeded(t, func(t *testing.T, f *family) {
		checked := 0
		for size := 4; size <= 33; size++ {
			rng := newRandom(fmt.Sprint(size))
			d, ok := f.build(rng, f.resolve(Spec{Size: size}))
			if !ok || d.expect != puzzle.Solved {
				continue
			}
			p, err := d.puzzle(rng, "", size)
			if err != nil {
				t.Fatal(err)
			}
			solution, err := p.Assign(d.open)
			if err == nil {
				err = puzzle.Verify(p, solution)
			}
			if checked++; err != nil {
				t.Errorf("size %d: %v", size, err)
			}
		}
		if planted := f.name != "no-tiling" && !mayGoEitherWay(f.name); planted == (checked == 0) {
			t.Errorf("%d boards claim a tiling", checked)
		}
	})
}

func TestExpectationsMatchBruteForce(t *testing.T) {
	for _, family := range Families() {
		size, classic := map[string]int{"partridge": 3, "mutilated": 4, "aztec": 3}[family.Name]
		if !classic {
			size = 6
		}
		verdicts := map[bool]int{}
		for _, p := range boards(t, Spec{Family: family.Name, Size: size, Count: 40}) {
			oracle := brute.Puzzle{Board: p.Board.Rows(), Rotate: !p.NoRotate}
			for _, piece := range p.Pieces {
				oracle.Pieces = append(oracle.Pieces, [2]int{piece.H, piece.W})
			}
			tiles := oracle.Count(1) > 0
			if verdicts[tiles]++; p.Expect != puzzle.Unknown && tiles != (p.Expect == puzzle.Solved) {
				t.Errorf("%s is not %v", p.Name, p.Expect)
			}
			if p.Tilings != nil && int64(oracle.Count(0)) != p.Tilings.Int64() {
				t.Errorf("%s does not have %v tilings", p.Name, p.Tilings)
			}
		}
		if mayGoEitherWay(family.Name) && len(verdicts) != 2 {
			t.Errorf("%s boards all have one verdict: %v", family.Name, verdicts)
		}
	}
}

func TestDefaultsStayInsideTheEnvelope(t *testing.T) {
	eachSeeded(t, func(t *testing.T, f *family) {
		for size := 4; size <= 24; size++ {
			for _, p := range boards(t, Spec{Family: f.name, Size: size, Count: 3}) {
				area := 0
				for _, piece := range p.Pieces {
					if area += piece.H * piece.W; max(piece.H, piece.W) > 12 {
						t.Errorf("%s has a piece of %v", p.Name, piece)
					}
				}
				if len(p.Pieces) > 70 || area != p.Board.Area() || p.Board.Height() != size || p.Board.Width() != size {
					t.Errorf("%s has %d pieces of area %d, for holes of %d", p.Name, len(p.Pieces), area,
						p.Board.Area())
				}
			}
		}
	})
}

func TestParametersAreMet(t *testing.T) {
	for _, spec := range []Spec{
		{Family: "ragged", Size: 24, Fill: 0.3, Pieces: 20},
		{Family: "ragged", Size: 24, Fill: 0.9, Pieces: 70},
		{Family: "ragged", Size: 30, Fill: 0.6, Pieces: 40, MinSide: 2, MaxSide: 6},
		{Family: "ragged", Size: 500, Fill: 0.7, Pieces: 300},
		{Family: "holed", Size: 24, Fill: 0.95, Pieces: 30, MinSide: 2},
		{Family: "porous", Size: 16, Fill: 0.4, Pieces: 25, MaxSide: 4},
		{Family: "full", Size: 200, Pieces: 17, MaxSide: 150},
		{Family: "full", Size: 12, Pieces: 5},
		{Family: "guillotine", Size: 24, Pieces: 4},
		{Family: "guillotine", Size: puzzle.MaxGrid, Pieces: puzzle.MaxPieces},
		{Family: "no-tiling", Size: 16, Fill: 0.7, Pieces: 33},
		{Family: "symmetric", Size: 21, Fill: 0.8, Pieces: 50},
	} {
		p := boards(t, spec)[0]
		fill := float64(p.Board.Area()) / float64(spec.Size*spec.Size)
		if len(p.Pieces) != spec.Pieces || spec.Fill > 0 && math.Abs(fill-spec.Fill) > 0.021 ||
			spec.Fill == 0 && fill != 1 {
			t.Errorf("%s has %d pieces and fill %.3f", p.Name, len(p.Pieces), fill)
		}
		for _, piece := range p.Pieces {
			if min(piece.H, piece.W) < spec.MinSide || spec.MaxSide > 0 && max(piece.H, piece.W) > spec.MaxSide {
				t.Errorf("%s has a piece of %v", p.Name, piece)
			}
		}
	}
}

func TestKindsAreWhatTheySay(t *testing.T) {
	count := func(p *puzzle.Puzzle, is func(short, long int) bool) (n int) {
		for _, piece := range p.Pieces {
			if is(min(piece.H, piece.W), max(piece.H, piece.W)) {
				n++
			}
		}
		return n
	}
	unit := func(_, long int) bool { return long == 1 }
	for name, holds := range map[string]func(*puzzle.Puzzle) bool{
		"few-shapes": func(p *puzzle.Puzzle) bool { return len(p.Shapes()) <= 4 },
		"many-units": func(p *puzzle.Puzzle) bool { return 2*count(p, unit) >= len(p.Pieces) },
		"no-units":   func(p *puzzle.Puzzle) bool { return count(p, unit) == 0 },
		"thin": func(p *puzzle.Puzzle) bool {
			return count(p, func(short, _ int) bool { return short > 1 }) == 0
		},
		"fat": func(p *puzzle.Puzzle) bool {
			return count(p, func(short, _ int) bool { return short < 3 }) == 0
		},
		"no-turning": func(p *puzzle.Puzzle) bool { return p.NoRotate },
		"symmetric": func(p *puzzle.Puzzle) bool {
			cells := []byte(strings.Join(p.Board.Rows(), ""))
			halfTurn := slices.Clone(cells)
			slices.Reverse(halfTurn)
			return slices.Equal(cells, halfTurn)
		},
		"no-tiling": func(p *puzzle.Puzzle) bool {
			lead := 0
			for i := range 24 * 24 {
				if p.Board.Open(i/24, i%24) {
					lead += 1 - (i/24+i%24)%2*2
				}
			}
			return lead > count(p, func(short, long int) bool { return short*long%2 == 1 })
		},
	} {
		for _, p := range boards(t, Spec{Family: name, Count: 20}) {
			if !holds(p) {
				t.Errorf("%s is not of its kind", p.Name)
			}
		}
	}
}

func TestStraightCuts(t *testing.T) {
	pinwheel := []rect{{H: 1, W: 2}, {Col: 2, H: 2, W: 1}, {Row: 2, Col: 1, H: 1, W: 2}, {Row: 1, H: 2, W: 1},
		{Row: 1, Col: 1, H: 1, W: 1}}
	if hasStraightCut(3, pinwheel) {
		t.Error("a pinwheel has a straight cut")
	}
	if !hasStraightCut(24, guillotine(newRandom(""),
		goal{height: 24, width: 24, pieces: 30, minSide: 1, maxSide: 24})) {
		t.Error("a guillotine dissection has no straight cut")
	}
}

// Pieces are planted largest first, and thin ones lying down.
func TestPiecesAreShuffledAndTurned(t *testing.T) {
	falls, rises, tall, wide := 0, 0, 0, 0
	for _, p := range boards(t, Spec{Family: "thin", Count: 40}) {
		for i, piece := range p.Pieces[1:] {
			before := p.Pieces[i]
			change := piece.H*piece.W - before.H*before.W
			falls, rises = falls+min(max(-change, 0), 1), rises+min(max(change, 0), 1)
			tall, wide = tall+min(piece.H-1, 1), wide+min(piece.W-1, 1)
		}
	}
	if abs(falls-rises) > falls/10 || abs(tall-wide) > tall/10 {
		t.Errorf("areas fall %d times and rise %d; %d pieces are tall and %d wide", falls, rises, tall, wide)
	}
}

func TestNamesTellSpecsApart(t *testing.T) {
	contents := map[string]string{}
	for _, spec := range []Spec{{}, {Seed: 1}, {Count: 2}, {Size: 23}, {Fill: 0.6}, {Pieces: 60}, {MaxSide: 8},
		{MinSide: 2, Pieces: 30},
		{Size: 24, Fill: 0.68, Pieces: 70, MinSide: 1, MaxSide: 12}} {
		spec.Family = "ragged"
		for _, p := range boards(t, spec) {
			data, _ := json.Marshal(p)
			if before, seen := contents[p.Name]; seen && before != string(data) {
				t.Errorf("two boards are called %s", p.Name)
			}
			contents[p.Name] = string(data)
		}
	}
	if len(contents) != 8 {
		t.Errorf("the names are %v", slices.Sorted(maps.Keys(contents)))
	}
}

func TestBadSpecs(t *testing.T) {
	for want, spec := range map[string]Spec{
		`no family is called "raged"`:     {Family: "raged"},
		"it has no fill":                  {Family: "full", Fill: 0.5},
		"it has no pieces, only size":     {Family: "aztec", Pieces: 5},
		"fill is from 0.001 to 1, not 70": {Family: "ragged", Fill: 70},
		"not NaN":                         {Family: "ragged", Fill: math.NaN()},
		"size is from 1 to 4096, not -3":  {Family: "ragged", Size: -3},
		"count cannot be -1":              {Family: "ragged", Count: -1},
		"min_side is more than max_side":  {Family: "ragged", MinSide: 5, MaxSide: 4},
		"cover from 3 to 432 cells":       {Family: "guillotine", Pieces: 3},
		"it needs at least 5 pieces":      {Family: "full", Pieces: 4},
		"found no board with size 7":      {Family: "guillotine", Size: 7, MinSide: 4, MaxSide: 6, Pieces: 2},
		"size must be even":               {Family: "mutilated", Size: 7},
		"past the limit of 100000 pieces": {Family: "aztec", Size: 400},
		"pieces are past the limit":       {Family: "partridge", Size: 447},
	} {
		for _, err := range Generate(spec) {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%+v: %v, want %q", spec, err, want)
			}
		}
	}
}

func TestSpecAdmitsItsOwnBoards(t *testing.T) {
	eachSeeded(t, func(t *testing.T, f *family) {
		for _, size := range []int{7, 12, 24, 33} {
			spec := Spec{Family: f.name, Size: size, Count: 5}
			for _, p := range boards(t, spec) {
				fewer := *p
				fewer.Pieces = p.Pieces[1:]
				if !spec.Admits(p) || spec.Admits(&fewer) {
					t.Errorf("%s is refused, or admitted without its first piece", p.Name)
				}
			}
		}
	})
}

func TestSpecRefusesABoardWithoutItsTrait(t *testing.T) {
	eachSeeded(t, func(t *testing.T, f *family) {
		g := f.resolve(Spec{})
		plain := boards(t, Spec{Family: "ragged", Pieces: g.pieces, Fill: float64(min(g.fill, 780)) / 1000})[0]
		if f.trait != nil && (Spec{Family: f.name}).Admits(plain) {
			t.Errorf("%s is admitted", plain.Name)
		}
	})
}
