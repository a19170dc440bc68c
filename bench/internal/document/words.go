package document

// This file writes quantities and lists for people, to about three figures.

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
)

// Number writes x to three significant figures, with no exponent.
func Number(x float64) string {
	x = round(x)
	if math.Abs(x) >= 1000 {
		return humanize.Commaf(x)
	}
	return strconv.FormatFloat(x, 'f', -1, 64)
}

func round(x float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'e', 2, 64), 64)
	return rounded
}

// Decimal writes x with all of its whole part, and with up to so many places after the point.
func Decimal(x float64, places int) string {
	scale := math.Pow10(places)
	return humanize.CommafWithDigits(math.Round(scale*x)/scale, places)
}

// Seconds writes a time in s, ms or µs.
func Seconds(seconds float64) string {
	seconds = round(seconds)
	switch {
	case seconds >= 1 || seconds == 0:
		return Number(seconds) + " s"
	case seconds >= 1e-3:
		return Number(seconds*1e3) + " ms"
	}
	return Number(seconds*1e6) + " µs"
}

// Bytes writes an amount of memory in MiB or GiB.
func Bytes(bytes float64) string {
	if bytes >= 1<<30 {
		return Number(bytes/(1<<30)) + " GiB"
	}
	return Number(bytes/(1<<20)) + " MiB"
}

// Percent writes a share, such as 0.0125, as "1.25%".
func Percent(share float64) string { return Number(100*share) + "%" }

// Count writes "1 board" or "2,000 boards".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return humanize.Comma(int64(n)) + " " + noun
}

// Some lists the first few items, and says how many more there are.
func Some(items []string, few int) string {
	if len(items) <= few {
		return strings.Join(items, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(items[:few], ", "), len(items)-few)
}

// All is Some, with "and" before the last item even if none is left out.
func All(items []string, few int) string {
	if last := len(items) - 1; 0 < last && last < few {
		return Some(items[:last], few) + " and " + items[last]
	}
	return Some(items, few)
}
