package layers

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
	return estimate{base: e.base + each*float64(first), span: each * float64(end-first), widest: end - first}
}

// fraction returns how much is done when the layer is complete. While layers
// still grow nobody knows how wide they will get, so that work is not credited.
func (e estimate) fraction(states, movesLeft int) float64 {
	switch {
	case states == 0:
		return min(e.base+e.span, 1)
	case states > e.widest+e.widest/8:
		return e.base
	}
	done := float64(e.expanded)
	return min(e.base+e.span*done/(done+float64(states)*float64(max(movesLeft, 1))), 1)
}
