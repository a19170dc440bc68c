// Package pause carries, in a context, the hooks that work meters call. That is
// how a portfolio takes turns among solvers that know nothing of each other, and
// how several threads share one limit on work.
package pause

import "context"

// Hooks are called by every meter that is made from their context. Either may be nil.
type Hooks struct {
	// Pause is told now and then the steps spent since its last call. An error stops the meter.
	Pause func(steps int64) error
	// Join is shown where a new meter keeps its count of steps.
	Join func(steps *int64)
}

// Call calls Pause, if there is one.
func (h Hooks) Call(steps int64) error {
	if h.Pause == nil {
		return nil
	}
	return h.Pause(steps)
}

type key struct{}

// With returns a context with the given hooks, in place of any that ctx has.
func With(ctx context.Context, hooks Hooks) context.Context {
	return context.WithValue(ctx, key{}, hooks)
}

// From returns the hooks of ctx.
func From(ctx context.Context) Hooks {
	hooks, _ := ctx.Value(key{}).(Hooks)
	return hooks
}
