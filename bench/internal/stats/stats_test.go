package stats

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// Expected values are worked by hand, or come from the SciPy call named beside them.

func near(got, want float64) bool {
	return got == want || math.Abs(got-want) <= 1e-9*math.Abs(want) && !math.IsInf(want, 0)
}

func TestMedianAndPercentile(t *testing.T) {
	inf := math.Inf(1)
	var twenty []float64
	for i := 19; i > 0; i-- {
		twenty = append(twenty, float64(i))
	}
	for _, c := range []struct {
		values      []float64
		median, p95 float64
	}{
		{nil, 0, 0},
		{[]float64{7}, 7, 7},
		{[]float64{4, 1, 3, 2}, 2.5, 4},
		{[]float64{inf, 1, 2}, 2, inf},
		{[]float64{inf, 1}, inf, inf},
		{append(slices.Clone(twenty), inf), 10.5, 19},
		{append(slices.Clone(twenty), inf, inf), 11, inf},
	} {
		before := slices.Clone(c.values)
		if median, p95 := Median(c.values), Percentile(c.values, 95); median != c.median || p95 != c.p95 {
			t.Errorf("%v: median %v and 95th percentile %v, want %v and %v", before, median, p95, c.median, c.p95)
		}
		if !slices.Equal(before, c.values) {
			t.Errorf("%v was reordered", before)
		}
	}
}

func TestPairedT(t *testing.T) {
	for _, c := range []struct {
		differences []float64
		want        float64 // ttest_1samp(differences, 0)
	}{
		{[]float64{0.3, -0.1, 0.5, 0.2, 0.9, -0.4, 0.6, 0.1}, 0.11332962643835742},
		{[]float64{-1, -2}, 0.20483276469913345},
		{[]float64{5}, 1},
		{[]float64{0, 0, 0}, 1},
		{[]float64{2, 2, 2}, 0},
	} {
		if got := PairedT(c.differences); !near(got, c.want) {
			t.Errorf("PairedT(%v) = %v, want %v", c.differences, got, c.want)
		}
	}
}

func TestMcNemar(t *testing.T) {
	for _, c := range []struct {
		a, b int
		want float64 // binomtest(a, a+b)
	}{
		{0, 0, 1}, {4, 4, 1}, {1, 0, 1}, {0, 5, 0.0625}, {6, 0, 0.03125}, {3, 12, 0.03515625},
		{121, 59, 4.4344492637551645e-06}, {4900, 5100, 0.04658552770494645},
	} {
		if got := McNemar(c.a, c.b); !near(got, c.want) {
			t.Errorf("McNemar(%d, %d) = %v, want %v", c.a, c.b, got, c.want)
		}
	}
}

func TestHolm(t *testing.T) {
	// In order: 6 x 0.005, 5 x 0.01, 4 x 0.03, 3 x 0.035 raised to the one before, then the cap.
	got := Holm([]float64{0.01, 0.035, 0.6, 0.03, 0.005, 0.7})
	if want := []float64{0.05, 0.12, 1, 0.12, 0.03, 1}; !slices.EqualFunc(got, want, near) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestIntervalWorkedByHand(t *testing.T) {
	// The mean is 2, its standard error 1 and the skewness √6; t is 2.5705818356 for 5 degrees of freedom.
	// So the lower end is Student's, and the upper reaches (√6 + 1.2)(2t² + 1) / 6√6 = 3.53 further.
	low, high := Interval([]float64{1, 1, 1, 1, 1, 7})
	if math.Abs(low+0.5706) > 1e-4 || math.Abs(high-8.1006) > 1e-4 {
		t.Errorf("got %v to %v", low, high)
	}
	if low, high := Interval([]float64{3, 3, 3}); low != 3 || high != 3 {
		t.Errorf("equal values give %v to %v", low, high)
	}
}

// Package study does the same with times that are cut off.
func TestIntervalHoldsItsLevel(t *testing.T) {
	const trials = 4000
	for name, population := range map[string]struct {
		mean float64
		draw func(*rand.Rand) float64
	}{
		"normal":       {0, (*rand.Rand).NormFloat64},
		"heavy tails":  {0, func(r *rand.Rand) float64 { return r.ExpFloat64() - r.ExpFloat64() }},
		"skewed right": {1, (*rand.Rand).ExpFloat64},
		"skewed left":  {-1, func(r *rand.Rand) float64 { return -r.ExpFloat64() }},
		"lognormal":    {math.Exp(0.125), func(r *rand.Rand) float64 { return math.Exp(r.NormFloat64() / 2) }},
		"one in five stalls": {0.8, func(r *rand.Rand) float64 {
			return r.NormFloat64() + []float64{0, 0, 0, 0, 4}[r.IntN(5)]
		}},
	} {
		for _, n := range []int{6, 10, 20, 100} {
			random, values, covered := rand.New(rand.NewPCG(1, uint64(n))), make([]float64, n), 0.0
			for range trials {
				for i := range values {
					values[i] = population.draw(random)
				}
				if low, high := Interval(values); low <= population.mean && population.mean <= high {
					covered++
				}
			}
			// The lower bound allows two standard errors of the simulation. The upper one keeps the interval useful.
			share := covered / trials
			t.Logf("%s, %d values: %.3f", name, n, share)
			if share < 0.943 || share > 0.995 {
				t.Errorf("%s: intervals from %d values cover the mean %.1f%% of the time", name, n, 100*share)
			}
		}
	}
}
