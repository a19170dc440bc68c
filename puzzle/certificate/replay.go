package certificate

// This file checks version 2. Its steps rule out one bin after another, by the rules of
// package cases, and those bins must cover all that the claim is about.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/certificate/cases"
)

// maxHeld bounds the open cases times the parts of their bin, and so the memory.
const maxHeld = 1 << 21

// A line is a step of version 2: a rule, and its numbers.
type line struct {
	rule    string
	numbers []int64
}

// arity says how many numbers each rule has. Those of scale and weigh vary.
var arity = map[string]int{
	"bin": 2, "end": 0,
	"clash": 2, "transpose": 0, "release": 0, "peel": 0, "scale": -1, "columns": 1, "normal": 1,
	"turn": 1, "split": 2, "fold": 2, "weigh": -1, "rows": 0,
	"lay": 1,
}

func (r *reader) line() (l line) {
	r.need('[')
	l.rule = r.word()
	for r.take(',') {
		if len(l.numbers) == 2*cases.MaxParts {
			r.fail(fmt.Errorf("%w: it has more than %d numbers", ErrLimit, len(l.numbers)))
			return l
		}
		l.numbers = append(l.numbers, r.number(0, cases.MaxLength))
	}
	r.need(']')
	if want, known := arity[l.rule]; !known {
		r.fail(fmt.Errorf("no rule is called %q", l.rule))
	} else if want >= 0 && len(l.numbers) != want {
		r.fail(fmt.Errorf("it has %d numbers, and the rule %s has %d", len(l.numbers), l.rule, want))
	}
	return l
}

// index returns the line's first number, which names a kind or a piece.
func (l line) index() int { return int(min(l.numbers[0], cases.MaxParts)) }

// A state is a case: a *cases.Bin, *cases.Columns or *cases.Rows.
type state interface{ Impossible() bool }

// A replay applies the steps of one certificate.
type replay struct {
	ctx     context.Context
	all     *cases.Bin   // the puzzle's pieces and blocks
	open    []state      // the next step is about the last
	refuted []cases.Size // once all is read: by rising width, each with the greatest height from there on
	parts   int64        // of the latest bin
	cost    int64
}

// replayAll returns the first fault of the steps, whatever they are meant to prove.
func replayAll(ctx context.Context, p *puzzle.Puzzle, certificate []byte) (*replay, error) {
	all, err := cases.Of(p)
	if err != nil {
		return nil, err
	}
	r := &replay{ctx: ctx, all: all}
	if err := read(certificate, (*reader).line, r.step); err != nil {
		return nil, err
	}
	if len(r.open) > 0 {
		return nil, errOpen
	}
	slices.SortFunc(r.refuted, func(a, b cases.Size) int { return cmp.Compare(a.W, b.W) })
	for i := len(r.refuted) - 2; i >= 0; i-- {
		r.refuted[i].H = max(r.refuted[i].H, r.refuted[i+1].H)
	}
	return r, nil
}

// covers returns nil if the steps have ruled out a bin that is at least so high and so wide.
func (r *replay) covers(size cases.Size) error {
	i, _ := slices.BinarySearchFunc(r.refuted, size.W, func(s cases.Size, w int64) int { return cmp.Compare(s.W, w) })
	if i == len(r.refuted) || r.refuted[i].H < size.H {
		return fmt.Errorf("it does not rule out %d x %d", size.H, size.W)
	}
	return nil
}

// step replaces the last open case by those that a line makes of it.
func (r *replay) step(l line) error {
	var now state
	if last := len(r.open) - 1; last >= 0 {
		now, r.open = r.open[last], r.open[:last]
	}
	if err := r.charge(now, l); err != nil {
		return err
	}
	first, second, err := r.apply(now, l)
	for _, next := range []state{second, first} {
		if next != nil {
			r.open = append(r.open, next)
		}
	}
	if err == nil && int64(len(r.open))*r.parts > maxHeld {
		return fmt.Errorf("%w: %d cases of %d parts are open at once", ErrLimit, len(r.open), r.parts)
	}
	return err
}

// apply returns the cases, up to two, that a line makes. now is nil if none is open.
func (r *replay) apply(now state, l line) (first, second state, err error) {
	if now != nil && l.rule == "end" {
		if !now.Impossible() {
			return nil, nil, errors.New("its case is not plainly impossible")
		}
		return nil, nil, nil
	}
	switch now := now.(type) {
	case nil:
		if l.rule != "bin" {
			return nil, nil, errors.New("no case is open")
		}
		size := cases.Size{H: l.numbers[0], W: l.numbers[1]}
		r.refuted = append(r.refuted, size)
		return r.all.Resized(size), nil, nil
	case *cases.Bin:
		switch l.rule {
		case "clash":
			if !now.Clashes(l.numbers[0], l.numbers[1]) {
				err = errors.New("no two blocks cover that cell")
			}
			return nil, nil, err
		case "transpose":
			return now.Transposed(), nil, nil
		case "release":
			return now.Released(), nil, nil
		case "peel":
			return one(now.Peeled())
		case "scale":
			return one(now.Scaled(l.numbers, r.chargeList))
		case "columns":
			return one(now.Columns(l.index()))
		case "normal":
			return one(now.Normal(l.index(), r.chargeList))
		}
	case *cases.Columns:
		switch l.rule {
		case "turn":
			return now.Turn(l.index())
		case "split":
			return now.Split(l.index(), l.numbers[1])
		case "fold":
			return now.Fold(l.index(), l.numbers[1])
		case "weigh":
			return one(now.Weighed(l.numbers))
		case "rows":
			return one(now.Rows())
		}
	case *cases.Rows:
		if l.rule == "lay" {
			return now.Lay(l.index())
		}
	}
	return nil, nil, fmt.Errorf("the rule %s is not for this kind of case", l.rule)
}

func one(only state, err error) (first, second state, _ error) { return only, nil, err }

// charge adds the cost of a line, but for that of its knapsack.
func (r *replay) charge(now state, l line) error {
	bin, isBin := now.(*cases.Bin)
	if now == nil {
		bin, isBin = r.all, true
	}
	if isBin {
		r.parts = int64(bin.Parts())
	}
	if isBin && l.rule != "columns" && l.rule != "normal" {
		return r.spend(100 * r.parts)
	}
	if l.rule == "weigh" {
		return r.spend(r.parts * (r.parts + 50*int64(len(l.numbers))))
	}
	return r.spend(r.parts * r.parts)
}

func (r *replay) chargeList(pairs int) error { return r.spend(10 * int64(pairs)) }

func (r *replay) spend(cost int64) error {
	r.cost += cost
	return cmp.Or(afford(r.cost), context.Cause(r.ctx))
}
