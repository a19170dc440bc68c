// Package tune searches for a strategy's best settings on some of an experiment's
// boards, and tests the winner against the defaults on the others.
//
// Its folder is that of a bench which ran the test. The search's runs are in the
// folder "training" inside it. A search that starts again makes the same choices,
// and finds their runs there, until it comes to where it was stopped.
package tune

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/packlab/packlab/bench/internal/experiment"
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/bench/internal/runner"
	"github.com/packlab/packlab/bench/internal/study"
	"github.com/packlab/packlab/bench/internal/task"
	"github.com/packlab/packlab/bench/internal/trial"
)

const (
	// FewestRuns leave a race of two variants, and a test on two boards.
	FewestRuns = 10
	// fewestBoards is the least for which a report, too, gives an interval.
	fewestBoards = 6
)

// Options say what to search, and with how much.
type Options struct {
	runner.Options
	Runs     int      // the most to make, the test's included
	Metric   string   // as study.ChooseMetric takes it
	Settings []string // to search; nil is all that the strategy's name leaves open
	Numbers  bool     // search only those that are numbers
	Seed     uint64
	Made     func() // is called after each run
}

// A tuner is one search with its test.
type tuner struct {
	Options
	*experiment.Experiment
	plain  record.Strategy
	metric study.Metric

	counts      map[string]string          // by board, that of the defaults
	made        map[string][]*task.Witness // by board: the runs so far, and not all that a resumed folder has
	wrong       map[string]record.Run      // by variant, its first wrong run
	unconfirmed map[record.Key]bool        // has every run
}

// Run tunes the experiment's one strategy.
func Run(ctx context.Context, e *experiment.Experiment, options Options) (*Result, error) {
	t := &tuner{
		Options: options, Experiment: e, plain: e.Manifest.Strategies[0],
		counts: map[string]string{}, made: map[string][]*task.Witness{},
		wrong: map[string]record.Run{}, unconfirmed: map[record.Key]bool{},
	}
	t.plain.Name = record.JoinName(t.plain.Base, t.plain.Settings)
	settings, err := t.open()
	if err != nil {
		return nil, err
	}
	training, held := split(e.Problems)
	if len(held) == 0 {
		return nil, errors.New("tuning needs two boards or more, to test on some that it has not trained on; " +
			"a few dozen are better")
	}
	// The test gets a quarter of the runs, or up to half if an interval needs that.
	pairs := max(t.Runs/8, min(fewestBoards, t.Runs/4))
	held = held[:min(len(held), pairs)]
	seeds := testSeeds(e.Manifest.Seeds, pairs/len(held))

	winner, err := t.train(ctx, settings, training, t.Runs-2*len(held)*len(seeds))
	if err != nil {
		return nil, err
	}
	result := &Result{
		Strategy: winner, Default: t.plain.Name, Verdict: Unchanged,
		Metric: t.metric, TrainingBoards: len(training), Folder: t.Out,
	}
	if winner != t.plain.Name {
		if err := t.test(ctx, result, held, seeds); err != nil {
			return nil, err
		}
	}
	t.complete(result)
	return result, nil
}

// open returns the settings to search.
func (t *tuner) open() (settings []record.Setting, err error) {
	var names []string
	for _, s := range t.Experiment.Settings(t.plain) {
		_, fixed := t.plain.Settings[s.Name]
		single := len(s.Values) == 1 || s.Range != nil && s.Range.Min == s.Range.Max
		asked := slices.Contains(t.Options.Settings, s.Name)
		ofMember := strings.Contains(s.Name, ".") // which is better tuned by itself
		if fixed || single || t.Numbers && s.Range == nil || ofMember && !asked {
			continue
		}
		names = append(names, s.Name)
		if t.Options.Settings == nil || asked {
			settings = append(settings, s)
		}
	}
	for _, name := range t.Options.Settings {
		if !slices.Contains(names, name) {
			known := cmp.Or(strings.Join(names, ", "), "none")
			return nil, fmt.Errorf("%s has no setting %q to tune; it has %s", t.plain.Name, name, known)
		}
	}
	if settings == nil {
		return nil, fmt.Errorf("%s has no setting to tune", t.plain.Name)
	}
	return settings, nil
}

