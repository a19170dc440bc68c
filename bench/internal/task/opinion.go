package task

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/packlab/packlab/bench/internal/record"
)

// A Referee is a built-in strategy that gives second opinions: runs outside the contest, on nobody's clock.
type Referee struct {
	Strategy string
	Certify  bool // it is asked for a certificate, which is proof even of its own claims
	Narrow   bool // it is asked only whether a packing beats the bound in doubt
}

const certifying = " --certify"

// Name returns the strategy under which the referee's opinions are on record.
func (r Referee) Name() string {
	if r.Certify {
		return r.Strategy + certifying
	}
	return r.Strategy
}

// Setup returns the strategy that the referee runs.
func (r Referee) Setup() record.Strategy { return record.Strategy{Name: r.Strategy, Base: r.Strategy} }

// Opinions returns the witnesses for some second opinions.
func Opinions(runs []record.Run) (witnesses []*Witness) {
	for _, run := range runs {
		witnesses = append(witnesses, new(Opinion(run)))
	}
	return witnesses
}

// Opinion returns the witness for a second opinion.
func Opinion(run record.Run) Witness {
	by := Referee{Strategy: strings.TrimSuffix(run.Strategy, certifying)}.Setup()
	return Witness{Run: run, By: &by, Label: run.Strategy + " (a second opinion)", Opinion: true}
}

// MostOpinions returns how many second opinions an instance may need.
func (t *Task) MostOpinions(known record.Instance) int { return len(t.referees(known)) }

// Doubted returns those of some judged runs that call for a second opinion. Beside the unconfirmed, these
// are a bound that its packing does not meet, and a count that is disputed or that no built-in strategy has.
func Doubted(runs []*Witness) []*Witness {
	return slices.DeleteFunc(slices.Clone(runs), func(w *Witness) bool {
		hearsay := w.Claims() && !w.Backed && (w.Status != record.Counted || !builtIn(w.By))
		return w.Opinion || !hearsay && !w.Disputed
	})
}

// NextReferee returns whom to ask next about the doubted ones among some judged runs, with so many
// seconds for an opinion. It returns false if nobody is left.
func (t *Task) NextReferee(known record.Instance, runs, doubted []*Witness, timeout float64) (Referee, bool) {
	for _, r := range t.helpful(known, doubted) {
		heard := slices.ContainsFunc(runs, func(w *Witness) bool {
			if w.Strategy != r.Name() || !w.Opinion {
				return w.Strategy == r.Name() && builtIn(w.By) && w.Status.Decided()
			}
			hurried := w.Status == record.Timeout && w.Timeout < timeout
			overtaken := r.Narrow && w.Below != HighestBound(doubted)
			return !hurried && !overtaken
		})
		if !heard {
			return r, true
		}
	}
	return Referee{}, false
}

// HighestBound returns that of some runs, or 0.
func HighestBound(runs []*Witness) (bound int) {
	for _, run := range runs {
		bound = max(bound, run.Bound)
	}
	return bound
}

// helpful returns the referees who could confirm one of some runs. A solver that shares an engine
// with all of them needs two who agree. Who is asked about a run depends on that run alone, so
// that a row is the same beside any others.
func (t *Task) helpful(known record.Instance, doubted []*Witness) []Referee {
	e, all := evidence{task: t, known: known}, t.referees(known)
	return slices.DeleteFunc(slices.Clone(all), func(r Referee) bool {
		return !slices.ContainsFunc(doubted, func(run *Witness) bool {
			apart := func(r Referee) bool { return e.independent(run.By, new(r.Setup())) }
			switch {
			case r.Certify: // unless it is narrow, its word comes sooner than its certificate
				return r.Narrow || !apart(r)
			case run.Bound > 0 && !run.Unconfirmed: // less hangs on a bound that decides nothing
				return false
			}
			return apart(r) || !slices.ContainsFunc(all, apart) && r.Strategy != run.By.Base
		})
	})
}

// Causes says why the second opinions among some judged runs have left some of those unconfirmed:
// a clause for each referee who could have helped and did not, up to one who is NotAsked.
func (t *Task) Causes(known record.Instance, runs, unconfirmed []*Witness) (causes []string) {
	for _, r := range t.helpful(known, unconfirmed) {
		i := slices.IndexFunc(runs, func(w *Witness) bool { return w.Opinion && w.Strategy == r.Name() })
		if i < 0 {
			return append(causes, NotAsked)
		}
		if cause := r.failure(runs[i]); cause != "" {
			causes = append(causes, r.Name()+" "+cause)
		}
	}
	return causes
}

// The causes that a user can remove.
const (
	NotAsked  = "not asked"
	OutOfTime = "ran out of time" // after the referee's name
)

func (r Referee) failure(opinion *Witness) string {
	switch status := opinion.Status; {
	case status == record.Timeout:
		return OutOfTime
	case status == record.Memout:
		return "ran out of memory"
	case status.Failed():
		return fmt.Sprintf("failed (%.120s)", opinion.Reason)
	case r.Certify:
		return "found no certificate (" + cmp.Or(opinion.Uncertified, opinion.Reason, "without a reason") + ")"
	case !status.Decided() && !r.Narrow || !opinion.Claims():
		return "gave up (" + cmp.Or(opinion.Reason, "without a reason") + ")"
	}
	return ""
}
