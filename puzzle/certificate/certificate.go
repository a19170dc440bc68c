// Package certificate checks proofs that a puzzle has no tiling, and that no strip or box
// beats a bound, as puzzle.Verify checks tilings. It shares no code with any solver, and
// searches nothing.
//
// A certificate is a tree of cases, written in JSON as a list of steps. The shortest says
// that the areas do not agree:
//
//	{"version":1,"steps":[{"rule":"area"}]}
//
// Version 1 reasons by the cell, and suits exact tilings. Version 2 reasons in coordinates,
// and suits packing with waste at any scale. docs/certificate-format.md specifies both.
package certificate

import (
	"context"
	"errors"
	"fmt"

	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/certificate/cases"
)

// MaxBytes is the length of the longest certificate.
const MaxBytes = 64 << 20

// MaxCost bounds the passes of inner loops that a certificate may ask for.
const MaxCost = 10_000_000_000

// ErrLimit is wrapped by the error for a certificate that is too long, or too
// costly to check. It may be a sound proof all the same.
var ErrLimit = cases.ErrLimit

var errOpen = errors.New("the steps end while a case is open")

// Check returns nil if certificate proves that p has no tiling, or if p is a strip or a box,
// that it has no packing at all. Otherwise it returns the first fault. Messages count steps
// from 1. If ctx ends first, the error wraps its cause.
func Check(ctx context.Context, p *puzzle.Puzzle, certificate []byte) error {
	switch version, err := open(p, certificate); {
	case err != nil:
		return err
	case version == 1 && p.Board.Height() == 0:
		return errors.New("version 1 is about a board, and the puzzle has none")
	case version == 1:
		return checkCells(ctx, p, certificate)
	}
	r, err := replayAll(ctx, p, certificate)
	if err != nil {
		return err
	}
	return r.covers(cases.Largest(p))
}

// CheckBound is Check for the claim that no packing of p, which is a strip or a box,
// has a height or an area below bound.
func CheckBound(ctx context.Context, p *puzzle.Puzzle, bound int, certificate []byte) error {
	if p.Board.Height() > 0 {
		return errors.New("a bound is of a strip or a box, and the puzzle has a board")
	}
	if len(p.Pieces) == 0 && bound > 0 {
		return errors.New("no pieces need no cells")
	}
	if bound < 0 || int64(bound) > cases.MaxArea {
		return fmt.Errorf("%w: a bound is from 0 to %d", ErrLimit, int64(cases.MaxArea))
	}
	switch version, err := open(p, certificate); {
	case err != nil:
		return err
	case version == 1 && (p.Width == 0 || bound < 2):
		return errors.New("version 1 proves only a bound of a strip, from 2 up")
	case version == 1:
		lower, err := p.In(bound-1, p.Width)
		if err != nil {
			return fmt.Errorf("%w: %w", ErrLimit, err)
		}
		return checkCells(ctx, lower, certificate)
	}
	r, err := replayAll(ctx, p, certificate)
	if err != nil {
		return err
	}
	for size := range r.all.Below(int64(bound), int64(p.Width)) {
		if err := r.covers(size); err != nil {
			return err
		}
	}
	return nil
}

// open returns the version of a certificate, if that is not too long and p is a puzzle.
func open(p *puzzle.Puzzle, certificate []byte) (version int64, err error) {
	if p.Board.Height() > 0 {
		err = p.Validate()
	} else {
		_, err = p.Unsized("")
	}
	switch {
	case err != nil:
		return 0, err
	case len(certificate) > MaxBytes:
		return 0, fmt.Errorf("%w: it has more than %d bytes", ErrLimit, MaxBytes)
	}
	return versionOf(certificate)
}

func afford(cost int64) error {
	if cost > MaxCost {
		return fmt.Errorf("%w: the steps up to here cost more than %d operations", ErrLimit, int64(MaxCost))
	}
	return nil
}
