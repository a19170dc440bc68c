package report

// A CSV report is unrounded, in seconds and bytes. Its columns are released: add new ones at the end.

import (
	"io"
	"math"
	"slices"
	"strconv"

	"github.com/packlab/packlab/bench/internal/document"
	"github.com/packlab/packlab/bench/internal/study"
)

// A sheet formats the numbers of a CSV report.
type sheet struct{ *document.Sheet }

func (t sheet) whole(name string, n int)           { t.Number(name, strconv.Itoa(n)) }
func (t sheet) number(name string, x float64)      { t.Number(name, study.Exactly(x)) }
func (t sheet) figure(name string, x study.Figure) { t.number(name, float64(x)) }

// measured is for a number that is 0 if it was not measured.
func (t sheet) measured(name string, x float64) {
	if x == 0 {
		x = math.NaN()
	}
	t.number(name, x)
}

// writeCSV writes the one table of a CSV report. An empty family is all boards.
func (r report) writeCSV(w io.Writer) error {
	t, groups := sheet{document.NewSheet(w)}, append([]*study.Group{r.Overall}, r.Families...)
	switch r.options.List {
	case "pairs":
		r.addPair(t, "", new(study.Pair)) // for the header, which even a lone strategy's file has
		t.EndHeader()
		for _, g := range groups {
			for _, pair := range slices.Concat(g.Pairs, g.Changes) {
				r.addPair(t, g.Family, pair)
				t.EndRow()
			}
		}
	case "instances":
		for _, board := range r.Boards {
			for _, summary := range r.Summaries(board) {
				r.addInstance(t, board, summary)
			}
		}
	case "families":
		for _, part := range r.Subtotals() {
			for _, summary := range part.Summaries {
				t.summary(part.Family, summary)
				t.whole("fewest_pieces", part.FewestPieces)
				t.whole("most_pieces", part.MostPieces)
				r.endSummary(t, summary)
			}
		}
	case "runs":
		factors := r.Factors()
		for run := range r.runs() {
			r.addRun(t, run, factors)
		}
	default:
		for _, g := range groups {
			for _, summary := range append(slices.Clone(g.Summaries), g.VirtualBest) {
				t.summary(g.Family, summary)
				t.whole("only_decided", len(summary.Only))
				r.endSummary(t, summary)
			}
		}
	}
	return t.Close()
}

func (t sheet) summary(family string, s *study.Summary) {
	t.Text("family", family)
	t.Text("strategy", s.Label)
	t.whole("boards", s.Boards)
	t.whole("runs", s.Total)
	t.whole("decided", s.Decided)
	t.whole("solved", s.Solved)
	t.whole("infeasible", s.Infeasible)
	t.whole("unknown", s.Unknown)
	t.whole("timeouts", s.Timeouts)
	t.whole("memouts", s.Memouts)
	t.whole("crashes", s.Crashes)
	t.whole("wrong", s.Wrong)
	t.number("cutoff_seconds", s.Cutoff)
	t.number("par2_seconds", s.PAR2)
	t.figure("median_seconds", s.Median)
	t.figure("p95_seconds", s.P95)
	t.measured("median_memory_bytes", s.MedianMemory)
	t.measured("peak_memory_bytes", float64(s.PeakMemory))
}

// endSummary ends a row with what the task and the metric add to a summary, and with any further cells.
func (r report) endSummary(t sheet, s *study.Summary, further ...func()) {
	if s.Counts != nil {
		t.whole("counted", s.Counted)
		t.whole("disputed", s.Disputed)
	}
	if r.Packs() {
		t.whole("proved", s.Proved)
		t.whole("no_packing", s.NoPacking)
		t.whole("at_best", s.AtBest)
		t.figure("mean_gap", s.MeanGap)
		t.figure("worst_gap", s.WorstGap)
	}
	if r.Metric != study.Time {
		t.Text("metric", string(r.Metric))
		t.figure("metric_mean", s.Cost.Mean)
		t.figure("metric_median", s.Cost.Median)
		t.figure("metric_p95", s.Cost.P95)
	}
	if r.Packs() {
		t.figure("mean_gap_to_bound", s.GapToBound)
		t.figure("mean_value", s.MeanValue)
		t.figure("mean_seconds", s.MeanTime)
		t.figure("primal_integral", s.Integral)
		t.figure("median_seconds_to_target", s.ToTarget)
	}
	for _, add := range further {
		add()
	}
	if r.Unconfirmed > 0 {
		t.whole("unconfirmed", s.Unconfirmed)
	}
	t.EndRow()
}

