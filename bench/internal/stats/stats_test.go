package stats

import (
	"math"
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

func TestBootstrap(t *testing.T) {
	var values []float64
	for i := range 40 {
		values = append(values, math.Pow(float64(i*i%17), 2))
	}
	// bootstrap(method="percentile") with 400,000 resamples gives 63.4 to 122.1.
	// With our 2,000 each end has a standard error of 0.9; a 90% interval is 5 off.
	low, high := Bootstrap(values)
	if math.Abs(low-63.4) > 2.5 || math.Abs(high-122.1) > 2.5 {
		t.Errorf("got %v to %v, want about 63.4 to 122.1", low, high)
	}
	if again, _ := Bootstrap(values); again != low {
		t.Errorf("the interval starts at %v, then at %v", low, again)
	}
}
