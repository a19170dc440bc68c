package work

// A context carries the hooks that meters call. That is how a portfolio takes turns
// among solvers that know nothing of each other, and how several threads share one
// limit on work.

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

type hooksKey struct{}

// WithHooks returns a context with the given hooks, in place of any that ctx has.
func WithHooks(ctx context.Context, hooks Hooks) context.Context {
	return context.WithValue(ctx, hooksKey{}, hooks)
}

// HooksOf returns the hooks of ctx.
func HooksOf(ctx context.Context) Hooks {
	hooks, _ := ctx.Value(hooksKey{}).(Hooks)
	return hooks
}
