package puzzle

import (
	"cmp"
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
	rowsStart    = regexp.MustCompile(`(?i)^board\s*:\s*(#.*)?$`)
	rowsEnd      = regexp.MustCompile(`(?i)^\s*((pieces|` + settingKeys + `)\s*$|\pL[\pL _-]*[:=])`)
	piecesTitle  = regexp.MustCompile(`(?i)^pieces\s*:\s*(#.*)?$`)
	firstPiece   = regexp.MustCompile(`(?i)^(pieces\s*:\s*)?\d[\d.,]*\s*[x×]\s*\d`)
	typedPiece   = regexp.MustCompile(`^([^x*]+)x([^x*]+)(?:\*([^x*]+))?$`)
)

// startsTyped reports whether a line starts the rows of a typed puzzle, or else has
// its first pieces. "pieces:" alone does not tell, as it may be the title of a table.
func startsTyped(text string, above []textLine) bool {
	match := firstPiece.FindStringSubmatch(text)
	if match == nil || match[1] != "" {
		return match != nil || rowsStart.MatchString(text)
	}
	titles := withoutComments(above)
	return len(titles) > 0 && piecesTitle.MatchString(titles[len(titles)-1].trimmed())
}

// readTyped reads from the line for which startsTyped holds.
func (d *draft) readTyped(first string, titles []textLine) error {
	if rowsStart.MatchString(first) {
		if err := d.readTypedRows(); err != nil {
			return err
		}
	} else if !rowsEnd.MatchString(first) {
		d.seen["pieces"] = d.start
	}
	for _, title := range titles {
		if err := d.readTitle(title); err != nil {
			return err
		}
	}
	if err := d.readRest(); err != nil {
		return err
	}
	if d.rows == nil && d.width == 0 {
		return refuseRules(titles, "board", "width")
	}
	return nil
}

func (d *draft) readTypedRows() error {
	heading, _ := d.PeekLine()
	indent := heading[:len(heading)-len(strings.TrimLeft(heading, " \t"))]
	d.rows = []string{}
	for {
		d.SkipLine()
		line, ok := d.PeekLine()
		// Trailing blanks cannot be seen, so they must not widen the board.
		line = strings.TrimRight(plainSpaces(line), " \t")
		if !ok || rowsEnd.MatchString(line) {
			break
		}
		if err := checkRow(strings.TrimPrefix(line, indent), len(d.rows)+1); err != nil {
			return scan.At(d.Line(), err)
		}
		d.rows = append(d.rows, line)
	}
	// A form that is indented as a whole has no solid columns on that account.
	last, _ := d.PeekLine()
	flush := func(line string) bool { return line != "" && !strings.HasPrefix(line, indent) }
	if !flush(last) && !slices.ContainsFunc(d.rows, flush) {
		for i, row := range d.rows {
			d.rows[i] = strings.TrimPrefix(row, indent)
		}
	}
	return nil
}

// readTitle takes the setting in a title, if it is one. Above rows, "Board: my first" is a mere title.
func (d *draft) readTitle(title textLine) error {
	if match := settingTitle.FindStringSubmatch(title.trimmed()); match != nil {
		key, value := strings.ToLower(match[1]), strings.TrimSpace(match[2])
		if key != "board" || d.rows == nil || firstPiece.MatchString(value) {
			return d.set(key, value, title.number)
		}
	}
	switch {
	case d.rows == nil && strings.Trim(title.text, "0. \t") == "":
		return scan.Errorf(title.number, `rows need the line "board:" above them`)
	case d.rows == nil && d.height == 0:
		return refuseRule(title, "height")
	}
	return refuseRule(title)
}

// set obeys a setting.
func (d *draft) set(key, value string, line int) (err error) {
	truth, isTruth := truthWords[strings.ToLower(value)]
	switch {
	case d.seen[key] > 0 || key == "board" && d.height+d.width > 0:
		err = fmt.Errorf("%s is given twice", key)
	case key == "board":
		if d.height, d.width, err = ParseSize(value); err != nil {
			err = fmt.Errorf(`%w; rows go on the lines below "board:"`, err)
		}
	case key == "height" || key == "width":
		err = cmp.Or(refuseThousands(value), d.setSide(key, value))
	case !isTruth:
		err = fmt.Errorf("expected yes or no for %s, found %s", key, scan.Quote(value))
	case key == "waste":
		d.Waste = truth
	default:
		d.NoRotate = !truth
	}
	d.seen[key] = line
	return scan.At(line, err)
}

