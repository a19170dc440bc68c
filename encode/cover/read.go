package cover

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"github.com/packlab/packlab/puzzle/scan"
)

// Limits on the text.
const (
	maxInput = 256 << 20 // bytes
	// maxIdle bounds a run of lines that add nothing, as short ones would take
	// many seconds to reach maxInput.
	maxIdle     = 2_000_000
	maxWarnings = 100
)

// ReadOptions tune Read. The zero value works.
type ReadOptions struct {
	File string       // the name to use in messages
	Warn func(string) // told of the first 100 options that are dropped
}

// Read parses the text format of Knuth's DLX programs.
//
// Words are separated by white space. Blank lines, and those that start with
// "|", are skipped. The first other line names the primary items and then, from a
// word that starts with "|", the secondary ones. "v|name" wants an item v times,
// and "u:v|name" u to v times. Each later line is an option, in which "name:c" gives
// a secondary item the colour c. Names and colours are any number of any bytes but NUL.
//
// An option with no primary item is dropped with a warning, as it is by Knuth.
// The text may have up to 256 MiB, and its lines may end in LF, CRLF or CR.
func Read(r io.Reader, options ReadOptions) (*Problem, error) {
	file := cmp.Or(options.File, "input")
	input := &io.LimitedReader{R: scan.Decode(r), N: maxInput + 1}
	lines := bufio.NewScanner(input)
	lines.Buffer(make([]byte, 64<<10), 2*maxInput)
	lines.Split(new(lineSplitter).split)
	p := parser{items: map[string]int32{}, colours: map[string]int32{}}
	lastUsed, dropped := 0, 0
	// After an error, the scanner still gives what it has of the last line.
	for number := 1; lines.Scan() && lines.Err() == nil && input.N > 0; number++ {
		if number-lastUsed > maxIdle {
			return nil, fmt.Errorf("%s:%d: the input is past the limit of %d lines in a row without an option",
				file, number, maxIdle)
		}
		line := bytes.TrimSpace(lines.Bytes())
		if len(line) == 0 || line[0] == '|' {
			continue
		}
		switch err := p.line(string(line)); {
		case err == nil:
			lastUsed = number
		case !errors.Is(err, errNoPrimary):
			return nil, fmt.Errorf("%s:%d: %w%s", file, number, err, p.hint)
		case options.Warn != nil && dropped < maxWarnings:
			dropped++
			options.Warn(fmt.Sprintf("%s:%d: %v, and is dropped", file, number, err))
		}
	}
	switch {
	case lines.Err() != nil:
		return nil, fmt.Errorf("%s: %w", file, lines.Err())
	case input.N == 0:
		return nil, fmt.Errorf("%s: the input is past the limit of %d MiB", file, maxInput>>20)
	case p.problem == nil:
		return nil, fmt.Errorf("%s: there is no line of items", file)
	}
	return p.problem, nil
}

// A lineSplitter ends lines at LF, CRLF or CR.
type lineSplitter struct {
	searched int // bytes known to hold no end, so that a long line is searched once
}

func (s *lineSplitter) split(data []byte, atEOF bool) (advance int, line []byte, err error) {
	end := len(data)
	if i := bytes.IndexAny(data[s.searched:], "\r\n"); i >= 0 {
		end = s.searched + i
	}
	switch rest := data[end:]; {
	case len(data) == 0 || !atEOF && (len(rest) == 0 || string(rest) == "\r"):
		s.searched = end
		return 0, nil, nil
	case bytes.HasPrefix(rest, []byte("\r\n")):
		advance = end + 2
	default:
		advance = min(end+1, len(data))
	}
	s.searched = 0
	return advance, data[:end], nil
}

type parser struct {
	problem        *Problem // nil before the line of items
	items, colours map[string]int32
	option         []Entry
	hint           string // for any error, if the line of items looks like something else
}

func (p *parser) line(line string) error {
	switch {
	case strings.Contains(line, "\x00"):
		return errors.New("the line has NUL bytes, as in a binary file or UTF-16 without a byte-order mark")
	case p.problem == nil:
		p.hint = hintAt(line)
		return p.itemLine(line)
	}
	return p.optionLine(line)
}

var (
	onlyNumbers  = regexp.MustCompile(`^(p\s+\w+\s+)?\d+([\s,]+\d+)*$`)
	otherComment = regexp.MustCompile(`^(#|%|//)`)
)

// hintAt returns what may be wrong with a file that starts with the given line.
// Such a line is no fault in itself, as names may be numbers or start with "#".
func hintAt(line string) string {
	line = line[:min(len(line), 200)]
	switch {
	case onlyNumbers.MatchString(strings.TrimRight(line, " \t,")):
		return "; if the first line counts the items and options, or is a row of a matrix, " +
			"this is another format: here it names the items"
	case otherComment.MatchString(line):
		return `; the first line was taken for the items, as a comment starts with "|"`
	}
	return ""
}

func (p *parser) itemLine(line string) (err error) {
	var primary []Item
	var secondary []string
	pastBar := false
	for word := range strings.FieldsSeq(line) {
		word, atBar := strings.CutPrefix(word, "|")
		if atBar && pastBar {
			return errors.New(`the line of items has a second "|"`)
		}
		pastBar = pastBar || atBar
		if word == "" {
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

// parseItem reads "name", "v|name" or "u:v|name", in which an empty u is 0.
func parseItem(word string) (Item, error) {
	item := Item{Name: word, Min: 1, Max: 1}
	if bounds, name, found := strings.Cut(word, "|"); found {
		low, high, isRange := strings.Cut(bounds, ":")
		if !isRange {
			high = low
		}
		least, lowErr := strconv.ParseUint(cmp.Or(low, "0"), 10, 31)
		most, highErr := strconv.ParseUint(high, 10, 31)
		if lowErr != nil || highErr != nil {
			return Item{}, fmt.Errorf(`%.40q is neither v|name nor u:v|name with whole numbers up to %d; `+
				`the "|" before secondary items follows a space`, word, MaxSize)
		}
		item = Item{Name: name, Min: int(least), Max: int(most)}
	}
	if !isName(item.Name) {
		return Item{}, fmt.Errorf(`%.40q is no item: a name is a word without ":" or "|"`, word)
	}
	return item, nil
}

func isName(word string) bool { return word != "" && !strings.ContainsAny(word, ":|") }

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
			if colour == "" {
				return fmt.Errorf("%.40q needs a colour after its colon", word)
			}
			entry.Colour = p.colour(colour)
		}
		p.option = append(p.option, entry)
		if len(p.option) > len(p.items) {
			break // it repeats an item, as Add will say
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
