package report

import (
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"math"
	"slices"
	"strconv"

	"github.com/packlab/packlab/bench/internal/document"
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/bench/internal/study"
	"github.com/packlab/packlab/puzzle"
)

// This file has the formats that programs read: unrounded, in seconds and bytes.

// runs yields every run, by board, entrant and seed.
func (r report) runs() iter.Seq[*study.Run] {
	return func(yield func(*study.Run) bool) {
		for _, board := range r.Boards {
			for _, entrant := range r.Entrants {
				for _, run := range board.Runs(entrant) {
					if !yield(run) {
						return
					}
				}
			}
		}
	}
}

type jsonReport struct {
	Version   int            `json:"version"`
	Name      string         `json:"name"`
	Wrong     []jsonRun      `json:"wrong"`
	Warnings  []string       `json:"warnings"`
	Missing   int            `json:"missing_runs"`
	Overall   *study.Group   `json:"overall"`
	Families  []*study.Group `json:"families"`
	Sources   []jsonSource   `json:"sources,omitempty"`
	Instances []jsonInstance `json:"instances,omitempty"`
	Runs      []jsonRun      `json:"runs,omitempty"`
}

type jsonSource struct {
	Name     string         `json:"name"`
	Baseline bool           `json:"baseline,omitempty"`
	Build    record.Build   `json:"build"`
	Machine  record.Machine `json:"machine"`
	record.Limits
}

type jsonInstance struct {
	record.Instance
	Verdict    puzzle.Status    `json:"verdict"`
	Strategies []*study.Summary `json:"strategies"`
}

type jsonRun struct {
	record.Run
	Replay string `json:"replay"`
}

func (r report) jsonRuns(runs iter.Seq[*study.Run]) []jsonRun {
	list := []jsonRun{}
	for run := range runs {
		entry := jsonRun{run.Run, r.replay(run)}
		entry.Instance, entry.Strategy, entry.Solution = run.Board.Label, run.Entrant.Label, nil
		list = append(list, entry)
	}
	return list
}

func (r report) writeJSON(w io.Writer) error {
	out := jsonReport{Version: record.Version, Name: r.title(), Wrong: r.jsonRuns(slices.Values(r.Wrong)),
		Warnings: append([]string{}, r.Warnings...), Missing: r.Missing, Overall: r.Overall, Families: r.Families}
	for _, source := range r.Sources {
		if m := source.Manifest; m != nil {
			out.Sources = append(out.Sources, jsonSource{m.Name, source.Baseline, m.Build, m.Machine, m.Limits})
		}
	}
	switch r.List {
	case "instances":
		for _, board := range r.Boards {
			entry := jsonInstance{board.Instance, board.Verdict(), r.Summaries(board)}
			entry.Name = board.Label
			out.Instances = append(out.Instances, entry)
		}
	case "runs":
		out.Runs = r.jsonRuns(r.runs())
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(out)
}

// A field is one cell of a CSV row, with the name of its column.
type field struct {
	name  string
	value any // a string, or a number
}

// addRow appends a row, and takes the table's columns from the first.
func addRow(table *document.Table, fields ...field) {
	var row []string
	for _, f := range fields {
		text, isText := f.value.(string)
		if x, isFloat := f.value.(float64); isFloat && !math.IsInf(x, 0) {
			text = strconv.FormatFloat(x, 'f', -1, 64)
		} else if !isFloat && !isText {
			text = fmt.Sprint(f.value)
		}
		if row = append(row, text); len(table.Rows) == 0 {
			table.Columns = append(table.Columns, document.Column{Name: f.name, Numeric: !isText})
		}
	}
	table.Rows = append(table.Rows, row)
}

// dataTable returns the one table of a CSV report. An empty family is all boards.
func (r report) dataTable() (table document.Table) {
	groups := append([]*study.Group{r.Overall}, r.Families...)
	switch r.List {
	case "pairs":
		for _, g := range groups {
			for _, pair := range slices.Concat(g.Pairs, g.Changes) {
				addRow(&table, pairFields(g.Family, pair)...)
			}
		}
		if len(table.Rows) == 0 { // a lone strategy has no pairs, but its file has a header
			addRow(&table, pairFields("", new(study.Pair))...)
			table.Rows = nil
		}
	case "instances":
		for _, b := range r.Boards {
			for _, summary := range r.Summaries(b) {
				addRow(&table, append([]field{{"instance", b.Label}, {"hash", b.Hash}, {"height", b.Height}, {"width", b.Width},
					{"cells", b.Cells}, {"pieces", b.Pieces}}, summaryFields(b.Family, summary)...)...)
			}
		}
	case "runs":
		for run := range r.runs() {
			addRow(&table, r.runFields(run)...)
		}
	default:
		for _, g := range groups {
			for _, summary := range append(slices.Clone(g.Summaries), g.VirtualBest) {
				addRow(&table, append(summaryFields(g.Family, summary), field{"only_decided", len(summary.Only)})...)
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

func pairFields(family string, p *study.Pair) []field {
	return []field{{"family", family}, {"a", p.A}, {"b", p.B}, {"boards", p.Boards}, {"cutoff_seconds", p.Cutoff},
		{"speed_ratio", measured(p.Ratio)}, {"speed_ratio_low", measured(p.Low)}, {"speed_ratio_high", measured(p.High)},
		{"speed_p", p.Speed.P}, {"speed_p_holm", p.Speed.Holm},
		{"both_decided", p.Both}, {"only_a_decided", p.OnlyA}, {"only_b_decided", p.OnlyB},
		{"mcnemar_p", p.Counts.P}, {"mcnemar_p_holm", p.Counts.Holm}, {"winner", p.Winner}, {"verdict", p.Verdict}}
}

func (r report) runFields(run *study.Run) []field {
	return []field{{"instance", run.Board.Label}, {"family", run.Board.Family}, {"strategy", run.Entrant.Label}, {"seed", run.Seed},
		{"status", string(run.Status)}, {"seconds", run.Seconds}, {"cpu_seconds", measured(run.CPUSeconds)},
		{"encoding_seconds", measured(run.EncodingSeconds)}, {"search_seconds", measured(run.SearchSeconds)},
		{"peak_memory_bytes", measured(float64(run.PeakMemory))}, {"work", measured(float64(run.Stats["work"]))},
		{"reason", run.Reason}, {"replay", r.replay(run)}}
}
