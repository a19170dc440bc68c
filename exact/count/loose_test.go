package count

import (
	"maps"
	"testing"

	"github.com/packlab/packlab/exact/axis/cumulative"
	"github.com/packlab/packlab/internal/brute"
	"github.com/packlab/packlab/puzzle"
)

func TestTheLooseListEqualsBruteForce(t *testing.T) {
	packings := 0
	for seed := range uint64(200) {
		p := brute.Crowded(seed, 4+int(seed%2))
		p.Upright, p.Pieces = nil, p.Pieces[:min(len(p.Pieces), 4)]
		want, ok := brute.Packings(p, 20_000)
		if !ok {
			continue
		}
		got, n := map[string]bool{}, 0
		_, err := listLoose(t.Context(), p, cumulative.New(), puzzle.Options{}, func(rects []puzzle.Rect) bool {
			got[brute.Key(rects)] = true
			n++
			return true
		})
		if err != nil || n != len(want) || !maps.Equal(got, want) {
			t.Fatalf("seed %d: %d packings and error %v, want %d", seed, n, err, len(want))
		}
		packings += n
	}
	if packings < 2000 {
		t.Errorf("the sample has only %d packings", packings)
	}
}
