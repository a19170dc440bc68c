package layers

import "math"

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
	return estimate{base: e.base + each*float64(first), span: each * float64(end-first), expanded: end - first, widest: end - first}
}

// fraction returns how much is done when the layer is complete. It assumes that
// the layers' growth dies away evenly over half of the moves that are left, and
// that they then shrink as they grew.
func (e estimate) fraction(states, movesLeft int) float64 {
	const samples = 16
	growth, moves := max(float64(states)/float64(e.widest), 1), float64(max(movesLeft, 1))
	done, left := float64(e.expanded), 0.0
	for i := range samples {
		x := (float64(i) + 0.5) / samples
		left += float64(states) * moves / samples * math.Pow(growth, moves*x*(1-x))
	}
	return min(e.base+e.span*done/(done+left), 1)
}
