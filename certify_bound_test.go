package packlab_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/packlab/packlab"
	"github.com/packlab/packlab/bench/gen"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/certificate"
)

// boast is a minimizer that reports the pieces one above the other, with some bound and its certificate.
type boast struct {
	claim
	bound       int
	certificate string
}

func (b boast) Minimize(
	_ context.Context, p *puzzle.Puzzle, _ puzzle.Options, report func(puzzle.Improvement) bool,
) (puzzle.Stats, error) {
	next, row := puzzle.Improvement{Bound: b.bound}, 0
	for _, piece := range p.Pieces {
		next.Solution, row = append(next.Solution, puzzle.Placement{Row: row}), row+piece.H
	}
	if b.certificate != "" {
		next.Certificate = []byte(b.certificate)
	}
	report(next)
	return nil, nil
}

func certified(t *testing.T, p *puzzle.Puzzle, options packlab.Options) packlab.MinimizeResult {
	t.Helper()
	options.Certify, options.Threads = true, 1
	result, err := packlab.Minimize(t.Context(), p, packlab.MinimizeOptions{Options: options})
	if err != nil {
		t.Fatal(err)
	}
	if (result.Certificate == nil) == (result.Uncertified == "") {
		t.Fatalf("it has the certificate %q, and is uncertified because of %q", result.Certificate, result.Uncertified)
	}
	if result.Certificate != nil {
		if err := certificate.CheckBound(t.Context(), p, result.Bound, result.Certificate); err != nil {
			t.Fatal(err)
		}
	}
	return result
}

func TestMinimizeCertifiesItsBoundWithinItsBudget(t *testing.T) {
	const budget = 20_000
	optimal := map[bool]int{}
	for _, family := range []string{"class1", "class4", "class5", "class8"} {
		for _, p := range generated(t, gen.Spec{Family: family, Count: 3}) {
			result := certified(t, p, packlab.Options{MaxWork: budget})
			if spent := result.Stats["work"] + result.Stats["certify_work"]; spent > budget {
				t.Errorf("%s took %d units of work", p.Name, spent)
			}
			if !result.Optimal && result.Certificate == nil {
				t.Errorf("%s has no certificate: %s", p.Name, result.Uncertified)
			}
			optimal[result.Optimal && result.Certificate != nil]++
		}
	}
	if optimal[true] == 0 || optimal[false] == 0 {
		t.Errorf("the sample is too thin: %v", optimal)
	}
}

// clockWatcher is a minimizer that notes how much time it has.
type clockWatcher struct {
	claim
	time *time.Duration
}

func (w clockWatcher) Minimize(
	ctx context.Context, _ *puzzle.Puzzle, _ puzzle.Options, _ func(puzzle.Improvement) bool,
) (puzzle.Stats, error) {
	deadline, _ := ctx.Deadline()
	*w.time = time.Until(deadline).Round(time.Hour)
	return nil, nil
}

func TestOnlyACertificateTakesTimeFromTheSearch(t *testing.T) {
	p := &puzzle.Puzzle{Pieces: []puzzle.Piece{{H: 1, W: 1}}}
	for certify, want := range map[bool]time.Duration{false: 4 * time.Hour, true: 3 * time.Hour} {
		var got time.Duration
		options := packlab.Options{Solver: clockWatcher{time: &got}, Timeout: 4 * time.Hour, Certify: certify}
		_, err := packlab.Minimize(t.Context(), p, packlab.MinimizeOptions{Options: options})
		if err != nil || got != want {
			t.Errorf("the search has %v, not %v, and ends with %v", got, want, err)
		}
	}
}

func TestTheBoundOfAMinimizerIsCheckedOrProved(t *testing.T) {
	const own = `{"version":2,"steps":[["bin",4,5],["scale",0,7,7],["end"]]}`
	p := &puzzle.Puzzle{Width: 5, NoRotate: true, Pieces: []puzzle.Piece{{H: 2, W: 3}, {H: 3, W: 3}, {H: 1, W: 2}}}
	if r := certified(t, p, packlab.Options{Solver: boast{bound: 5, certificate: own}}); string(r.Certificate) != own {
		t.Errorf("its own certificate became %s", r.Certificate)
	}
	if r := certified(t, p, packlab.Options{Solver: boast{bound: 5, certificate: "{}"}}); r.Bound != 5 {
		t.Errorf("with a false certificate, a true bound became %d", r.Bound)
	}
	options := packlab.Options{Solver: boast{bound: 6, certificate: own}, Certify: true}
	_, err := packlab.Minimize(t.Context(), p, packlab.MinimizeOptions{Options: options})
	if !errors.Is(err, packlab.ErrWrong) {
		t.Errorf("a false optimum ends with %v", err)
	}
}

// No two of these pieces fit side by side, but to show that takes more memory than there is.
func TestOnlyAnOptimumStandsWithoutACertificate(t *testing.T) {
	p := &puzzle.Puzzle{Width: 5, Pieces: []puzzle.Piece{{H: 3, W: 3}, {H: 3, W: 3}, {H: 3, W: 3}}}
	r := certified(t, p, packlab.Options{Solver: boast{bound: 9}, Memory: 1})
	if !r.Optimal || r.Bound != 9 || !strings.Contains(r.Uncertified, "memory") {
		t.Errorf("got %+v", r)
	}
	r = certified(t, p, packlab.Options{Solver: boast{bound: 8}, Memory: 1})
	if r.Bound != 6 || r.Certificate == nil || !strings.Contains(r.Reason, "bound of 8 has no certificate") {
		t.Errorf("got %+v", r)
	}
}
