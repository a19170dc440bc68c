package report

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strconv"

	"github.com/packlab/packlab/bench/internal/document"
	"github.com/packlab/packlab/bench/internal/study"
	"github.com/packlab/packlab/puzzle"
)

// This file has the sections on single boards, and on the parts of a run.

func (r report) phases() document.Section {
	const legend = "Medians over the runs that each strategy decided, which need not be on the same boards."
	table := document.Table{Name: "phases", Summary: "Where the time goes. " + legend, Columns: columns("strategy", "#encoding", "#search", "#CPU", "#work")}
	for _, s := range r.Overall.Summaries {
		if s.Encoding+s.Search+s.CPU+s.Work > 0 {
			table.Rows = append(table.Rows, []string{s.Label,
				ifKnown(s.Encoding, document.Seconds), ifKnown(s.Search, document.Seconds), ifKnown(s.CPU, document.Seconds), ifKnown(s.Work, document.Number)})
		}
	}
	return document.Section{Title: "Where the time goes", Tables: unlessEmpty(table), Text: []string{legend}}
}

func (r report) only() document.Section {
	section := document.Section{Title: "Boards that only one strategy decided"}
	for _, s := range r.Overall.Summaries {
		if len(s.Only) > 0 {
			section.Items = append(section.Items, s.Label+": "+document.Some(s.Only, few))
		}
	}
	return section
}

const hardestShown = 4

func (r report) hardest(drawings []document.Figure) document.Section {
	table := document.Table{Name: "hardest", Summary: "The boards that took longest, with the runs that decided each and the quickest of them.",
		Columns: columns("board", "family", "#decided", "quickest", "#in")}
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
		table.Rows = append(table.Rows, append([]string{board.Label, board.Family, fraction(len(runs), total)}, quickest...))
	}
	return document.Section{Title: "The hardest boards", Tables: unlessEmpty(table), Figures: drawings}
}

func byTime(a, b *study.Run) int {
	return cmp.Or(cmp.Compare(a.Time(), b.Time()), cmp.Compare(a.Seconds, b.Seconds))
}

// instanceTables say what each board is, and how each competitor did on it.
func (r report) instanceTables() []document.Table {
	facts := document.Table{Name: "instances", Summary: "The boards, and what the runs found.",
		Columns: columns("board", "family", "#size", "#cells", "#pieces", "#items", "#options", "verdict", "hash")}
	var rows []matrixRow
	var answers, costs []string
	for _, board := range r.Boards {
		size := absent
		if board.Height > 0 {
			size = fmt.Sprint(board.Height, " × ", board.Width)
		} else if board.Width > 0 {
			size = fmt.Sprint(board.Width, " wide")
		}
		facts.Rows = append(facts.Rows, []string{board.Label, board.Family, size, strconv.Itoa(board.Cells), strconv.Itoa(board.Pieces),
			strconv.Itoa(board.Items), strconv.Itoa(board.Options), r.verdictOn(board), board.Hash})
		summaries := r.Summaries(board)
		rows = append(rows, matrixRow{board.Label, summaries})
		answers, costs = append(answers, cmp.Or(board.Answer, absent)), append(costs, r.costCell(summaries[0]))
	}
	facts = dropIdle(facts, "size", "cells", "pieces", "items", "options", "hash")
	if r.Task.Answer != "" {
		addColumn(&facts, document.Column{Name: r.Task.Answer, Numeric: true}, answers)
	}
	noun := r.Metric.Noun
	if r.lone() {
		addColumn(&facts, document.Column{Name: "median " + noun, Numeric: true}, costs)
		return []document.Table{facts}
	}
	return append([]document.Table{facts}, r.matrix(captioned("boards", "Median "+noun), "board", rows, r.costCell)...)
}

func (r report) verdictOn(board *study.Board) string {
	switch {
	case board.Optimal:
		return "optimal"
	case r.Task.Name.Minimizes() && board.Verdict == puzzle.Solved:
		return "not proved"
	}
	return board.Verdict.String()
}

// runs yields every run, by board, competitor and seed.
func (r report) runs() iter.Seq[*study.Run] {
	return func(yield func(*study.Run) bool) {
		for _, board := range r.Boards {
			for _, competitor := range r.Competitors {
				for _, run := range board.Runs(competitor) {
					if !yield(run) {
						return
					}
				}
			}
		}
	}
}
