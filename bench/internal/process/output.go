package process

import (
	"bufio"
	"io"
	"regexp"
	"strings"
)

const (
	replyKept  = LongestAnswer / 3 * 4 // of a worker's standard output, where a certificate is in base 64
	streamKept = 256 << 10             // of any other stream
	stderrKept = 400                   // at each end
)

// An output takes in what a program writes.
type output struct {
	stdout, stderr         io.Writer
	stdoutTail, stderrTail tail
	excerpt                Excerpt
	sieves                 []*sieve // the first that has an answer counts
}

func newOutput(r Request) (*output, error) {
	o := &output{stdoutTail: tail{size: streamKept}, stderrTail: tail{size: streamKept}}
	o.stdout, o.stderr = &o.stdoutTail, io.MultiWriter(&o.stderrTail, &o.excerpt)
	switch {
	case r.Self:
		o.stdoutTail.size = replyKept
	case r.Pattern == "":
		o.stdout = o.sift(o.stdout, objectSieve())
	default:
		pattern, err := regexp.Compile(r.Pattern)
		if err != nil {
			return nil, err
		}
		o.stdout = o.sift(o.stdout, matchSieve(pattern))
		o.stderr = o.sift(o.stderr, matchSieve(pattern))
	}
	return o, nil
}

func (o *output) sift(stream io.Writer, s *sieve) io.Writer {
	o.sieves = append(o.sieves, s)
	return io.MultiWriter(stream, s)
}

func (o *output) fill(outcome *Outcome) {
	outcome.Stdout, outcome.StderrTail, outcome.Stderr = o.stdoutTail.bytes(), o.stderrTail.bytes(), o.excerpt.String()
	for _, s := range o.sieves {
		if outcome.Answers = s.finish(); outcome.Answers != nil {
			return
		}
	}
}

// A tail keeps the end of a stream, so that a flood costs bounded memory.
type tail struct {
	size int
	data []byte
}

func (t *tail) Write(p []byte) (int, error) {
	if len(t.data) > 2*t.size {
		t.data = append(t.data[:0], t.bytes()...)
	}
	t.data = append(t.data, p...)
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

// greeting starts a supervisor's output. Whatever a program of the user's prints
// before it calls bench.Main comes earlier, and is skipped.
const greeting = "\x00"

func afterGreeting(r io.Reader) io.Reader {
	buffered := bufio.NewReader(r)
	buffered.ReadString(greeting[0]) // an error comes again at the next read
	return buffered
}
