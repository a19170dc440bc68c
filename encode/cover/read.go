package cover

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/packlab/packlab/internal/input/text"
)

// maxInput is the most bytes of text that Read takes.
const maxInput = 256 << 20

// ReadOptions tune Read. The zero value works.
type ReadOptions struct {
	File string       // the name to use in messages
	Warn func(string) // told of each option that is dropped
}

// Read parses the text format of Knuth's DLX programs.
//
// Words are separated by white space. Blank lines, and those that start with
// "|", are skipped. The first other line names the primary items and then, after
// a lone "|", the secondary ones. "v|name" wants an item v times, and "u:v|name"
// u to v times. Each later line is an option, in which "name:c" gives a secondary
// item the colour c. Names and colours may be of any length.
//
// An option with no primary item is dropped with a warning, as it is by Knuth.
// The text may have up to 256 MiB.
func Read(r io.Reader, options ReadOptions) (*Problem, error) {
	file := cmp.Or(options.File, "input")
	input := &io.LimitedReader{R: text.NewReader(r), N: maxInput + 1}
	lines := bufio.NewReader(input)
	parser := parser{items: map[string]int32{}, colours: map[string]int32{}}
	for number, more := 1, true; more; number++ {
		line, err := lines.ReadString('\n')
		if more = err == nil; !more && err != io.EOF {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		if input.N == 0 {
			return nil, fmt.Errorf("%s: the input is past the limit of %d MiB", file, maxInput>>20)
		}
		switch err := parser.line(line); {
		case err == nil:
		case !errors.Is(err, errNoPrimary):
			return nil, fmt.Errorf("%s:%d: %w", file, number, err)
		case options.Warn != nil:
			options.Warn(fmt.Sprintf("%s:%d: %v, and is dropped", file, number, err))
		}
	}
	if parser.problem == nil {
		return nil, fmt.Errorf("%s: there is no line of items", file)
	}
	return parser.problem, nil
}

type parser struct {
	problem        *Problem // nil before the line of items
	items, colours map[string]int32
	option         []Entry
}

func (p *parser) line(line string) error {
	line = strings.TrimSpace(line)
	switch {
	case strings.Contains(line, "\r"):
		return errors.New("a carriage return is inside the line: end lines with LF or CRLF")
	case line == "" || line[0] == '|':
		return nil
	case p.problem == nil:
		return p.itemLine(line)
	}
	return p.optionLine(line)
}

func (p *parser) itemLine(line string) (err error) {
	var primary []Item
	var secondary []string
	pastBar := false
	for word := range strings.FieldsSeq(line) {
		if word == "|" {
			if pastBar {
				return errors.New(`the line of items has a second "|"`)
			}
			pastBar = true
			continue
		}
		item, err := parseItem(word)
		if err != nil {
			return err
		}
		if _, taken := p.items[item.Name]; taken {
			return fmt.Errorf("item %.40q is named twice", item.Name)
		}
		p.items[item.Name] = int32(len(p.items))
		switch {
		case !pastBar:
			primary = append(primary, item)
		case item.Name != word:
			return fmt.Errorf("%.40q is secondary, so it cannot have a multiplicity", word)
		default:
			secondary = append(secondary, item.Name)
		}
	}
	p.problem, err = New(primary, secondary)
	return err
}

// parseItem reads "name", "v|name" or "u:v|name".
func parseItem(word string) (Item, error) {
	item := Item{Name: word, Min: 1, Max: 1}
	if bounds, name, found := strings.Cut(word, "|"); found {
		low, high, isRange := strings.Cut(bounds, ":")
		if !isRange {
			high = low
		}
		least, lowErr := strconv.ParseUint(low, 10, 31)
		most, highErr := strconv.ParseUint(high, 10, 31)
		if lowErr != nil || highErr != nil {
			return Item{}, fmt.Errorf(`%.40q is neither v|name nor u:v|name with whole numbers up to %d; the "|" before secondary items stands alone`, word, MaxSize)
		}
		item = Item{Name: name, Min: int(least), Max: int(most)}
	}
	if !isName(item.Name) {
		return Item{}, fmt.Errorf(`%.40q is no item: a name is printable UTF-8 text without ":" or "|"`, word)
	}
	return item, nil
}

// isName reports whether s can stand in a file, and on a terminal, as a name.
func isName(s string) bool { return isText(s) && !strings.ContainsAny(s, ":|") }

func isText(s string) bool {
	return s != "" && utf8.ValidString(s) && !strings.ContainsFunc(s, func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) })
}

func (p *parser) optionLine(line string) error {
	p.option = p.option[:0]
	for word := range strings.FieldsSeq(line) {
		name, colour, coloured := strings.Cut(word, ":")
		item, known := p.items[name]
		if !known {
			return fmt.Errorf("%.40q is not in the line of items", name)
		}
		entry := Entry{Item: item}
		if coloured {
			if !isText(colour) {
				return fmt.Errorf("%.40q needs a colour in printable UTF-8 text after its colon", word)
			}
			entry.Colour = p.colour(colour)
		}
		// An option that is longer than this repeats an item, as Add will say.
		if p.option = append(p.option, entry); len(p.option) > len(p.items) {
			break
		}
	}
	return p.problem.Add(p.option...)
}

// colour numbers the colours from 1, in the order in which they appear.
func (p *parser) colour(name string) int32 {
	if p.colours[name] == 0 {
		name = strings.Clone(name) // or it would keep its whole line in memory
		p.problem.colours = append(p.problem.colours, name)
		p.colours[name] = int32(len(p.problem.colours))
	}
	return p.colours[name]
}
