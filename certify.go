package packlab

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/packlab/packlab/certify"
	"github.com/packlab/packlab/internal/reduce"
	"github.com/packlab/packlab/minimize"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/certificate"
)

// certify adds a certificate to an Infeasible result, or the reason why there is none.
// It fails only if it finds that the solver was wrong.
func (c call) certify(p *puzzle.Puzzle, result *puzzle.Result) error {
	if result.Certificate != nil && certificate.Check(c.ctx, p, result.Certificate) == nil {
		return nil
	}
	text, spent, err := certify.Prove(c.ctx, p, *result, reduce.Remaining(c.budget, result.Stats))
	if errors.Is(err, certify.ErrTiled) {
		return reduce.Wrong(err)
	}
	result.Certificate, result.Stats = text, result.Stats.Add(puzzle.Stats{"certify_work": spent})
	if err != nil {
		result.Uncertified = err.Error()
	}
	return nil
}

// reserving returns the call for a search that would use any budget up, with a quarter of the
// time and the work held back for its certificate. The caller must end it.
func (c call) reserving() call {
	c.budget.MaxWork -= c.budget.MaxWork / 4
	c.end = func() {}
	if deadline, limited := c.ctx.Deadline(); limited {
		left := time.Until(deadline)
		left -= left / 4
		cause := fmt.Errorf("%w, to leave time for the certificate", timeoutError(left.Round(time.Millisecond)))
		c.ctx, c.end = context.WithTimeoutCause(c.ctx, left, cause)
	}
	return c
}

// certifyBound is certify for the bound of a strip or a box. A proved optimum stands without
// a certificate. Any other bound is lowered to the highest that has one.
func (c call) certifyBound(p *puzzle.Puzzle, result *minimize.Result) error {
	if result.Status == puzzle.Infeasible {
		return c.certify(p, &result.Result)
	}
	if result.Certificate != nil && certificate.CheckBound(c.ctx, p, result.Bound, result.Certificate) == nil {
		return nil
	}
	result.Certificate = nil
	if result.Status != puzzle.Solved {
		result.Uncertified = "a certificate is of a packing's bound, and there is no packing"
		return nil
	}
	prove := certify.UpTo
	if result.Optimal {
		prove = certify.Bound
	}
	proof, spent, err := prove(c.ctx, p, result.Bound, reduce.Remaining(c.budget, result.Stats))
	result.Stats = result.Stats.Add(puzzle.Stats{"certify_work": spent})
	switch {
	case errors.Is(err, certify.ErrTiled):
		return reduce.Wrong(fmt.Errorf("%w below the bound of %d", err, result.Bound))
	case proof.Certificate == nil:
		result.Uncertified = err.Error()
	case proof.Bound < result.Bound:
		result.Reason += fmt.Sprintf("; the search's own bound of %d has no certificate", result.Bound)
		fallthrough
	default:
		result.Bound, result.Certificate = proof.Bound, proof.Certificate
	}
	return nil
}
