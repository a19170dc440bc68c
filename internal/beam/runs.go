package beam

import "math/rand/v2"

// Width returns the width of a beam's run, counted from 0: half as much again as
// the last, so that all runs cost about three times what the last does.
func Width(run int, most int64) int {
	width := int64(4)
	for ; run > 0 && width < most; run-- {
		width += width / 2
	}
	return int(max(1, min(width, most)))
}

// Vary scales weights at random by up to 30%, so that no one misjudgement defeats every run.
func Vary(rng *rand.Rand, weights ...*float32) {
	for _, weight := range weights {
		*weight *= 0.7 + float32(0.6*rng.Float32())
	}
}