func (r report) addInstance(t sheet, b *study.Board, s *study.Summary) {
	t.Text("instance", b.Label)
	t.Text("hash", b.Hash)
	t.whole("height", b.Height)
	t.whole("width", b.Width)
	t.whole("cells", b.Cells)
	t.whole("pieces", b.Pieces)
	t.summary(b.Family, s)
	t.whole("items", b.Items)
	t.whole("options", b.Options)
	t.Text("answer", b.Answer)
	r.endSummary(t, s, func() { r.addBest(t, b) })
}

func (r report) addBest(t sheet, b *study.Board) {
	if r.Packs() {
		t.measured("best_bound", float64(b.BestBound()))
		t.measured("best_known", float64(b.Best))
	}
}

func (r report) addPair(t sheet, family string, p *study.Pair) {
	t.Text("family", family)
	t.Text("a", p.A)
	t.Text("b", p.B)
	t.whole("boards", p.Boards)
	t.number("cutoff_seconds", p.Cutoff)
	t.measured("speed_ratio", p.Ratio)
	t.measured("speed_ratio_low", p.Low)
	t.measured("speed_ratio_high", p.High)
	t.number("speed_p", p.Speed.P)
	t.number("speed_p_holm", p.Speed.Holm)
	t.whole("both_decided", p.Both)
	t.whole("only_a_decided", p.OnlyA)
	t.whole("only_b_decided", p.OnlyB)
	t.number("mcnemar_p", p.Counts.P)
	t.number("mcnemar_p_holm", p.Counts.Holm)
	t.Text("winner", p.Winner)
	t.Text("verdict", p.Verdict)
	if r.Packs() {
		a, b, sign := math.NaN(), math.NaN(), study.Test{P: math.NaN(), Holm: math.NaN()}
		if p.Packings != nil {
			a, b, sign = float64(p.Packings.A), float64(p.Packings.B), p.Packings.Sign
		}
		t.number("a_packs_better", a)
		t.number("b_packs_better", b)
		t.number("sign_p", sign.P)
		t.number("sign_p_holm", sign.Holm)
	}
	if r.Metric != study.Time {
		t.Text("metric", string(r.Metric))
		t.whole("measured_boards", p.Measured)
	}
}

func (r report) addRun(t sheet, run *study.Run, factors []study.Factor) {
	t.Text("instance", run.Board.Label)
	t.Text("family", run.Board.Family)
	t.Text("strategy", run.Competitor.Label)
	t.Number("seed", strconv.FormatUint(run.Seed, 10))
	t.Text("status", string(run.Status))
	t.number("seconds", run.Seconds)
	t.measured("cpu_seconds", run.CPUSeconds)
	t.measured("encoding_seconds", run.EncodingSeconds)
	t.measured("search_seconds", run.SearchSeconds)
	t.measured("peak_memory_bytes", float64(run.PeakMemory))
	t.measured("work", float64(run.Stats["work"]))
	t.Text("reason", run.Reason)
	t.Text("replay", r.replay(run))
	t.Text("count", run.Count)
	t.Text("output", run.Output)
	t.Text("unconfirmed", strconv.FormatBool(run.Unconfirmed))
	if r.Packs() {
		t.measured("height", float64(run.Height))
		t.measured("width", float64(run.Width))
		t.measured("value", float64(run.Value))
		t.measured("bound", float64(run.Bound))
		t.number("gap", run.Gap)
	}
	if r.Metric != study.Time {
		t.Text("metric", string(r.Metric))
		t.number("metric_value", run.Cost)
	}
	if r.Packs() {
		t.number("primal_integral", run.Integral())
		t.number("seconds_to_target", r.TimeToTarget(run))
	}
	r.addBest(t, run.Board)
	t.Text("decided", strconv.FormatBool(run.Decided()))
	t.Text("verdict", run.Board.Verdict.String())
	t.Text("hash", run.Board.Hash)
	t.Text("file", run.Board.Origin)
	t.Text("solver", run.Competitor.Setup.Base)
	t.whole("threads", run.Threads)
	t.number("cutoff_seconds", run.Competitor.Cutoff)
	for _, factor := range factors {
		if factor.Numeric {
			t.Number(factor.Name, factor.Of(run))
		} else {
			t.Text(factor.Name, factor.Of(run))
		}
	}
	t.EndRow()
}
