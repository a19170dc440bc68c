package scan

import (
	"bytes"
	"fmt"
	"strings"
	"unicode"
)

// An Error is a fault at one line of the input.
type Error struct {
	Line int
	Err  error
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }
func (e *Error) Unwrap() error { return e.Err }

// Errorf returns an Error.
func Errorf(line int, format string, args ...any) error {
	return &Error{line, fmt.Errorf(format, args...)}
}

// At returns err as an Error at the given line, or nil if it is nil.
func At(line int, err error) error {
	if err == nil {
		return nil
	}
	return &Error{line, err}
}

// InFile puts a file's name, if there is one, before an error or its line.
func InFile(file string, err error) error {
	if file == "" || err == nil {
		return err
	}
	if at, ok := err.(*Error); ok {
		return fmt.Errorf("%s:%d: %w", file, at.Line, at.Err)
	}
	return fmt.Errorf("%s: %w", file, err)
}

// Expected returns the error that the next token is not what it should be.
func (s *Scanner) Expected(what string) error {
	found := s.Peek()
	if err := s.Err(); err != nil {
		return &Error{found.Line, err}
	}
	return Errorf(found.Line, "expected %s, found %v", what, found)
}

// deepest is the limit on brackets within brackets.
const deepest = 200

var closers = [256]Kind{'[': ']', '(': ')', '{': '}'}

// AtList reports whether a list or a Python tuple is next.
func (s *Scanner) AtList() bool { return s.Peek().Kind == '[' || s.Peek().Kind == '(' }

// Items reads the bracket that is next, calls item at the start of each of its
// items, and reads the closing bracket. A comma may follow the last item.
func (s *Scanner) Items(item func() error) error {
	closer := closers[s.Take().Kind]
	for !s.Accept(closer) {
		if err := item(); err != nil {
			return err
		}
		if !s.Accept(',') && s.Peek().Kind != closer {
			return s.Expected(fmt.Sprintf("',' or '%c'", closer))
		}
	}
	return nil
}

// Fields reads the object that is next, and calls field at the start of each
// value with its key in lower case.
func (s *Scanner) Fields(field func(key string, line int) error) error {
	return s.Items(func() error {
		t := s.Peek()
		if t.Kind != Word && t.Kind != String {
			return s.Expected("a key")
		}
		key, line := strings.ToLower(strings.TrimSpace(string(t.Text))), t.Line
		s.Take()
		if !s.Accept(':') {
			return s.Expected("':' after " + Quote(key))
		}
		return field(key, line)
	})
}

// SkipValue passes one value. An object that begins a line no further in than
// indent is not part of it: that is the next record, after one that was cut off.
func (s *Scanner) SkipValue(indent int) error {
	return s.skipValue(indent, 0)
}

// RawValue passes one value, and returns it as it is written. No token may be peeked at.
func (s *Scanner) RawValue() ([]byte, error) {
	s.copying, s.copyFrom = true, s.next
	err := s.SkipValue(-1)
	raw := append(s.copied, s.buffer[s.copyFrom:s.next]...)
	s.copying, s.copied = false, nil
	return bytes.TrimSpace(raw), err
}

func (s *Scanner) skipValue(indent, depth int) error {
	switch t := s.Peek(); {
	case depth > deepest:
		return Errorf(t.Line, "brackets are nested past the limit of %d", deepest)
	case t.Kind == Word || t.Kind == String:
		s.Take()
		return nil
	case s.AtList():
		return s.Items(func() error { return s.skipValue(indent, depth+1) })
	case t.Kind == '{' && (t.Indent < 0 || t.Indent > indent):
		return s.Fields(func(string, int) error { return s.skipValue(indent, depth+1) })
	}
	return s.Expected("a value")
}

// Each calls visit with every token up to the end of the input, and with the
// number of brackets that are open before it. It is for lists whose items matter
// and whose punctuation does not, but it does see to it that brackets match:
// one left open means that the input was cut off.
func (s *Scanner) Each(visit func(t *Token, depth int) error) error {
	var open []Kind
	for {
		t, depth := s.Peek(), len(open)
		switch t.Kind {
		case Word, String, ',', ';':
		case '[', '(', '{':
			open = append(open, closers[t.Kind])
			if depth > deepest {
				return Errorf(t.Line, "brackets are nested past the limit of %d", deepest)
			}
		default:
			switch {
			case depth > 0 && t.Kind == open[depth-1]:
				open = open[:depth-1]
			case depth > 0:
				return s.Expected(fmt.Sprintf("an item or '%c'", open[depth-1]))
			case t.Kind != End || s.Err() != nil:
				return s.Expected("an item")
			default:
				return nil
			}
		}
		if err := visit(s.Take(), depth); err != nil {
			return err
		}
	}
}

// Parts yields the parts of a token's text that white space or commas separate.
func (t *Token) Parts(yield func([]byte) bool) {
	if t.Kind == Word {
		yield(t.Text)
		return
	}
	bytes.FieldsFuncSeq(t.Text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })(yield)
}
