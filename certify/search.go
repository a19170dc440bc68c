package certify

// This file searches for a tree of cases. It is the method of exact/axis/cumulative, but the
// checker's own rules do all the reasoning, so only the choices are made here: which range
// to split and where, when to stack the cores, and which bar to lay.

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/packlab/packlab/internal/bin/loads"
	"github.com/packlab/packlab/internal/portfolio"
	"github.com/packlab/packlab/puzzle/certificate"
	"github.com/packlab/packlab/puzzle/certificate/cases"
	"github.com/packlab/packlab/puzzle/work"
)

// A searcher looks for a proof along the width of a bin that is not impossible as it is.
type searcher struct {
	view
	memory  int64
	meter   *work.Meter
	parts   int64
	longest int64 // that the lines may grow, in bytes

	weighs  bool
	program *loads.Program // if it weighs

	done  float64 // the part of the tree that is closed, if all splits were even
	steps float64 // that this has taken

	// stacked is the number of bars that were laid to close the last case by rows, or 0 if it
	// was closed in another way. The splits to blame for such a case may lie far up the tree.
	stacked int
	lays    int // that the stacking at hand may still take
}

// favour is the turns of the more promising axis for each of the other.
const favour = 8

// against returns the search as a member of a race with the one along the other axis. One axis
// is often far better than the other, so whichever seems nearer to its end gets most turns.
func (s *searcher) against(rival *searcher) portfolio.Member[outcome] {
	m := member(s.run, 1, 0)
	m.Reshare = func() int64 {
		if s.done*rival.steps > rival.done*s.steps {
			return favour
		}
		return 1
	}
	return m
}

func (s *searcher) run(ctx context.Context) ([]byte, error) {
	if len(s.Kinds) == 0 {
		return nil, ErrTiled
	}
	const shortestStep = 8 // bytes. The checker charges the square of the parts for each
	s.meter, s.parts = work.NewMeter(ctx, 0), int64(s.Parts())
	s.longest = min(certificate.MaxBytes, int64(len(s.lines))+certificate.MaxCost/(s.parts*s.parts)*shortestStep)
	root, err := s.root(mirrored(s.Bin))
	if err != nil {
		return nil, err
	}
	if s.weighs {
		s.program = s.newProgram(root)
	}
	s.columns(root, 0)
	if err := s.meter.Err(); err != nil {
		return nil, err
	}
	return s.lines, nil
}

// root writes the step that makes the first case of columns.
func (s *searcher) root(kind int) (*cases.Columns, error) {
	const widestNormal = 1 << 16
	if s.weighs && s.W <= widestNormal {
		s.view = s.then(s.Bin, "normal", int64(kind))
		return s.Normal(kind, forPairs(s.meter))
	}
	s.view = s.then(s.Bin, "columns", int64(kind))
	return s.Columns(kind)
}

// mirrored returns the kind that is to keep left: the largest that has room to move.
func mirrored(b *cases.Bin) (kind int) {
	most := 0.0
	for i, k := range b.Kinds {
		size := k.Sizes[len(k.Sizes)-1]
		if area := float64(size.H) * float64(min(size.W, b.W-size.W)); area > most {
			kind, most = i, area
		}
	}
	return kind
}

// spend pays for a case at some depth, and reports whether to go on.
func (s *searcher) spend(depth, steps int) bool {
	const partBytes = 2 * 100 // in the two cases of a split
	if int64(len(s.lines)) > s.longest {
		s.meter.Stop(errTooLong)
	}
	s.steps += float64(steps)
	levelBytes := s.parts * partBytes
	if s.weighs {
		levelBytes += int64(s.program.Bytes())
	}
	return s.meter.Afford(int64(depth)*levelBytes+2*int64(len(s.lines)), s.memory) && s.meter.Spend(steps)
}

// columns closes a case, unless the meter stops. A packing stops it too.
func (s *searcher) columns(c *cases.Columns, depth int) {
	// However the case is closed, it is then this part of the tree.
	defer func(done float64) { s.done = done }(s.done + math.Ldexp(1, -depth))
	s.stacked = 0
	if !s.spend(depth, 200+(c.Rounds+1)*len(c.Pieces)*(15+len(c.Profile))) {
		return
	}
	impossible := c.Impossible()
	if s.weighs && !impossible {
		c = s.weigh(c)
		impossible = c.Impossible()
	}
	if impossible {
		s.lines = s.lines.With("end")
		return
	}
	i, mark := s.widestPlay(c), len(s.lines)
	if i < 0 {
		if !s.stack(c, depth, mark, -1) {
			s.meter.Stop(ErrTiled)
		}
		return
	}
	var one, other *cases.Columns
	var saved loads.Node
	if s.weighs {
		one, other = s.follow(c)
		s.program.Save(&saved)
	}
	switch {
	case one != nil:
	case c.Pieces[i].Turning:
		one, other = s.branch(c, loads.Turn, i, 0)
	default:
		one, other = s.branch(c, loads.Split, i, border(c, &c.Pieces[i]))
	}
	s.columns(one, depth+1)
	if s.stacked > 0 && s.stack(c, depth, mark, 4*s.stacked+20) {
		return
	}
	if s.weighs {
		s.program.Node = saved
	}
	s.columns(other, depth+1)
}

