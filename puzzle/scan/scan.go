// Package scan reads the text that people give us, as lines or as the tokens
// that JSON, JavaScript and Python literals share.
//
// A Scanner holds one token or line at a time and clips even that, so input of
// any size needs constant memory. It reads no further than it is asked to, so a
// puzzle that comes down a pipe is answered before the next is written.
package scan

import (
	"fmt"
	"io"
)

// MaxText is the length in bytes at which lines and tokens are clipped.
const MaxText = 64 << 10

// maxLines bounds the lines from one mark to the next, since it takes many seconds
// to pass the limit on bytes in empty lines or short comments. The largest puzzle,
// with a line for each number and bracket, has a fifth as many.
const maxLines = 2_000_000

// A Scanner reads lines and tokens, in any mix. A line ends in LF, CRLF or CR.
type Scanner struct {
	source io.Reader
	buffer []byte // read from source; buffer[next:] is still to be scanned
	next   int
	err    error // why source gives no more

	offset   int64 // of buffer[0] in the input
	limit    int64 // the most bytes from one mark to the next
	mark     int64
	markLine int
	limited  bool // err is one of the two limits

	line      int
	lineStart int64 // the offset of the line
	lineUsed  bool  // a token has begun on the line
	afterCR   int64 // the offset after the last CR, where an LF ends no line

	token  Token
	peeked bool

	// While RawValue copies, the text so far is copied and then buffer[copyFrom:next].
	copying  bool
	copied   []byte
	copyFrom int
}

// New returns a scanner of r that stops with an error after about limit bytes,
// or maxLines lines, without a call of Mark.
func New(r io.Reader, limit int64) *Scanner {
	return &Scanner{source: Decode(r), buffer: make([]byte, 0, 4096), limit: limit, line: 1, afterCR: -1}
}

// Mark starts the count towards the limit anew, even if it had been reached.
func (s *Scanner) Mark() {
	s.mark, s.markLine = s.position(), s.line
	if s.limited {
		s.err, s.limited, s.peeked = nil, false, false
	}
}

// Err returns what ended the input early, or nil.
func (s *Scanner) Err() error {
	if s.err == io.EOF {
		return nil
	}
	return s.err
}

// Line returns the number, from 1, of the line that the scanner has reached.
func (s *Scanner) Line() int { return s.line }

func (s *Scanner) position() int64 { return s.offset + int64(s.next) }

// fill reads more into the buffer, and reports whether there was more.
func (s *Scanner) fill() bool {
	if s.copying {
		s.copied, s.copyFrom = append(s.copied, s.buffer[s.copyFrom:s.next]...), 0
	}
	if s.next > 0 {
		s.offset += int64(s.next)
		s.buffer, s.next = s.buffer[:copy(s.buffer, s.buffer[s.next:])], 0
	}
	switch {
	case s.err != nil:
	case s.offset-s.mark > s.limit:
		s.err, s.limited = fmt.Errorf("the input is past the limit of %d MiB a puzzle", s.limit>>20), true
	case s.line-s.markLine > maxLines:
		s.err, s.limited = fmt.Errorf("the input is past the limit of %d lines a puzzle", maxLines), true
	}
	held := len(s.buffer)
	if held == cap(s.buffer) {
		s.buffer = append(s.buffer, 0)[:held]
	}
	for s.err == nil && len(s.buffer) == held {
		var n int
		n, s.err = s.source.Read(s.buffer[held:cap(s.buffer)])
		s.buffer = s.buffer[:held+n]
	}
	return len(s.buffer) > held
}

// more reports whether there is a byte to scan.
func (s *Scanner) more() bool { return s.next < len(s.buffer) || s.fill() }

// ahead reports whether the input goes on with prefix. It waits for no byte
// after the first that differs.
func (s *Scanner) ahead(prefix string) bool {
	for i := range len(prefix) {
		if s.next+i == len(s.buffer) && !s.fill() || s.buffer[s.next+i] != prefix[i] {
			return false
		}
	}
	return true
}

// skip passes prefix if the input goes on with it.
func (s *Scanner) skip(prefix string) bool {
	found := s.ahead(prefix)
	if found {
		s.next += len(prefix)
	}
	return found
}

// newline passes the CR or LF that is next.
func (s *Scanner) newline() {
	if s.buffer[s.next] == '\r' {
		s.line++
		s.afterCR = s.position() + 1
	} else if s.position() != s.afterCR {
		s.line++
	}
	s.next++
	s.lineStart, s.lineUsed = s.position(), false
}

// lineEnd returns the index of the first CR or LF, or len(b).
func lineEnd(b []byte) int {
	for i, c := range b {
		if c == '\n' || c == '\r' {
			return i
		}
	}
	return len(b)
}

// PeekLine returns the rest of the line, without its end and clipped a little
// past MaxText, or false at the end of the input. A token that has been peeked
// at is not part of the rest.
func (s *Scanner) PeekLine() (string, bool) {
	if s.position() == s.afterCR && s.ahead("\n") {
		s.newline()
	}
	length := 0
	for {
		length += lineEnd(s.buffer[s.next+length:])
		if s.next+length < len(s.buffer) || length > MaxText || !s.fill() {
			return string(s.buffer[s.next : s.next+length]), s.next < len(s.buffer)
		}
	}
}

// SkipLine passes the rest of the line and its end, and forgets a peeked token.
func (s *Scanner) SkipLine() {
	s.peeked = false
	for s.more() {
		s.next += lineEnd(s.buffer[s.next:])
		if s.next < len(s.buffer) {
			s.newline()
			return
		}
	}
}
