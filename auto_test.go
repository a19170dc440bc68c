package packlab_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/packlab/packlab"
	"github.com/packlab/packlab/bench/gen"
	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/puzzle"
)

var envelopeFamilies = []string{
	"ragged", "holed", "porous", "full", "guillotine", "few-shapes", "many-units",
	"no-units", "thin", "fat", "symmetric", "small-holes", "no-turning", "no-tiling",
}

// The limit is on work, which is the same on every machine.
func TestAutoDecidesTheEnvelope(t *testing.T) {
	for _, family := range envelopeFamilies {
		for _, p := range generated(t, gen.Spec{Family: family, Size: 24, Count: 20, Seed: 1}) {
			if result := solved(t, p, packlab.Options{Threads: 1, MaxWork: 200_000}); result.Status != p.Expect {
				t.Errorf("%s: %v (%s)", p.Name, result.Status, result.Reason)
			}
		}
	}
}

// These boards outlast the first lane's time alone.
func TestAutoOnSeveralThreads(t *testing.T) {
	for _, spec := range []gen.Spec{{Family: "holed", Size: 70}, {Family: "partridge", Size: 5}} {
		p := generated(t, spec)[0]
		for _, threads := range []int{2, 5} {
			if result := solved(t, p, packlab.Options{Threads: threads}); result.Status != p.Expect {
				t.Errorf("%s on %d threads: %v (%s)", p.Name, threads, result.Status, result.Reason)
			}
		}
	}
}

func TestAutoWithOneMethodOrNone(t *testing.T) {
	const others = "auto:dive=off,backtrack=off,restart=off,skyline=off,refute=off," +
		"axis=off,axis_beam=off,outline=off,branch=off,bins=off,count=off"
	p := fromJSON(t, `{"height": 1, "width": 2, "pieces": [[1,2]]}`)
	for spec, want := range map[string]puzzle.Status{others: puzzle.Solved, others + ",greedy=off": puzzle.Unknown} {
		if result := solved(t, p, packlab.Options{Strategy: spec}); result.Status != want {
			t.Errorf("%s: %v (%s)", spec, result.Status, result.Reason)
		}
	}
}

func TestAutoExplainsWhyThereIsNoTiling(t *testing.T) {
	for _, c := range []struct {
		p      *puzzle.Puzzle
		reason string
		marks  int
	}{
		{fromJSON(t, `{"board": ["000 00000"], "pieces": [[1,2],[1,2],[1,4]]}`),
			"the hole at row 0, column 0 has an area of 3, and no pieces add up to that", 1},
		{fromJSON(t, `{"board": ["000 0000", " 0  0000"], "pieces": [[1,2],[1,2],[2,4]]}`),
			"no choice of the pieces fills the hole at row 0, column 0", 2},
		{generated(t, gen.Spec{Family: "mutilated", Size: 24})[0],
			"the chessboard colouring rules it out: " +
				"it marks 288 open cells, and the pieces can cover at most 287 of them", 574},
		{fromJSON(t, `{"height": 10, "width": 10, "pieces": [`+strings.Repeat("[1,4],", 24)+`[1,4]]}`),
			"a colouring of one in 4 diagonals rules it out: " +
				"it marks 26 open cells, and the pieces can cover at most 25 of them", 100},
	} {
		result := solved(t, c.p, packlab.Options{Threads: 1})
		if result.Status != puzzle.Infeasible || result.Reason != c.reason || len(result.Witness) != c.marks {
			t.Errorf("%v (%s) with %d marks, want %q with %d", result.Status, result.Reason, len(result.Witness),
				c.reason, c.marks)
		}
	}
}

// Boards too large for the brute force: the methods share no pruning rule, so
// they check each other.
func TestMethodsAgreeOnMergedBoards(t *testing.T) {
	tally := map[puzzle.Status]int{}
	for _, p := range generated(t, gen.Spec{Family: "merged", Size: 10, Count: 200, Seed: 1}) {
		want := solved(t, p, packlab.Options{Strategy: "dlx"}).Status
		tally[want]++
		for _, strategy := range []string{"dive:search=backtrack,endgame=off", "dive:search=backtrack", "bitboard",
			"restart", "refute"} {
			got := solved(t, p, packlab.Options{Strategy: strategy}).Status
			if got != want && (strategy != "refute" || got != puzzle.Unknown) {
				t.Errorf("%s: %s says %v, dlx %v", p.Name, strategy, got, want)
			}
		}
	}
	if min(tally[puzzle.Solved], tally[puzzle.Infeasible]) < 20 {
		t.Errorf("the sample is lopsided: %v", tally)
	}
}

func BenchmarkAuto(b *testing.B) {
	for _, family := range envelopeFamilies {
		puzzles := generated(b, gen.Spec{Family: family, Size: 24, Count: 50, Seed: 1})
		b.Run(family, func(b *testing.B) {
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				solved(b, puzzles[i%len(puzzles)], packlab.Options{Threads: 1})
			}
		})
	}
}

