package process

import (
	"bufio"
	"io"
	"strings"
	"time"
)

const (
	stdoutKept = 16 << 20 // ten times the longest answer
	stderrKept = 400      // at each end
	stderrTail = 256 << 10
)

// A tail keeps the end of a stream, so that a flood costs bounded memory.
type tail struct {
	size    int
	data    []byte
	written time.Time
}

func (t *tail) Write(p []byte) (int, error) {
	if len(t.data) > 2*t.size {
		t.data = append(t.data[:0], t.bytes()...)
	}
	t.data, t.written = append(t.data, p...), time.Now()
	return len(p), nil
}

func (t *tail) bytes() []byte { return t.data[max(0, len(t.data)-t.size):] }

// An Excerpt keeps both ends of an error stream: a Go panic gives its cause
// first, and a Python traceback last. The zero value is ready for use.
type Excerpt struct {
	head []byte
	rest tail
}

func (e *Excerpt) Write(p []byte) (int, error) {
	n := min(len(p), stderrKept-len(e.head))
	e.head, e.rest.size = append(e.head, p[:n]...), stderrKept
	e.rest.Write(p[n:])
	return len(p), nil
}

// String returns the excerpt on one line.
func (e *Excerpt) String() string {
	gap := ""
	if len(e.rest.data) > stderrKept {
		gap = " ... "
	}
	text := strings.ToValidUTF8(string(e.head)+gap+string(e.rest.bytes()), "?")
	return strings.Join(strings.Fields(text), " ")
}

// greeting starts a warden's output. Whatever a program of the user's prints
// before it calls bench.Main comes earlier, and is skipped.
const greeting = "\x00"

func afterGreeting(r io.Reader) io.Reader {
	buffered := bufio.NewReader(r)
	buffered.ReadString(greeting[0]) // an error comes again at the next read
	return buffered
}
