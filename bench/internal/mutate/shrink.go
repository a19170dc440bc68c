package mutate

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/packlab/packlab/bench/internal/record"
)

// Shrinking is delta debugging (Zeller and Hildebrandt, "Simplifying and Isolating
// Failure-Inducing Input", 2002): take away large parts of a problem and then ever
// smaller ones, and keep each cut after which the strategy still fails in the same way.

// A Fault is a problem on which the strategy is wrong or crashes.
type Fault struct {
	record.Problem // with what a referee has found out about it
	Run            record.Run
	kind           string // what a smaller problem must show too
}

// cause finds what tells one crash from another: how the process ended, and what a
// Go panic or an exception was. It leaves out numbers, which shrink with the problem.
var cause = regexp.MustCompile(`^no answer \(.*?\)|panic: \D{1,30}|\w+(Error|Exception)\b`)

// try runs the strategy on p, and returns its fault or nil.
func (b Bench) try(ctx context.Context, p record.Problem, seed uint64) (*Fault, error) {
	results, err := b.Pool.Results(ctx, b.Trial(p, b.strategy(), seed))
	if err != nil {
		return nil, err
	}
	result := results[0]
	if result.Unproved {
		judged, err := b.confirm(ctx, &p, result.Run)
		if err != nil {
			return nil, err
		}
		if judged.Disputed { // which is a fault too, if perhaps the referee's
			judged.Status, judged.Reason = record.Wrong, "counted "+judged.Count+", but a second opinion has "+p.Count
		}
		result.Run, result.Contradicted = judged.Run, true
	}
	switch result.Status {
	case record.Wrong:
		return &Fault{p, result.Run, fmt.Sprint("wrong, contradicted: ", result.Contradicted)}, nil
	case record.Crash:
		return &Fault{p, result.Run, strings.Join(cause.FindAllString(result.Reason, 2), "\n")}, nil
	}
	return nil, nil
}

// FindFault returns the first of the experiment's runs that is wrong or crashes, or
// nil. It tries the suspects first, and then the smaller problems. If a board is named, it tries no other.
func (b Bench) FindFault(ctx context.Context, board string, suspects map[record.Key]bool) (*Fault, error) {
	problems := map[string]record.Problem{}
	for _, p := range b.Problems {
		problems[p.Name] = p
	}
	unwanted := func(key record.Key) bool { return board != "" && key.Instance != board }
	keys := slices.DeleteFunc(b.Manifest.Keys(), unwanted)
	if len(keys) == 0 {
		other := b.Problems[0].Name
		return nil, fmt.Errorf("%s runs on no board called %q; one is %q", b.strategy().Name, board, other)
	}
	rank := func(key record.Key) []int {
		p := problems[key.Instance]
		if suspects[key] {
			return []int{0, p.Cells + p.Options, p.Pieces}
		}
		return []int{1, p.Cells + p.Options, p.Pieces}
	}
	slices.SortStableFunc(keys, func(x, y record.Key) int { return slices.Compare(rank(x), rank(y)) })
	for _, key := range keys {
		if fault, err := b.try(ctx, problems[key.Instance], key.Seed); fault != nil || err != nil {
			return fault, err
		}
	}
	return nil, nil
}

// A subject is a problem that is being shrunk.
type subject interface {
	problem(name string) record.Problem
	// cuts lists the ways to cut it of each kind, the most promising kind first.
	cuts() []func() []cut
}

// A cut returns a smaller subject, or nil if it does not apply.
type cut func() subject

// ErrOutOfRuns says that a problem has been shrunk, but perhaps not as far as it can be.
var ErrOutOfRuns = errors.New("out of runs")

type shrinker struct {
	Bench
	fault   Fault
	subject subject
	left    int             // runs
	tried   map[string]bool // by hash
}

// Shrink returns a fault of the same kind that no one cut makes smaller, within so many
// runs of the strategy. With an error, it still returns the smallest that it has found.
func (b Bench) Shrink(ctx context.Context, fault Fault, runs int) (Fault, error) {
	s := shrinker{Bench: b, fault: fault, left: runs, tried: map[string]bool{}}
	if fault.Kind == record.Cover {
		s.subject = matrix{fault.Cover}
	} else {
		s.subject = newDraft(fault.Puzzle, nil)
	}
	err := s.lookForTiling(ctx)
	for kind := 0; err == nil && kind < len(s.subject.cuts()); {
		var smaller bool
		smaller, err = s.exhaust(ctx, kind)
		if smaller && kind > 0 { // the better kinds may work again
			kind = 0
		} else {
			kind++
		}
	}
	return s.fault, err
}

// exhaust goes round and round the cuts of one kind, until none of them keeps the fault.
func (s *shrinker) exhaust(ctx context.Context, kind int) (smaller bool, err error) {
	cuts := s.subject.cuts()[kind]()
	for i, failures := 0, 0; failures < len(cuts); {
		kept, err := s.offer(ctx, cuts[i%len(cuts)]())
		switch {
		case err != nil:
			return smaller, err
		case kept:
			cuts, i, failures, smaller = s.subject.cuts()[kind](), i%len(cuts), 0, true
		default:
			i, failures = i+1, failures+1
		}
	}
	return smaller, nil
}

// offer makes a candidate the subject if it has the fault.
func (s *shrinker) offer(ctx context.Context, candidate subject) (kept bool, err error) {
	if candidate == nil {
		return false, ctx.Err()
	}
	p, posed := s.pose(candidate, s.fault.Name)
	if !posed || s.tried[p.Hash] {
		return false, ctx.Err()
	}
	if s.left == 0 {
		return false, ErrOutOfRuns
	}
	s.left, s.tried[p.Hash] = s.left-1, true
	fault, err := s.try(ctx, p, s.fault.Run.Seed)
	if fault == nil || fault.kind != s.fault.kind {
		return false, err
	}
	s.fault, s.subject = *fault, candidate
	return true, s.lookForTiling(ctx)
}

// lookForTiling gives a puzzle a tiling to cut along. Small boards are asked for one
// at every step. On a large one, each failure could take the whole timeout.
func (s *shrinker) lookForTiling(ctx context.Context) (err error) {
	d, isPuzzle := s.subject.(draft)
	if isPuzzle && !d.tiled && (len(s.tried) == 0 || s.fault.Cells <= fewCells) {
		s.subject, err = s.draftOf(ctx, s.fault.Problem)
	}
	return err
}

// spans calls add for the two halves of n things, then for their quarters, and so on down to each one.
func spans(n int, add func(from, to int)) {
	for size := n; size > 1; {
		size = (size + 1) / 2
		for from := 0; from < n; from += size {
			add(from, min(from+size, n))
		}
	}
}
