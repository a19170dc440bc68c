package parse

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/packlab/packlab/puzzle/scan"
)

// The typed form is titles, then perhaps rows under "board:", then a list after
// "pieces:". A setting such as "waste: yes" may stand before or after any of them.

const settingKeys = `waste|rotate|height|width`

var (
	settingKey   = regexp.MustCompile(`(?i)^(` + settingKeys + `)$`)
	settingTitle = regexp.MustCompile(`(?i)^(board|` + settingKeys + `)\s*[:=]([^#]*)`)
	rowsEnd      = regexp.MustCompile(`(?i)^\s*(pieces|` + settingKeys + `)\s*([:=]|$)`)
	piecesTitle  = regexp.MustCompile(`(?i)^pieces\s*:\s*(#.*)?$`)
	firstPiece   = regexp.MustCompile(`(?i)^(pieces\s*:\s*)?\d+\s*[x×]\s*\d`)
	typedPiece   = regexp.MustCompile(`^([^x*]+)x([^x*]+)(?:\*([^x*]+))?$`)

	plainTimes = strings.NewReplacer("X", "x", "×", "x")
)

// startsPieces reports whether line has the first pieces of a typed puzzle without
// rows. "pieces:" alone does not tell, as it may be a title.
func startsPieces(titles []title, line string) bool {
	match := firstPiece.FindStringSubmatch(line)
	return match != nil && (match[1] != "" || len(titles) > 0 && piecesTitle.MatchString(titles[len(titles)-1].text))
}

// A typed is a puzzle being read from the typed form.
type typed struct {
	*reader
	Puzzle
	seen map[string]int // the line of each key that has been read
}

// readTyped reads from the line "board:" on, or else from the first piece.
func (in *reader) readTyped(titles []title) (Puzzle, error) {
	t := typed{reader: in, Puzzle: Puzzle{Start: in.Line()}, seen: map[string]int{}}
	line, _ := in.PeekLine()
	line = strings.TrimSpace(plainSpaces(line))
	if !firstPiece.MatchString(line) {
		if err := t.readRows(); err != nil {
			return Puzzle{}, err
		}
	} else if !rowsEnd.MatchString(line) {
		t.seen["pieces"] = t.Start
	}
	for _, title := range titles {
		if err := t.readTitle(title); err != nil {
			return Puzzle{}, scan.At(title.line, err)
		}
	}
	err := t.readRest()
	return t.Puzzle, err
}

func (t *typed) readRows() error {
	heading, _ := t.PeekLine()
	indent := heading[:len(heading)-len(strings.TrimLeft(heading, " \t"))]
	t.Rows = []string{}
	for {
		t.SkipLine()
		line, ok := t.PeekLine()
		// Trailing blanks cannot be seen, so they must not widen the board.
		line = strings.TrimRight(plainSpaces(line), " \t")
		if !ok || rowsEnd.MatchString(line) {
			break
		}
		if err := checkRow(strings.TrimPrefix(line, indent), len(t.Rows)+1); err != nil {
			return scan.At(t.Line(), err)
		}
		t.Rows = append(t.Rows, line)
	}
	// A form that is indented as a whole has no solid columns on that account.
	last, _ := t.PeekLine()
	flush := func(line string) bool { return line != "" && !strings.HasPrefix(line, indent) }
	if !flush(last) && !slices.ContainsFunc(t.Rows, flush) {
		for i, row := range t.Rows {
			t.Rows[i] = strings.TrimPrefix(row, indent)
		}
	}
	return nil
}

// readTitle takes the setting in a title, if it is one. Above rows a title may
// say anything, so there a size is passed over and a bad value is no error.
func (t *typed) readTitle(title title) error {
	match := settingTitle.FindStringSubmatch(title.text)
	if match == nil {
		if t.Rows == nil && strings.Trim(title.text, "0. ") == "" {
			return errors.New(`rows need the line "board:" above them`)
		}
		return nil
	}
	key, value := strings.ToLower(match[1]), strings.TrimSpace(match[2])
	if t.Rows == nil {
		return t.set(key, value, title.line)
	}
	if key == "waste" || key == "rotate" {
		if err := t.set(key, value, title.line); err != nil {
			t.warn(title.line, fmt.Sprint(err, "; the line is ignored"))
		}
	}
	return nil
}

var truths = map[string]bool{"yes": true, "true": true, "no": false, "false": false}

func (t *typed) set(key, value string, line int) error {
	truth, isTruth := truths[strings.ToLower(value)]
	switch {
	case t.seen[key] > 0:
		return fmt.Errorf("%s is given twice", key)
	case key == "board":
		height, width, ok := strings.Cut(plainTimes.Replace(value), "x")
		if !ok {
			return fmt.Errorf(`expected a size such as 4x6 after "board:", or rows on the lines below, found %s`, scan.Quote(value))
		}
		return cmp.Or(t.set("height", strings.TrimSpace(height), line), t.set("width", strings.TrimSpace(width), line))
	case key == "height" || key == "width":
		if t.Rows != nil {
			return fmt.Errorf("the rows already give the board its %s", key)
		}
		t.seen[key] = line
		return t.setSide(key, value)
	case !isTruth:
		return fmt.Errorf("expected yes or no for %s, found %s", key, scan.Quote(value))
	case key == "waste":
		t.Waste = truth
	default:
		t.NoRotate = !truth
	}
	t.seen[key] = line
	return nil
}

