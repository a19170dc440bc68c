package parse

import (
	"fmt"
	"slices"
	"strings"

	"github.com/packlab/packlab/puzzle/scan"
)

// The field has dozens of layouts, and a table read in the wrong one is nearly
// always a puzzle without a tiling. So a layout is taken in silence only when the
// table can hardly be in another, and a refusal offers a pattern instead.

// recognise returns the layout of a table, and whether that is more than a guess.
func (t *table) recognise() (l layout, sure bool, err error) {
	// The lines come first: by its count of numbers, a table that was cut off
	// could pass for another layout.
	if i := slices.IndexFunc(layouts, t.linedAs); i >= 0 {
		l = layouts[i]
		if t.check(l) != nil {
			// A countable table whose lines were wrapped may begin like another by chance.
			if counted := t.countedAs(); len(counted) == 1 && t.fill(counted[0]) >= fillsStrip && i >= len(countable) {
				return counted[0], false, nil
			}
			return l, true, nil // whose fault the caller reports
		}
		if l.row[0] != id {
			return l, true, nil
		}
		likely, sure := t.judgeIDs(l)
		if !likely {
			return l, false, fmt.Errorf("the first column may be no id, so the layout need not be %v%s", l, t.advice())
		}
		return l, sure, nil
	}
	fitting := t.countedAs()
	switch len(fitting) {
	case 0:
		return l, false, fmt.Errorf("these numbers are cut off, or in none of the layouts %s%s", strings.Join(Layouts(), ", "), t.advice())
	case 1:
		return fitting[0], false, nil
	}
	return l, false, fmt.Errorf("these numbers fit both %v and %v; choose with --layout", fitting[0], fitting[1])
}

// countedAs returns the layouts that the count of numbers speaks for.
func (t *table) countedAs() (fitting []layout) {
	for _, l := range countable {
		if t.check(l) == nil && (!t.hasOtherRows(l) || t.fill(l) >= fillsStrip) {
			fitting = append(fitting, l)
		}
	}
	return fitting
}

// judgeIDs weighs whether the rows start with an id, as l says. The lines cannot
// tell: "id w h" looks like "w h copies" and "w h value", which are as common.
func (t *table) judgeIDs(l layout) (likely, sure bool) {
	rows := t.lines[len(l.header):]
	numbered := isNumbered(rows)
	if len(l.row) > 3 {
		return true, numbered
	}
	own := t.fill(l)
	asCopies := t.fill(layout{header: l.header, row: []role{width, height, copies}})
	asValues := t.fill(layout{header: l.header, row: []role{width, height, ignored}})
	const many = 10 // rows, whose widths would not run from 1 up by chance
	switch {
	case numbered && own >= fillsStrip:
		return true, true
	case asCopies == fillsBoard || asValues == fillsBoard:
		return false, false
	case numbered:
		return true, len(rows) >= many && asCopies != leavesRoom
	}
	return own >= fillsStrip, false
}

// isNumbered reports whether the rows' first numbers, in some order, run from 0 or 1 without a gap.
func isNumbered(rows [][]cell) bool {
	var values []int
	for _, row := range rows {
		value, err := scan.Whole(row[0].text)
		if err != nil {
			return false
		}
		values = append(values, value)
	}
	slices.Sort(values)
	least, most := values[0], values[len(values)-1]
	return len(slices.Compact(values)) == len(rows) && (least == 0 || least == 1) && most-least == len(rows)-1
}

// A fill is how the pieces' area compares with the board's in one reading of a
// table. The later ones speak more for that reading.
type fill int

const (
	unreadable fill = iota
	tellsNothing
	leavesRoom
	fillsStrip // there is no height, and the area is a multiple of the width; a width of 1 must be every piece's
	fillsBoard
)

func (t *table) fill(l layout) fill {
	p, err := t.puzzle(l, true)
	switch area := p.area(); {
	case err != nil:
		return unreadable
	case area == p.Height*p.Width:
		return fillsBoard
	case area < p.Height*p.Width:
		return leavesRoom
	case p.Height == 0 && p.Width > 1 && area%p.Width == 0,
		p.Height == 0 && p.Width == 1 && !slices.ContainsFunc(p.Pieces, func(piece Piece) bool { return piece.W > 1 }):
		return fillsStrip
	}
	return tellsNothing
}

