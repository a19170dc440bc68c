package dive

import (
	"math"
	"math/bits"
	"math/rand/v2"

	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/internal/relax"
	"github.com/packlab/packlab/internal/search"
	"github.com/packlab/packlab/internal/work"
)

const (
	// rootSweeps is the least that the empty board is fitted.
	rootSweeps = 6
	// maxRetreats ends a dive, so that the next style gets its turn.
	maxRetreats = 64
)

// A diver is the state of the search. The fields after fit are stacks, which
// every level of descend leaves as it found them unless it has found a tiling.
type diver struct {
	Solver
	style
	meter  *work.Meter
	noise  *rand.PCG
	spare  int64 // the budget for saved, and as much again for the endgame
	pieces int
	nodes  int64
	bars   []float32 // by shape; scratch for choose

	patience int // failures until the next retreat
	retreats int // in this dive
	retreat  int // go back to a level with at least so many pieces left

	fit    *relax.Fit
	open   grid.Grid
	shapes []grid.Shape // Count is what is left
	placed []grid.Rect
	banned []grid.Rect       // placements that no tiling below this level has
	heavy  []relax.Placement // each level's batch
	saved  []int32           // each level's prices
}

// dive makes the given dive, counted from 1, from the empty board. Patience
// follows the Luby schedule, so in the end some dive is a complete search.
func (d *diver) dive(number int) search.Outcome {
	d.style = styleOf(number)
	d.patience, d.retreats = d.failures*search.Luby(number), 0
	return d.descend(rootSweeps)
}

// descend searches below the current level, after at least so many sweeps.
func (d *diver) descend(sweeps int) search.Outcome {
	left := d.pieces - len(d.placed)
	if left == 0 {
		return search.Found
	}
	if outcome := d.endgame(left); outcome != search.Cut {
		return outcome
	}
	banned, saved, heavy := len(d.banned), len(d.saved), len(d.heavy)
	defer func() { d.banned, d.saved, d.heavy = d.banned[:banned], d.saved[:saved], d.heavy[:heavy] }()
	for ; ; sweeps = d.minSweeps {
		feasible := d.refit(sweeps)
		d.meter.Stop(work.Afford(4*int64(saved+len(d.fit.Prices)), d.spare))
		if !d.meter.Spend(len(d.fit.Prices) / 2) {
			return search.Cut
		}
		if !feasible {
			return d.fail(left)
		}
		d.saved, d.heavy = append(d.saved[:saved], d.fit.Prices...), d.heavy[:heavy]
		// If a batch fails, any of its placements may be to blame. Only the
		// failure of a single one justifies a ban.
		for batch := d.choose(left); ; batch = batch[:1] {
			outcome := d.try(batch)
			if outcome == search.Found {
				return search.Found
			}
			if d.meter.Err() != nil {
				return search.Cut
			}
			d.fit.Restore(d.saved[saved:])
			if outcome == search.Exhausted && len(batch) == 1 {
				d.banned = append(d.banned, batch[0].Rect)
			}
			if d.patience <= 0 {
				if left < d.retreat {
					return search.Cut
				}
				d.patience = d.failures
				break
			}
			if len(batch) == 1 {
				break
			}
		}
	}
}

// try descends with a batch in place, and lifts it again unless it is part of a tiling.
func (d *diver) try(batch []relax.Placement) search.Outcome {
	for _, p := range batch {
		d.place(p)
	}
	outcome := d.descend(d.minSweeps)
	if outcome != search.Found {
		d.lift(batch)
	}
	return outcome
}

func (d *diver) place(p relax.Placement) {
	d.open.Flip(p.Rect)
	d.shapes[p.Shape].Count--
	d.placed = append(d.placed, p.Rect)
}

// lift takes back the latest placements.
func (d *diver) lift(batch []relax.Placement) {
	for _, p := range batch {
		d.open.Flip(p.Rect)
		d.shapes[p.Shape].Count++
	}
	d.placed = d.placed[:len(d.placed)-len(batch)]
}

// endgame gives a plain search a short try, if few pieces are left.
func (d *diver) endgame(left int) search.Outcome {
	if d.NoEndgame || left > d.endgamePieces {
		return search.Cut
	}
	engine := search.New(d.open, d.shapes, search.Config{NoShapes: true, NoLearn: true, NoMemory: true}, d.meter, d.spare)
	outcome := engine.Run(d.endgameDeadEnds, d.noise)
	d.nodes += engine.Nodes
	switch outcome {
	case search.Found:
		d.placed = append(d.placed, engine.Rects()...)
	case search.Exhausted:
		d.fail(left)
	}
	return outcome
}

// refit fits what is left, and returns false if that proves it has no tiling.
func (d *diver) refit(sweeps int) bool {
	d.nodes++
	if crowded := d.fit.Load(d.open, d.shapes, d.banned); crowded >= 0 {
		return false
	}
	for i := 0; i < sweeps || i < d.maxSweeps && d.fit.Imbalance > d.tolerance; i++ {
		if !d.fit.Sweep() {
			return false
		}
	}
	return true
}

// fail counts a dead end. When patience runs out it orders a retreat: mostly a
// short one, and one twice as long half as often, so that a large board does not
// lose its sound early moves to a bad ending.
func (d *diver) fail(left int) search.Outcome {
	if d.patience--; d.patience == 0 {
		d.retreats++
		d.retreat = max(left, 16) * 3 / 2 << bits.TrailingZeros(uint(d.retreats))
		if d.NoRetreat || d.retreats == maxRetreats {
			d.retreat = math.MaxInt
		}
	}
	return search.Exhausted
}
