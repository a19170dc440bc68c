package parse

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/packlab/packlab/puzzle/scan"
)

// A layout says what the numbers of a table mean. It is written as a pattern such
// as "n; W H; id w h": the lines of the header, and last the row that repeats.
type layout struct {
	name, pattern string
	header        [][]role
	row           []role
}

// A role is what one number means.
type role int

const (
	ignored role = iota
	rowCount
	width // of the board in the header, and of a piece in a row
	height
	copies
	id
)

// roles are the words of a pattern. Any other is refused: were it ignored, a
// misspelt "copies" would make another puzzle.
var roles = map[string]role{
	"n": rowCount, "w": width, "h": height, "copies": copies, "demand": copies, "id": id,
	"_": ignored, "-": ignored, "value": ignored, "profit": ignored, "max_copies": ignored,
}

// layouts are known by name, and by their first three lines, in which they all differ.
var layouts = []layout{
	named("ins2d", "n; W H; id w h demand max_copies profit"),
	named("count-size", "n; W H; w h"),
	named("width-first", "W; n; w h"),
	named("count-first", "n; W; id w h"),
	named("count-size-id", "n; W H; id w h"),
	named("size-count", "W H; n; w h"),
}

// countable are the layouts that the count of numbers may choose among. With the
// others too, it could hardly ever choose.
var countable = layouts[:4]

// Layouts returns the names of the layouts.
func Layouts() []string {
	var names []string
	for _, l := range layouts {
		names = append(names, l.name)
	}
	return names
}

func named(name, pattern string) layout {
	l, err := parsePattern(pattern)
	if err != nil {
		panic(err) // a fault in this package
	}
	l.name = name
	return l
}

// findLayout returns the layout of a name or a pattern, or nil for "".
func findLayout(text string) (*layout, error) {
	if text == "" {
		return nil, nil
	}
	for _, l := range layouts {
		if strings.EqualFold(l.name, text) {
			return &l, nil
		}
	}
	if !strings.ContainsAny(text, " ;,") {
		return nil, fmt.Errorf(`no layout is called %q; there are %s, and patterns such as "n; W H; w h copies"`, text, strings.Join(Layouts(), ", "))
	}
	l, err := parsePattern(text)
	if err != nil {
		return nil, fmt.Errorf("the layout %q %w", text, err)
	}
	return &l, nil
}

// parsePattern's errors follow the name of the layout.
func parsePattern(pattern string) (layout, error) {
	l := layout{pattern: pattern}
	for line := range strings.SplitSeq(strings.ReplaceAll(pattern, ",", " "), ";") {
		var meanings []role
		for word := range strings.FieldsSeq(line) {
			meaning, known := roles[strings.ToLower(word)]
			if !known {
				return layout{}, fmt.Errorf("has the word %s; the words are n, W, H, w, h, copies, id, and _ for a number to ignore", scan.Quote(word))
			}
			meanings = append(meanings, meaning)
		}
		if meanings != nil {
			l.header = append(l.header, meanings)
		}
	}
	if last := len(l.header) - 1; last >= 0 {
		l.header, l.row = l.header[:last], l.header[last]
	}
	switch head := l.head(); {
	case !slices.Contains(l.row, width) || !slices.Contains(l.row, height):
		return layout{}, errors.New("must end with the line of a piece, which has w and h")
	case slices.Contains(l.row, rowCount) || slices.Contains(head, copies):
		return layout{}, errors.New("can have n only before its last line, and copies only in it")
	case slices.Contains(head, height) && !slices.Contains(head, width):
		return layout{}, errors.New("has H without W")
	case repeats(head) || repeats(l.row):
		return layout{}, errors.New("names one number twice")
	}
	return l, nil
}

func repeats(meanings []role) bool {
	for i, meaning := range meanings {
		if meaning != ignored && slices.Contains(meanings[:i], meaning) {
			return true
		}
	}
	return false
}

// head returns the header without its line breaks.
func (l layout) head() []role { return slices.Concat(l.header...) }

func (l layout) String() string {
	if l.name == "" {
		return fmt.Sprintf("%q", l.pattern)
	}
	return fmt.Sprintf("%s (%s)", l.name, l.pattern)
}
