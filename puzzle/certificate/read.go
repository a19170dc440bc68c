package certificate

// A certificate has only objects, lists, whole numbers and a few words. They are read
// here, and not by encoding/json, which forgives repeated keys and the wrong case,
// and would take longer to read a step than it takes to check it.

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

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

// A reader keeps its first error, and from then on finds nothing more to read.
type reader struct {
	text []byte
	at   int
	err  error
}

// read calls visit for each step in turn, and keeps none.
func read(certificate []byte, visit func(*step) error) error {
	r, steps := &reader{text: certificate}, 0
	keys := r.object(func(key string) {
		switch key {
		case "version":
			if version := r.number(0, maxNumber); version != 1 {
				r.fail(fmt.Errorf("version %d is not known", version))
			}
		case "steps":
			r.sequence('[', ']', func() {
				steps++
				s := r.step()
				if r.err == nil {
					r.err = visit(s)
				}
				if r.err != nil {
					r.err = fmt.Errorf("step %d: %w", steps, r.err)
				}
			})
		default:
			r.fail(fmt.Errorf("%q is no key of a certificate", key))
		}
	})
	if !slices.Equal(keys, []string{"steps", "version"}) {
		r.fail(errors.New("a certificate has the keys version and steps"))
	}
	if r.skipSpace() {
		r.expected("the end")
	}
	return r.err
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

// list reads from least to most items. It stops at the first that is too many.
func list[T any](r *reader, least, most int, what string, item func() T) []T {
	items := make([]T, 0, least)
	r.sequence('[', ']', func() {
		items = append(items, item())
		if len(items) > most {
			r.expected(fmt.Sprintf("no more than %d %s", most, what))
		}
	})
	if len(items) < least {
		r.expected(fmt.Sprintf("%d or more %s", least, what))
	}
	return items
}

func (r *reader) number(least, most int64) (n int64) {
	negative := r.take('-')
	first := r.at
	for ; r.at < len(r.text) && r.text[r.at]-'0' <= 9 && n <= maxNumber; r.at++ {
		n = 10*n + int64(r.text[r.at]-'0')
	}
	if negative {
		n = -n
	}
	fraction := r.at < len(r.text) && strings.IndexByte(".eE", r.text[r.at]) >= 0
	if r.at == first || fraction || r.text[first] == '0' && r.at > first+1 || n < least || n > most {
		r.at = first
		r.expected(fmt.Sprintf("a whole number in digits from %d to %d", least, most))
	}
	return n
}

// word reads a string. An escape needs no care, as no key or rule has one.
func (r *reader) word() string {
	const longest = 20
	r.need('"')
	length := bytes.IndexByte(r.text[r.at:min(r.at+longest, len(r.text))], '"')
	if length < 0 {
		r.expected("a key or a rule")
		return ""
	}
	r.at += length + 1
	return string(r.text[r.at-length-1 : r.at-1])
}

// object calls value to read that of each key, and returns the keys, sorted.
func (r *reader) object(value func(key string)) (keys []string) {
	r.sequence('{', '}', func() {
		key := r.word()
		if slices.Contains(keys, key) {
			r.fail(fmt.Errorf("the key %q comes twice", key))
		}
		keys = append(keys, key)
		r.need(':')
		value(key)
	})
	slices.Sort(keys)
	return keys
}

func (r *reader) sequence(open, end byte, item func()) {
	r.need(open)
	if r.take(end) {
		return
	}
	for more := r.err == nil; more; more = r.take(',') {
		item()
	}
	r.need(end)
}

// skipSpace reports whether there is more to read.
func (r *reader) skipSpace() bool {
	for ; r.err == nil && r.at < len(r.text); r.at++ {
		if c := r.text[r.at]; c != ' ' && c != '\n' && c != '\t' && c != '\r' {
			return true
		}
	}
	return false
}

// take reads c if that comes next.
func (r *reader) take(c byte) bool {
	if !r.skipSpace() || r.text[r.at] != c {
		return false
	}
	r.at++
	return true
}

func (r *reader) need(c byte) {
	if !r.take(c) {
		r.expected(string(c))
	}
}

func (r *reader) expected(what string) { r.fail(fmt.Errorf("expected %s after %d bytes", what, r.at)) }

func (r *reader) fail(err error) {
	if r.err == nil {
		r.err = err
	}
}
