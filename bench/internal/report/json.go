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
	Version     int            `json:"version"`
	Name        string         `json:"name"`
	Task        record.Task    `json:"task"`
	Metric      string         `json:"metric"`
	Reference   string         `json:"reference,omitempty"`
	Wrong       []jsonRun      `json:"wrong"`
	Disputes    []jsonDispute  `json:"disputes"`
	WrongOptima []jsonDispute  `json:"wrong_optima,omitempty"`
	Warnings    []string       `json:"warnings"`
	Missing     int            `json:"missing_runs"`
	Overall     *study.Group   `json:"overall"`
	Families    []*study.Group `json:"families"`
	Losses      []jsonLoss     `json:"losses"`
	Sources     []jsonSource   `json:"sources,omitempty"`
	Instances   []jsonInstance `json:"instances,omitempty"`
	Runs        []jsonRun      `json:"runs,omitempty"`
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
}

type jsonInstance struct {
	record.Instance
	Verdict    puzzle.Status    `json:"verdict"`
	Answer     string           `json:"answer,omitempty"`
	Optimal    bool             `json:"optimal,omitempty"`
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
		entry.Instance, entry.Strategy, entry.Solution, entry.Options = run.Board.Label, run.Competitor.Label, nil, nil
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

func (r report) writeJSON(w io.Writer) error {
	out := jsonReport{Version: record.Version, Name: r.title(), Wrong: r.jsonRuns(slices.Values(r.Wrong)),
		Warnings: append([]string{}, r.Warnings...), Missing: r.Missing, Overall: r.Overall, Families: r.Families,
		Task: r.Task.Name, Metric: r.Metric.Name, Disputes: r.jsonDisputes(r.Disputes), WrongOptima: r.jsonDisputes(r.WrongOptima), Losses: []jsonLoss{}}
	if r.Reference != nil {
		out.Reference = r.Reference.Label
	}
	if loser := r.loser(); loser != nil {
		for _, loss := range r.Losses(loser, lossesShown) {
			out.Losses = append(out.Losses, jsonLoss{loss.Board.Label, loser.Label, loss.Cost, loss.Rival.Label, loss.RivalCost, loss.Ratio, loss.Gap, loss.RivalGap})
		}
	}
	for _, source := range r.Sources {
		if m := source.Manifest; m != nil {
			out.Sources = append(out.Sources, jsonSource{m.Name, source.Baseline, m.Build, m.Machine, m.Limits})
		}
	}
	switch r.options.List {
	case "instances":
		for _, board := range r.Boards {
			entry := jsonInstance{board.Instance, board.Verdict, board.Answer, board.Optimal, r.Summaries(board)}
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
