package task

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/packlab/packlab"
	"github.com/packlab/packlab/bench/internal/document"
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/encode/cover"
	"github.com/packlab/packlab/internal/reduce"
	"github.com/packlab/packlab/puzzle"
)

// countTask asks for the number of solutions. No count proves itself, so it can only be held against a
// known one or against others. It is never Unconfirmed, or every count would be worthless that only
// the best engine can reach.
var countTask = &Task{
	Name:   record.Count,
	Answer: "count",
	Replay: map[record.Kind][]string{record.Puzzle: {"count"}, record.Cover: {"cover", "--count"}},

	Pose:  poseOnBoard,
	Lacks: lacksToCount,
	CheckOutside: func(s record.Strategy) error {
		if s.Input == "cnf" {
			return errors.New(`a solution may have several models, so the task count takes no input = "cnf"`)
		}
		return nil
	},
	Ask: askToCount,

	statuses: []record.Status{record.Counted},
	judge:    judgeCounts,
	referees: func(known record.Instance) []Referee {
		if knownCount(known) != "" {
			return nil
		}
		return []Referee{{Strategy: "auto"}, {Strategy: "dlx"}}
	},
}

func lacksToCount(solver puzzle.Solver) (lacks []record.Feature) {
	if !is[puzzle.Counter](solver) && !is[puzzle.Lister](solver) {
		lacks = append(lacks, record.Puzzles)
	} else if !reduce.Takes(solver).Waste {
		lacks = append(lacks, record.Waste)
	}
	if !is[cover.Counter](solver) && !is[cover.Lister](solver) {
		lacks = append(lacks, record.Covers)
	}
	return lacks
}

func askToCount(ctx context.Context, p record.Problem, options Options) (a Answer, err error) {
	var r packlab.CountResult
	if p.Kind == record.Cover {
		r, err = packlab.CountCovers(ctx, p.Cover, packlab.CountOptions{Options: options.Options})
	} else {
		r, err = packlab.Count(ctx, p.Puzzle, packlab.CountOptions{Options: options.Options})
	}
	if errors.Is(err, reduce.ErrVast) {
		r.Stop, err = err, nil
	}
	a.Run = record.Run{Status: Stopped(r.Stop), Reason: fmt.Sprint(r.Stop)}
	a.Run.Stats, a.Run.Seconds = r.Stats, r.Elapsed.Seconds()
	if r.Count != nil {
		a.Status, a.Count = string(record.Counted), r.Count.String()
	}
	return a, err
}

func knownCount(known record.Instance) string {
	if known.Count == "" && known.Expect == puzzle.Infeasible {
		return "0"
	}
	return known.Count
}

// judgeCounts lets a count settle an instance if it is known, or if independent solvers agree on
// it and on no other. Without such a count, all runs that disagree are disputed.
func judgeCounts(e *evidence) {
	var standing, backed []agreement
	known := knownCount(e.known)
	for _, a := range agreements(e.runs) {
		switch count := a[0].Count; {
		case known != "" && count != known:
			a.convict("the count is known to be " + shorten(known))
			if e.anyIndependent(a) {
				e.Doubt = "The known count may be the one at fault, since independent engines agree on another"
			}
		case count == "0" && e.known.Expect == puzzle.Solved:
			a.convict("a solution is known to exist")
		}
		if a = slices.DeleteFunc(a, func(run *Witness) bool { return run.Status != record.Counted }); len(a) == 0 {
			continue
		}
		standing = append(standing, a)
		isBacked := known != "" || e.anyIndependent(a)
		if isBacked {
			backed = append(backed, a)
		}
		for _, run := range a {
			run.Backed, run.Disputed = isBacked, false
		}
	}
	if len(backed) == 1 {
		for _, a := range standing {
			if a[0] != backed[0][0] {
				a.convict(backed[0].String())
			}
		}
		standing = backed
	}
	switch {
	case len(standing) > 1:
		e.dispute(standing)
	case len(standing) == 1 && standing[0][0].Count == "0":
		e.Answer, e.Verdict = "0", puzzle.Infeasible
	case len(standing) == 1:
		e.Answer, e.Verdict = standing[0][0].Count, puzzle.Solved
	}
}

func (e *evidence) dispute(sides []agreement) {
	var claims []string
	for _, a := range sides {
		claims, e.Parties = append(claims, a.String()), append(e.Parties, a[0])
		for _, run := range a {
			run.Disputed = true
		}
	}
	e.Dispute = strings.Join(claims, "; ")
}

// An agreement is the runs that give one count.
type agreement []*Witness

// agreements sorts the runs that give a count by it, wrong ones included.
func agreements(runs []*Witness) (all []agreement) {
	index := map[string]int{}
	for _, run := range runs {
		if run.Count == "" {
			continue
		}
		if _, met := index[run.Count]; !met {
			index[run.Count], all = len(all), append(all, nil)
		}
		all[index[run.Count]] = append(all[index[run.Count]], run)
	}
	return all
}

func (a agreement) String() string {
	var labels []string
	for _, run := range a {
		labels = append(labels, run.Label)
	}
	return fmt.Sprintf("%s counted %s", document.All(slices.Compact(labels), 4), shorten(a[0].Count))
}

func (a agreement) convict(evidence string) {
	for _, run := range a {
		if run.Status == record.Counted {
			run.convict("counted %s, but %s", shorten(run.Count), evidence)
		}
	}
}

// shorten keeps both ends of a long number, as counts may differ in either.
func shorten(number string) string {
	const end = 20
	if len(number) <= 3*end {
		return number
	}
	return fmt.Sprintf("%s...%s (%d digits)", number[:end], number[len(number)-end:], len(number))
}
