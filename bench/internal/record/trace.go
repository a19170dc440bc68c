package record

import (
	"bytes"
	"encoding/json"
	"errors"
	"math"
	"slices"
	"strconv"
)

// A Point is a run's best packing and bound from some moment on. In JSON it is [seconds, value, bound].
type Point struct {
	Seconds      float64
	Value, Bound int // either is 0 for none yet
}

// MarshalJSON writes the point to the microsecond, rounded down so that it is not after its run's end.
func (p Point) MarshalJSON() ([]byte, error) {
	return json.Marshal([]any{math.Floor(p.Seconds*1e6) / 1e6, p.Value, p.Bound})
}

// UnmarshalJSON is the inverse of MarshalJSON. It splits the list itself: a folder may have millions.
func (p *Point) UnmarshalJSON(data []byte) error {
	var numbers [3]float64
	rest := bytes.TrimSuffix(bytes.TrimPrefix(data, []byte("[")), []byte("]"))
	for i := range numbers {
		var field []byte
		field, rest, _ = bytes.Cut(rest, []byte(","))
		if field = bytes.TrimSpace(field); i > 0 && string(field) == "null" {
			continue
		}
		number, err := strconv.ParseFloat(string(field), 64)
		if err != nil || i > 0 && number != float64(int(number)) {
			return errTrace
		}
		numbers[i] = number
	}
	*p = Point{numbers[0], int(numbers[1]), int(numbers[2])}
	return nil
}

var errTrace = errors.New("a trace is a list of [seconds, value, bound], in order of time and with nothing negative")

// A Trace is the improvements of a run, in order: values fall and bounds rise.
type Trace []Point

// longestTrace is the most points that a trace has.
const longestTrace = 256

// Add returns the trace with a point, if that improves on its last. Past longestTrace, it
// drops the point whose neighbours are closest on a logarithmic axis of time. The trace then
// shows that improvement late, and so never flatters a run. The first point and the last stay.
func (t Trace) Add(p Point) Trace {
	var last Point
	if len(t) > 0 {
		last = t[len(t)-1]
	}
	p = Point{max(p.Seconds, last.Seconds), Least(p.Value, last.Value), max(p.Bound, last.Bound)}
	if p.Value == last.Value && p.Bound == last.Bound {
		return t
	}
	t = append(t, p)
	if len(t) <= longestTrace {
		return t
	}
	span := func(i int) float64 { return (t[i+1].Seconds + 1e-6) / (t[i-1].Seconds + 1e-6) }
	crowded := 1
	for i := 2; i < len(t)-1; i++ {
		if span(i) < span(crowded) {
			crowded = i
		}
	}
	return slices.Delete(t, crowded, crowded+1)
}

func (t Trace) check() error {
	for i, p := range t {
		if p.Seconds < 0 || min(p.Value, p.Bound) < 0 || i > 0 && p.Seconds < t[i-1].Seconds {
			return errTrace
		}
	}
	return nil
}
