package sat

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/packlab/packlab/encode/cnf"
	"github.com/packlab/packlab/encode/cover"
	"github.com/packlab/packlab/puzzle/work"
)

// pigeons puts each of so many pigeons into a hole of its own.
func pigeons(birds, holes int) *cnf.Formula {
	f, in := new(cnf.Formula), make([][]cnf.Lit, birds)
	for bird := range in {
		for hole := range holes {
			in[bird] = append(in[bird], f.NewVar())
			for _, other := range in[:bird] {
				f.Add(-other[hole], -in[bird][hole])
			}
		}
		f.Add(in[bird]...)
	}
	return f
}

func load(t *testing.T, f *cnf.Formula, options Options) *Solver {
	t.Helper()
	s, err := New(t.Context(), f, options)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestRefutedStaysRefuted(t *testing.T) {
	s := load(t, pigeons(5, 4), Options{})
	for range 3 {
		if _, found, err := s.Solve(t.Context()); found || err != nil {
			t.Fatalf("found %v, error %v", found, err)
		}
		if err := s.Add(1, -2); err != nil {
			t.Fatal(err)
		}
	}
	if s.Add(21) == nil || s.Add(0) == nil {
		t.Error("a literal outside the formula was accepted")
	}
}

func TestStoppedSolverGoesOn(t *testing.T) {
	s := load(t, pigeons(20, 19), Options{})
	for _, timeout := range []time.Duration{0, 20 * time.Millisecond, 5 * time.Millisecond} {
		ctx, cancel := context.WithTimeout(t.Context(), timeout)
		_, found, err := s.Solve(ctx)
		cancel()
		if found || !errors.Is(err, context.DeadlineExceeded) {
			t.Fatalf("after %v: found %v, error %v", timeout, found, err)
		}
	}
	err := s.Add()
	if _, found, stop := s.Solve(t.Context()); found || errors.Join(err, stop) != nil {
		t.Errorf("with an empty clause: found %v, errors %v and %v", found, err, stop)
	}
}

func TestLearningKeepsToTheBudget(t *testing.T) {
	f := pigeons(20, 19)
	runtime.GC()
	_, found, err := load(t, f, Options{Memory: 2 << 20}).Solve(t.Context())
	if found || !errors.Is(err, work.ErrMemory) {
		t.Errorf("found %v, error %v", found, err)
	}
}

func TestLoadingKeepsToBudgets(t *testing.T) {
	if _, err := New(t.Context(), pigeons(9, 9), Options{Memory: 1000}); !errors.Is(err, work.ErrMemory) {
		t.Errorf("in 1000 bytes: error %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := New(ctx, pigeons(9, 9), Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("once cancelled: error %v", err)
	}
}

// The order of clauses tells only after a conflict, so the formula is not trivial.
func TestSeedPicksTheModel(t *testing.T) {
	const variables, clauses = 200, 760
	f, rng := new(cnf.Formula), rand.New(rand.NewPCG(1, 0))
	for range variables {
		f.NewVar()
	}
	lit := func() cnf.Lit { return cnf.Lit((1 + rng.IntN(variables)) * (1 - 2*rng.IntN(2))) }
	for range clauses {
		f.Add(lit(), lit(), lit())
	}
	models := map[string]bool{}
	for seed := range uint64(8) {
		var twice [2]string
		for i := range twice {
			twice[i] = fmt.Sprint(load(t, f, Options{Seed: seed}).Solve(t.Context()))
		}
		models[twice[0]] = true
		if twice[0] != twice[1] {
			t.Errorf("seed %d gave %q", seed, twice)
		}
	}
	if len(models) < 4 {
		t.Errorf("8 seeds gave only %v", models)
	}
}

func randomCover(t *testing.T, rng *rand.Rand) *cover.Problem {
	primary := make([]cover.Item, 1+rng.IntN(3))
	for i := range primary {
		least := rng.IntN(4)
		primary[i] = cover.Item{Min: least, Max: max(least+rng.IntN(3), 1)}
	}
	p, err := cover.New(primary, make([]string, rng.IntN(3)))
	for options := rng.IntN(11); err == nil && p.Options() < options; {
		var option []cover.Entry
		sure := rng.IntN(len(primary))
		for item := range p.Items() {
			if entry := (cover.Entry{Item: int32(item)}); item == sure || rng.IntN(3) == 0 {
				if item >= len(primary) {
					entry.Colour = rng.Int32N(3)
				}
				option = append(option, entry)
			}
		}
		err = p.Add(option...)
	}
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestCoversAgreeWithBruteForce(t *testing.T) {
	for seed := range uint64(400) {
		p := randomCover(t, rand.New(rand.NewPCG(seed, 0)))
		var got, want [][]int
		for subset := range 1 << p.Options() {
			var chosen []int
			for option := range p.Options() {
				if subset>>option&1 != 0 {
					chosen = append(chosen, option)
				}
			}
			if p.Verify(chosen) == nil {
				want = append(want, chosen)
			}
		}
		for chosen, err := range Covers(t.Context(), p, Options{Seed: seed}) {
			if err != nil {
				t.Fatal(err)
			}
			got = append(got, chosen)
		}
		slices.SortFunc(got, slices.Compare)
		slices.SortFunc(want, slices.Compare)
		if !slices.EqualFunc(got, want, slices.Equal) {
			t.Fatalf("seed %d: got %v, want %v", seed, got, want)
		}
	}
}
