package certify

// This file lets a search for a tree of cases follow the linear program of package loads, as
// that of exact/axis/cumulative does. The program only proposes weights and branches.

import (
	"slices"

	"github.com/packlab/packlab/internal/bin/loads"
	"github.com/packlab/packlab/internal/sums"
	"github.com/packlab/packlab/puzzle/certificate/cases"
)

// suitsWeighing reports whether the program can take a bin, and is likely to pay.
func suitsWeighing(b *cases.Bin) bool {
	small := b.Parts() <= loads.MostPieces && max(b.H, b.W) <= loads.LongestSide
	return small && len(b.Blocks) == 0 && problem(b).FewAbreast()
}

func (s *searcher) newProgram(root *cases.Columns) *loads.Program {
	var options []loads.Option
	pieces := 0
	for _, k := range s.Kinds {
		for range k.Count {
			for _, size := range k.Sizes {
				o := loads.Option{Piece: pieces, H: int(size.H), W: int(size.W), Last: int(s.W - size.W)}
				o.Starts = starts(root.Distances, o.Last)
				options = append(options, o)
				s.meter.Spend(100 + 5*len(root.Distances))
			}
			pieces++
		}
	}
	return loads.New(int(s.H), int(s.W), pieces, options, s.meter.Spend)
}

// starts returns those from 0 to last that are some distance from either end, or nil for all.
func starts(distances []int64, last int) sums.Set {
	if distances == nil {
		return nil
	}
	set := sums.New(last)
	for _, distance := range distances {
		if d := int(distance); 2*d <= last {
			set.Put(d)
			set.Put(last - d)
		}
	}
	return set
}

func sizeOf(o loads.Option) cases.Size { return cases.Size{H: int64(o.H), W: int64(o.W)} }

// weigh returns what the program's weights leave of a case. It writes the step if that is less.
func (s *searcher) weigh(c *cases.Columns) *cases.Columns {
	lp := s.program
	for i := range lp.Options {
		o := &lp.Options[i]
		p := &c.Pieces[o.Piece]
		o.First, o.Last = int(p.First), int(p.Last)
		if !p.Turning && p.Size != sizeOf(*o) {
			o.Last = -1
		}
		lp.Reaches[o.Piece] = loads.Reach{Near: int(p.Near), Far: int(p.Far)}
	}
	lp.Solve()
	var numbers []int64
	for col, weight := range lp.Weights {
		numbers = append(numbers, int64(col), weight)
	}
	next, err := c.Weighed(numbers)
	s.meter.Spend(len(lp.Options) * (200 + 40*len(numbers)))
	if err != nil || !next.Impossible() && slices.Equal(next.Pieces, c.Pieces) {
		return c
	}
	s.lines = s.lines.With("weigh", numbers...)
	return next
}

// follow takes the branch that the program calls for, and returns its cases, or nil.
func (s *searcher) follow(c *cases.Columns) (one, other *cases.Columns) {
	b, found := s.program.Choose()
	piece := s.program.Options[b.Option].Piece
	if !found || b.Kind == loads.Turn && !c.Pieces[piece].Turning {
		return nil, nil
	}
	return s.branch(c, b.Kind, piece, int64(b.At))
}
