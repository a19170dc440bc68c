// Package steps writes certificates in the format of docs/certificate-format.md. It
// judges nothing: package certificate does that, and shares no code with it.
package steps

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
)

// A Proof is the steps of a tree of cases, in their order, each as JSON.
type Proof [][]byte

// Certificate returns the whole text.
func (p Proof) Certificate() []byte {
	return slices.Concat([]byte(`{"version":1,"steps":[`), bytes.Join(p, []byte{','}), []byte(`]}`))
}

// Area says that the pieces do not have the area of the holes.
func Area() Proof { return Proof{[]byte(`{"rule":"area"}`)} }

// Clash says that the pieces placed in advance cannot all lie where they are.
func Clash() Proof { return Proof{[]byte(`{"rule":"clash"}`)} }

// Nowhere says that a piece of h x w has no place.
func Nowhere(h, w int) Proof {
	return Proof{fmt.Appendf(nil, `{"rule":"nowhere","size":[%d,%d]}`, h, w)}
}

// Split joins the proofs of two cases: that at most so many pieces lie in a class,
// and that more do. Its spans are of heights, widths, rows and columns.
func Split(spans [4][3]int, most int, few, many Proof) Proof {
	text := []byte(`{"rule":"split","class":[`)
	for _, span := range spans {
		text = append(appendList(text, span[:]), ',')
	}
	return slices.Concat(Proof{fmt.Appendf(text[:len(text)-1], `],"most":%d}`, most)}, few, many)
}

// Colouring says that the pieces weigh too little. The weights are in reading
// order, in rows of the given width, and there is a multiplier for each case above.
func Colouring(weights []int64, width int, multipliers []int64) Proof {
	text := appendRows([]byte(`{"rule":"colouring","weights":`), weights, width)
	return Proof{append(appendList(append(text, `,"multipliers":`...), multipliers), '}')}
}

// Sums says that the weights of the pieces cannot add up to that of the holes in all
// of some colourings at once, modulo a number.
func Sums(colourings [][]int64, width, modulus int) Proof {
	text := []byte(`{"rule":"sums","colourings":[`)
	for _, weights := range colourings {
		text = append(appendRows(text, weights, width), ',')
	}
	return Proof{fmt.Appendf(text[:len(text)-1], `],"modulus":%d}`, modulus)}
}

func appendRows(text []byte, weights []int64, width int) []byte {
	text = append(slices.Grow(text, 3*len(weights)), '[')
	for row := range slices.Chunk(weights, width) {
		text = append(appendList(text, row), ',')
	}
	return append(text[:len(text)-1], ']')
}

func appendList[T int | int64](text []byte, numbers []T) []byte {
	text = append(text, '[')
	for i, n := range numbers {
		if i > 0 {
			text = append(text, ',')
		}
		text = strconv.AppendInt(text, int64(n), 10)
	}
	return append(text, ']')
}

// Lines are steps of version 2, each followed by a comma.
type Lines []byte

// With appends a step.
func (l Lines) With(rule string, numbers ...int64) Lines {
	l = append(append(append(l, `["`...), rule...), '"')
	for _, n := range numbers {
		l = strconv.AppendInt(append(l, ','), n, 10)
	}
	return append(l, "],"...)
}

// Certificate returns the whole text.
func (l Lines) Certificate() []byte {
	return slices.Concat([]byte(`{"version":2,"steps":[`), bytes.TrimSuffix(l, []byte{','}), []byte(`]}`))
}
