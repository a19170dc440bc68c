// Package work keeps a search inside its budget of time, work and memory.
//
// Searches count steps. A step is one pass of an inner loop, weighted by its
// author to take about a nanosecond, so that equal counts mean roughly equal
// times for all methods while no count depends on the machine. Users see work
// in units of 1,024 steps.
package work

import (
	"context"
	"errors"
	"fmt"
	"math"
)

// Errors that say which budget ran out. Time is the context's business.
var (
	ErrWork   = errors.New("work limit reached")
	ErrMemory = errors.New("memory limit reached")
)

const (
	// Unit is the number of steps in one unit of work.
	Unit = 1024
	// pollEvery is the number of steps between two looks at the context.
	pollEvery = 64 * Unit
)

// A Meter counts the steps of one search on one goroutine.
type Meter struct {
	steps    int64
	nextPoll int64
	lastPoll int64
	limit    int64
	ctx      context.Context
	pause    func(steps int64) error
	err      error
}

// NewMeter returns a meter that stops when ctx ends or when maxWork units are
// spent. A maxWork of 0 is no limit.
func NewMeter(ctx context.Context, maxWork int64) *Meter {
	m := &Meter{ctx: ctx, limit: math.MaxInt64}
	if 0 < maxWork && maxWork < math.MaxInt64/Unit {
		m.limit = maxWork * Unit
	}
	m.pause, _ = ctx.Value(pauseKey{}).(func(int64) error)
	return m
}

// Spend counts steps and reports whether the search may go on. Once it has
// returned false it always does, and Err says why.
func (m *Meter) Spend(steps int) bool {
	m.steps += int64(steps)
	return m.steps < m.nextPoll || m.poll()
}

func (m *Meter) poll() bool {
	switch {
	case m.err != nil:
	case m.steps >= m.limit:
		m.err = fmt.Errorf("%w: %d units", ErrWork, m.limit/Unit)
	case m.ctx.Err() != nil:
		m.err = context.Cause(m.ctx)
	case m.pause != nil:
		m.err = m.pause(m.steps - m.lastPoll)
	}
	if m.err != nil {
		return false
	}
	m.lastPoll, m.nextPoll = m.steps, min(m.steps+pollEvery, m.limit)
	return true
}

// Stop stops the meter for the given reason, unless that is nil.
func (m *Meter) Stop(reason error) {
	if m.err == nil && reason != nil {
		m.err, m.nextPoll = reason, 0
	}
}

// Err returns the reason why the meter stopped, or nil.
func (m *Meter) Err() error { return m.err }

// Steps returns the steps counted so far.
func (m *Meter) Steps() int64 { return m.steps }

// Work returns the units of work spent so far, rounded up and capped at the limit.
func (m *Meter) Work() int64 { return (min(m.steps, m.limit) + Unit - 1) / Unit }

type pauseKey struct{}

// WithPause returns a context whose meters call pause at every poll, with the
// steps spent since the last one, and stop if it returns an error. This is how
// a portfolio takes turns among solvers that know nothing of each other.
func WithPause(ctx context.Context, pause func(steps int64) error) context.Context {
	return context.WithValue(ctx, pauseKey{}, pause)
}
