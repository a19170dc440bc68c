package scan

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// A Kind is one of the constants below, or one of the marks {}[](),:;= itself.
type Kind byte

// The kinds of token that are no mark.
const (
	End    Kind = iota // of the input
	Word               // a number, a name, or any other run of characters
	String             // in single or double quotes
	Broken             // Text says what is wrong
)

// A Token is valid until the scanner reads on.
type Token struct {
	Kind   Kind
	Text   []byte // of a Word or String, with escapes undone; clipped a little past MaxText
	Line   int
	Indent int // the bytes before it if it is the first on its line, or else -1
}

// Is reports whether the token is the given word or string, in any case.
func (t *Token) Is(text string) bool {
	return (t.Kind == Word || t.Kind == String) && len(t.Text) == len(text) && strings.EqualFold(string(t.Text), text)
}

// String describes the token for a message.
func (t *Token) String() string {
	switch t.Kind {
	case End:
		return "the end of the input"
	case Word:
		return Quote(string(t.Text))
	case String:
		return "the string " + Quote(string(t.Text))
	case Broken:
		return string(t.Text)
	}
	return "'" + string(rune(t.Kind)) + "'"
}

// Quote makes a user's text short and safe for a message.
func Quote(text string) string {
	const longest = 40
	if utf8.RuneCountInString(text) > longest {
		return strconv.Quote(string([]rune(text)[:longest])) + "..."
	}
	return strconv.Quote(text)
}

// Peek returns the next token. White space and comments (#, //, /* */ and
// Markdown's code fences) are no tokens.
func (s *Scanner) Peek() *Token {
	if !s.peeked {
		s.scan()
		s.peeked = true
	}
	return &s.token
}

// Take returns the next token and passes it.
func (s *Scanner) Take() *Token {
	token := s.Peek()
	s.peeked = false
	return token
}

// Accept passes the next token if it is of the given kind.
func (s *Scanner) Accept(kind Kind) bool {
	s.peeked = s.Peek().Kind != kind
	return !s.peeked
}

// What a byte can begin.
const (
	letter = iota
	blank
	lineBreak
	mark
	quote
	special // a letter, unless the bytes after it make it a comment or a blank
)

var classes = func() (classes [256]byte) {
	for class, members := range [...]string{
		blank:     " \t\f\v\x1a",
		lineBreak: "\r\n",
		mark:      "{}[](),:;=",
		quote:     `"'`,
		special:   "#/`\xc2\xef",
	} {
		for _, c := range []byte(members) {
			classes[c] = byte(class)
		}
	}
	return classes
}()

// A no-break space comes with text pasted from a page, and a byte-order mark
// with each of several files joined into one.
const noBreakSpace, byteOrderMark = "\u00a0", "\ufeff"

func (s *Scanner) scan() {
	t := &s.token
	t.Text = t.Text[:0]
	for s.more() {
		c := s.buffer[s.next]
		switch class := classes[c]; {
		case class == blank:
			for s.next < len(s.buffer) && classes[s.buffer[s.next]] == blank {
				s.next++
			}
		case class == lineBreak:
			s.newline()
		case class == special && s.skip(noBreakSpace):
		case class == special && s.skip(byteOrderMark):
			s.lineStart += int64(len(byteOrderMark))
		case class == special && (c == '#' || s.ahead("//") || s.ahead("```")):
			s.SkipLine()
		case class == special && s.skip("/*"):
			t.Line, t.Indent = s.line, -1
			if !s.skipComment() {
				s.broken("a comment that is not closed")
				return
			}
		default:
			s.scanToken(c)
			return
		}
	}
	t.Kind, t.Indent = End, -1 // on the line of the last token, where a cut-off file ends
	t.Line = max(t.Line, 1)
}

func (s *Scanner) scanToken(c byte) {
	t := &s.token
	t.Line, t.Indent = s.line, -1
	if !s.lineUsed {
		t.Indent, s.lineUsed = int(s.position()-s.lineStart), true
	}
	switch classes[c] {
	case mark:
		t.Kind = Kind(c)
		s.next++
	case quote:
		s.next++
		s.scanString(c)
	default:
		s.scanWord()
	}
}

func (s *Scanner) skipComment() bool {
	for s.more() {
		if s.skip("*/") {
			return true
		}
		if classes[s.buffer[s.next]] == lineBreak {
			s.newline()
		} else {
			s.next++
		}
	}
	return false
}

func (s *Scanner) broken(what string) {
	s.token.Kind, s.token.Text = Broken, append(s.token.Text[:0], what...)
}

// keep passes n bytes and adds them to the token's text.
func (s *Scanner) keep(n int) {
	s.add(s.buffer[s.next : s.next+n]...)
	s.next += n
}

func (s *Scanner) add(text ...byte) {
	if len(s.token.Text) <= MaxText {
		s.token.Text = append(s.token.Text, text...)
	}
}

func (s *Scanner) scanWord() {
	s.token.Kind = Word
	for n := 1; ; n = 0 {
		for s.next+n < len(s.buffer) && classes[s.buffer[s.next+n]] == letter {
			n++
		}
		s.keep(n)
		if !s.more() {
			return
		}
		switch c := s.buffer[s.next]; {
		case classes[c] == letter:
		case classes[c] != special || c == '#' || s.ahead("//") || s.ahead("/*") || s.ahead(noBreakSpace):
			return
		default:
			s.keep(1)
		}
	}
}

// scanString stops at the end of the line, so that a lost quote spoils no other line.
func (s *Scanner) scanString(closer byte) {
	s.token.Kind = String
	for s.more() {
		n := 0
		for _, c := range s.buffer[s.next:] {
			if c == closer || c == '\\' || classes[c] == lineBreak {
				break
			}
			n++
		}
		s.keep(n)
		if s.next == len(s.buffer) {
			continue
		}
		c := s.buffer[s.next]
		if classes[c] == lineBreak {
			break
		}
		s.next++
		if c == closer {
			return
		}
		if !s.scanEscape() {
			s.broken(`a \ that begins no escape`)
			return
		}
	}
	s.broken("a string that is not closed")
}

func (s *Scanner) scanEscape() bool {
	if !s.more() {
		return false
	}
	if i := strings.IndexByte(`"'\/bfnrt`, s.buffer[s.next]); i >= 0 {
		s.next++
		s.add("\"'\\/\b\f\n\r\t"[i])
		return true
	}
	code, ok := s.scanCode("u")
	if ok && utf16.IsSurrogate(code) {
		if low, paired := s.scanCode(`\u`); paired {
			code = utf16.DecodeRune(code, low)
		}
	}
	s.add(utf8.AppendRune(nil, code)...)
	return ok
}

// scanCode passes prefix and four hexadecimal digits.
func (s *Scanner) scanCode(prefix string) (code rune, ok bool) {
	if !s.skip(prefix) {
		return 0, false
	}
	for range 4 {
		if !s.more() {
			return 0, false
		}
		digit, err := strconv.ParseUint(string(rune(s.buffer[s.next])), 16, 8)
		if err != nil {
			return 0, false
		}
		s.next++
		code = code<<4 | rune(digit)
	}
	return code, true
}
