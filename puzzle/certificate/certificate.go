// Package certificate checks proofs that a puzzle has no tiling, as puzzle.Verify
// checks tilings. It shares no code with any solver.
//
// A certificate is JSON. The shortest one says that the areas do not agree:
//
//	{"version":1,"steps":[{"rule":"area"}]}
package certificate

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/packlab/packlab/puzzle"
)

// MaxBytes is the length of the longest certificate.
const MaxBytes = 64 << 20

// ErrLimit is wrapped by the error for a certificate that is too long, or too
// costly to check. It may be a sound proof all the same.
var ErrLimit = errors.New("the certificate is past a limit")

// Check returns nil if certificate proves that p has no tiling, and otherwise its
// first fault. If ctx ends first, the error is its cause.
func Check(ctx context.Context, p *puzzle.Puzzle, certificate []byte) error {
	if err := p.Validate(); err != nil {
		return err
	}
	if len(certificate) > MaxBytes {
		return fmt.Errorf("%w: it is longer than %d bytes", ErrLimit, MaxBytes)
	}
	var proof struct {
		Version int
		Steps   []struct{ Rule string }
	}
	decoder := json.NewDecoder(bytes.NewReader(certificate))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&proof); err != nil {
		return fmt.Errorf("the certificate is malformed: %w", err)
	}
	switch spare := p.Spare(); {
	case proof.Version != 1 || len(proof.Steps) != 1 || proof.Steps[0].Rule != "area":
		return errors.New("the certificate is not of version 1, with the one rule area")
	case spare == 0 || spare > 0 && p.Waste:
		return errors.New("step 0: the areas agree")
	}
	return context.Cause(ctx)
}