// The weights that are drawn must be a proof by themselves, the way round that is claimed.
func TestAColouringThatIsShownProves(t *testing.T) {
	colourings := map[puzzle.Relation]int{}
	for _, p := range generated(t, gen.Spec{Family: "merged", Size: 12, Count: 150, Seed: 1}) {
		result := solved(t, p, packlab.Options{Strategy: "refute:holes=off,modular=off"})
		if len(result.Witness) == 0 {
			continue
		}
		colourings[result.Claim.Relation]++
		weights, holes := map[[2]int]int64{}, int64(0)
		for _, mark := range result.Witness {
			weights[[2]int{mark.Row, mark.Col}] = mark.Weight
			holes += mark.Weight
		}
		var least, most int64
		for _, shape := range p.Shapes() {
			var totals []int64
			for _, sides := range shape.Orientations() {
				for corner := range weights {
					total, cells := int64(0), 0
					for i := range shape.Area() {
						if weight, open := weights[[2]int{corner[0] + i/sides[1], corner[1] + i%sides[1]}]; open {
							total, cells = total+weight, cells+1
						}
					}
					if cells == shape.Area() {
						totals = append(totals, total)
					}
				}
			}
			least, most = least+int64(shape.Count)*slices.Min(totals), most+int64(shape.Count)*slices.Max(totals)
		}
		claim := puzzle.Claim{Relation: puzzle.AtMost, Holes: holes, Pieces: most}
		if least > holes {
			claim.Relation, claim.Pieces = puzzle.AtLeast, least
		}
		if result.Claim != claim || least <= holes && holes <= most {
			t.Errorf("%s: the holes weigh %d, and the pieces %d to %d; the claim is %+v", p.Name, holes, least, most,
				result.Claim)
		}
	}
	if colourings[puzzle.AtMost] < 10 || colourings[puzzle.AtLeast] == 0 {
		t.Errorf("only these colourings were seen: %v", colourings)
	}
}

// Pieces need not lie on the blocks of a magnified board for its witness to hold.
func TestRemaindersHoldOnAMagnifiedBoard(t *testing.T) {
	seen := 0
	for _, small := range generated(t, gen.Spec{Family: "near-shapes", Size: 10, Count: 100, Seed: 1}) {
		p := &puzzle.Puzzle{NoRotate: small.NoRotate}
		p.Board, _ = puzzle.NewBoard(20, 20, func(row, col int) bool { return small.Board.Open(row/2, col/2) })
		for _, piece := range small.Pieces {
			p.Pieces = append(p.Pieces, puzzle.Piece{H: 2 * piece.H, W: 2 * piece.W})
		}
		result := solved(t, p, packlab.Options{Threads: 1, MaxWork: 20_000})
		if result.Claim.Relation != puzzle.Incongruent {
			continue
		}
		seen++
		modulus := result.Claim.Modulus
		weigh := func(r puzzle.Rect) (total int64) {
			for _, m := range result.Witness {
				rows, cols := min(m.Row+m.H, r.Row+r.H)-max(m.Row, r.Row), min(m.Col+m.W, r.Col+r.W)-max(m.Col, r.Col)
				total += m.Weight * int64(max(rows, 0)*max(cols, 0))
			}
			return total % modulus
		}
		var pieces int64
		for _, shape := range p.Shapes() {
			remainders, open := map[int64]bool{}, grid.From(p.Board)
			for _, sides := range shape.Orientations() {
				for row, col := range open.All {
					if r := (puzzle.Rect{Row: row, Col: col, H: sides[0], W: sides[1]}); open.Holds(r) {
						remainders[weigh(r)] = true
					}
				}
			}
			if len(remainders) != 1 {
				t.Fatalf("%s: a piece of %dx%d has the remainders %v", small.Name, shape.H, shape.W, remainders)
			}
			for remainder := range remainders {
				pieces += int64(shape.Count) * remainder
			}
		}
		if holes := weigh(puzzle.Rect{H: 20, W: 20}); holes != result.Claim.Holes%modulus || pieces%modulus == holes {
			t.Errorf("%s: the holes leave %d and the pieces %d; the claim is %+v", small.Name, holes, pieces%modulus,
				result.Claim)
		}
	}
	if seen == 0 {
		t.Error("no witness was a colouring modulo some number")
	}
}

func TestAutoPassesSettingsToItsMembers(t *testing.T) {
	ragged := generated(t, gen.Spec{Family: "ragged", Size: 16, Seed: 1})[0]
	open := generated(t, gen.Spec{Family: "full", Size: 40, Pieces: 90, Seed: 1})[0]
	for _, c := range []struct {
		member, settings string
		p                *puzzle.Puzzle
	}{{"dive", "batch=off", ragged}, {"skyline", "load=0", open}} {
		nodes := func(spec string) int64 {
			return solved(t, c.p, packlab.Options{Strategy: spec, Threads: 1}).Stats["nodes"]
		}
		if spec := "auto:" + c.member + "." + c.settings; nodes(spec) == nodes("auto") {
			t.Errorf("%s changes nothing", spec)
		}
	}
	for _, spec := range []string{"auto:dive=off,dive.batch=off", "auto:dive.search=backtrack,dive.mend=off"} {
		if _, err := packlab.NewSolver(spec); err == nil || !strings.Contains(err.Error(), "has an effect only with") {
			t.Errorf("%s: the error is %v", spec, err)
		}
	}
}
