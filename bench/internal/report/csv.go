package report

import (
	"fmt"
	"math"
	"slices"

	"github.com/packlab/packlab/bench/internal/document"
	"github.com/packlab/packlab/bench/internal/study"
)

// A CSV report is unrounded, in seconds and bytes. Its columns are released: add new ones at the end.

// A field is one cell of a CSV row, with the name of its column.
type field struct {
	name  string
	value any // a string, a number or a bool
}

// addRow appends a row, and takes the table's columns from the first.
func addRow(table *document.Table, fields ...field) {
	var row []string
	for _, f := range fields {
		text, isText := f.value.(string)
		if x, isFloat := f.value.(float64); isFloat && study.Figure(x).Finite() {
			text = exactly(x)
		} else if !isFloat && !isText {
			text = fmt.Sprint(f.value)
		}
		row = append(row, text)
		if len(table.Rows) == 0 {
			table.Columns = append(table.Columns, document.Column{Name: f.name, Numeric: !isText})
		}
	}
	table.Rows = append(table.Rows, row)
}

// dataTable returns the one table of a CSV report. An empty family is all boards.
func (r report) dataTable() (table document.Table) {
	groups := append([]*study.Group{r.Overall}, r.Families...)
	switch r.options.List {
	case "pairs":
		for _, g := range groups {
			for _, pair := range slices.Concat(g.Pairs, g.Changes) {
				addRow(&table, r.pairFields(g.Family, pair)...)
			}
		}
		if len(table.Rows) == 0 { // a lone strategy has no pairs, but its file has a header
			addRow(&table, r.pairFields("", new(study.Pair))...)
			table.Rows = nil
		}
	case "instances":
		for _, b := range r.Boards {
			for _, summary := range r.Summaries(b) {
				addRow(&table, r.instanceFields(b, summary)...)
			}
		}
	case "runs":
		for run := range r.runs() {
			addRow(&table, r.runFields(run)...)
		}
	default:
		for _, g := range groups {
			for _, summary := range append(slices.Clone(g.Summaries), g.VirtualBest) {
				addRow(&table, slices.Concat(summaryFields(g.Family, summary), []field{{"only_decided", len(summary.Only)}}, r.extraFields(summary))...)
			}
		}
	}
	return table
}

// measured turns a value that was not measured into one that leaves its cell empty.
func measured(x float64) float64 {
	if x == 0 {
		return math.Inf(1)
	}
	return x
}

func summaryFields(family string, s *study.Summary) []field {
	return []field{{"family", family}, {"strategy", s.Label}, {"boards", s.Boards}, {"runs", s.Total},
		{"decided", s.Decided}, {"solved", s.Solved}, {"infeasible", s.Infeasible}, {"unknown", s.Unknown},
		{"timeouts", s.Timeouts}, {"memouts", s.Memouts}, {"crashes", s.Crashes}, {"wrong", s.Wrong},
		{"cutoff_seconds", s.Cutoff}, {"par2_seconds", s.PAR2}, {"median_seconds", float64(s.Median)}, {"p95_seconds", float64(s.P95)},
		{"median_memory_bytes", measured(s.MedianMemory)}, {"peak_memory_bytes", measured(float64(s.PeakMemory))}}
}

// extraFields are what the task, the metric and unconfirmed runs add to a summary.
func (r report) extraFields(s *study.Summary) (fields []field) {
	for _, column := range r.Task.Columns {
		if column.Key != "" {
			fields = append(fields, field{column.Key, column.Value(s)})
		}
	}
	if metric := r.Metric; !metric.Wall() {
		fields = append(fields, field{"metric", metric.Name},
			field{"metric_mean", float64(s.Cost.Mean)}, field{"metric_median", float64(s.Cost.Median)}, field{"metric_p95", float64(s.Cost.P95)})
	}
	if r.Unconfirmed > 0 { // otherwise the rows of a plain report stay exactly as they were released
		fields = append(fields, field{"unconfirmed", s.Unconfirmed})
	}
	return fields
}

func (r report) instanceFields(b *study.Board, s *study.Summary) []field {
	return slices.Concat([]field{{"instance", b.Label}, {"hash", b.Hash}, {"height", b.Height}, {"width", b.Width}, {"cells", b.Cells}, {"pieces", b.Pieces}},
		summaryFields(b.Family, s), []field{{"items", b.Items}, {"options", b.Options}, {"answer", b.Answer}}, r.extraFields(s))
}

func (r report) pairFields(family string, p *study.Pair) []field {
	fields := []field{{"family", family}, {"a", p.A}, {"b", p.B}, {"boards", p.Boards}, {"cutoff_seconds", p.Cutoff},
		{"speed_ratio", measured(p.Ratio)}, {"speed_ratio_low", measured(p.Low)}, {"speed_ratio_high", measured(p.High)},
		{"speed_p", p.Speed.P}, {"speed_p_holm", p.Speed.Holm},
		{"both_decided", p.Both}, {"only_a_decided", p.OnlyA}, {"only_b_decided", p.OnlyB},
		{"mcnemar_p", p.Counts.P}, {"mcnemar_p_holm", p.Counts.Holm}, {"winner", p.Winner}, {"verdict", p.Verdict}}
	if r.Task.Name.Minimizes() {
		a, b, sign := math.NaN(), math.NaN(), study.Test{P: math.NaN(), Holm: math.NaN()}
		if p.Packings != nil {
			a, b, sign = float64(p.Packings.A), float64(p.Packings.B), p.Packings.Sign
		}
		fields = append(fields, field{"a_packs_better", a}, field{"b_packs_better", b}, field{"sign_p", sign.P}, field{"sign_p_holm", sign.Holm})
	}
	if metric := r.Metric; !metric.Wall() {
		fields = append(fields, field{"metric", metric.Name}, field{"measured_boards", p.Measured})
	}
	return fields
}

func (r report) runFields(run *study.Run) []field {
	fields := []field{{"instance", run.Board.Label}, {"family", run.Board.Family}, {"strategy", run.Competitor.Label}, {"seed", run.Seed},
		{"status", string(run.Status)}, {"seconds", run.Seconds}, {"cpu_seconds", measured(run.CPUSeconds)},
		{"encoding_seconds", measured(run.EncodingSeconds)}, {"search_seconds", measured(run.SearchSeconds)},
		{"peak_memory_bytes", measured(float64(run.PeakMemory))}, {"work", measured(float64(run.Stats["work"]))},
		{"reason", run.Reason}, {"replay", r.replay(run)}, {"count", run.Count}, {"output", run.Output}, {"unconfirmed", run.Unconfirmed}}
	if r.Task.Name.Minimizes() {
		fields = append(fields, field{"height", measured(float64(run.Height))}, field{"width", measured(float64(run.Width))},
			field{"value", measured(float64(run.Value))}, field{"bound", measured(float64(run.Bound))}, field{"gap", run.Gap})
	}
	if metric := r.Metric; !metric.Wall() {
		fields = append(fields, field{"metric", metric.Name}, field{"metric_value", run.Cost})
	}
	return fields
}
