package study

import (
	"strings"
	"testing"

	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/puzzle"
)

// verdicts makes a folder of runs on the board b0, from claims such as "dlx infeasible".
// Those that start with a question mark are second opinions, and an exclamation mark is a certificate.
func verdicts(board record.Instance, claims ...string) *Source {
	source := folder()
	board.Name, board.Hash = "b0", "hash"
	source.Opinions = map[string][]record.Run{}
	source.Manifest = &record.Manifest{Task: record.Solve, Instances: []record.Instance{board},
		Strategies: []record.Strategy{
			{Name: "axis", Command: []string{"a namesake"}},
			{Name: "wrapper", Command: []string{"packlab"}, Wraps: "dive"},
			{Name: "cadical", Command: []string{"cadical"}, Input: "cnf"},
		}}
	for _, claim := range claims {
		strategy, status, _ := strings.Cut(claim, " ")
		strategy, opinion := strings.CutPrefix(strategy, "?")
		made := edit(runs(strategy, 1), func(r *record.Run) {
			status, r.Certified = strings.CutSuffix(status, "!")
			r.Status = record.Status(status)
		})
		if opinion {
			source.Opinions[board.Hash] = append(source.Opinions[board.Hash], made...)
		} else {
			source.Runs = append(source.Runs, made...)
		}
	}
	return source
}

// standing says of each run on the first board whether it is decided, unconfirmed or of another status.
func standing(s *Study) string {
	var words []string
	for _, competitor := range s.Competitors {
		switch run := competitor.Runs[0]; {
		case run.Decided():
			words = append(words, "decided")
		case run.Unconfirmed:
			words = append(words, "unconfirmed")
		default:
			words = append(words, string(run.Status))
		}
	}
	return strings.Join(words, " ")
}

func TestWhatConfirmsARefutation(t *testing.T) {
	for name, c := range map[string]struct {
		known        record.Instance
		claims, want string
	}{
		"nothing": {claims: "x infeasible", want: "unconfirmed"},
		"the board's expect": {known: record.Instance{Expect: puzzle.Infeasible}, claims: "x infeasible",
			want: "decided"},
		"a known count of 0": {known: record.Instance{Kind: record.Cover, Count: "0"},
			claims: "x infeasible", want: "decided"},
		"a second opinion":               {claims: "x infeasible;?auto infeasible", want: "decided"},
		"no opinion that ran out":        {claims: "x infeasible;?auto timeout", want: "unconfirmed"},
		"an opinion's tiling":            {claims: "x infeasible;?auto solved", want: "wrong"},
		"a built-in rival, and it":       {claims: "dlx infeasible;x infeasible", want: "decided decided"},
		"anyone's certificate":           {claims: "x infeasible!;y infeasible", want: "decided decided"},
		"a certified opinion of its own": {claims: "auto infeasible;?auto infeasible!", want: "decided"},
		"a certificate against expect": {known: record.Instance{Expect: puzzle.Solved}, claims: "x infeasible!",
			want: "decided"},
		"no other stranger":         {claims: "x infeasible;y infeasible", want: "unconfirmed unconfirmed"},
		"no namesake of a built-in": {claims: "axis infeasible;x infeasible", want: "unconfirmed unconfirmed"},
		"no variant": {claims: "dlx infeasible;dlx:branch=first infeasible",
			want: "unconfirmed unconfirmed"},
		"no opinion of its own": {claims: "auto infeasible;?auto infeasible", want: "unconfirmed"},
		"no member of auto":     {claims: "auto infeasible;branch infeasible", want: "unconfirmed unconfirmed"},
		"no two fronts of one engine": {claims: "bitboard infeasible;restart infeasible",
			want: "unconfirmed unconfirmed"},
		"no wrapper of it":            {claims: "auto infeasible;wrapper infeasible", want: "unconfirmed unconfirmed"},
		"no solver of its formula":    {claims: "sat infeasible;cadical infeasible", want: "unconfirmed unconfirmed"},
		"two opinions that agree":     {claims: "wrapper infeasible;?dlx infeasible;?sat infeasible", want: "decided"},
		"no agreement against tiling": {claims: "auto infeasible;dlx infeasible;x solved", want: "wrong wrong decided"},
	} {
		expect(t, name, standing(study(t, verdicts(c.known, strings.Split(c.claims, ";")...))), c.want)
	}
}

func TestConfirmationCrossesFoldersAndOutlivesOnly(t *testing.T) {
	claim := verdicts(record.Instance{}, "x infeasible")
	s := study(t, claim)
	warns(t, s, "1 run of x, on b0. A second opinion is still to be got on 1 board")
	expect(t, "the board", s.Boards[0].Verdict.String(), "unknown")
	warns(t, study(t, verdicts(record.Instance{}, "x infeasible", "?auto timeout")), "a longer opinion_timeout")
	s = study(t, verdicts(record.Instance{}, "dlx infeasible", "?auto memout", "?sat unknown"))
	warns(t, s, "auto ran out of memory on 1 board and sat gave up (without a reason) on 1 board.")
	expect(t, "advice to wait", strings.Contains(s.Warnings[0], "timeout"), false)

	for _, other := range []*Source{verdicts(record.Instance{}, "y timeout", "?auto infeasible"),
		verdicts(record.Instance{}, "dlx infeasible")} {
		s := steered(t, Options{Only: []string{"x"}}, claim, other)
		expect(t, "the claim and the board", []string{standing(s), s.Boards[0].Verdict.String()},
			[]string{"decided", "infeasible"})
	}
}

func TestNobodyWinsByUnconfirmedRuns(t *testing.T) {
	claims := edit(runs("liar", repeat(12, .001)...),
		func(r *record.Run) { r.Status, r.CPUSeconds = record.Infeasible, .001 })
	for _, metric := range []string{"time", "cpu"} {
		s := steered(t, Options{Metric: metric}, folder(claims, runs("slow", repeat(12, cutoff)...)))
		g := s.Overall
		liar, pair := g.Summaries[1], g.Pairs[0]
		expect(t, "order", ranking(g), []string{"slow", "liar"})
		expect(t, "counts", []int{liar.Decided, liar.Infeasible, liar.Unconfirmed, len(liar.Only),
			g.VirtualBest.Decided}, []int{0, 12, 12, 0, 0})
		expect(t, "PAR-2", liar.PAR2, 2.0*cutoff)
		expect(t, "verdict", pair.Verdict, "The data cannot tell slow and liar apart: "+pair.Tie+".")
		expect(t, "losses", len(s.Losses(g.Anchor, 10)), 0)
	}

	// A winner is told what might turn the verdict round.
	mixed := append(runs("liar", repeat(11, 1)...), claims[11])
	verdict := study(t, folder(mixed, runs("quick", append(repeat(11, .1), cutoff)...))).Overall.Pairs[0].Verdict
	if !strings.HasPrefix(verdict, "quick beats liar") ||
		!strings.HasSuffix(verdict, "unconfirmed claims on 1 board for undecided.") {
		t.Error(verdict)
	}
}
