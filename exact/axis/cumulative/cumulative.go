// Package cumulative decides packing with waste in two stages (Clautiaux, Carlier and
// Moukrim, "A new exact method for the two-dimensional orthogonal packing problem",
// 2007; Huang and Korf, "Optimal rectangle packing: an absolute placement approach",
// 2013).
//
// The first stage gives each piece only its column, so that in no column the pieces'
// heights add up to more than its open cells. That is the cumulative problem of
// scheduling, and most puzzles without a packing fail it already. The second stage
// looks for the rows. Either axis can go first, and one is often far better than the
// other, so both searches run and the one that seems nearer to its end gets most turns.
//
// The time is exponential in the pieces: twenty seldom take a second, and thirty that
// leave little room are out of reach. A common factor of the sides costs nothing.
package cumulative

import (
	"context"
	"fmt"
	"iter"

	"github.com/packlab/packlab/internal/bin"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/setting"
	"github.com/packlab/packlab/puzzle/work"
)

// Solver decides puzzles with waste, on one thread.
type Solver struct {
	// MostPieces, unless it is 0, is the number past which it tries only the bounds.
	MostPieces int

	lift, normal, backjump bool
	favour                 int64
}

// New returns the solver with its default settings.
func New() Solver { return Solver{lift: true, normal: true, backjump: true, favour: 10} }

// Settings implements setting.Configurable.
func (s *Solver) Settings() []setting.Setting {
	return []setting.Setting{
		setting.Switch("lift", &s.lift, "with waste, shrink the board and grow the pieces by what no others could use"),
		setting.Switch("normal", &s.normal, "with waste, start pieces only where they cannot move nearer to a wall"),
		setting.Switch("backjump", &s.backjump, "with waste, back up past all choices that the second stage's failure did not need"),
		setting.Number("favour", &s.favour, 1, 64, "with waste, the turns of the more promising axis for each of the other"),
	}
}

// Takes implements puzzle.Flexible.
func (Solver) Takes() puzzle.Rules { return puzzle.Rules{Waste: true, Upright: true, Vast: true} }

// Solve implements puzzle.Solver.
func (s Solver) Solve(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options) (puzzle.Result, error) {
	return bin.Solve(p, options.Memory, func(b bin.Problem) ([]puzzle.Rect, puzzle.Result) {
		d := decider{Solver: s, meter: work.NewMeter(ctx, options.MaxWork), memory: work.Budget(options.Memory)}
		rects, refuted := d.decide(b)
		stats := puzzle.Stats{"work": d.meter.Work(), "nodes": d.nodes, "second_stages": d.secondStages}
		switch {
		case d.meter.Err() != nil:
			return nil, puzzle.Stopped(d.meter.Err(), stats)
		case refuted != "":
			return nil, puzzle.Refuted(refuted, stats)
		case rects == nil:
			return nil, puzzle.Result{Reason: "gave up: there are too many pieces to search", Stats: stats}
		}
		return rects, puzzle.Result{Status: puzzle.Solved, Stats: stats}
	})
}

// longestSide keeps the sum of a few coordinates within 32 bits.
const longestSide = 1 << 29

// A decider has the budget and the counters that the searches of one puzzle share.
type decider struct {
	Solver
	meter               *work.Meter
	memory, held        int64
	nodes, secondStages int64
}

// afford takes bytes from the budget, and stops the meter if they are not there.
func (d *decider) afford(bytes int) bool {
	d.held += int64(bytes)
	return d.meter.Afford(d.held, d.memory)
}

// decide returns a packing, or why there is none, or neither. If the meter has
// stopped, what it returns means nothing.
func (d *decider) decide(p bin.Problem) (rects []puzzle.Rect, refuted string) {
	if !d.afford(1000+500*len(p.Shapes)+64*p.Pieces()+16*len(p.Solid.Blocks.Words)) || !d.meter.Spend(2000+1000*len(p.Shapes)+20*len(p.Solid.Blocks.Words)) {
		return nil, ""
	}
	r, refuted := reduced(p, d.lift, d.meter)
	switch {
	case refuted != "":
		return nil, refuted
	case len(r.items) == 0:
		return r.restore(nil), ""
	}
	views := [2]model{r.model, r.transposed()}
	if d.MostPieces > 0 && p.Pieces()-len(r.fixed) > d.MostPieces || max(r.h, r.w) > longestSide {
		return nil, d.refuteByBounds(views)
	}
	places, refuted := d.race(views)
	if places == nil {
		return nil, refuted
	}
	return r.restore(places), ""
}

func (d *decider) refuteByBounds(views [2]model) (refuted string) {
	for i, m := range views {
		if bin.Height(m.items, m.w, m.h, d.meter) > m.h {
			return fmt.Sprintf("even cut into bars one cell thick, the pieces need more %s than there are", [...]string{"rows", "columns"}[i])
		}
	}
	return ""
}

// race searches along both axes in turns, until one search ends.
func (d *decider) race(views [2]model) (places []place, refuted string) {
	short := 0
	if views[1].w < views[0].w {
		short = 1
	}
	var searches [2]*search
	var resume [2]func() (struct{}, bool)
	for i, m := range views {
		s := &search{decider: d}
		next, stop := iter.Pull(func(endTurn func(struct{}) bool) {
			s.endTurn = endTurn
			s.run(m)
		})
		defer stop()
		searches[i], resume[i] = s, next
	}
	// A search along a very long axis would take much memory, and get nowhere.
	alone := int64(100*len(views[0].items)*views[1-short].w) > min(d.memory, 64<<20)
	// The bounds can cost more than an easy search, so they wait for about that long.
	boundsAt := int64(20 * len(views[0].items) * len(views[0].items) * min(views[1-short].w, 500))
	for bounded := false; ; {
		a, b := searches[short], searches[1-short]
		if !bounded && a.steps+b.steps > boundsAt {
			bounded, refuted = true, d.refuteByBounds(views)
		}
		if refuted != "" {
			return nil, refuted
		}
		turn := short
		if b.done*float64(a.steps) > a.done*float64(b.steps) {
			turn = 1 - short
		}
		if searches[turn].steps > d.favour*searches[1-turn].steps {
			turn = 1 - turn
		}
		if alone {
			turn = short
		}
		if _, paused := resume[turn](); paused {
			continue
		}
		places = searches[turn].places
		for i := 0; i < len(places) && turn == 1; i++ {
			places[i].row, places[i].col = places[i].col, places[i].row
		}
		if places == nil {
			refuted = fmt.Sprintf("an exhaustive search, which fixed the pieces along one axis first, found no packing (nodes: %d)", d.nodes)
		}
		return places, refuted
	}
}