// split holds a third of the boards out, or up to half if an interval needs that.
// Each family is divided alike, and any start of the held boards is a fair sample.
// A board's copies are dropped, or one might be on both sides.
func split(problems []record.Problem) (training, held []record.Problem) {
	problems = slices.Clone(problems)
	byHash := func(a, b record.Problem) int { return cmp.Compare(a.Hash, b.Hash) }
	slices.SortStableFunc(problems, byHash)
	seen := map[string]bool{}
	problems = slices.DeleteFunc(problems, func(p record.Problem) (isCopy bool) {
		isCopy, seen[p.Identity] = seen[p.Identity], true
		return isCopy
	})
	slices.SortStableFunc(problems, func(a, b record.Problem) int { return cmp.Compare(a.Family, b.Family) })
	n := len(problems)
	wanted := max(n/3, min(fewestBoards, n/2))
	for i, p := range problems {
		if (i+1)*wanted/n > i*wanted/n {
			held = append(held, p)
		} else {
			training = append(training, p)
		}
	}
	slices.SortFunc(held, byHash)
	return training, held
}

// testSeeds returns up to so many seeds: the experiment's, and then a few more, since
// each takes noise out of a board's figure.
func testSeeds(given []uint64, most int) []uint64 {
	const few = 5
	seeds := slices.Clone(given)
	for len(seeds) < few {
		seeds = append(seeds, slices.Max(seeds)+1)
	}
	return seeds[:min(len(seeds), most)]
}

// train returns the variant that a search of so many runs finds best.
func (t *tuner) train(
	ctx context.Context, settings []record.Setting, boards []record.Problem, runs int,
) (winner string, err error) {
	options := t.Options.Options
	options.Out = filepath.Join(t.Out, "training")
	session, err := runner.Open(ctx, t.Only(boards, t.plain), options)
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, session.Close()) }()
	s := search{plain: t.plain, left: runs, effective: t.Effective}
	s.next = deal(len(boards), t.Manifest.Seeds[0], t.Seed)
	if s.sampler, err = newSampler(settings, t.Seed); err != nil {
		return "", err
	}
	s.costs = func(variants []string, cases []pairing) ([]float64, error) {
		runs, err := t.make(ctx, session, variants, boards, cases)
		if err != nil {
			return nil, err
		}
		var costs []float64
		for logs := range slices.Chunk(t.metric.Logs(runs), len(cases)) {
			costs = append(costs, stat.Mean(logs, nil))
		}
		for i, variant := range variants {
			if _, wrong := t.wrong[variant]; wrong {
				costs[i] = math.Inf(1)
			}
		}
		return costs, nil
	}

	// A few runs with the defaults show what can be measured.
	first := s.next(min(1+runs/50, 8))
	s.left -= len(first)
	sample, err := t.make(ctx, session, []string{t.plain.Name}, boards, first)
	if err != nil {
		return "", err
	}
	if !slices.ContainsFunc(sample, func(run record.Run) bool { return run.Status != record.Crash }) {
		return "", fmt.Errorf("%s crashes with its defaults: %s", t.plain.Name, sample[0].Reason)
	}
	// Time to a proof cannot tell apart variants that get no proof, and their packings can.
	unproved := func(run record.Run) bool { return run.Value > 0 && !run.Status.Decided() }
	if t.Metric == "" && slices.ContainsFunc(sample, unproved) {
		t.Metric = string(study.Value)
	}
	if t.metric, err = study.ChooseMetric(t.Metric, sample); err != nil {
		return "", err
	}
	return s.best()
}

// deal returns a source of cases. It goes through the boards in a random order again
// and again, each time with the next seed.
func deal(boards int, firstSeed, order uint64) func(n int) []pairing {
	random, seed := rand.New(rand.NewPCG(order, 2)), firstSeed
	var deck []pairing
	return func(n int) (cases []pairing) {
		for ; len(deck) < n; seed++ {
			for _, board := range random.Perm(boards) {
				deck = append(deck, pairing{board, seed})
			}
		}
		cases, deck = deck[:n:n], deck[n:]
		return cases
	}
}

