package trial

import (
	"context"
	"errors"

	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/puzzle/certificate"
)

// certify checks the certificate that a run came with, if any. A false one makes it
// wrong, as a false tiling would. It fails only if ctx ends.
func (t Trial) certify(ctx context.Context, run *record.Run) error {
	text := run.Certificate
	run.Certificate = nil
	if text == nil || run.Status != record.Infeasible || t.Task != record.Solve || t.Problem.Kind != record.Puzzle {
		return nil
	}
	// A Go solver may have been given a reduced puzzle, and have proved that.
	reduced := t.Strategy.Input == "" && t.Problem.Rules != nil
	switch fault := certificate.Check(ctx, t.Problem.Puzzle, text); {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case fault == nil:
		run.Certified = true
	case !errors.Is(fault, certificate.ErrLimit) && !reduced:
		run.Status, run.Reason = record.Wrong, "infeasible, but its certificate is rejected: "+fault.Error()
	}
	return nil
}
