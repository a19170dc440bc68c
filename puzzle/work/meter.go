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

// RanOut reports whether err says that a budget ran out, of time, work or memory,
// or that the caller cancelled. Any other error is a fault.
func RanOut(err error) bool {
	return errors.Is(err, context.DeadlineExceeded) || errors.Is(err, context.Canceled) ||
		errors.Is(err, ErrWork) || errors.Is(err, ErrMemory)
}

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
	_        [56]byte // fills two cache lines, or the meters of two threads may share one
}

// NewMeter returns a meter that stops when ctx ends or when maxWork units are
// spent. A maxWork of 0 is no limit.
func NewMeter(ctx context.Context, maxWork int64) *Meter {
	hooks := HooksOf(ctx)
	m := &Meter{ctx: ctx, limit: stepsIn(maxWork), pause: hooks.Pause}
	if hooks.Join != nil {
		hooks.Join(&m.steps)
	}
	return m
}

func stepsIn(maxWork int64) int64 {
	if 0 < maxWork && maxWork < math.MaxInt64/Unit {
		return maxWork * Unit
	}
	return math.MaxInt64
}

func unitsIn(steps int64) int64 { return (steps + Unit - 1) / Unit }

func limitReached(steps int64) error { return fmt.Errorf("%w: %d units", ErrWork, steps/Unit) }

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
		m.err = limitReached(m.limit)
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

// Afford reports whether need bytes fit a budget of memory bytes, and stops the
// meter if they do not. Like Spend, it is false once the meter has stopped.
func (m *Meter) Afford(need, memory int64) bool {
	m.Stop(Afford(need, memory))
	return m.err == nil
}

// Err returns the reason why the meter stopped, or nil.
func (m *Meter) Err() error { return m.err }

// Steps returns the steps counted so far.
func (m *Meter) Steps() int64 { return m.steps }

// Work returns the units of work spent so far, rounded up and capped at the limit.
func (m *Meter) Work() int64 { return unitsIn(min(m.steps, m.limit)) }
