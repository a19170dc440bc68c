package brute

import (
	"fmt"
	"math"
)

// Uniform returns why drawn is no uniform sample of all, or nil. It is Pearson's test, which
// refuses a true sample about once in a million times. There must be 20 draws for each member.
func Uniform(all, drawn []string) error {
	times := map[string]int{}
	for _, member := range all {
		times[member] = 0
	}
	for _, draw := range drawn {
		if _, known := times[draw]; !known {
			return fmt.Errorf("%s was drawn, and is not in the list", draw)
		}
		times[draw]++
	}
	if len(drawn) < 20*len(all) {
		return fmt.Errorf("%d draws are too few for %d members", len(drawn), len(all))
	}
	if len(all) < 2 {
		return nil
	}
	chiSquared, expected := 0.0, float64(len(drawn))/float64(len(all))
	for _, n := range times {
		chiSquared += (float64(n) - expected) * (float64(n) - expected) / expected
	}
	// Its cube root is nearly normal (Wilson and Hilferty, 1931).
	freedom := float64(len(all) - 1)
	variance := 2 / (9 * freedom)
	if z := (math.Cbrt(chiSquared/freedom) - 1 + variance) / math.Sqrt(variance); z > 4.75 {
		return fmt.Errorf("%d draws from %d have a chi-squared of %.0f", len(drawn), len(all), chiSquared)
	}
	return nil
}
