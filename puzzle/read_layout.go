package puzzle

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/packlab/packlab/puzzle/scan"
)

// A layout says what the numbers of a table mean. It is written as a pattern such
// as "n; W H; id w h": the lines of the head, and last the row that repeats.
type layout struct {
	name, pattern string
	head          [][]role
	row           []role
}

// A role is what one number of a table means.
type role int

const (
	roleIgnored role = iota
	roleRows         // their number
	roleWidth        // of the board in the head, and of a piece in a row
	roleHeight
	roleCopies
	roleRotate // only a header names this one
)

// roles are the words of a pattern. Any other is refused: were it ignored, a
// misspelt "copies" would make another puzzle.
var roles = map[string]role{
	"n": roleRows, "w": roleWidth, "h": roleHeight, "copies": roleCopies, "demand": roleCopies,
	"_": roleIgnored, "-": roleIgnored, "id": roleIgnored,
	"value": roleIgnored, "profit": roleIgnored, "max_copies": roleIgnored,
}

// layouts are known by name, and by their first three lines, in which they all differ.
var layouts = []*layout{
	namedLayout("ins2d", "n; W H; id w h demand max_copies profit"),
	namedLayout("count-size", "n; W H; w h"),
	namedLayout("width-first", "W; n; w h"),
	namedLayout("count-first", "n; W; id w h"),
	namedLayout("count-size-id", "n; W H; id w h"),
	namedLayout("size-count", "W H; n; w h"),
}

// Layouts names the tables of bare numbers that [Read] knows unaided. Each stands for
// a pattern such as "n; W H; w h", in which a semicolon ends a line and the last line
// comes n times. docs/formats.md lists them.
func Layouts() []string {
	var names []string
	for _, l := range layouts {
		names = append(names, l.name)
	}
	return names
}

func namedLayout(name, pattern string) *layout {
	l, err := parsePattern(pattern)
	if err != nil {
		panic(err) // a fault in this file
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
			return l, nil
		}
	}
	if !strings.ContainsAny(text, " ;,") {
		return nil, fmt.Errorf(`no layout is called %q; there are %s, and patterns such as "n; W H; w h copies"`,
			text, strings.Join(Layouts(), ", "))
	}
	l, err := parsePattern(text)
	if err != nil {
		return nil, fmt.Errorf("the layout %q %w", text, err)
	}
	return l, nil
}

// patternWords tells how to write a pattern.
const patternWords = "n for the number of rows, W and H for the board, w, h and copies for a piece, " +
	"and _ for a number to ignore"

// parsePattern's errors follow the name of the layout.
func parsePattern(pattern string) (*layout, error) {
	l := &layout{pattern: pattern}
	for line := range strings.SplitSeq(strings.ReplaceAll(pattern, ",", " "), ";") {
		var meant []role
		for word := range strings.FieldsSeq(line) {
			meaning, known := roles[strings.ToLower(word)]
			if !known {
				return nil, fmt.Errorf("has the word %s; write %s", scan.Quote(word), patternWords)
			}
			meant = append(meant, meaning)
		}
		if meant != nil {
			l.head = append(l.head, meant)
		}
	}
	if last := len(l.head) - 1; last >= 0 {
		l.head, l.row = l.head[:last], l.head[last]
	}
	switch head := slices.Concat(l.head...); {
	case !slices.Contains(l.row, roleWidth) || !slices.Contains(l.row, roleHeight):
		return nil, errors.New("must end with the line of a piece, which has w and h")
	case slices.Contains(l.row, roleRows) || slices.Contains(head, roleCopies):
		return nil, errors.New("can have n only before its last line, and copies only in it")
	case slices.Contains(head, roleHeight) && !slices.Contains(head, roleWidth):
		return nil, errors.New("has H without W")
	case repeatsRole(head) || repeatsRole(l.row):
		return nil, errors.New("names one number twice")
	}
	return l, nil
}

func repeatsRole(meant []role) bool {
	for i, meaning := range meant {
		if meaning != roleIgnored && slices.Contains(meant[:i], meaning) {
			return true
		}
	}
	return false
}

// counted reports whether the layout gives the number of its rows.
func (l *layout) counted() bool { return slices.Contains(slices.Concat(l.head...), roleRows) }

// line returns the roles on the i-th line of a table.
func (l *layout) line(i int) []role {
	if i < len(l.head) {
		return l.head[i]
	}
	return l.row
}

func (l *layout) String() string {
	if l.name == "" {
		return fmt.Sprintf("%q", l.pattern)
	}
	return fmt.Sprintf("%s (%s)", l.name, l.pattern)
}

// pick returns the cell that has a role, or "" if none has.
func pick(cells []string, meant []role, wanted role) string {
	if i := slices.Index(meant, wanted); 0 <= i && i < len(cells) {
		return cells[i]
	}
	return ""
}

// isRow reports whether cells have numbers where a piece has its sides.
func isRow(cells []string, meant []role) bool {
	return scan.IsNumber(pick(cells, meant, roleWidth)) && scan.IsNumber(pick(cells, meant, roleHeight))
}

var totalLabel = regexp.MustCompile(`(?i)^((grand |sub-?)?total[es]?|totaal|suma?|somme|summe|gesamt(summe)?)\W*$`)

// sheetLabel marks a row that may be what the parts are cut from.
var sheetLabel = regexp.MustCompile(`(?i)^(stock|sheet|stock sheet|bin|container)( size)?\W*$`)

// addRow adds the piece in a row of a table.
func (d *draft) addRow(cells []string, meant []role) error {
	if i := slices.IndexFunc(cells, totalLabel.MatchString); i >= 0 {
		return fmt.Errorf("every row is a piece, but this one says %s; delete it, or rename it", scan.Quote(cells[i]))
	}
	if sheetLabel.MatchString(cells[0]) {
		return fmt.Errorf("every row is a piece, but this one says %s; give a sheet by --board, or rename the part",
			scan.Quote(cells[0]))
	}
	piece := writtenPiece{h: pick(cells, meant, roleHeight), w: pick(cells, meant, roleWidth), count: "1"}
	if slices.Contains(meant, roleCopies) {
		piece.count = pick(cells, meant, roleCopies)
	}
	if slices.Contains(meant, roleRotate) {
		text := pick(cells, meant, roleRotate)
		rotate, ok := truthWords[strings.ToLower(text)]
		if !ok && text != "0" && text != "1" {
			return fmt.Errorf("expected yes or no for whether the piece may turn, found %s", scan.Quote(text))
		}
		if !rotate && text != "1" {
			piece.rotate = new(false)
		}
	}
	if err := refuseThousands(piece.w, piece.h, piece.count); err != nil {
		return err
	}
	return d.add(piece)
}
