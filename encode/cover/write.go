package cover

import (
	"bufio"
	"errors"
	"io"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Write writes p in the format of Read, in the narrower form that Knuth's
// programs take: if any name is not a distinct word of at most 8 bytes, all items
// are renamed, and colours become single characters. An item with more than 94
// colours needs longer ones, which only Read takes: see [Problem.CheckDLX3].
func (p *Problem) Write(w io.Writer) error {
	if p.Primary() == 0 {
		return errors.New("the text format cannot hold a problem with no primary item")
	}
	names, out := p.shortNames(), bufio.NewWriter(w)
	line := p.appendItems(nil, names)
	colours := colourNamer{names: map[Entry]string{}, used: map[int32]int{}}
	for option := 0; ; option++ {
		if _, err := out.Write(append(line, '\n')); err != nil {
			return err
		}
		if option == p.Options() {
			return out.Flush()
		}
		line = appendEntries(line[:0], p.Option(option), func(item int) string { return names[item] }, colours.name)
	}
}

// AppendOption appends an option to line as the text that it was read from,
// with single spaces. Colours that were never named are shown as numbers, and bytes
// that are no printable text as Go escapes them, so that they steer no terminal.
func (p *Problem) AppendOption(line []byte, option int) []byte {
	name := func(item int) string { return printable(p.Name(item)) }
	return appendEntries(line, p.Option(option), name, func(entry Entry) string {
		if int(entry.Colour) <= len(p.colours) {
			return printable(p.colours[entry.Colour-1])
		}
		return strconv.Itoa(int(entry.Colour))
	})
}

func printable(word string) string {
	if isPrintable(word) {
		return word
	}
	quoted := strconv.Quote(word)
	return quoted[1 : len(quoted)-1]
}

func isPrintable(word string) bool {
	hidden := func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) }
	return utf8.ValidString(word) && !strings.ContainsFunc(word, hidden)
}

func appendEntries(line []byte, entries []Entry, name func(item int) string, colour func(Entry) string) []byte {
	for i, entry := range entries {
		if i > 0 {
			line = append(line, ' ')
		}
		line = append(line, name(int(entry.Item))...)
		if entry.Colour != 0 {
			line = append(append(line, ':'), colour(entry)...)
		}
	}
	return line
}

func (p *Problem) appendItems(line []byte, names []string) []byte {
	for item, name := range names {
		if item > 0 {
			line = append(line, ' ')
		}
		if item == p.Primary() {
			line = append(line, "| "...)
		}
		if item < p.Primary() {
			least, most := p.Bounds(item)
			if least != most {
				line = append(strconv.AppendInt(line, int64(least), 10), ':')
			}
			if least != 1 || most != 1 {
				line = append(strconv.AppendInt(line, int64(most), 10), '|')
			}
		}
		line = append(line, name...)
	}
	return line
}

// shortNames returns the items' own names if Knuth's programs can read them all.
func (p *Problem) shortNames() []string {
	const maxName = 8
	names, seen := make([]string, p.Items()), make(map[string]bool, p.Items())
	for item := range names {
		name := p.Name(item)
		if len(name) > maxName || !isName(name) || !isPrintable(name) || seen[name] {
			for item := range names {
				names[item] = "i" + strconv.FormatInt(int64(item), 36)
			}
			break
		}
		names[item], seen[name] = name, true
	}
	return names
}

// alphabet is the colours of one character: all of printable ASCII, the plainest first.
const alphabet = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789" + "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"

// A colourNamer names the colours of each item apart, as they matter only there.
type colourNamer struct {
	names map[Entry]string
	used  map[int32]int
}

func (c colourNamer) name(entry Entry) string {
	if c.names[entry] == "" {
		if n := c.used[entry.Item]; n < len(alphabet) {
			c.names[entry] = alphabet[n : n+1]
		} else {
			c.names[entry] = strconv.Itoa(n)
		}
		c.used[entry.Item]++
	}
	return c.names[entry]
}
