package tune

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/packlab/packlab/bench/internal/document"
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/bench/internal/shell"
	"github.com/packlab/packlab/bench/internal/stats"
	"github.com/packlab/packlab/bench/internal/study"
)

// A Verdict says how the winner did against the defaults.
type Verdict string

// The verdicts.
const (
	Better    Verdict = "better"
	Worse     Verdict = "worse"
	Unclear   Verdict = "unclear"   // the interval holds 1, or there is none
	Unchanged Verdict = "unchanged" // the defaults are the winner
)

// A Result is what tuning found.
type Result struct {
	Strategy string            `json:"strategy"` // the winner
	Settings map[string]string `json:"settings,omitempty"`
	Default  string            `json:"default"`
	Verdict  Verdict           `json:"verdict"`
	Metric   study.Metric      `json:"metric"`
	Test     *Test             `json:"test,omitempty"`  // nil if the verdict is Unchanged
	Wrong    []WrongRun        `json:"wrong,omitempty"` // the first of each variant that had any

	Runs           int    `json:"runs"`
	Unconfirmed    int    `json:"unconfirmed"` // those of them whose claims nothing confirms
	Variants       int    `json:"variants"`
	TrainingBoards int    `json:"training_boards"`
	Folder         string `json:"folder"`
}

// A Test compares the winner with the defaults on boards that the search has not seen.
type Test struct {
	Boards int `json:"boards"`
	Runs   int `json:"runs"` // of each side
	// Ratio is the geometric mean over boards of the defaults' cost over the winner's.
	Ratio    float64   `json:"ratio"`
	Interval []float64 `json:"interval,omitempty"` // 95%, given enough boards
	Winner   Side      `json:"winner"`
	Default  Side      `json:"default"`
}

// A Side is how one of the two did.
type Side struct {
	Cost    float64 `json:"cost"` // the geometric mean
	Decided int     `json:"decided"`
}

// A WrongRun is a false answer.
type WrongRun struct {
	record.Key
	Reason string `json:"reason"`
}

// compare takes the runs of the defaults and then of the winner, each by board and then by seed.
func (r *Result) compare(runs []record.Run, seeds int) {
	half, logs := len(runs)/2, r.Metric.Logs(runs)
	side := func(from int) Side {
		undecided := func(run record.Run) bool { return !run.Status.Decided() }
		decided := slices.DeleteFunc(slices.Clone(runs[from:from+half]), undecided)
		return Side{Cost: math.Exp(stat.Mean(logs[from:from+half], nil)), Decided: len(decided)}
	}
	var gains []float64 // the board is the sample, and not the run
	for i := 0; i < half; i += seeds {
		gains = append(gains, stat.Mean(logs[i:][:seeds], nil)-stat.Mean(logs[half+i:][:seeds], nil))
	}
	ratio := math.Exp(stat.Mean(gains, nil))
	r.Verdict, r.Test = Unclear, &Test{Boards: len(gains), Runs: half, Ratio: ratio}
	r.Test.Default, r.Test.Winner = side(0), side(half)
	if len(gains) < fewestBoards {
		return
	}
	low, high := stats.Interval(gains)
	r.Test.Interval = []float64{math.Exp(low), math.Exp(high)}
	if low > 0 {
		r.Verdict = Better
	} else if high < 0 {
		r.Verdict = Worse
	}
}

// Text words the result for people. Its first line is the winner alone.
func (r *Result) Text() string {
	var text strings.Builder
	variants, runs := document.Count(r.Variants, "variant"), document.Count(r.Runs, "run")
	fmt.Fprintf(&text, "%s\n\nTried %s in %s, training on %s. The cost is %s.\n",
		r.Strategy, variants, runs, document.Count(r.TrainingBoards, "board"), r.Metric)
	if r.Wrong != nil {
		first := r.Wrong[0]
		fmt.Fprintf(&text, "Wrong answers came from %s, such as %s on %q with seed %d: %s.\n",
			document.Count(len(r.Wrong), "variant"), first.Strategy, first.Instance, first.Seed, first.Reason)
	}
	if r.Unconfirmed > 0 {
		unconfirmed := document.Count(r.Unconfirmed, "run")
		fmt.Fprintf(&text, "The claims of %s are unconfirmed, and count as undecided.\n", unconfirmed)
	}
	t := r.Test
	if t == nil {
		return text.String() + "None was found to be better than the defaults.\n"
	}
	fmt.Fprintf(&text, "On %s that it has not trained on, as geometric means:\n", document.Count(t.Boards, "board"))
	const side = "  %-12s  %s, and decided %d of %d runs\n"
	fmt.Fprintf(&text, side, "the winner", r.Metric.Format(t.Winner.Cost), t.Winner.Decided, t.Runs)
	fmt.Fprintf(&text, side, "the defaults", r.Metric.Format(t.Default.Cost), t.Default.Decided, t.Runs)
	ratio := r.Metric.FormatRatio
	interval := fmt.Sprintf("an interval needs %d boards", fewestBoards)
	if t.Interval != nil {
		interval = fmt.Sprintf("95%% interval %s to %s", ratio(t.Interval[0]), ratio(t.Interval[1]))
	}
	verdicts := map[Verdict]string{
		Better:  "The winner is better",
		Worse:   "Keep the defaults",
		Unclear: "The data cannot tell which is better",
	}
	fmt.Fprintf(&text, "%s: the defaults cost %s times as much (%s).\n", verdicts[r.Verdict], ratio(t.Ratio), interval)
	fmt.Fprintf(&text, "The test's runs are in %s.\n", shell.Quote(r.Folder))
	return text.String()
}
