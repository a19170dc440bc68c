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
	{Name: "auto", solver: auto.Solver{}, Finds: true, Proves: true, Complete: true,
		Summary: "shares its time among the methods that suit the board"},
	{Name: "dive", solver: dive.Solver{}, Finds: true, Proves: true,
		Summary: "fixes the placements that a fitted fractional tiling favours"},
	{Name: "skyline", solver: skyline.Solver{}, Finds: true, Proves: true,
		Summary: "searches on the outline of what is placed; for open rectangles of any scale"},
	{Name: "axis", solver: axis.Solver{}, Finds: true, Proves: true, Complete: true,
		Summary: "fixes the pieces along one axis first; for few large pieces"},
	{Name: "outline", solver: outline.Solver{}, Finds: true,
		Summary: "a beam search on the corners of what is open; for large pieces around holes"},
	{Name: "branch", solver: branch.Solver{}, Finds: true, Proves: true, Complete: true,
		Summary: "branch and bound on how many pieces lie in classes of rows and columns; for near misses"},
	{Name: "restart", solver: restart.Solver{}, Finds: true, Proves: true, Complete: true,
		Summary: "bitboard with noise, started again on the Luby schedule"},
	{Name: "bitboard", solver: bitboard.Solver{}, Finds: true, Proves: true, Complete: true,
		Summary: "depth-first search on rows as machine words"},
	{Name: "dlx", solver: dlx.Solver{}, Finds: true, Proves: true, Complete: true,
		Summary: "Dancing Links on the puzzle as an exact cover with multiplicities"},
	{Name: "sat", solver: sat.Strategy{}, Finds: true, Proves: true, Complete: true,
		Summary: "a Boolean formula, decided by the CDCL solver gini"},
	{Name: "refute", solver: refute.Solver{}, Proves: true,
		Summary: "only proves that there is no tiling, by a hole or a colouring"},
	{Name: "bestfit", solver: bestfit.Solver{}, Finds: true,
		Summary: "fills each gap with the piece that matches it best; for puzzles with waste"},
	{Name: "greedy", solver: greedy.Solver{}, Finds: true,
		Summary: "the largest piece that fits the first open cell, never taken back"},
}

// A Strategy is a named way of solving.
type Strategy struct {
	Name     string
	Summary  string
	Complete bool // given time and memory, it decides every puzzle
	Settings []Setting

	Finds  bool // it can find a tiling
	Proves bool // it can prove that there is none
	Lists  bool // All takes it
	Counts bool // Count takes it
	Covers bool // SolveCover, AllCovers and CountCovers take it
	Waste  bool // it takes puzzles with waste as they are, and needs no 1x1 piece for each spare cell

	solver puzzle.Solver
}

// A Setting is one choice that a strategy offers. Package setting describes its fields.
type Setting setting.Setting

// Strategies lists the built-in strategies.
func Strategies() []Strategy {
	var list []Strategy
	for _, s := range table {
		for _, offered := range setting.Of(s.solver) {
			s.Settings = append(s.Settings, Setting(offered))
		}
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
