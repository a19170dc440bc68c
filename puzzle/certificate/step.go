package certificate

// This file reads the steps of version 1.

import (
	"errors"
	"fmt"
	"slices"

	"github.com/packlab/packlab/puzzle"
)

// The ranges of the format.
const (
	maxNumber     = 100_000_000_000 // of a weight or a multiplier; see checker.colouring
	maxModulus    = 1_000_000_000   // two residues add up within an int32
	maxBounds     = MaxBytes / 32   // of a case, as a split takes more than 32 bytes
	maxColourings = 16              // in a step of the rule sums
)

// keysOf has the keys of each rule's steps, sorted.
var keysOf = map[string][]string{
	"split":     {"class", "most", "rule"},
	"area":      {"rule"},
	"clash":     {"rule"},
	"nowhere":   {"rule", "size"},
	"colouring": {"multipliers", "rule", "weights"},
	"sums":      {"colourings", "modulus", "rule"},
}

// A step has the fields that its rule has keys for.
type step struct {
	rule          string
	class         class
	most, modulus int64
	size          []int64
	weights       table
	multipliers   []int64
	colourings    []table
}

// A table has at least one row, and its rows are of one length.
type table [][]int64

// A class is the placements whose sides and top-left cell are in four spans.
type class struct{ heights, widths, rows, cols span }

// A span is the numbers first, first+step, ... that are at most last.
type span struct{ first, last, step int }

func (s span) has(n int) bool { return s.first <= n && n <= s.last && (n-s.first)%s.step == 0 }

// count returns how many numbers of the span are below limit.
func (s span) count(limit int) int64 {
	return int64(max(0, min(s.last, limit-1)-s.first+s.step) / s.step)
}

func (r *reader) step() *step {
	s := new(step)
	keys := r.object(func(key string) {
		switch key {
		case "rule":
			s.rule = r.word()
		case "class":
			if spans := list(r, 4, 4, "spans", r.span); r.err == nil {
				s.class = class{spans[0], spans[1], spans[2], spans[3]}
			}
		case "most":
			s.most = r.number(0, maxCells)
		case "size":
			s.size = list(r, 2, 2, "sides", func() int64 { return r.number(1, puzzle.MaxGrid) })
		case "weights":
			s.weights = r.table()
		case "multipliers":
			s.multipliers = list(r, 0, maxBounds, "multipliers", func() int64 { return r.number(0, maxNumber) })
		case "modulus":
			s.modulus = r.number(2, maxModulus)
		case "colourings":
			s.colourings = list(r, 1, maxColourings, "colourings", r.table)
		default:
			r.fail(fmt.Errorf("%q is no key of a step", key))
		}
	})
	if want, known := keysOf[s.rule]; !known {
		r.fail(fmt.Errorf("no rule is called %q", s.rule))
	} else if !slices.Equal(keys, want) {
		r.fail(fmt.Errorf("its keys are %v, and those of the rule %s are %v", keys, s.rule, want))
	}
	return s
}

func (r *reader) span() span {
	n := list(r, 3, 3, "numbers in a span", func() int { return int(r.number(0, puzzle.MaxGrid)) })
	if r.err != nil || n[2] == 0 {
		r.fail(errors.New("a span has a step of 0"))
		return span{}
	}
	return span{n[0], n[1], n[2]}
}

func (r *reader) table() table {
	least, most := 1, puzzle.MaxGrid
	return list(r, 1, puzzle.MaxGrid, "rows", func() []int64 {
		row := list(r, least, most, "weights in a row", func() int64 { return r.number(-maxNumber, maxNumber) })
		least, most = len(row), len(row)
		return row
	})
}
