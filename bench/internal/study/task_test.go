package study

import (
	"slices"
	"strings"
	"testing"

	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/puzzle"
)

// counts makes a folder of runs on the board b0, from claims such as "dlx 7".
func counts(board record.Instance, claims ...string) *Source {
	source := folder()
	board.Name = "b0"
	source.Manifest = &record.Manifest{Task: record.Count, Instances: []record.Instance{board},
		Strategies: []record.Strategy{{Name: "twin", Command: []string{"prog"}},
			{Name: "alias", Command: []string{"prog"}}}}
	for i, claim := range claims {
		strategy, count, _ := strings.Cut(claim, " ")
		source.Runs = append(source.Runs, edit(runs(strategy, 1),
			func(r *record.Run) { r.Status, r.Count, r.Seed = record.Counted, count, uint64(i) })...)
	}
	return source
}

func TestCountsAreJudgedAcrossRuns(t *testing.T) {
	for name, c := range map[string]struct {
		known   record.Instance
		claims  string
		wrong   []string
		dispute string
		answer  string
	}{
		"all agree":    {claims: "a 7;b 7", answer: "7"},
		"a lone count": {claims: "a 0", answer: "0"},
		"a known count": {known: record.Instance{Count: "7"}, claims: "a 7;b 8;c 8", answer: "7",
			wrong: []string{"b counted 8, but the count is known to be 7",
				"c counted 8, but the count is known to be 7"}},
		"known to have none": {known: record.Instance{Expect: puzzle.Infeasible}, claims: "a 1",
			wrong: []string{"a counted 1, but the count is known to be 0"}},
		"known to have some": {known: record.Instance{Expect: puzzle.Solved}, claims: "a 0;b 0;c 3", answer: "3",
			wrong: []string{"a counted 0, but a solution is known to exist",
				"b counted 0, but a solution is known to exist"}},
		"two engines against one": {claims: "a 7;b 8;dlx 7", answer: "7",
			wrong: []string{"b counted 8, but a and dlx counted 7"}},
		"two strangers against one": {claims: "a 7;auto 1;b 7", dispute: "a and b counted 7; auto counted 1"},
		"two engines against many variants": {claims: "a 7;dlx 7;c 8;c:x=1 8", answer: "7",
			wrong: []string{"c counted 8, but a and dlx counted 7", "c:x=1 counted 8, but a and dlx counted 7"}},
		"one against one":           {claims: "a 7;b 8", dispute: "a counted 7; b counted 8"},
		"variants are one engine":   {claims: "a 7;a:x=1 7;b 8", dispute: "a and a:x=1 counted 7; b counted 8"},
		"seeds are one engine":      {claims: "a 7;a 7;b 8", dispute: "a counted 7; b counted 8"},
		"one command is one engine": {claims: "twin 7;alias 7;b 8", dispute: "twin and alias counted 7; b counted 8"},
		"an engine against itself":  {claims: "a 7;a 8", dispute: "a counted 7; a counted 8"},
		"a majority settles nothing": {claims: "a 7;b 7;dlx 7;auto 8;e 8",
			dispute: "a, b and dlx counted 7; auto and e counted 8"},
	} {
		s := study(t, counts(c.known, strings.Split(c.claims, ";")...))
		var wrong, disputes []string
		for _, run := range s.Wrong {
			wrong = append(wrong, run.Strategy+" "+run.Reason)
		}
		for _, d := range s.Disputes {
			disputes = append(disputes, d.Claims)
		}
		if !slices.Equal(wrong, c.wrong) || strings.Join(disputes, "") != c.dispute || s.Boards[0].Answer != c.answer {
			t.Errorf("%s: the wrong runs are %q, the disputes %q and the count %q", name, wrong, disputes,
				s.Boards[0].Answer)
		}
	}
}

func TestADisputeLeavesNoWinner(t *testing.T) {
	counter := func(strategy, count string, seconds float64) []record.Run {
		return edit(runs(strategy, repeat(8, seconds)...),
			func(r *record.Run) { r.Status, r.Count = record.Counted, count })
	}
	s := study(t, folder(counter("hasty", "1", .001), counter("honest", "2", 1)))
	expect(t, "verdict", s.Overall.Pairs[0].Verdict,
		"No verdict on hasty and honest: some answers of hasty are disputed.")
	expect(t, "disputes with a hidden side", len(steered(t, Options{Only: []string{"hasty"}}, s.Sources...).Disputes),
		8)
}

func TestAKnownCountMayBeDoubted(t *testing.T) {
	source := counts(record.Instance{Count: "7"}, "a 8", "dlx 8")
	source.Runs[0].Status = record.Wrong // as a bench records it
	warns(t, study(t, source), "independent engines agree on another: b0.")
}

func TestTasksAreNotMixed(t *testing.T) {
	later := folder(runs("a", 1))
	later.Manifest = &record.Manifest{Task: "juggle"}
	for want, other := range map[string]*Source{"report on them apart": folder(runs("a", 1)),
		`the task "juggle"`: later} {
		if _, err := New([]*Source{counts(record.Instance{}, "a 7"), other}, Options{}); err == nil ||
			!strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
