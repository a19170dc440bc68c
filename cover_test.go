package packlab_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/packlab/packlab"
	"github.com/packlab/packlab/encode/cover"
	"github.com/packlab/packlab/puzzle"
)

func readCover(t testing.TB, text string) *cover.Problem {
	t.Helper()
	p, err := cover.Read(strings.NewReader(strings.ReplaceAll(text, "/", "\n")), cover.ReadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func threeWays(t testing.TB) *cover.Problem { return readCover(t, "a b c/a b/c/a/b c/a b c") }

func ExampleCountCovers() {
	p, _ := cover.Read(strings.NewReader("a b c\na b\nc\na\nb c\n"), cover.ReadOptions{})
	result, err := packlab.CountCovers(context.Background(), p, packlab.CountOptions{})
	fmt.Println(result.Count, err)
	// Output: 2 <nil>
}

func TestStrategiesDecideExactCovers(t *testing.T) {
	eachStrategy(t, func(t *testing.T, s packlab.Strategy) {
		for text, want := range map[string]puzzle.Status{
			"a b c/a b/c/a": puzzle.Solved, "a b c/a b/b c": puzzle.Infeasible, "0:1|a b/a": puzzle.Infeasible,
			"0:1|a": puzzle.Solved,
		} {
			result, err := packlab.SolveCover(t.Context(), readCover(t, text), packlab.Options{Strategy: s.Name})
			if s.Covers && (err != nil || result.Status != want || len(result.Stats) == 0) {
				t.Errorf("%s: %+v and error %v, want %v", text, result, err, want)
			}
			if !s.Covers && (err == nil || !strings.Contains(err.Error(), "those that can are auto, dlx, sat")) {
				t.Errorf("%s: error %v", text, err)
			}
		}
	})
}

func TestALimitEndsACount(t *testing.T) {
	for limit, want := range map[int64]string{0: "3 false", 2: "2 true", 3: "3 true", 4: "3 false"} {
		covers, err := packlab.CountCovers(t.Context(), threeWays(t), packlab.CountOptions{Limit: limit})
		tilings, err2 := packlab.Count(t.Context(),
			fromJSON(t, `{"height": 2, "width": 3, "pieces": [[1,2],[1,2],[1,2]]}`), packlab.CountOptions{Limit: limit})
		for _, result := range []packlab.CountResult{covers, tilings} {
			if got := fmt.Sprint(result.Count, result.Limited); errors.Join(err, err2) != nil || got != want {
				t.Errorf("limit %d: %s and errors %v, %v; want %s", limit, got, err, err2, want)
			}
		}
	}
}

func (liar) SolveCover(context.Context, *cover.Problem, puzzle.Options) (cover.Result, error) {
	return cover.Searched([]int{0}, true, nil, nil), nil
}

func (liar) ListCovers(_ context.Context, _ *cover.Problem, _ puzzle.Options, visit func([]int) bool) (puzzle.Stats,
	error) {
	visit([]int{0})
	return nil, nil
}

func TestAWrongCoverNeverLeaves(t *testing.T) {
	options := packlab.Options{Solver: liar{}}
	_, err := packlab.SolveCover(t.Context(), threeWays(t), options)
	_, countErr := packlab.CountCovers(t.Context(), threeWays(t), packlab.CountOptions{Options: options})
	if !errors.Is(err, packlab.ErrWrong) || !errors.Is(countErr, packlab.ErrWrong) {
		t.Errorf("errors %v and %v", err, countErr)
	}
}

func TestAStopIsTextInJSON(t *testing.T) {
	p := fromJSON(t, statement)
	for want, options := range map[string]packlab.Options{
		`"Stop":"timeout after 1ns"`: {Timeout: time.Nanosecond}, `"Stop":"work limit reached: 1 units"`: {MaxWork: 1},
	} {
		count, _ := packlab.Count(t.Context(), p, packlab.CountOptions{Options: options})
		for _, result := range []any{solved(t, p, options), count} {
			if data, err := json.Marshal(result); err != nil || !strings.Contains(string(data), want) {
				t.Errorf("got %s and error %v, want %s", data, err, want)
			}
		}
	}
}