// branch writes the step that makes two cases of a piece, and returns them. A turn has no use for at.
func (s *searcher) branch(c *cases.Columns, kind loads.Kind, piece int, at int64) (one, other *cases.Columns) {
	switch kind {
	case loads.Turn:
		one, other, _ = c.Turn(piece)
		s.lines = s.lines.With("turn", int64(piece))
	case loads.Fold:
		one, other, _ = c.Fold(piece, at)
		s.lines = s.lines.With("fold", int64(piece), at)
	case loads.Split:
		one, other, _ = c.Split(piece, at)
		s.lines = s.lines.With("split", int64(piece), at)
	}
	return one, other
}

// widestPlay returns the piece to branch on, or -1 if all is decided. That is the largest,
// once its area is scaled by the square of the part that is not yet core.
func (s *searcher) widestPlay(c *cases.Columns) int {
	best, most := -1, 0.0
	for i := range c.Pieces {
		p := &c.Pieces[i]
		play := float64(min(p.Last-p.First, p.W))
		score := float64(p.H) / float64(p.W) * play * play
		if p.Turning {
			size := s.Kinds[p.Kind].Sizes[0]
			score = float64(size.H) * float64(size.W)
		}
		if score > most {
			best, most = i, score
		}
	}
	return best
}

// border returns the first start of the second half of a piece's range. It seeks even
// halves, and a border at which the piece's ends are in crowded columns.
func border(c *cases.Columns, p *cases.Piece) (best int64) {
	free := func(col int64) int64 {
		return c.Profile[slices.IndexFunc(c.Profile, func(s cases.Stretch) bool { return s.Col > col })-1].Free
	}
	most := 0.0
	consider := func(col int64) {
		if col <= p.First || col > p.Last {
			return
		}
		evenness := float64(col-p.First) * float64(p.Last-col+1)
		if score := evenness / float64(free(col-1)+free(col+p.W-1)+1); score > most {
			best, most = col, score
		}
	}
	consider((p.First + p.Last + 1) / 2)
	for _, s := range c.Profile {
		for _, col := range [...]int64{s.Col, s.Col + 1, s.Col - p.W, s.Col - p.W + 1} {
			consider(col)
		}
	}
	return best
}

// stack reports whether the cores of c cannot be stacked, as shown by laying at most so many
// bars, or any number if that is negative. If so, that proof replaces the lines from mark on.
func (s *searcher) stack(c *cases.Columns, depth, mark, lays int) bool {
	rows, _ := c.Rows()
	start := len(s.lines)
	s.lines, s.lays = s.lines.With("rows"), lays
	if !s.rows(rows, depth) {
		s.lines, s.stacked = s.lines[:start], 0
		return false
	}
	s.lines, s.stacked = slices.Delete(s.lines, mark, start), 1+lays-s.lays
	return true
}

func (s *searcher) rows(r *cases.Rows, depth int) (closed bool) {
	if !s.spend(depth, 200+len(r.Bars)*(30+2*int(s.parts))) {
		return false
	}
	if r.Impossible() {
		s.lines = s.lines.With("end")
		return true
	}
	if len(r.Bars) == 0 || s.lays == 0 {
		return false
	}
	piece := nextBar(r.Bars).Piece
	laid, lower, _ := r.Lay(piece)
	s.lines, s.lays = s.lines.With("lay", int64(piece)), s.lays-1
	return s.rows(laid, depth+1) && s.rows(lower, depth+1)
}

// nextBar returns the bar to lay. Of those that meet the bar which could end first, it is
// one with the first row, and of those the largest. So no bar has room above it.
func nextBar(bars []cases.Bar) cases.Bar {
	soonest := slices.MinFunc(bars, func(a, b cases.Bar) int { return cmp.Compare(a.Row+a.H, b.Row+b.H) })
	next := soonest
	for _, b := range bars {
		if b.Meets(soonest.Block) && (b.Row < next.Row || b.Row == next.Row && b.H*b.W > next.H*next.W) {
			next = b
		}
	}
	return next
}
