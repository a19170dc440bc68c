package sat

import (
	"context"
	"iter"
	"slices"

	"github.com/packlab/packlab/encode"
	"github.com/packlab/packlab/encode/cnf"
	"github.com/packlab/packlab/encode/cover"
)

// Covers yields each solution of an exact-cover problem once, as its options in
// rising order. Each one found costs a clause. If a budget ends the list early,
// the last pair holds the error.
func Covers(ctx context.Context, problem *cover.Problem, options Options) iter.Seq2[[]int, error] {
	return func(yield func([]int, error) bool) {
		if err := listCovers(ctx, problem, options, yield); err != nil {
			yield(nil, err)
		}
	}
}

func listCovers(ctx context.Context, problem *cover.Problem, options Options, yield func([]int, error) bool) error {
	formula, err := encode.CoverToCNF(ctx, problem, options.Memory)
	if err != nil {
		return err
	}
	solver, err := New(ctx, formula, options)
	if err != nil {
		return err
	}
	for {
		model, found, err := solver.Solve(ctx)
		if !found {
			return err
		}
		chosen := []int{}
		for _, v := range model {
			if int(v) <= problem.Options() {
				chosen = append(chosen, int(v-1))
			}
		}
		block := anyOther(problem, chosen)
		if !yield(chosen, nil) {
			return nil
		}
		if err := solver.Add(block...); err != nil {
			return err
		}
	}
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
