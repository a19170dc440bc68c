package packlab

import (
	"github.com/packlab/packlab/encode"
	"github.com/packlab/packlab/exact/bitboard"
	"github.com/packlab/packlab/heuristic/dive"
	"github.com/packlab/packlab/heuristic/greedy"
	"github.com/packlab/packlab/heuristic/refute"
	"github.com/packlab/packlab/heuristic/restart"
	"github.com/packlab/packlab/heuristic/skyline"
	"github.com/packlab/packlab/puzzle"
)

// strategies is the one table: the command line, the harness and the shared
// test suite all read it.
var strategies = []Strategy{
	{
		Name:     "auto",
		Summary:  "shares its time among the methods that suit the board",
		Complete: true,
		Settings: []Setting{
			toggle("dive", "run dive"),
			toggle("backtrack", "run dive:search=backtrack"),
			toggle("restart", "run restart"),
			toggle("skyline", "run skyline on open rectangles"),
			toggle("refute", "run refute, and let it explain other proofs"),
			toggle("bitboard", "run bitboard"),
			toggle("greedy", "run greedy"),
		},
		build: func(c chosen) puzzle.Solver { return auto{c} },
	},
	{
		Name:    "dive",
		Summary: "fixes the placements that a fitted fractional tiling favours",
		Settings: []Setting{
			{"search", []string{"mend", "backtrack"}, "repair dead ends, or branch and bound, which is complete"},
			toggle("batch", "fix several placements after each fit"),
			toggle("endgame", "finish with a short plain search"),
			toggle("mend", "at a dead end, lift the pieces around the trouble"),
		},
		build: func(c chosen) puzzle.Solver {
			return dive.Solver{Backtrack: c["search"] == "backtrack", NoBatch: c.off("batch"), NoEndgame: c.off("endgame"), NoMend: c.off("mend")}
		},
	},
	{
		Name:    "skyline",
		Summary: "searches on the outline of what is placed; for open rectangles of any scale",
		Settings: []Setting{
			toggle("beam", "run the beam search over outlines"),
			toggle("learn", "place sooner the pieces that a beam left over"),
			toggle("glue", "glue pieces whose sides agree into blocks"),
			toggle("exact", "run the exhaustive search, which can prove that there is no tiling"),
			toggle("prune", "cut the exhaustive search by sums of sides, areas and symmetry"),
		},
		build: func(c chosen) puzzle.Solver {
			return skyline.Solver{
				NoBeam: c.off("beam"), NoLearn: c.off("learn"), NoGlue: c.off("glue"),
				NoExact: c.off("exact"), NoPrune: c.off("prune"),
			}
		},
	},
	{
		Name:     "restart",
		Summary:  "bitboard with noise, started again on the Luby schedule",
		Complete: true,
		Settings: searchSettings(toggle("learn", "favour the shapes that earlier runs were left with")),
		build: func(c chosen) puzzle.Solver {
			return restart.Solver{
				FirstCell: c["branch"] == "first", NoOrder: c["order"] == "none",
				NoShapes: c.off("shapes"), NoGaps: c.off("gaps"), NoMemory: c.off("memory"), NoLearn: c.off("learn"),
			}
		},
	},
	{
		Name:     "bitboard",
		Summary:  "depth-first search on rows as machine words",
		Complete: true,
		Settings: searchSettings(),
		build: func(c chosen) puzzle.Solver {
			return bitboard.Solver{
				FirstCell: c["branch"] == "first", NoOrder: c["order"] == "none",
				NoShapes: c.off("shapes"), NoGaps: c.off("gaps"), NoMemory: c.off("memory"),
			}
		},
	},
	{
		Name:     "dlx",
		Summary:  "Dancing Links on the puzzle as an exact cover with multiplicities",
		Complete: true,
		Settings: []Setting{
			{Name: "branch", Values: []string{"fewest", "first"}, Summary: "branch on the cell or shape with the fewest placements, or on the first open cell"},
			{Name: "restarts", Values: []string{"luby", "none"}, Summary: "start over with the placements in a new order, ever more rarely"},
			{Name: "pieces", Values: []string{"grouped", "distinct"}, Summary: "equal pieces are one item with a count, or an item each"},
		},
		build: newDLXSolver,
	},
	{
		Name:     "sat",
		Summary:  "a Boolean formula, decided by the CDCL solver gini",
		Complete: true,
		Settings: []Setting{
			{"encoding", []string{"edge", "wall", "sequential", "pairwise"}, "the clauses that keep placements apart"},
			{"counter", []string{"totalizer", "sequential"}, "the circuit that counts a shape's placements"},
			{"bound", []string{"at-least", "exact"}, "whether that count is bounded from below only"},
		},
		build: func(c chosen) puzzle.Solver {
			return satSolver{Encoding: encode.Encoding(c["encoding"]), Counter: encode.Counter(c["counter"]), Exact: c["bound"] == "exact"}
		},
	},
	{
		Name:    "refute",
		Summary: "only proves that there is no tiling, by a hole or a colouring",
		Settings: []Setting{
			toggle("holes", "try to fill each hole on its own"),
			toggle("patterns", "try stripes and diagonals"),
			toggle("fit", "derive a colouring from the linear relaxation"),
		},
		build: func(c chosen) puzzle.Solver {
			return refute.Solver{NoHoles: c.off("holes"), NoPatterns: c.off("patterns"), NoFit: c.off("fit")}
		},
	},
	{
		Name:    "greedy",
		Summary: "the largest piece that fits the first open cell, never taken back",
		build:   func(chosen) puzzle.Solver { return greedy.Solver{} },
	},
}

// searchSettings are those that bitboard and restart share, and then more.
func searchSettings(more ...Setting) []Setting {
	return append([]Setting{
		{"branch", []string{"corner", "first"}, "branch on the tightest corner, or on the first open cell"},
		{"order", []string{"outline", "none"}, "try first the large pieces that smooth the outline"},
		toggle("shapes", "count the places of scarce shapes, and branch on them"),
		toggle("gaps", "leave only gaps that are sums of sides"),
		toggle("memory", "remember dead states"),
	}, more...)
}
