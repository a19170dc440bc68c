package process

import (
	"bytes"
	"encoding/json"
	"io"
	"iter"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/packlab/packlab/puzzle/certificate"
)

const (
	// LongestAnswer has room for any certificate that can be checked, and for a solution beside it.
	LongestAnswer = certificate.MaxBytes + 16<<20
	longestMatch  = 256 << 10
	batch         = 32 << 20 // bytes between two searches
	fewAnswers    = 256      // up to so many, none is passed over
)

// An Answer is a part of a program's output that its Request asked for.
type Answer struct {
	Text  []byte        // nil if it is longer than LongestAnswer
	After time.Duration // from the program's start to the write that completed it
}

// A sieve finds the answers in a stream, however much is logged around them, in bounded memory.
// Time spent on a write holds the solver up, so a sieve only collects until the stream
// ends, or until so much has come that it must let some go.
type sieve struct {
	// find yields the answers in data that start before limit, each with the place of its end.
	find    func(data []byte, limit int) iter.Seq2[[]byte, int]
	longest int // an answer up to this long is whole in some search
	batch   int

	start   time.Time
	data    []byte
	dropped int // bytes before data
	writes  []write
	answers []Answer
	kept    int // bytes in those
}

type write struct {
	end   int // in the stream
	after time.Duration
}

// objectSieve returns a sieve for JSON objects that start a line and have a status.
func objectSieve() *sieve {
	s := &sieve{longest: LongestAnswer, batch: batch, start: time.Now()}
	s.find = func(data []byte, limit int) iter.Seq2[[]byte, int] { return objects(data, limit, s.longest) }
	return s
}

// matchSieve returns a sieve for what the first group of a pattern matches.
func matchSieve(pattern *regexp.Regexp) *sieve {
	s := &sieve{longest: longestMatch, batch: batch, start: time.Now()}
	s.find = func(data []byte, limit int) iter.Seq2[[]byte, int] {
		if source := pattern.String(); !strings.Contains(source, `\r`) && !strings.Contains(source, "\r") {
			data = bytes.ReplaceAll(data, []byte("\r"), []byte("\n")) // for ^ and $
		}
		return func(yield func([]byte, int) bool) {
			for _, match := range pattern.FindAllSubmatchIndex(data, -1) {
				if match[0] >= limit || !yield(data[max(match[2], 0):max(match[3], 0)], match[1]) {
					return
				}
			}
		}
	}
	return s
}

func (s *sieve) Write(p []byte) (int, error) {
	now := time.Since(s.start)
	if len(s.data) >= s.longest+s.batch {
		s.drop(s.search(len(s.data) - s.longest))
	}
	if len(s.data)+len(p) > cap(s.data) { // append alone would copy a long answer many times, on the solver's clock
		s.data = slices.Grow(s.data, len(s.data))
	}
	s.data = append(s.data, p...)
	s.writes = append(s.writes, write{s.dropped + len(s.data), now})
	// Millions of tiny writes would take more room than their bytes. One that
	// is merged into the next seems late by less than a millisecond.
	if n := len(s.writes); n > 2 && now-s.writes[n-3].after < time.Millisecond {
		s.writes = slices.Delete(s.writes, n-2, n-1)
	}
	return len(p), nil
}

// finish returns the answers of a stream that has ended.
func (s *sieve) finish() []Answer {
	s.search(len(s.data))
	return s.answers
}

// search keeps the answers that start before limit, and returns how much of the data is done with.
func (s *sieve) search(limit int) (done int) {
	for text, end := range s.find(s.data, limit) {
		s.keep(Answer{bytes.Clone(text), s.writes[s.writeOf(s.dropped+end)].after})
		done = end
	}
	return max(done, limit)
}

// keep adds an answer. Of a flood, it keeps about one for each percent by which the time grows.
func (s *sieve) keep(a Answer) {
	for n := len(s.answers); n > 0; n-- {
		crowded := n > fewAnswers && a.After-s.answers[n-2].After <= a.After/100
		if !crowded && s.kept+len(a.Text) <= fewAnswers*longestMatch+LongestAnswer {
			break
		}
		s.kept, s.answers = s.kept-len(s.answers[n-1].Text), s.answers[:n-1]
	}
	s.kept, s.answers = s.kept+len(a.Text), append(s.answers, a)
}

// drop forgets n bytes, but for whether they ended a line.
func (s *sieve) drop(n int) {
	s.data, s.dropped = slices.Delete(s.data, 0, n-1), s.dropped+n-1
	s.writes = slices.Delete(s.writes, 0, s.writeOf(s.dropped))
	if !strings.ContainsRune(LineEnds, rune(s.data[0])) {
		s.data[0] = '.'
	}
}

// writeOf returns the index of the write that brought the stream to a length.
func (s *sieve) writeOf(length int) int {
	i, _ := slices.BinarySearchFunc(s.writes, length, func(w write, length int) int { return w.end - length })
	return i
}

// LineEnds are the bytes after which a terminal starts afresh. A progress line
// ends in one of the last two.
const LineEnds = "\n\r\b"

// unseen matches what a terminal does not show: the codes that erase a progress line
// or set a colour, and a byte-order mark.
var unseen = regexp.MustCompile(`\x1b\[[0-9;?]*[A-Za-z]|\x00|\x{feff}`)

// Visible returns text without what a terminal would not show.
func Visible(text []byte) []byte {
	if !bytes.ContainsAny(text, "\x1b\x00\ufeff") { // far quicker, and the usual case
		return text
	}
	return unseen.ReplaceAll(text, nil)
}

// objects is the find of an objectSieve. It yields nil for an object that is too long.
func objects(data []byte, limit, longest int) iter.Seq2[[]byte, int] {
	return func(yield func([]byte, int) bool) {
		// Objects that never close would each be read to the end of the data.
		budget := 4*len(data) + 1<<20
		for at := 0; ; {
			start := nextObject(data, at, limit)
			if start < 0 {
				return
			}
			source := bytes.NewReader(data[start:min(start+longest, len(data))])
			decoder := json.NewDecoder(source)
			var object struct{ Status string }
			err := decoder.Decode(&object)
			read := int(source.Size()) - source.Len()
			wanted := true
			switch at = start + 1; {
			case err == nil && object.Status != "":
				at = start + int(decoder.InputOffset())
				wanted = yield(data[start:at], at)
			case err == io.ErrUnexpectedEOF && read == longest:
				wanted = yield(nil, start+1)
				fallthrough
			default:
				if budget -= max(0, read-4096); budget < 0 { // a decoder reads a little ahead
					at = max(at, start+read/4)
				}
			}
			if !wanted {
				return
			}
		}
	}
}

// nextObject returns the place of the first brace from at on that starts a line, or -1
// if that line does not start before limit.
func nextObject(data []byte, at, limit int) int {
	for {
		brace := bytes.IndexByte(data[at:], '{')
		if brace < 0 {
			return -1
		}
		brace += at
		lineStart := at + bytes.LastIndexAny(data[at:brace], LineEnds) + 1
		if lineStart >= limit {
			return -1
		}
		startsLine := lineStart > at || at == 0
		if startsLine && len(bytes.TrimSpace(Visible(data[lineStart:brace]))) == 0 {
			return brace
		}
		at = brace + 1
	}
}
