package layers

import (
	"context"
	"math"

	"github.com/packlab/packlab/exact/internal/tally"
	"github.com/packlab/packlab/puzzle/work"
)

// An estimate places a layer in the whole count. It assumes that the states of
// a layer that was split lead to equal amounts of work.
type estimate struct {
	base, span float64 // the layer's descendants are this part of all the work
	expanded   int     // states since the last split
	widest     int     // layer since the last split
}

// after returns the estimate for the children of the states numbered from
// first up to end, in a layer of so many states.
func (e estimate) after(first, end, states int) estimate {
	if end-first == states {
		e.expanded, e.widest = e.expanded+states, max(e.widest, states)
		return e
	}
	each := e.span / float64(states)
	part := end - first
	return estimate{base: e.base + each*float64(first), span: each * float64(part), expanded: part, widest: part}
}

// fraction returns how much is done when the layer is complete, if so many states are still to come.
func (e estimate) fraction(left float64) float64 {
	done := float64(e.expanded)
	return min(e.base+e.span*done/max(done+left, 1), 1)
}

// statesLeft estimates the states from a layer on. Probes are the better where few states merge.
// They get a small share of the work of the layer, and no meter of the count sees it.
func (l *layer) statesLeft(ctx context.Context, search Search) float64 {
	const share, narrowest, widest, fewMerge = 16, 32, 1024, 0.8
	movesLeft := max(search.MaxMoves-l.moves, 1)
	width, kept := min(l.states/share/movesLeft, widest), float64(l.states)/float64(max(l.children, 1))
	if width < narrowest || kept < fewMerge {
		return l.estimate.extrapolate(l.states, movesLeft)
	}
	return l.probe(search.NewExpander(work.NewMeter(work.WithHooks(ctx, work.Hooks{}), 0)), width, kept)
}

// extrapolate assumes that the layers' growth dies
// away evenly over half of the moves that are left, and that they then shrink as they grew.
func (e estimate) extrapolate(states, movesLeft int) (left float64) {
	const samples = 16
	growth, moves := max(float64(states)/float64(e.widest), 1), float64(movesLeft)
	for i := range samples {
		x := (float64(i) + 0.5) / samples
		left += float64(states) * moves / samples * math.Pow(growth, moves*x*(1-x))
	}
	return left
}

// probe sends random probes down from the layer, which see where the search will widen and die.
// They cannot see states merge, so each later layer is taken to keep the same share of its children.
func (l *layer) probe(expand Expander, width int, kept float64) (left float64) {
	probes, roots := tally.NewProbes(width), 0
	for i := 0; i < len(l.pages); i += 1 + len(l.pages)/width {
		for rest := l.pages[i]; len(rest) > 0; roots++ {
			var state []uint64
			state, _, rest = l.first(rest)
			probes.Add(state)
		}
	}
	add := func(child []uint64, _ uint64) {
		if len(child) > 0 {
			probes.Add(child)
		}
	}
	for scale := float64(l.states) / float64(roots); ; scale *= kept {
		sample, weight := probes.Descend()
		if len(sample) == 0 || weight > 1e200 {
			return left
		}
		left += scale * weight * float64(len(sample))
		for _, state := range sample {
			expand(state, add)
		}
	}
}
