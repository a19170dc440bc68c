// Package certify finds a certificate for a puzzle that has no tiling, or for the bound of a
// strip or a box, whichever strategy has claimed it. Each certificate has passed its checker.
//
// There are two searches, which take turns on one core. One reasons by the cell, and suits
// exact tilings. The other reasons in coordinates, and suits waste and large sides.
package certify

import (
	"cmp"
	"context"
	"errors"

	"github.com/packlab/packlab/internal/portfolio"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/certificate"
	"github.com/packlab/packlab/puzzle/certificate/cases"
	"github.com/packlab/packlab/puzzle/work"
)

// ErrTiled is the error for a puzzle that turns out to have a tiling, or a packing below its bound.
var ErrTiled = errors.New("the search for a certificate found a tiling")

// Prove returns a certificate that p has no tiling, or no packing if it is a strip or a box,
// and the work that it took. The verdict's witness, if it has one, may spare a search. Any error
// but ErrTiled says why there is no certificate.
func Prove(
	ctx context.Context, p *puzzle.Puzzle, verdict puzzle.Result, options puzzle.Options,
) (text []byte, spent int64, err error) {
	searching, pool := work.NewPool(ctx, options.MaxWork)
	text, err = refute(searching, p, verdict, options)
	if err == nil {
		err = certificate.Check(ctx, p, text)
	}
	if err != nil {
		return nil, pool.Work(), err
	}
	return text, pool.Work(), nil
}

// The search that suits a puzzle starts with so much work to itself, and then has so many
// turns for each of the other's.
const (
	suitedLead  = 100_000 * work.Unit
	suitedShare = 8
)

// refute returns what should be a certificate that p has no tiling.
func refute(ctx context.Context, p *puzzle.Puzzle, verdict puzzle.Result, options puzzle.Options) ([]byte, error) {
	if plain := plainly(p); plain != nil {
		return plain.Certificate(), nil
	}
	board := oneBin(cases.Largest(p))
	if !hasCells(p) {
		return byCoordinates(ctx, p, board, options.Memory)
	}
	options.Memory = work.Budget(options.Memory)/2 + 1
	suited := func(ctx context.Context) ([]byte, error) { return byCells(ctx, p, verdict, options) }
	other := func(ctx context.Context) ([]byte, error) { return byCoordinates(ctx, p, board, options.Memory) }
	if p.Waste {
		suited, other = other, suited
	}
	return first(ctx, member(suited, suitedShare, suitedLead), member(other, 1, 0))
}

// An outcome is how a search for a proof ended.
type outcome struct {
	text []byte
	err  error
}

func member(search func(context.Context) ([]byte, error), share, lead int64) portfolio.Member[outcome] {
	return portfolio.Member[outcome]{Share: share, Lead: lead, Run: func(ctx context.Context) outcome {
		text, err := search(ctx)
		return outcome{text, err}
	}}
}

// first returns the first proof or tiling that some searches find, or else why the earliest
// of them ended. One that has nothing to say returns neither a proof nor an error.
func first(ctx context.Context, searches ...portfolio.Member[outcome]) ([]byte, error) {
	var decided outcome
	failures := make([]error, len(searches))
	portfolio.Race(ctx, searches, 1, func(i int, o outcome) bool {
		if o.text == nil && !errors.Is(o.err, ErrTiled) {
			failures[i] = o.err
			return false
		}
		decided, failures = o, nil
		return true
	})
	return decided.text, cmp.Or(decided.err, cmp.Or(failures...))
}
