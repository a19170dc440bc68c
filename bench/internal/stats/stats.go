// Package stats has the few statistics that a comparison of solvers needs and
// gonum lacks. None of them changes its arguments or depends on anything else.
package stats

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// Median returns the middle value, or the mean of the middle two, or 0 for no
// values. Values may be +Inf.
func Median(values []float64) float64 {
	n := len(values)
	if n == 0 {
		return 0
	}
	values = inOrder(values)
	return values[(n-1)/2]/2 + values[n/2]/2
}

func inOrder(values []float64) []float64 {
	if slices.IsSorted(values) {
		return values
	}
	return slices.Sorted(slices.Values(values))
}

// Percentile returns the least value that percent of the values do not exceed,
// or 0 for no values. It does not interpolate, so a value that is only known to
// be large (+Inf) affects it only by being that value.
func Percentile(values []float64, percent int) float64 {
	if len(values) == 0 {
		return 0
	}
	rank := (len(values)*percent + 99) / 100
	return inOrder(values)[max(rank, 1)-1]
}

// unseenSkew is added to a sample's skewness. A small sample that misses its
// population's long tail looks symmetric, and is the very one whose mean is off.
// This value is about the least that covers an exponential's mean from 6 values.
const unseenSkew = 1.2

// Interval returns a 95% interval for the mean of at least three values.
//
// It is Student's interval, with each end moved out by the first term of the
// Cornish-Fisher expansion for the skewness on that side (see Johnson, "Modified
// t tests and confidence intervals for asymmetrical populations", 1978). Unlike
// Johnson we move no end in, and add unseenSkew. Both fade as 1/√n.
func Interval(values []float64) (low, high float64) {
	n := float64(len(values))
	mean, deviation := stat.MeanStdDev(values, nil)
	if !(deviation > 0) {
		return mean, mean
	}
	t := distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile(0.975)
	reach := func(skew float64) float64 {
		return stat.StdErr(deviation, n) * (t + max(0, skew+unseenSkew)*(2*t*t+1)/(6*math.Sqrt(n)))
	}
	skew := stat.Skew(values, nil)
	return mean - reach(-skew), mean + reach(skew)
}

// PairedT returns the two-sided p-value of Student's t-test that the
// differences have a mean of 0. It is 1 for fewer than two.
func PairedT(differences []float64) float64 {
	n := float64(len(differences))
	if n < 2 {
		return 1
	}
	mean, deviation := stat.MeanStdDev(differences, nil)
	switch {
	case mean == 0:
		return 1
	case !(deviation > 0):
		return 0
	}
	t := math.Abs(mean) / stat.StdErr(deviation, n)
	return 2 * distuv.StudentsT{Sigma: 1, Nu: n - 1}.Survival(t)
}

// McNemar returns the two-sided p-value of McNemar's exact test, given the
// numbers of cases that only one side and only the other got.
func McNemar(onlyA, onlyB int) float64 {
	if onlyA == onlyB {
		return 1
	}
	coin := distuv.Binomial{N: float64(onlyA + onlyB), P: 0.5}
	return min(1, 2*coin.CDF(float64(min(onlyA, onlyB))))
}

// Holm returns p-values adjusted by Holm's step-down method. Rejecting those
// below some level rejects any true hypothesis with at most that probability.
func Holm(p []float64) []float64 {
	order := make([]int, len(p))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(i, j int) int { return cmp.Compare(p[i], p[j]) })
	adjusted, highest := make([]float64, len(p)), 0.0
	for rank, i := range order {
		highest = max(highest, min(1, float64(len(p)-rank)*p[i]))
		adjusted[i] = highest
	}
	return adjusted
}
