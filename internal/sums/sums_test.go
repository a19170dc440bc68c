package sums

import (
	"math/rand/v2"
	"testing"
)

func TestSumsEqualThoseOfAMap(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	for range 500 {
		limit, scale := rng.IntN(400), 1+rng.IntN(150)
		set, short, want := New(limit), Zero, map[int]bool{0: true}
		for range rng.IntN(5) {
			count, a := 1+rng.IntN(7), 1+rng.IntN(scale)
			b := []int{a, 1 + rng.IntN(scale)}[rng.IntN(2)]
			set.Add(count, a, b)
			short = short.With(count, a, b)
			for range count {
				for total := limit; total >= 0; total-- {
					want[total] = want[total] || want[total-a] || want[total-b]
				}
			}
		}
		floor := 0
		for total := range limit + 1 {
			if want[total] {
				for below := floor + 1; below <= total; below++ {
					if set.Ceiling(below) != total {
						t.Fatalf("the ceiling of %d is %d, want %d", below, set.Ceiling(below), total)
					}
				}
				floor = total
			}
			if set.Has(total) != want[total] || set.Floor(total) != floor ||
				short.Has(total) != (want[total] || total >= 64) {
				t.Fatalf("at %d of %d: the sum is %v and the floor %d", total, limit, want[total], floor)
			}
		}
	}
}
