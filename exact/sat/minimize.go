package sat

// Strips and boxes. The search starts from a packing on shelves and the bound of the
// area, and closes the gap by asking whether some packing has at most a target value.
// For a strip that is one question, and for a box one for each width that matters.

import (
	"context"
	"fmt"
	"slices"

	"github.com/packlab/packlab/encode"
	"github.com/packlab/packlab/internal/reduce"
	"github.com/packlab/packlab/puzzle"
)

// Minimize implements puzzle.Minimizer.
func (s Strategy) Minimize(
	ctx context.Context, p *puzzle.Puzzle, options puzzle.Options, report func(puzzle.Improvement) bool,
) (puzzle.Stats, error) {
	r, err := s.begin(options)
	if err != nil {
		return nil, err
	}
	bracket, err := encode.NewBracket(p)
	if err != nil {
		return nil, err
	}
	m := minimizer{run: r, Bracket: bracket, puzzle: p}
	for packing := m.Packing; ; {
		next := puzzle.Improvement{Bound: m.Lower}
		if packing != nil {
			if next.Solution, err = p.Assign(packing); err != nil {
				return r.stats, reduce.Wrong(err)
			}
		}
		if !report(next) || m.Lower >= m.Upper {
			return r.stats, nil
		}
		target := m.Upper - 1
		if !s.Descend {
			target = (m.Lower + target) / 2
		}
		if packing, err = m.reach(ctx, target); err != nil {
			return r.stats, err
		}
		if packing == nil {
			m.Lower = target + 1
		} else if m.Upper = m.Value(encode.Around(packing)); m.Upper > target {
			return r.stats, reduce.Wrong(fmt.Errorf("a model has the value %d, and not at most %d", m.Upper, target))
		}
	}
}

// A minimizer narrows its bracket.
type minimizer struct {
	*run
	*encode.Bracket
	puzzle  *puzzle.Puzzle
	refuted []encode.Box

	encoded *encode.CNF // the last formula
	decider Decider
}

// reach returns a packing whose value is at most target, or nil if there is none.
func (m *minimizer) reach(ctx context.Context, target int) ([]puzzle.Rect, error) {
	boxes, err := m.Boxes(ctx, m.Lower, target, m.CNF.Memory)
	if err != nil {
		return nil, err
	}
	for _, box := range boxes {
		if slices.ContainsFunc(m.refuted, func(b encode.Box) bool { return box.H <= b.H && box.W <= b.W }) {
			continue
		}
		if packing, err := m.pack(ctx, box); packing != nil || err != nil {
			return packing, err
		}
		m.refuted = append(m.refuted, box)
	}
	return nil, nil
}

// pack returns a packing in a box, or nil if there is none.
func (m *minimizer) pack(ctx context.Context, box encode.Box) (_ []puzzle.Rect, err error) {
	if m.Fresh || m.encoded == nil {
		least, most := box, box
		if !m.Fresh {
			least, most = m.Least, m.Most(m.Upper-1)
		}
		m.decider = nil // so that two are never in memory
		if m.encoded, err = encode.ToCNFBetween(ctx, m.puzzle, least, most, m.CNF); err != nil {
			return nil, err
		}
		if m.decider, err = m.load(ctx, m.encoded.Release()); err != nil {
			return nil, err
		}
	}
	m.stats["questions"]++
	model, found, err := m.decider.Solve(ctx, m.encoded.Within(box)...)
	if !found {
		return nil, err
	}
	return append([]puzzle.Rect{}, m.encoded.Tiling(model)...), nil
}
