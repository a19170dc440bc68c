package packlab

import (
	"fmt"
	"strings"

	"github.com/packlab/packlab/auto"
	"github.com/packlab/packlab/encode/cover"
	"github.com/packlab/packlab/exact/axis"
	"github.com/packlab/packlab/exact/bitboard"
	"github.com/packlab/packlab/exact/branch"
	"github.com/packlab/packlab/exact/dlx"
	"github.com/packlab/packlab/exact/refute"
	"github.com/packlab/packlab/exact/restart"
	"github.com/packlab/packlab/exact/sat"
	"github.com/packlab/packlab/heuristic/bestfit"
	"github.com/packlab/packlab/heuristic/dive"
	"github.com/packlab/packlab/heuristic/greedy"
	"github.com/packlab/packlab/heuristic/outline"
	"github.com/packlab/packlab/heuristic/skyline"
	"github.com/packlab/packlab/internal/reduce"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/setting"
)

// table is the one list of strategies: the command line, the harness and the
// shared tests all read it. A row's settings, and what else it can do, come from
// the methods of its solver.
var table = []Strategy{
	{Name: "auto", solver: auto.New(), Finds: true, Proves: true, Complete: true,
		Summary: "shares its time among the methods that suit the puzzle",
		Engines: Engines{
			Puzzles: []string{"axis", "bitboard", "bounds", "count", "relax"},
			Covers:  []string{"dlx"}, CoverCounts: []string{"bitcover"},
		}},
	{Name: "dive", solver: dive.New(), Finds: true, Proves: true,
		Summary: "fixes the placements that a fractional tiling favours",
		Engines: onPuzzles("bitboard", "relax")},
	{Name: "skyline", solver: skyline.New(), Finds: true, Proves: true,
		Summary: "a beam search on the top edge of what is placed; for open rectangles",
		Engines: onPuzzles("axis", "bounds")},
	{Name: "axis", solver: axis.New(), Finds: true, Proves: true, Complete: true,
		Summary: "fixes the pieces along one axis first; for few large pieces",
		Engines: onPuzzles("axis", "bounds")},
	{Name: "outline", solver: outline.New(), Finds: true,
		Summary: "a beam search on the corners of what is open; for ragged boards"},
	{Name: "branch", solver: branch.New(), Finds: true, Proves: true, Complete: true,
		Summary: "branch and bound on a fractional tiling; for near misses",
		Engines: onPuzzles("bitboard", "relax")},
	{Name: "restart", solver: restart.New(), Finds: true, Proves: true, Complete: true,
		Summary: "bitboard with noise, started again on the Luby schedule",
		Engines: onPuzzles("bitboard")},
	{Name: "bitboard", solver: bitboard.New(), Finds: true, Proves: true, Complete: true,
		Summary: "depth-first search on rows as machine words",
		Engines: onPuzzles("bitboard", "count")},
	{Name: "dlx", solver: dlx.NewSolver(), Finds: true, Proves: true, Complete: true,
		Summary: "Dancing Links on bit sets, plain or learning from its failures",
		Engines: onAll("dlx")},
	{Name: "sat", solver: sat.NewStrategy(), Finds: true, Proves: true, Complete: true,
		Summary: "a Boolean formula, decided by the SAT solver gini",
		Engines: onAll("sat")},
	{Name: "refute", solver: refute.New(), Proves: true,
		Summary: "only proves that there is no tiling, by a hole or a colouring",
		Engines: onPuzzles("bitboard", "relax")},
	{Name: "bestfit", solver: bestfit.New(), Finds: true,
		Summary: "fills each gap with the piece that matches it best; for waste"},
	{Name: "greedy", solver: greedy.Solver{}, Finds: true,
		Summary: "the largest piece that fits the first open cell, never taken back"},
}

// Engines name the code on which a strategy's proofs and counts rest. Two strategies
// that share an engine can share its mistakes, and so cannot confirm each other.
type Engines struct {
	Puzzles     []string // for every question about a packing puzzle
	Covers      []string // to find or list exact covers
	CoverCounts []string // to count them
}

func onPuzzles(names ...string) Engines { return Engines{Puzzles: names} }
func onAll(names ...string) Engines     { return Engines{names, names, names} }

// A Strategy is a named way of solving.
type Strategy struct {
	Name     string
	Summary  string
	Complete bool // given time and memory, it decides every puzzle
	Settings []Setting
	Engines  Engines

	Finds  bool // it can find a tiling
	Proves bool // it can prove that there is none
	Lists  bool // All takes it
	Counts bool // Count takes it
	Covers bool // SolveCover, AllCovers and CountCovers take it
	Waste  bool // it takes puzzles with waste as they are, and needs no 1x1 piece for each spare cell

	solver puzzle.Solver
}

// A Setting is one choice that a strategy offers. Package setting describes its fields.
type Setting = setting.Setting

// Strategies lists the built-in strategies.
func Strategies() []Strategy {
	var list []Strategy
	for _, s := range table {
		s.Settings = setting.Of(s.solver)
		s.Lists = is[puzzle.Lister](s.solver)
		s.Counts = s.Lists || is[puzzle.Counter](s.solver)
		s.Covers = is[cover.Solver](s.solver)
		s.Waste = reduce.Takes(s.solver).Waste
		list = append(list, s)
	}
	return list
}

// NewSolver returns the solver that spec names: a strategy, then optionally a
// colon and settings, as in "restart:order=none,branch=first". Run it through
// Solve, which verifies its answers.
func NewSolver(spec string) (puzzle.Solver, error) {
	name, settings, _ := strings.Cut(spec, ":")
	for _, s := range table {
		if s.Name == name {
			solver, err := setting.Apply(s.solver, settings)
			if err != nil {
				return nil, fmt.Errorf("strategy %s: %w", name, err)
			}
			return solver, nil
		}
	}
	return nil, fmt.Errorf("no strategy is called %q; there are %s", name, namesOf[puzzle.Solver]())
}

func is[T any](solver puzzle.Solver) bool {
	_, ok := solver.(T)
	return ok
}

// namesOf lists the strategies whose solvers implement T.
func namesOf[T any]() string {
	var names []string
	for _, s := range table {
		if is[T](s.solver) {
			names = append(names, s.Name)
		}
	}
	return strings.Join(names, ", ")
}
