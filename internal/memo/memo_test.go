package memo

import (
	"runtime"
	"testing"
)

func state(i int) []uint64 { return []uint64{uint64(i), 7, 7, 7}[:1+i%4] }

func TestASetHoldsWhatWasAddedAndNothingElse(t *testing.T) {
	s := New(1 << 24)
	for i := 0; i < 20000; i += 2 {
		s.Add(state(i))
	}
	for i := range 20000 {
		if s.Has(state(i)) != (i%2 == 0) {
			t.Fatalf("Has(%v) is %v", state(i), i%2 != 0)
		}
	}
}

func TestAFullSetForgetsAndKeepsToItsBudget(t *testing.T) {
	const budget = 1 << 20
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	s, key := New(budget), make([]uint64, 1)
	for key[0] = range 200000 {
		s.Add(key)
		if !s.Has(key) {
			t.Fatalf("the latest state, %v, is missing", key[0])
		}
	}
	runtime.ReadMemStats(&after)
	if allocated := after.TotalAlloc - before.TotalAlloc; s.Has([]uint64{0}) || allocated > budget {
		t.Errorf("it still has the first state, or allocated too much: %d bytes", allocated)
	}
}