// readRest reads settings and pieces up to the end of the input.
func (d *draft) readRest() error {
	for next := d.Peek(); next.Kind != scan.End || d.Err() != nil; next = d.Peek() {
		var err error
		switch {
		case next.Kind == ',' || next.Kind == ';':
			d.Take()
		case next.Is("board") && d.rows == nil:
			err = scan.Errorf(next.Line, "the board must come before the pieces")
		case next.Is("board"):
			err = scan.Errorf(next.Line, "a second board begins; this form holds one puzzle a file, and JSON many")
		case next.Is("pieces") && d.seen["pieces"] == 0:
			d.seen["pieces"] = d.Take().Line
			d.Accept(':')
		case next.Kind == scan.Word && settingKey.Match(next.Text):
			err = d.readSetting()
		case next.Kind == scan.Word && next.Indent >= 0 && !strings.Contains(digits, string(next.Text[:1])):
			err = d.refuseSetting()
		case d.seen["pieces"] == 0:
			err = d.Expected(`"pieces:"`)
		default:
			err = d.readTypedPiece()
		}
		if err != nil {
			return err
		}
	}
	switch open := func(row string) bool { return strings.Contains(row, "0") }; {
	case d.seen["pieces"] == 0:
		return scan.Errorf(d.start, `no line "pieces:" follows this board`)
	case len(d.Pieces) == 0 && slices.ContainsFunc(d.rows, open):
		return scan.Errorf(d.seen["pieces"], `no piece follows "pieces:"`)
	}
	return nil
}

func (d *draft) readSetting() error {
	key, line := strings.ToLower(string(d.Peek().Text)), d.Take().Line
	if kind := d.Peek().Kind; kind == ':' || kind == '=' {
		d.Take()
	}
	if next := d.Peek(); next.Kind != scan.Word || next.Line != line {
		return scan.Errorf(line, "%s needs a value on its line", key)
	}
	return d.set(key, string(d.Take().Text), line)
}

// refuseSetting refuses a line that starts with a word that is no key.
func (d *draft) refuseSetting() error {
	word, line := string(d.Peek().Text), d.Take().Line
	rest, _ := d.PeekLine()
	text := textLine{line, word + rest}
	const wanted = `"pieces:", a piece such as 1x2, or one of the settings waste, rotate, height and width`
	if err := refuseRule(text, "board", "height", "width"); err != nil {
		return err
	}
	return scan.Errorf(line, "expected %s, found %v", wanted, text)
}

// readTypedPiece reads a word such as 1x2*3, and the rules that follow it.
func (d *draft) readTypedPiece() error {
	const wanted = `a piece such as 1x2, 1x2*3, "1x2 upright" or "1x2 at 0,3"`
	if d.Peek().Kind != scan.Word {
		return d.Expected(wanted)
	}
	line, word := d.Peek().Line, plainTimes.Replace(string(d.Take().Text))
	// Spaces may stand on either side of x and *.
	for next := d.Peek(); next.Kind == scan.Word && next.Line == line && len(word) < scan.MaxText; next = d.Peek() {
		more := plainTimes.Replace(string(next.Text))
		if !strings.ContainsAny(word[len(word)-1:]+more[:1], "x*") {
			break
		}
		word += more
		d.Take()
	}
	parts := typedPiece.FindStringSubmatch(word)
	if parts == nil && scan.IsNumber(word) {
		return scan.Errorf(line, "expected %s, found %s; a side has no comma, be it for a fraction or for thousands",
			wanted, scan.Quote(word))
	}
	if parts == nil || strings.IndexAny(word, "+-."+digits) != 0 {
		return scan.Errorf(line, "expected %s, found %s", wanted, scan.Quote(word))
	}
	piece := writtenPiece{h: parts[1], w: parts[2], count: cmp.Or(parts[3], "1")}
	if err := d.readTypedRules(&piece, line); err != nil {
		return err
	}
	return scan.At(line, cmp.Or(refuseThousands(parts[1:]...), d.add(piece)))
}

// readTypedRules reads "upright", "at ROW,COL" and "turned", in any order.
func (d *draft) readTypedRules(piece *writtenPiece, line int) error {
	for turned := false; ; {
		switch next := d.Peek(); {
		case next.Is("upright") && piece.rotate == nil:
			d.Take()
			piece.rotate = new(false)
		case next.Is("turned") && !turned:
			d.Take()
			turned = true
		case next.Is("at") && piece.at == nil:
			d.Take()
			if err := d.readTypedPlace(piece); err != nil {
				return err
			}
		case turned && piece.at == nil:
			return scan.Errorf(line, `piece %d is turned but not placed, as in "1x2 at 0,3 turned"`, len(d.Pieces)+1)
		case turned:
			piece.at.Turned = true
			return nil
		default:
			return nil
		}
	}
}

// readTypedPlace reads ROW,COL, or a placement in brackets.
func (d *draft) readTypedPlace(piece *writtenPiece) error {
	if d.AtList() {
		return d.readPlace(piece)
	}
	piece.at = new(Placement)
	for _, coordinate := range []*int{&piece.at.Row, &piece.at.Col} {
		value, err := scan.Whole(string(d.Peek().Text))
		if err != nil {
			return d.Expected(fmt.Sprintf(`the row and the column of piece %d, as in "at 0,3"`, len(d.Pieces)+1))
		}
		*coordinate = value
		d.Take()
		d.Accept(',')
	}
	return nil
}
