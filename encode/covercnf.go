package encode

import (
	"context"

	"github.com/packlab/packlab/encode/cnf"
	"github.com/packlab/packlab/encode/cover"
	"github.com/packlab/packlab/puzzle/work"
)

// CoverToCNF encodes any exact-cover problem, within memory bytes (0 is 2 GiB).
// Variable i+1 is true if option i is chosen; the other variables are
// auxiliary. It fails as ToCNF does.
func CoverToCNF(ctx context.Context, problem *cover.Problem, memory int64) (*cnf.Formula, error) {
	uses, err := transpose(ctx, problem, memory)
	if err != nil {
		return nil, err
	}
	return build(ctx, problem.Options(), uses.held, memory, func(b *builder) {
		for item := 0; item < problem.Items() && b.alive(); item++ {
			least, most, claims := 0, 1, uses.of(item)
			if item < problem.Primary() {
				least, most = problem.Bounds(item)
			} else {
				claims = b.joinColours(problem, item, claims)
			}
			// Up to here, the pairs are no more than a counter's clauses.
			const few = 6
			if most == 1 && len(claims) <= few {
				b.atMostOne(claims, Pairwise)
				most = few
			}
			b.between(claims, least, most, Totalizer)
		}
	})
}

// joinColours returns the claims on a secondary item, of which one may hold:
// each option that gives it no colour, and a new variable for each colour.
func (b *builder) joinColours(problem *cover.Problem, item int, options []cnf.Lit) (claims []cnf.Lit) {
	coloured := map[int32]cnf.Lit{}
	for _, option := range options {
		entries := problem.Option(int(option - 1))
		if !b.meter.Spend(len(entries)) {
			break
		}
		for _, entry := range entries {
			switch {
			case int(entry.Item) != item:
			case entry.Colour == 0:
				claims = append(claims, option)
			default:
				if coloured[entry.Colour] == 0 {
					coloured[entry.Colour] = b.newVar()
					claims = append(claims, coloured[entry.Colour])
				}
				b.add(-option, coloured[entry.Colour])
			}
		}
	}
	return claims
}

// An incidence lists the options of each item, option i as the variable i+1.
type incidence struct {
	lits   []cnf.Lit
	starts []int32
	held   int64 // the bytes of this and of the problem that it came from
}

func (in incidence) of(item int) []cnf.Lit { return in.lits[in.starts[item]:in.starts[item+1]] }

func transpose(ctx context.Context, problem *cover.Problem, memory int64) (incidence, error) {
	const itemBytes, optionBytes, entryBytes = 96, 36, 12
	held := int64(problem.Items())*itemBytes + int64(problem.Options())*optionBytes + int64(problem.Entries())*entryBytes
	if err := work.Afford(held, memory); err != nil {
		return incidence{}, err
	}
	meter := work.NewMeter(ctx, 0)
	in := incidence{make([]cnf.Lit, problem.Entries()), make([]int32, problem.Items()+1), held}
	// A counting sort: starts first holds the ends, and filling moves each back.
	for option := 0; option < problem.Options() && meter.Spend(len(problem.Option(option))); option++ {
		for _, entry := range problem.Option(option) {
			in.starts[entry.Item]++
		}
	}
	for item := range problem.Items() {
		in.starts[item+1] += in.starts[item]
	}
	for option := problem.Options() - 1; option >= 0 && meter.Spend(4*len(problem.Option(option))); option-- {
		for _, entry := range problem.Option(option) {
			in.starts[entry.Item]--
			in.lits[in.starts[entry.Item]] = cnf.Lit(option + 1)
		}
	}
	return in, meter.Err()
}
