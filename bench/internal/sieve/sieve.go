// Package sieve finds a solver's answer in its output, however much it logs before
// and after, in bounded memory.
//
// Time spent on a write holds the solver up, so a sieve only collects until it is
// asked, or until so much has come that it must let some go.
package sieve

import (
	"bytes"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"time"
)

const (
	batch         = 16 << 20 // bytes between two searches
	longestObject = 16 << 20 // ten times the longest answer
	longestMatch  = 256 << 10
)

// An Answer is what a sieve found.
type Answer struct {
	Text []byte
	Time time.Time // when its end was written

	end int64 // in the stream
}

// A Sieve is written a stream, and keeps the last answer in it.
type Sieve struct {
	// find returns the last answer in data and where that ends, or 0. Unless data
	// is final, the stream goes on.
	find    func(data []byte, final bool) (text []byte, end int)
	longest int // an answer up to this long is whole in some search
	batch   int

	data    []byte
	dropped int64 // bytes before data
	writes  []write
	last    *Answer
}

type write struct {
	end  int64
	time time.Time
}

// Objects returns a sieve for JSON objects that start a line and have a status.
func Objects() *Sieve { return &Sieve{find: lastObject, longest: longestObject, batch: batch} }

// Matches returns a sieve for what the first group of a pattern matches.
func Matches(pattern *regexp.Regexp) *Sieve {
	return &Sieve{longest: longestMatch, batch: batch, find: func(data []byte, final bool) ([]byte, int) {
		if source := pattern.String(); !strings.Contains(source, `\r`) && !strings.Contains(source, "\r") {
			data = bytes.ReplaceAll(data, []byte("\r"), []byte("\n")) // for ^ and $
		}
		for _, match := range slices.Backward(pattern.FindAllSubmatchIndex(data, -1)) {
			if final || match[1] < len(data) { // or it may be half a number
				return data[max(match[2], 0):max(match[3], 0)], match[1]
			}
		}
		return nil, 0
	}}
}

func (s *Sieve) Write(p []byte) (int, error) {
	if len(s.data) >= s.longest+s.batch {
		s.search(false)
		s.drop(len(s.data) - s.longest - 1)
	}
	s.data = append(s.data, p...)
	s.writes = append(s.writes, write{s.dropped + int64(len(s.data)), time.Now()})
	// Millions of tiny writes would take more room than their bytes. One that
	// is merged into the next seems late by less than a millisecond.
	if n := len(s.writes); n > 2 && s.writes[n-1].time.Sub(s.writes[n-3].time) < time.Millisecond {
		s.writes = slices.Delete(s.writes, n-2, n-1)
	}
	return len(p), nil
}

// Last returns the last answer, or nil. Call it when the stream has ended.
func (s *Sieve) Last() *Answer {
	s.search(true)
	return s.last
}

func (s *Sieve) search(final bool) {
	text, end := s.find(s.data, final)
	answer := Answer{Text: bytes.Clone(text), end: s.dropped + int64(end)}
	// One that ends no later has been seen before, and may have lost its start since.
	if end > 0 && (s.last == nil || answer.end > s.last.end) {
		answer.Time, s.last = s.writes[s.writeOf(answer.end)].time, &answer
	}
}

func (s *Sieve) drop(n int) {
	s.data, s.dropped = slices.Delete(s.data, 0, n), s.dropped+int64(n)
	s.data[0] = '.' // the cut is not the start of a line
	s.writes = slices.Delete(s.writes, 0, s.writeOf(s.dropped))
}

// writeOf returns the index of the write that brought the stream to a length.
func (s *Sieve) writeOf(length int64) int {
	return slices.IndexFunc(s.writes, func(w write) bool { return w.end >= length })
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

func lastObject(data []byte, _ bool) (text []byte, end int) {
	// No answer starts after the last status, which spares parsing most logs in JSON.
	rest := data[:max(0, bytes.LastIndex(data, []byte(`tatus"`)), bytes.LastIndex(data, []byte(`TATUS"`)))]
	// Objects that never close are each read to the end of the data.
	for budget := 16*len(data) + 1<<20; budget > 0; {
		brace := bytes.LastIndexByte(rest, '{')
		if brace < 0 {
			break
		}
		lineStart := bytes.LastIndexAny(rest[:brace], LineEnds) + 1
		start := lineStart + bytes.IndexByte(rest[lineStart:], '{')
		rest = rest[:lineStart]
		if len(bytes.TrimSpace(Visible(data[lineStart:start]))) > 0 {
			continue
		}
		source := bytes.NewReader(data[start:])
		decoder := json.NewDecoder(source)
		var object struct{ Status string }
		if decoder.Decode(&object) == nil && object.Status != "" {
			end = start + int(decoder.InputOffset())
			return data[start:end], end
		}
		budget -= max(0, len(data)-start-source.Len()-4096) // a decoder reads a little ahead
	}
	return nil, 0
}
