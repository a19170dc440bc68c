package beam

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// lock is a scheme whose states are numbers that grow by a binary digit a level. A 1 costs
// more than a 0, and only the code survives the last level.
type lock struct{ code, left int }

func (l *lock) Enter(_ *int, left int) int {
	l.left = left
	return 1
}

func (l *lock) Expand(parent *int, children *List) int {
	for digit := range int32(2) {
		if cost := float32(2**parent) + float32(digit); cost < children.Threshold {
			children.Offer(cost, digit)
		}
	}
	return 1
}

func (l *lock) Build(parent *int, digit int32) (Child[int, int32], int) {
	state := 2**parent + int(digit)
	return Child[int, int32]{state, digit, float32(state), l.left == 1 && state != l.code}, 1
}

func TestARunReachesJustTheStatesWithinItsWidth(t *testing.T) {
	const code = 0b001011
	for _, surplus := range []int{0, 1} {
		s := Search[int, int32]{Scheme: &lock{code: code}, Meter: work.NewMeter(t.Context(), 0), Surplus: surplus}
		enough := (code + 1) / (1 + surplus) // the last level is built, and so may be that much wider
		if moves := s.Run(0, 6, enough-1, 0); len(moves) != 5 {
			t.Errorf("surplus %d: too narrow a beam made the moves %v", surplus, moves)
		}
		if moves := s.Run(0, 6, enough, 0); !slices.Equal(moves, []int32{0, 0, 1, 0, 1, 1}) {
			t.Errorf("surplus %d: the moves are %v", surplus, moves)
		}
	}
}

func TestSolveWidensUntilNothingIsDropped(t *testing.T) {
	s := Search[int, int32]{Scheme: &lock{code: -1}, Meter: work.NewMeter(t.Context(), 0), MaxWidth: 1000}
	var widths []int
	result, err := s.Solve(nil, new(atomic.Int64), func(_, width int) []puzzle.Rect {
		widths = append(widths, width)
		s.Run(0, 4, width, 0)
		return nil
	})
	want := []int{2, 3, 5, 7, 10, 14, 19}
	if err != nil || !strings.Contains(result.Reason, "kept every state") || !slices.Equal(widths, want) {
		t.Errorf("%q and error %v after the widths %v, want %v", result.Reason, err, widths, want)
	}
}

func TestCheapestAgreesWithSorting(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	costsOf := func(all []candidate) (costs []float32) {
		for _, c := range all {
			costs = append(costs, c.cost)
		}
		slices.Sort(costs)
		return costs
	}
	for range 1000 {
		all := make([]candidate, 2+rng.IntN(40))
		for i := range all {
			all[i].cost = float32(rng.IntN(20))
		}
		n := 1 + rng.IntN(len(all)-1)
		want, got := costsOf(all)[:n], cheapest(all, n)
		if !slices.Equal(costsOf(got), want) || got[n-1].cost != want[n-1] {
			t.Fatalf("kept %v, want %v", got, want)
		}
	}
}

func TestLogs(t *testing.T) {
	for _, most := range []int{10, puzzle.MaxSide} {
		logs := Logs(most)
		for n := 1; n <= most; n++ {
			if math.Abs(float64(logs[n])-math.Log(float64(n))) > 0.04 {
				t.Fatalf("the log of %d is %v", n, logs[n])
			}
		}
	}
}
