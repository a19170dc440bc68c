package auto

import (
	"cmp"
	"context"
	"errors"
	"runtime"

	"github.com/packlab/packlab/encode/cover"
	"github.com/packlab/packlab/exact/dlx"
	"github.com/packlab/packlab/internal/memo"
	"github.com/packlab/packlab/internal/portfolio"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// A coverMethod is one way of finding an exact cover, and its share of the work on each kind of problem.
type coverMethod struct {
	name   string
	solver dlx.Solver
	shares coverShares
}

type coverShares [coverKinds]int64

const (
	smallCover  = iota // so few options that a proof is within reach, and likely what a long search will end in
	sparseCover        // see isSparse
	otherCover
	coverKinds
)

// coverMethods are all complete. experiments/covers-ablation.toml runs each by itself.
// Those that learn clauses use the engine's own SAT search. gini counts no work, and can be stopped at a
// repeatable point only in short slices, each of which starts again from the root. This way the strategy
// sat also stays an independent check on auto.
var coverMethods = []coverMethod{
	// For tilings, colourings, and all that has many solutions.
	{"weighted", dlx.Solver{Branch: dlx.Weighted, Order: dlx.Scarce, Restarts: true}, coverShares{3, 2, 14}},
	// For sudokus and Latin squares.
	{"likely", dlx.Solver{Branch: dlx.Weighted, Order: dlx.Likely, Restarts: true, Learn: true}, coverShares{1, 14, 1}},
	// For refutations in which the same failures come back.
	{"activity", dlx.Solver{Restarts: true, Learn: true, Activity: true}, coverShares{4, 1, 1}},
	// For those in which nothing is to be learnt.
	{"plain", dlx.Solver{}, coverShares{8, 1, 2}},
}

func coverKind(p *cover.Problem) int {
	const fewOptions = 300
	switch {
	case p.Options() <= fewOptions:
		return smallCover
	case isSparse(p):
		return sparseCover
	}
	return otherCover
}

// isSparse reports whether most entries are of primary items, and those have few options each,
// also beside their own number. Clauses are then short, and beliefs cheap and well informed.
func isSparse(p *cover.Problem) bool {
	const few = 24
	primary := 0
	for option := 0; option < p.Options() && primary <= few*p.Primary(); option++ {
		for _, entry := range p.Option(option) {
			if int(entry.Item) < p.Primary() {
				primary++
			}
		}
	}
	each := primary / max(p.Primary(), 1)
	return primary <= few*p.Primary() && each*each <= p.Primary() && 2*primary > p.Entries()
}

// lead returns the steps that a method gets before the shares apply. The first may solve an
// easy problem before a second matrix is built, and a favourite most of the others.
func (m coverMethod) lead(p *cover.Problem, favourite bool) (steps int64) {
	if m.name == coverMethods[0].name {
		steps += 150 * int64(p.Entries())
	}
	if favourite {
		steps += 10_000 * work.Unit
	}
	return steps
}

// SolveCover implements cover.Solver. The counters are the winner's, with the work of
// all and a flag, such as "by_weighted", that names it.
func (Solver) SolveCover(ctx context.Context, p *cover.Problem, options puzzle.Options) (cover.Result, error) {
	ctx, pool := work.NewPool(ctx, options.MaxWork)
	result := raceCover(ctx, p, coverMethods, options)
	if errors.Is(result.Stop, work.ErrMemory) { // what is short of memory beside the others may fit alone
		options.Threads = 1
		result = raceCover(ctx, p, coverMethods[:1], options)
	}
	if stop := cmp.Or(pool.Err(), result.Stop); stop != nil {
		result = cover.Searched(nil, false, stop, puzzle.Stats{})
	}
	result.Stats["work"] = pool.Work()
	return result, nil
}

// raceCover returns the first result that is not a lack of memory, or else the last.
// A method that restarts runs with a seed for each core that its share comes to.
func raceCover(ctx context.Context, p *cover.Problem, methods []coverMethod, o puzzle.Options) (last cover.Result) {
	coreBytes := 16<<20 + 128*int64(p.Entries()) // room for a matrix or two
	cores := max(1, min(int64(cmp.Or(o.Threads, runtime.GOMAXPROCS(0))), work.Budget(o.Memory)/coreBytes))
	kind := coverKind(p)
	var total, memory int64
	for _, m := range methods {
		total += m.shares[kind]
	}
	var members []portfolio.Member[cover.Result]
	for _, m := range methods {
		share, parts := m.shares[kind], int64(1)
		if m.solver.Restarts {
			parts = (share*cores + total - 1) / total
		}
		for part := range uint64(parts) {
			run := func(ctx context.Context) cover.Result {
				own := puzzle.Options{Seed: o.Seed + memo.Mix(part) - memo.Mix(0), Memory: memory}
				result, _ := m.solver.SolveCover(ctx, p, own) // it fails only by a budget, which is a result
				result.Stats["by_"+m.name] = 1
				return result
			}
			member := portfolio.Member[cover.Result]{Run: run, Share: share * cores / parts, Extra: part > 0}
			member.Lead = m.lead(p, 2*share > total)
			members = append(members, member)
		}
	}
	memory = max(work.Budget(o.Memory)/int64(len(members)), 1)

	portfolio.Race(ctx, members, int(cores), func(_ int, result cover.Result) bool {
		last = result
		return !errors.Is(result.Stop, work.ErrMemory)
	})
	return last
}

// ListCovers implements cover.Lister.
func (Solver) ListCovers(
	ctx context.Context, p *cover.Problem, options puzzle.Options, visit func([]int) bool,
) (puzzle.Stats, error) {
	return dlx.NewSolver().ListCovers(ctx, p, options, visit)
}
