package dive

import (
	"github.com/packlab/packlab/internal/search"
	"github.com/packlab/packlab/internal/work"
)

// backtrack is branch and bound below the current level, which it fits with at
// least so many sweeps. Unless it finds a tiling, it leaves the stacks as they were.
func (d *diver) backtrack(sweeps int) search.Outcome {
	if outcome := d.endgame(); outcome != search.Cut {
		d.patience--
		return outcome
	}
	banned, saved, heavy := len(d.banned), len(d.saved), len(d.heavy)
	defer func() { d.banned, d.saved, d.heavy = d.banned[:banned], d.saved[:saved], d.heavy[:heavy] }()
	for ; d.refit(sweeps); sweeps = d.minSweeps {
		d.meter.Stop(work.Afford(4*int64(saved+len(d.fit.Prices)), d.spare))
		if !d.meter.Spend(len(d.fit.Prices) / 2) {
			return search.Cut
		}
		d.saved, d.heavy = append(d.saved[:saved], d.fit.Prices...), d.heavy[:heavy]
		// If a batch fails, any of its placements may be to blame. Only the
		// failure of a single one justifies a ban.
		for batch := d.choose(); ; batch = batch[:1] {
			for _, p := range batch {
				d.place(p)
			}
			outcome := d.backtrack(d.minSweeps)
			if outcome == search.Found {
				return search.Found
			}
			d.lift(batch)
			d.fit.Restore(d.saved[saved:])
			if outcome == search.Cut || d.patience <= 0 {
				return search.Cut
			}
			if len(batch) == 1 {
				d.banned = append(d.banned, batch[0].Rect)
				break
			}
		}
	}
	d.patience--
	return search.Exhausted
}