// make returns the runs of each variant on each case, by variant, and notes the wrong ones.
func (t *tuner) make(
	ctx context.Context, session *runner.Session, variants []string, boards []record.Problem, cases []pairing,
) ([]record.Run, error) {
	var trials []trial.Trial
	for _, name := range variants {
		strategy, err := t.Strategy(ctx, name)
		if err != nil {
			return nil, err
		}
		for _, c := range cases {
			trials = append(trials, t.Trial(boards[c.board], strategy, c.seed))
		}
	}
	runs, err := session.Make(ctx, trials, t.Made)
	if err != nil {
		return nil, err
	}
	var met []record.Problem
	seen := map[int]bool{}
	for _, c := range cases {
		if !seen[c.board] {
			met, seen[c.board] = append(met, boards[c.board]), true
		}
	}
	if err := session.Confirm(ctx, met, nil); err != nil {
		return nil, err
	}
	t.judge(runs, met, session)
	return runs, nil
}

// judge holds some runs against the earlier ones and the second opinions, and leaves an
// unconfirmed one undecided. Where only a claim can be had, as of a count, that of
// the defaults is the standard: a setting may not change the answer.
func (t *tuner) judge(runs []record.Run, boards []record.Problem, session *runner.Session) {
	judged := make([]*task.Witness, len(runs))
	for i, run := range runs {
		judged[i] = &task.Witness{Run: run, By: &t.plain, Label: run.Strategy}
		earlier := slices.DeleteFunc(t.made[run.Instance], func(w *task.Witness) bool { return w.Key == run.Key })
		t.made[run.Instance] = append(earlier, judged[i])
		if run.Status == record.Counted && run.Strategy == t.plain.Name {
			t.counts[run.Instance] = cmp.Or(t.counts[run.Instance], run.Count)
		}
	}
	for _, board := range boards {
		opinions := task.Opinions(session.Opinions(board.Instance))
		board.Count = cmp.Or(board.Count, t.counts[board.Name])
		t.Task.Judge(board.Instance, slices.Concat(t.made[board.Name], opinions)...)
	}
	for i, run := range judged {
		runs[i], t.unconfirmed[run.Key] = run.Run, run.Unconfirmed
		if run.Unconfirmed {
			runs[i].Status = record.Unknown
		}
		if _, before := t.wrong[run.Strategy]; !before && run.Status == record.Wrong {
			t.wrong[run.Strategy] = run.Run
		}
	}
}

// test runs the winner and the defaults on the boards that were held out.
func (t *tuner) test(ctx context.Context, result *Result, boards []record.Problem, seeds []uint64) (err error) {
	winner, err := t.Strategy(ctx, result.Strategy)
	if err != nil {
		return err
	}
	e := t.Only(boards, t.plain, winner)
	e.Manifest.Seeds = seeds
	session, err := runner.Open(ctx, e, t.Options.Options)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, session.Close()) }()
	var cases []pairing
	for board := range boards {
		for _, seed := range seeds {
			cases = append(cases, pairing{board, seed})
		}
	}
	runs, err := t.make(ctx, session, []string{t.plain.Name, winner.Name}, boards, cases)
	if err == nil {
		result.compare(runs, len(seeds))
	}
	return err
}

// complete adds the totals, and never lets a variant that was wrong stand as the winner.
func (t *tuner) complete(result *Result) {
	variants := map[string]bool{}
	for key, unconfirmed := range t.unconfirmed {
		variants[key.Strategy] = true
		if unconfirmed {
			result.Unconfirmed++
		}
	}
	result.Runs, result.Variants = len(t.unconfirmed), len(variants)
	for _, name := range slices.Sorted(maps.Keys(t.wrong)) {
		run := t.wrong[name]
		result.Wrong = append(result.Wrong, WrongRun{run.Key, run.Reason})
	}
	if _, wrong := t.wrong[result.Strategy]; wrong {
		result.Strategy, result.Verdict, result.Test = result.Default, Unchanged, nil
	}
	_, result.Settings = record.SplitName(result.Strategy)
}
