package chart

import (
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"

	"github.com/packlab/packlab/bench/internal/document"
)

// An Axis spans Min to Max. An end that is 0 follows the data, but for the
// lower end of a linear axis without Ticks, which stays there.
type Axis struct {
	Label    string
	Log      bool
	Min, Max float64
	Shares   bool                 // it is linear, and has fractions where others count things
	Ticks    []float64            // the values to label; nil picks round ones
	Format   func(float64) string // nil writes plain numbers
	Cutoff   float64              // if not 0, a value that the axis reaches, with a line across
	// Knee, if not 0, is where an axis from 0 turns from linear to logarithmic, if it reaches far beyond that.
	Knee float64

	unordered bool // its ticks are categories, which no line joins
}

// fine is the span, as a factor, below which a logarithmic axis is marked within its decades.
const fine = 300

// fit returns the axes with their ranges settled.
func fit(x, y Axis, series []Series) (Axis, Axis) {
	var xs, ys []float64
	for _, s := range series {
		for _, point := range s.Points {
			xs, ys = append(xs, point.X), append(ys, point.Y)
		}
		for _, bar := range s.Bars {
			ys = append(ys, bar.Low, bar.High)
		}
	}
	return x.fit(xs), y.fit(ys)
}

func (a Axis) fit(values []float64) Axis {
	low, high := math.Inf(1), math.Inf(-1)
	if a.Cutoff != 0 {
		values = append(values, a.Cutoff)
	}
	for _, value := range append(values, a.Ticks...) {
		if !math.IsInf(value, 0) && (value > 0 || !a.Log) {
			low, high = min(low, value), max(high, value)
		}
	}
	if a.Max != 0 {
		low, high = min(low, a.Max), a.Max
	}
	if low > high {
		low, high = 1, 1
	}
	switch {
	case a.Min != 0:
		low = a.Min
	case a.Ticks != nil:
	case a.Log:
		decade := math.Pow10(int(math.Floor(math.Log10(low))))
		switch {
		case high >= fine*low || low < 2*decade:
			low = decade
		case low < 5*decade:
			low = 2 * decade
		default:
			low = 5 * decade
		}
		if a.Max == 0 && a.Cutoff == 0 {
			high = max(high, 2*low) // so that there is a second tick
		}
	default:
		low = 0
	}
	switch {
	case high > low && !(a.Log && high < 1.01*low): // closer than that, logarithms may round to one value
	case a.Log && a.Min != 0:
		high = low * 10
	case a.Log:
		low = high / 10
	default:
		high = low + 1
	}
	a.Min, a.Max = low, high
	if high < 10*a.Knee {
		a.Knee = 0
	}
	return a
}

// share says where a value lies, from 0 at Min to 1 at Max.
func (a Axis) share(value float64) float64 {
	if a.Knee != 0 {
		return math.Asinh(value/a.Knee) / math.Asinh(a.Max/a.Knee)
	}
	if a.Log {
		return math.Log(value/a.Min) / math.Log(a.Max/a.Min)
	}
	return (value - a.Min) / (a.Max - a.Min)
}

// Normalize makes the axis a scale of package plot.
func (a Axis) Normalize(_, _, value float64) float64 { return a.share(value) }

// at is the inverse of share, without a Knee.
func (a Axis) at(share float64) float64 {
	if a.Log {
		return a.Min * math.Pow(a.Max/a.Min, share)
	}
	return a.Min + share*(a.Max-a.Min)
}

// Categories returns an axis that has the names at 0, 1, 2 and so on.
func Categories(label string, names []string) Axis {
	a := Axis{Label: label, Min: -0.5, Max: float64(len(names)) - 0.5, unordered: true}
	a.Format = func(i float64) string { return shorten(names[int(i)]) }
	for i := range names {
		a.Ticks = append(a.Ticks, float64(i))
	}
	return a
}

func (a Axis) format(value float64) string {
	if a.Format == nil {
		return document.Number(value)
	}
	return a.Format(value)
}

// apply sets up a plot's axis, given the share of it that a tick's label takes.
func (a Axis) apply(axis *plot.Axis, room func(label string) vg.Length) {
	axis.Label.Text, axis.Label.Padding, axis.Min, axis.Max = shorten(a.Label), 3, a.Min, a.Max
	axis.Label.TextStyle.Font, axis.Tick.Label.Font = sans(fontSize), sans(fontSize-1)
	axis.Tick.Length, axis.Tick.Marker = 4, a.ticks(room)
	axis.Scale = a
}

// ticks labels as many of the values as have room.
func (a Axis) ticks(room func(label string) vg.Length) (ticks plot.ConstantTicks) {
	values, taken := a.Ticks, math.Inf(-1)
	if values == nil {
		values = a.roundValues()
	}
	for _, value := range values {
		tick, label := plot.Tick{Value: value}, a.format(value)
		if at, half := a.share(value), float64(room(label))/2; at-half >= taken {
			tick.Label, taken = label, at+half
		}
		ticks = append(ticks, tick)
	}
	return ticks
}

func (a Axis) roundValues() (values []float64) {
	if a.Knee != 0 {
		return append([]float64{0}, Axis{Log: true, Min: a.Knee, Max: a.Max}.roundValues()...)
	}
	if !a.Log {
		step := math.Pow10(int(math.Floor(math.Log10(a.Max - a.Min))))
		if span := a.Max - a.Min; span <= 2*step {
			step /= 5
		} else if span <= 4*step {
			step /= 2
		}
		if !a.Shares {
			step = math.Ceil(step)
		}
		for i := 0.0; a.Min+i*step <= a.Max; i++ {
			values = append(values, a.Min+i*step)
		}
		return values
	}
	multiples := []float64{1}
	if a.Max < 10*a.Min {
		multiples = []float64{1, 2, 3, 4, 5, 6, 8}
	} else if a.Max < fine*a.Min {
		multiples = []float64{1, 2, 5}
	}
	for power := math.Floor(math.Log10(a.Min)); power <= math.Log10(a.Max)+0.5; power++ {
		for _, multiple := range multiples {
			if value := multiple * math.Pow10(int(power)); a.Min <= value && value <= a.Max {
				values = append(values, value)
			}
		}
	}
	return values
}
