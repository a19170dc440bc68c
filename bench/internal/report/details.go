package report

// This file has the sections on single boards, and on the parts of a run.

import (
	"cmp"
	"slices"

	"github.com/packlab/packlab/bench/internal/document"
	"github.com/packlab/packlab/bench/internal/study"
)

// phases is left out unless some strategy encodes its boards, or has several threads to spend time on.
func (r report) phases() document.Section {
	const legend = "Medians over the runs that each strategy decided, which need not be on the same boards."
	table := document.Table{Name: "phases", Summary: "Where the time goes. " + legend}
	table.Columns = headings("strategy", "#encoding", "#search", "#CPU", "#work")
	seconds := func(x float64) string { return ifKnown(x, document.Seconds) }
	telling := false
	for _, s := range r.Overall.Summaries {
		if s.Encoding+s.Search+s.CPU+s.Work > 0 {
			row := []string{s.Label, seconds(s.Encoding), seconds(s.Search), seconds(s.CPU)}
			table.Rows = append(table.Rows, append(row, ifKnown(s.Work, document.Number)))
			telling = telling || s.Encoding > 0 || s.Competitor.Threads > 1
		}
	}
	if !telling && !r.forFiles {
		return document.Section{}
	}
	return document.Section{Title: "Where the time goes", Tables: unlessEmpty(table), Text: []string{legend}}
}

const hardestShown = 4

func (r report) hardest(drawings []document.Figure) document.Section {
	section := document.Section{Title: "The hardest boards", Figures: drawings}
	if r.Packs() { // the table of instances says more
		return section
	}
	table := document.Table{Name: "hardest", Columns: headings("board", "family", "#decided", "quickest", "#in")}
	table.Summary = "The boards that took longest, with the runs that decided each and the quickest of them."
	for _, board := range r.Hardest(hardestShown) {
		var runs []*study.Run
		for _, competitor := range r.Competitors {
			runs = append(runs, board.Runs(competitor)...)
		}
		total, quickest := len(runs), []string{absent, absent}
		runs = slices.DeleteFunc(runs, func(run *study.Run) bool { return !run.Decided() })
		if len(runs) > 0 {
			run := slices.MinFunc(runs, byTime)
			quickest = []string{run.Competitor.Label, document.Seconds(run.Seconds)}
		}
		row := []string{board.Label, board.Family, fraction(len(runs), total)}
		table.Rows = append(table.Rows, append(row, quickest...))
	}
	section.Tables = unlessEmpty(dropIdle(table, "quickest", "in"))
	return section
}

func byTime(a, b *study.Run) int {
	return cmp.Or(cmp.Compare(a.Time(), b.Time()), cmp.Compare(a.Seconds, b.Seconds))
}
