package report

import (
	"encoding/json"
	"io"
	"iter"
	"slices"

	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/bench/internal/study"
	"github.com/packlab/packlab/puzzle"
)

// A JSON report is unrounded, in seconds and bytes. Its keys are released: only add to them.

type jsonReport struct {
	Version     int              `json:"version"`
	Name        string           `json:"name"`
	Task        record.Task      `json:"task"`
	Metric      string           `json:"metric"`
	Reference   string           `json:"reference,omitempty"`
	Wrong       []jsonRun        `json:"wrong"`
	Disputes    []jsonDispute    `json:"disputes"`
	WrongOptima []jsonDispute    `json:"wrong_optima,omitempty"`
	Warnings    []string         `json:"warnings"`
	Missing     int              `json:"missing_runs"`
	Overall     *study.Group     `json:"overall"`
	Families    []*study.Group   `json:"families"`
	Losses      []jsonLoss       `json:"losses"`
	Wins        []study.Wins     `json:"wins,omitempty"`
	Subtotals   []study.Subtotal `json:"families_by_pieces,omitempty"`
	Sources     []jsonSource     `json:"sources,omitempty"`
	Instances   []jsonInstance   `json:"instances,omitempty"`
	Runs        []jsonRun        `json:"runs,omitempty"`
}

type jsonDispute struct {
	Instance string    `json:"instance"`
	Claims   string    `json:"claims"`
	Runs     []jsonRun `json:"runs"`
}

type jsonLoss struct {
	Instance  string       `json:"instance"`
	Strategy  string       `json:"strategy"`
	Cost      study.Figure `json:"median"`
	Rival     string       `json:"rival"`
	RivalCost study.Figure `json:"rival_median"`
	Ratio     study.Figure `json:"ratio"`
	Gap       study.Figure `json:"gap,omitzero"`
	RivalGap  study.Figure `json:"rival_gap,omitzero"`
}

type jsonSource struct {
	Name     string         `json:"name"`
	Baseline bool           `json:"baseline,omitempty"`
	Build    record.Build   `json:"build"`
	Machine  record.Machine `json:"machine"`
	record.Limits
	Versions map[string]string `json:"versions,omitempty"` // of the outside solvers
}

type jsonInstance struct {
	record.Instance
	Verdict    puzzle.Status    `json:"verdict"`
	Answer     string           `json:"answer,omitempty"`
	Optimal    bool             `json:"optimal,omitempty"`
	BestBound  int              `json:"best_bound,omitempty"`
	Strategies []*study.Summary `json:"strategies"`
}

type jsonRun struct {
	record.Run
	Disputed    bool   `json:"disputed,omitempty"`
	Unconfirmed bool   `json:"unconfirmed,omitempty"`
	Replay      string `json:"replay"`
}

func (r report) jsonRuns(runs iter.Seq[*study.Run]) []jsonRun {
	list := []jsonRun{}
	for run := range runs {
		entry := jsonRun{run.Run, run.Disputed, run.Unconfirmed, r.replay(run)}
		entry.Instance, entry.Strategy = run.Board.Label, run.Competitor.Label
		entry.Solution, entry.Options = nil, nil
		list = append(list, entry)
	}
	return list
}

func (r report) jsonDisputes(disputes []study.Dispute) []jsonDispute {
	list := []jsonDispute{}
	for _, d := range disputes {
		list = append(list, jsonDispute{d.Board.Label, d.Claims, r.jsonRuns(slices.Values(d.Witnesses))})
	}
	return list
}

func (r report) jsonLosses() []jsonLoss {
	list, loser := []jsonLoss{}, r.loser()
	if loser == nil {
		return list
	}
	for _, loss := range r.Losses(loser, lossesShown) {
		list = append(list, jsonLoss{
			Instance: loss.Board.Label, Ratio: loss.Ratio,
			Strategy: loser.Label, Cost: loss.Cost, Gap: loss.Gap,
			Rival: loss.Rival.Label, RivalCost: loss.RivalCost, RivalGap: loss.RivalGap,
		})
	}
	return list
}

func (r report) jsonSources() (list []jsonSource) {
	for _, source := range r.Sources {
		m, versions := source.Manifest, map[string]string{}
		if m == nil {
			continue
		}
		for _, strategy := range m.Strategies {
			if strategy.Version != "" {
				versions[strategy.Base] = strategy.Version
			}
		}
		list = append(list, jsonSource{m.Name, source.Baseline, m.Build, m.Machine, m.Limits, versions})
	}
	return list
}

func (r report) writeJSON(w io.Writer) error {
	out := jsonReport{
		Version:     record.Version,
		Name:        r.title(),
		Task:        r.Task.Name,
		Metric:      string(r.Metric),
		Wrong:       r.jsonRuns(slices.Values(r.Wrong)),
		Disputes:    r.jsonDisputes(r.Disputes),
		WrongOptima: r.jsonDisputes(r.WrongOptima),
		Warnings:    append([]string{}, r.Warnings...),
		Missing:     r.Missing,
		Overall:     r.Overall,
		Families:    r.Families,
		Losses:      r.jsonLosses(),
		Wins:        r.wins,
		Sources:     r.jsonSources(),
	}
	if r.Reference != nil {
		out.Reference = r.Reference.Label
	}
	switch r.options.List {
	case "instances":
		for _, b := range r.Boards {
			entry := jsonInstance{b.Instance, b.Verdict, b.Answer, b.Optimal, b.BestBound(), r.Summaries(b)}
			entry.Name = b.Label
			out.Instances = append(out.Instances, entry)
		}
	case "families":
		out.Subtotals = r.Subtotals()
	case "runs":
		out.Runs = r.jsonRuns(r.runs())
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(out)
}
