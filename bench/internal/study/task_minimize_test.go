package study

import (
	"fmt"
	"strings"
	"testing"

	"github.com/packlab/packlab/bench/internal/record"
)

// pack gives a run a packing, and the status that goes with it.
func pack(r *record.Run, height, bound int) {
	r.Status, r.Packing = record.Solved, record.Packing{Height: height, Width: 10, Value: height, Bound: bound}
	if bound < height {
		r.Status, r.Seconds = record.Timeout, cutoff
	}
}

// strips makes a folder of runs on the board b0, from claims such as "dlx 23 22": a height and a bound.
func strips(board record.Instance, claims string) *Source {
	source := folder()
	board.Name = "b0"
	source.Manifest = &record.Manifest{Task: record.Height, Instances: []record.Instance{board}}
	for claim := range strings.SplitSeq(claims, ";") {
		var strategy string
		var height, bound int
		fmt.Sscan(claim, &strategy, &height, &bound)
		source.Runs = append(source.Runs, edit(runs(strategy, 1), func(r *record.Run) { pack(r, height, bound) })...)
	}
	return source
}

func TestBoundsAreJudgedAcrossRuns(t *testing.T) {
	for name, c := range map[string]struct {
		known        record.Instance
		claims, want string
		best         int
	}{
		"a lone proof": {claims: "x 23 23", want: "unconfirmed", best: 23},
		"the optimum": {known: record.Instance{Optimum: 23}, claims: "x 23 23;y 25 20",
			want: "decided timeout", best: 23},
		"the plain bound":          {known: record.Instance{Bound: 23}, claims: "x 23 23", want: "decided", best: 23},
		"a built-in rival's bound": {claims: "dlx 30 23;x 23 23", want: "timeout decided", best: 23},
		"no weaker bound":          {claims: "dlx 23 22;x 23 23", want: "timeout unconfirmed", best: 23},
		"a better packing":         {claims: "x 24 24;y 30 24;z 23 20", want: "wrong wrong timeout", best: 23},
		"no bound that is beaten":  {claims: "dlx 30 24;x 23 23", want: "wrong unconfirmed", best: 23},
		"a packing that is known": {known: record.Instance{Best: 22}, claims: "x 23 23;y 23 22",
			want: "wrong timeout", best: 22},
		"no optimum that is beaten": {known: record.Instance{Optimum: 25}, claims: "x 23 23", want: "unconfirmed",
			best: 23},
	} {
		s := study(t, strips(c.known, c.claims))
		expect(t, name, fmt.Sprint(standing(s), " ", s.Boards[0].Best), fmt.Sprint(c.want, " ", c.best))
	}
}

func TestAKnownOptimumMayBeWrongEitherWay(t *testing.T) {
	s := study(t, strips(record.Instance{Optimum: 25}, "x 23 20"))
	if !s.Faulty() || len(s.Wrong) > 0 || s.Boards[0].Optimal {
		t.Errorf("too high: the wrong runs are %v, and the board is %+v", s.Wrong, s.Boards[0])
	}
	expect(t, "the finding", s.WrongOptima[0].Claims, "the optimum is given as 25, but x found a packing of height 23")
	warns(t, study(t, strips(record.Instance{Optimum: 20}, "dlx 23 23;y 23 23")),
		"independent engines prove it too low: b0.")
}

func TestPackingsRankBeforeTimes(t *testing.T) {
	// packer proves nothing, and hasty proves the first boards at once but packs the others worse.
	contest := func(proved, boards int) *Study {
		source := folder(runs("hasty", repeat(boards, .001)...), runs("packer", repeat(boards, 1)...))
		source.Manifest = &record.Manifest{Task: record.Height}
		for i := range boards {
			source.Manifest.Instances = append(source.Manifest.Instances,
				record.Instance{Name: fmt.Sprint("b", i), Optimum: 100})
			pack(&source.Runs[i], 110, 90)
			pack(&source.Runs[boards+i], 100, 90)
			if i < proved {
				source.Runs[i].Seconds = .001
				pack(&source.Runs[i], 100, 100)
			}
		}
		return study(t, source)
	}
	s := contest(0, 10)
	expect(t, "verdict", s.Overall.Pairs[0].Verdict, "packer beats hasty: it packs better on more boards (10 to 0).")
	expect(t, "the virtual best", s.Overall.VirtualBest.AtBest, 10)

	s = contest(9, 10)
	hasty, pair := s.Overall.Summaries[1], s.Overall.Pairs[0]
	expect(t, "gaps", []Figure{Figure(hasty.AtBest), hasty.MeanGap, hasty.WorstGap}, []float64{9, .01, .1})
	if pair.Winner != "" || !strings.HasPrefix(pair.Verdict,
		"Neither wins: packer packs better on more boards (1 to 0), but") {
		t.Error(pair.Verdict)
	}
	losses := s.Losses(hasty.Competitor, 10)
	expect(t, "losses", fmt.Sprint(len(losses), " ", losses[0].Board.Name), "1 b9")
}

func TestAPackingTellsItsTask(t *testing.T) {
	for task, value := range map[record.Task]int{record.Height: 3, record.Area: 30} {
		bare := folder(edit(runs("a", 2),
			func(r *record.Run) { r.Packing = record.Packing{Height: 3, Width: 10, Value: value} }))
		expect(t, "the task", string(study(t, bare).Task.Name), string(task))
	}
}
