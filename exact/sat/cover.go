package sat

import (
	"context"
	"iter"
	"slices"
	"time"

	"github.com/packlab/packlab/encode/cnf"
	"github.com/packlab/packlab/encode/cover"
	"github.com/packlab/packlab/puzzle"
)

// Covers yields each solution of an exact-cover problem once, as its options in
// rising order. Each one found costs a clause. If a budget ends the list early,
// the last pair holds the error.
func Covers(ctx context.Context, problem *cover.Problem, options Options) iter.Seq2[[]int, error] {
	return func(yield func([]int, error) bool) {
		budget := puzzle.Options{Seed: options.Seed, Memory: options.Memory}
		visit := func(chosen []int) bool { return yield(chosen, nil) }
		if _, err := NewStrategy().ListCovers(ctx, problem, budget, visit); err != nil {
			yield(nil, err)
		}
	}
}

// SolveCover implements cover.Solver.
func (s Strategy) SolveCover(ctx context.Context, p *cover.Problem, options puzzle.Options) (cover.Result, error) {
	r, err := s.beginCover(p, options)
	if err != nil {
		return cover.Result{}, err
	}
	var first []int
	encoding, stop := r.listCovers(ctx, p, func(solution []int) bool {
		first = solution
		return false
	})
	result := cover.Searched(first, first != nil, stop, r.stats)
	result.Encoding = encoding
	return result, nil
}

// ListCovers implements cover.Lister.
func (s Strategy) ListCovers(
	ctx context.Context, p *cover.Problem, options puzzle.Options, visit func([]int) bool,
) (puzzle.Stats, error) {
	r, err := s.beginCover(p, options)
	if err != nil {
		return nil, err
	}
	_, stop := r.listCovers(ctx, p, visit)
	return r.stats, stop
}

func (s Strategy) beginCover(p *cover.Problem, options puzzle.Options) (*run, error) {
	r, err := s.begin(options)
	if err != nil {
		return nil, err
	}
	r.stats["items"], r.stats["options"] = int64(p.Items()), int64(p.Options())
	return r, s.CNF.CheckCover()
}

// listCovers visits the solutions, and returns the time before its first search.
func (r *run) listCovers(ctx context.Context, p *cover.Problem, visit func([]int) bool) (time.Duration, error) {
	start := time.Now()
	formula, stop := r.CNF.Cover(ctx, p)
	if stop != nil {
		return time.Since(start), stop
	}
	decider, stop := r.load(ctx, formula)
	encoding := time.Since(start)
	for stop == nil {
		model, found, err := decider.Solve(ctx)
		if !found {
			return encoding, err
		}
		chosen := []int{}
		for _, v := range model {
			if int(v) <= p.Options() {
				chosen = append(chosen, int(v-1))
			}
		}
		block := anyOther(p, chosen)
		if !visit(chosen) {
			break
		}
		stop = decider.Add(block...)
	}
	return encoding, stop
}

// anyOther returns a clause over options that every solution but chosen
// satisfies. Another one drops a chosen option, or else keeps all and adds one
// whose primary items are not yet at their upper bounds.
func anyOther(problem *cover.Problem, chosen []int) (clause []cnf.Lit) {
	uses := make([]int, problem.Items())
	for _, option := range chosen {
		clause = append(clause, -cnf.Lit(option+1))
		for _, entry := range problem.Option(option) {
			uses[entry.Item]++
		}
	}
	full := func(entry cover.Entry) bool {
		if int(entry.Item) >= problem.Primary() {
			return false
		}
		_, most := problem.Bounds(int(entry.Item))
		return uses[entry.Item] == most
	}
	for option := range problem.Options() {
		if len(chosen) > 0 && chosen[0] == option {
			chosen = chosen[1:]
		} else if !slices.ContainsFunc(problem.Option(option), full) {
			clause = append(clause, cnf.Lit(option+1))
		}
	}
	return clause
}