// split parts the lines into a short header and rows of one length. If a number
// in the header is the number of rows, count is its index among the cells, and
// otherwise -1. rows is nil if the lines have no such shape.
func (t *table) split() (header, rows [][]cell, count int) {
	const longestHeader = 4 // lines
	start := len(t.lines) - 1
	for start > 0 && len(t.lines[start-1]) == len(t.lines[start]) {
		start--
	}
	if start > longestHeader || len(t.lines[start]) < 2 {
		return nil, nil, -1
	}
	if start == 0 && isNumbered(t.lines) {
		return nil, t.lines, -1
	}
	// The header's last line may be as long as a row.
	for end := start; end <= start+1 && end < len(t.lines); end++ {
		header, rows, count = t.lines[:end], t.lines[end:], -1
		index := 0
		for _, line := range header {
			for _, c := range line {
				// Of several, a number alone on its line is the likeliest.
				if c.is(len(rows)) && (count < 0 || len(line) == 1) {
					count = index
				}
				index++
			}
		}
		if count >= 0 {
			return header, rows, count
		}
	}
	return t.lines[:start], t.lines[start:], -1
}

// hasOtherRows reports whether the lines are rows, of another length than l's.
// Lines that were merely wrapped are seldom counted by a header, or numbered.
func (t *table) hasOtherRows(l layout) bool {
	header, rows, count := t.split()
	if rows == nil || len(rows[0]) == len(l.row) {
		return false
	}
	numbered := isNumbered(rows)
	if len(rows) == 1 {
		return count == 0 && len(header[0]) == 1 && numbered
	}
	return count >= 0 || numbered && len(rows) > 2
}

// advice returns the end of a refusal: a pattern that would fit, if there is one.
func (t *table) advice() string {
	const most = 8 // numbers in the header, and in a row
	header, rows, count := t.split()
	if rows == nil || max(len(slices.Concat(header...)), len(rows[0])) > most || count < 0 && (len(header) > 1 || len(rows) < 2) {
		return `; a file holds one problem, and --layout takes a pattern such as "n; W H; w h copies"`
	}
	heads := []string{headerPattern(header, count)}
	if len(header) == 0 && len(rows[0]) == 2 {
		heads = append(heads, "W H; ")
	}
	var best layout
	bestFill := fill(-1)
	for _, head := range heads {
		for _, row := range rowPatterns(rows) {
			l := named("", head+row)
			if f := t.fill(l); f > bestFill && (bestFill <= unreadable || f == fillsBoard) {
				best, bestFill = l, f
			}
		}
	}
	return fmt.Sprintf("; --layout %v would fit, if that is what the numbers mean", best)
}

// headerPattern takes the last two numbers but the count for W and H.
func headerPattern(header [][]cell, count int) string {
	words := slices.Repeat([]string{"_"}, len(slices.Concat(header...)))
	var others []int
	for i := range words {
		if i == count {
			words[i] = "n"
		} else {
			others = append(others, i)
		}
	}
	for side, i := range others[max(len(others)-2, 0):] {
		words[i] = []string{"W", "H"}[side]
	}
	pattern := ""
	for _, line := range header {
		pattern, words = pattern+strings.Join(words[:len(line)], " ")+"; ", words[len(line):]
	}
	return pattern
}

// rowPatterns returns what the rows may mean, the likeliest first. After the
// sides, a column of small numbers is taken for copies sooner than for values.
func rowPatterns(rows [][]cell) []string {
	starts := [][]string{{"w", "h"}}
	if isNumbered(rows) && len(rows[0]) > 2 {
		starts = [][]string{{"id", "w", "h"}, {"w", "h"}}
	}
	var patterns []string
	for _, start := range starts {
		words := append(start, slices.Repeat([]string{"_"}, len(rows[0])-len(start))...)
		var unlikely []string
		for column := len(start); column < len(words); column++ {
			words[column] = "copies"
			if slices.ContainsFunc(rows, func(row []cell) bool { return len(row[column].text) > 2 }) {
				unlikely = append(unlikely, strings.Join(words, " "))
			} else {
				patterns = append(patterns, strings.Join(words, " "))
			}
			words[column] = "_"
		}
		patterns = append(append(patterns, strings.Join(words, " ")), unlikely...)
	}
	return patterns
}
