package certificate

// A certificate has only objects, lists, whole numbers and a few words. They are read
// here, and not by encoding/json, which forgives repeated keys and the wrong case,
// and would take longer to read a step than it takes to check it.

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A reader keeps its first error, and from then on finds nothing more to read.
type reader struct {
	text []byte
	at   int
	err  error
}

// versionOf returns the version of a certificate. It reads no further than it must.
func versionOf(certificate []byte) (version int64, err error) {
	found := errors.New("there is a version")
	r := &reader{text: certificate}
	r.object(func(key string) {
		switch key {
		case "version":
			version = r.number(0, maxNumber)
			r.fail(found)
		case "steps":
			r.skipList()
		default:
			r.fail(fmt.Errorf("%q is no key of a certificate", key))
		}
	})
	r.fail(errKeys)
	switch {
	case r.err != found:
		return 0, r.err
	case version != 1 && version != 2:
		return 0, fmt.Errorf("version %d is not known", version)
	}
	return version, nil
}

var errKeys = errors.New("a certificate has the keys version and steps")

// read calls visit for each step in turn, and keeps none.
func read[Step any](certificate []byte, step func(*reader) Step, visit func(Step) error) error {
	r, steps := &reader{text: certificate}, 0
	keys := r.object(func(key string) {
		switch key {
		case "version":
			r.number(0, maxNumber)
		case "steps":
			r.sequence('[', ']', func() {
				steps++
				if s := step(r); r.err == nil {
					r.err = visit(s)
				}
				if r.err != nil {
					r.err = fmt.Errorf("step %d: %w", steps, r.err)
				}
			})
		default:
			r.fail(fmt.Errorf("%q is no key of a certificate", key))
		}
	})
	if !slices.Equal(keys, []string{"steps", "version"}) {
		r.fail(errKeys)
	}
	if r.skipSpace() {
		r.expected("the end")
	}
	return r.err
}

// skipList passes over a list by its brackets, as no key or rule has one.
func (r *reader) skipList() {
	r.need('[')
	for depth := 1; depth > 0 && r.err == nil && r.at < len(r.text); r.at++ {
		switch r.text[r.at] {
		case '[':
			depth++
		case ']':
			depth--
		}
	}
}

// list reads from least to most items. It stops at the first that is too many.
func list[T any](r *reader, least, most int, what string, item func() T) []T {
	items := make([]T, 0, least)
	r.sequence('[', ']', func() {
		items = append(items, item())
		if len(items) > most {
			r.expected(fmt.Sprintf("no more than %d %s", most, what))
		}
	})
	if len(items) < least {
		r.expected(fmt.Sprintf("%d or more %s", least, what))
	}
	return items
}

func (r *reader) number(least, most int64) (n int64) {
	negative := r.take('-')
	first := r.at
	for ; r.at < len(r.text) && r.text[r.at]-'0' <= 9 && n <= max(most, -least); r.at++ {
		n = 10*n + int64(r.text[r.at]-'0')
	}
	if negative {
		n = -n
	}
	fraction := r.at < len(r.text) && strings.IndexByte(".eE", r.text[r.at]) >= 0
	if r.at == first || fraction || r.text[first] == '0' && r.at > first+1 || n < least || n > most {
		r.at = first
		r.expected(fmt.Sprintf("a whole number in digits from %d to %d", least, most))
	}
	return n
}

// word reads a string. An escape needs no care, as no key or rule has one.
func (r *reader) word() string {
	const longest = 20
	r.need('"')
	length := bytes.IndexByte(r.text[r.at:min(r.at+longest, len(r.text))], '"')
	if length < 0 {
		r.expected("a key or a rule")
		return ""
	}
	r.at += length + 1
	return string(r.text[r.at-length-1 : r.at-1])
}

// object calls value to read that of each key, and returns the keys, sorted.
func (r *reader) object(value func(key string)) (keys []string) {
	r.sequence('{', '}', func() {
		key := r.word()
		if slices.Contains(keys, key) {
			r.fail(fmt.Errorf("the key %q comes twice", key))
		}
		keys = append(keys, key)
		r.need(':')
		value(key)
	})
	slices.Sort(keys)
	return keys
}

func (r *reader) sequence(open, end byte, item func()) {
	r.need(open)
	if r.take(end) {
		return
	}
	for more := r.err == nil; more; more = r.take(',') {
		item()
	}
	r.need(end)
}

// skipSpace reports whether there is more to read.
func (r *reader) skipSpace() bool {
	for ; r.err == nil && r.at < len(r.text); r.at++ {
		if c := r.text[r.at]; c != ' ' && c != '\n' && c != '\t' && c != '\r' {
			return true
		}
	}
	return false
}

// take reads c if that comes next.
func (r *reader) take(c byte) bool {
	if !r.skipSpace() || r.text[r.at] != c {
		return false
	}
	r.at++
	return true
}

func (r *reader) need(c byte) {
	if !r.take(c) {
		r.expected(string(c))
	}
}

func (r *reader) expected(what string) { r.fail(fmt.Errorf("expected %s after %d bytes", what, r.at)) }

func (r *reader) fail(err error) {
	if r.err == nil {
		r.err = err
	}
}
