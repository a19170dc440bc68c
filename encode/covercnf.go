package encode

import (
	"context"
	"fmt"

	"github.com/packlab/packlab/encode/cnf"
	"github.com/packlab/packlab/encode/cover"
	"github.com/packlab/packlab/puzzle/work"
)

// CoverToCNF encodes any exact-cover problem, within memory bytes (0 is 2 GiB).
// Variable i+1 is true if option i is chosen; the other variables are
// auxiliary. It fails as ToCNF does.
func CoverToCNF(ctx context.Context, problem *cover.Problem, memory int64) (*cnf.Formula, error) {
	return CNFOptions{Memory: memory}.Cover(ctx, problem)
}

// CheckCover is Check for an exact cover.
func (o CNFOptions) CheckCover() error {
	if o.Encoding.OnlyPacks() {
		return fmt.Errorf("the encoding %s is for rectangles; an exact cover takes %s, %s, %s or %s",
			o.Encoding, Pairwise, Sequential, Commander, Product)
	}
	return o.Check()
}

// Cover is CoverToCNF with options. The encoding serves the items that one option at most
// may have, and the counter the others.
func (o CNFOptions) Cover(ctx context.Context, problem *cover.Problem) (*cnf.Formula, error) {
	if err := o.CheckCover(); err != nil {
		return nil, err
	}
	uses, err := transpose(ctx, problem, o.Memory)
	if err != nil {
		return nil, err
	}
	return build(ctx, problem.Options(), uses.held, o, func(b *builder) {
		for item := 0; item < problem.Items() && b.alive(); item++ {
			least, most, rivals := 0, 1, uses.of(item)
			if item < problem.Primary() {
				least, most = problem.Bounds(item)
			} else {
				rivals = b.joinColours(problem, item, rivals)
			}
			if most == 1 {
				b.atMostOne(rivals, o.Encoding)
				most = max(1, len(rivals))
			}
			b.between(rivals, least, most, o.Counter)
		}
	})
}

// joinColours returns the rivals for a secondary item, of which one may hold:
// each option that gives it no colour, and a new variable for each colour.
func (b *builder) joinColours(problem *cover.Problem, item int, options []cnf.Lit) (rivals []cnf.Lit) {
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
				rivals = append(rivals, option)
			default:
				if coloured[entry.Colour] == 0 {
					coloured[entry.Colour] = b.newVar()
					rivals = append(rivals, coloured[entry.Colour])
				}
				b.add(-option, coloured[entry.Colour])
			}
		}
	}
	return rivals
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
	held := int64(problem.Items()*itemBytes + problem.Options()*optionBytes + problem.Entries()*entryBytes)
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
