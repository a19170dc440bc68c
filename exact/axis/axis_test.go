package axis

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"testing"

	"github.com/packlab/packlab/internal/brute"
	"github.com/packlab/packlab/internal/reduce"
	"github.com/packlab/packlab/puzzle"
)

type known struct {
	*puzzle.Puzzle
	tilings int64
}

func (k known) String() string {
	return fmt.Sprintf("%q with %v, no turning %v", k.Board.Rows(), k.Pieces, k.NoRotate)
}

// sample has boards with solid cells, and open ones with thicker pieces, where the limits on lines bite.
var sample = sync.OnceValue(func() (cases []known) {
	const most = 2000
	for seed := range uint64(2000) {
		oracle := brute.Random(seed, 4+int(seed%3))
		if seed%2 == 0 {
			oracle = brute.Dissected(seed)
		}
		p := oracle.Model()
		if n := oracle.Count(most); n < most && reduce.Screen(p, nil) == "" {
			cases = append(cases, known{p, int64(n)})
		}
	}
	return cases
})

// One unsound cut, limit or weight would change some of these counts.
func TestCountsEqualBruteForce(t *testing.T) {
	for i, c := range sample() {
		shards, total := 1+i%3, int64(0)
		for shard := range shards {
			tally := &Tally{Shard: shard, Shards: shards, Persist: true, Progress: func(float64) {}}
			var threads sync.WaitGroup
			for range 1 + i%2 {
				threads.Go(func() {
					if err := tally.Join(t.Context(), c.Puzzle, puzzle.Options{}); err != nil {
						t.Error(err)
					}
				})
			}
			threads.Wait()
			total += tally.Total()
		}
		if total != c.tilings {
			t.Fatalf("%v: counted %d in %d shards, want %d", c, total, shards, c.tilings)
		}
	}
}

func TestThreadsShareAProof(t *testing.T) {
	verdicts := map[puzzle.Status]int{}
	for i, c := range sample() {
		want, searches := puzzle.Solved, Searches(1+i%3)
		if c.tilings == 0 {
			want = puzzle.Infeasible
		}
		got := make([]puzzle.Status, len(searches))
		var threads sync.WaitGroup
		for k, search := range searches {
			threads.Go(func() {
				result, err := search.Solve(t.Context(), c.Puzzle, puzzle.Options{})
				if result.Status == puzzle.Solved {
					err = errors.Join(err, puzzle.Verify(c.Puzzle, result.Solution))
				}
				if err != nil {
					t.Error(err)
				}
				got[k] = result.Status
			})
		}
		threads.Wait()
		decided := slices.DeleteFunc(got, func(s puzzle.Status) bool { return s == puzzle.Unknown })
		if !slices.Equal(slices.Compact(decided), []puzzle.Status{want}) {
			t.Fatalf("%v: %v, want %v", c, decided, want)
		}
		verdicts[want]++
	}
	if min(verdicts[puzzle.Solved], verdicts[puzzle.Infeasible]) < 150 {
		t.Errorf("the sample is lopsided: %v", verdicts)
	}
}

func partridge(n int) *puzzle.Puzzle {
	board, _ := puzzle.NewBoard(n*(n+1)/2, n*(n+1)/2, nil)
	p := &puzzle.Puzzle{Board: board}
	for side := 1; side <= n; side++ {
		p.Pieces = append(p.Pieces, slices.Repeat([]puzzle.Piece{{H: side, W: side}}, side)...)
	}
	return p
}

// A search that was stopped leaves subtrees unsearched, so the other must not conclude.
func TestAProofNeedsAllItsParts(t *testing.T) {
	p, searches := partridge(7), Searches(2)
	first, _ := searches[0].Solve(t.Context(), p, puzzle.Options{MaxWork: 5000})
	second, _ := searches[1].Solve(t.Context(), p, puzzle.Options{})
	alone, _ := Searches(1)[0].Solve(t.Context(), p, puzzle.Options{})
	if first.Status != puzzle.Unknown || second.Status != puzzle.Unknown || alone.Status != puzzle.Infeasible {
		t.Errorf("%v and %v together, %v alone", first.Status, second.Status, alone.Status)
	}
}

func TestATallyGivesUpOnManyTilings(t *testing.T) {
	board, _ := puzzle.NewBoard(12, 12, nil)
	p := &puzzle.Puzzle{Board: board, Pieces: slices.Repeat([]puzzle.Piece{{H: 1, W: 2}}, 72)}
	if err := new(Tally).Join(t.Context(), p, puzzle.Options{}); err != ErrMany {
		t.Errorf("ended with %v", err)
	}
}

func TestTheBeamTilesOpenRectangles(t *testing.T) {
	tiled, tileable := 0, 0
	for _, c := range sample() {
		if c.tilings == 0 || c.Board.Area() < c.Board.Height()*c.Board.Width() {
			continue
		}
		tileable++
		result, err := New().Beams(1)[0].Solve(t.Context(), c.Puzzle, puzzle.Options{})
		if err == nil && puzzle.Verify(c.Puzzle, result.Solution) == nil {
			tiled++
		}
	}
	// It merges states, and so can lose the only one that has a second stage.
	if tiled < tileable*99/100 || tileable < 700 {
		t.Errorf("it tiled %d of %d", tiled, tileable)
	}
}

func BenchmarkTally(b *testing.B) {
	for b.Loop() {
		if err := new(Tally).Join(b.Context(), partridge(7), puzzle.Options{}); err != nil {
			b.Fatal(err)
		}
	}
}