// readRest reads settings and pieces up to the end of the input.
func (t *typed) readRest() error {
	for next := t.Peek(); next.Kind != scan.End || t.Err() != nil; next = t.Peek() {
		var err error
		switch {
		case next.Kind == ',' || next.Kind == ';':
			t.Take()
		case next.Is("board") && t.Rows == nil:
			err = scan.Errorf(next.Line, "the board must come before the pieces")
		case next.Is("board"):
			err = scan.Errorf(next.Line, "a second board begins; this form holds one puzzle a file, and JSON any number")
		case next.Is("pieces") && t.seen["pieces"] == 0:
			t.seen["pieces"] = t.Take().Line
			t.Accept(':')
		case next.Kind == scan.Word && settingKey.Match(next.Text):
			err = t.readSetting()
		case t.seen["pieces"] == 0:
			err = t.Expected(`"pieces:"`)
		default:
			err = t.readPiece()
		}
		if err != nil {
			return err
		}
	}
	switch open := func(row string) bool { return strings.Contains(row, "0") }; {
	case t.seen["pieces"] == 0:
		return scan.Errorf(t.Start, `no line "pieces:" follows this board`)
	case len(t.Pieces) == 0 && slices.ContainsFunc(t.Rows, open):
		return scan.Errorf(t.seen["pieces"], `no piece follows "pieces:"`)
	}
	return nil
}

func (t *typed) readSetting() error {
	key, line := strings.ToLower(string(t.Peek().Text)), t.Take().Line
	if kind := t.Peek().Kind; kind == ':' || kind == '=' {
		t.Take()
	}
	if next := t.Peek(); next.Kind != scan.Word || next.Line != line {
		return scan.Errorf(line, "%s needs a value on its line", key)
	}
	return scan.At(line, t.set(key, string(t.Take().Text), line))
}

// readPiece reads a word such as 1x2*3, and the rules that follow it.
func (t *typed) readPiece() error {
	const wanted = `a piece such as 1x2, 1x2*3, "1x2 upright" or "1x2 at 0,3"`
	if t.Peek().Kind != scan.Word {
		return t.Expected(wanted)
	}
	line, word := t.Peek().Line, plainTimes.Replace(string(t.Take().Text))
	// Spaces may stand on either side of x and *.
	for next := t.Peek(); next.Kind == scan.Word && next.Line == line && len(word) < scan.MaxText; next = t.Peek() {
		more := plainTimes.Replace(string(next.Text))
		if !strings.ContainsAny(word[len(word)-1:]+more[:1], "x*") {
			break
		}
		word += more
		t.Take()
	}
	parts := typedPiece.FindStringSubmatch(word)
	if parts == nil {
		return scan.Errorf(line, "expected %s, found %s", wanted, scan.Quote(word))
	}
	first := len(t.Pieces)
	if err := t.addPieces(parts[1], parts[2], cmp.Or(parts[3], "1")); err != nil {
		return scan.At(line, err)
	}
	return t.readRules(first, line)
}

// readRules reads "upright", "at ROW,COL" and "turned", in any order, for the
// copies of one piece, which are those from first on.
func (t *typed) readRules(first, line int) (err error) {
	var rotate *bool
	var at *Placement
	turned := false
	for err == nil {
		switch next := t.Peek(); {
		case next.Is("upright") && rotate == nil:
			t.Take()
			rotate = new(false)
		case next.Is("turned") && !turned:
			t.Take()
			turned = true
		case next.Is("at") && at == nil:
			t.Take()
			at = new(Placement)
			*at, err = t.readPlace(first + 1)
		case at == nil && turned:
			return scan.Errorf(line, `piece %d is turned but not placed, as in "1x2 at 0,3 turned"`, first+1)
		case at != nil && len(t.Pieces) > first+1:
			return scan.Errorf(line, "piece %d has several copies in one place", first+1)
		default:
			if turned {
				at.Turned = true
			}
			for i := first; i < len(t.Pieces); i++ {
				t.Pieces[i].Rotate, t.Pieces[i].At = rotate, at
			}
			return nil
		}
	}
	return err
}

// readPlace reads ROW,COL, or a placement in brackets as an answer has it.
func (t *typed) readPlace(number int) (Placement, error) {
	if t.AtList() {
		return readPlacement(t.Scanner, fmt.Sprint("the place of piece ", number), true)
	}
	var place [2]int
	for i := range place {
		value, err := scan.Whole(string(t.Peek().Text))
		if err != nil {
			return Placement{}, t.Expected(fmt.Sprintf(`the row and the column of piece %d, as in "at 0,3"`, number))
		}
		place[i] = value
		t.Take()
		t.Accept(',')
	}
	return Placement{Row: place[0], Col: place[1]}, nil
}
