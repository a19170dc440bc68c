package report

// This file has the sections that Options.List asks for.

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strconv"

	"github.com/packlab/packlab/bench/internal/document"
	"github.com/packlab/packlab/bench/internal/study"
)

func (r report) list() []document.Section {
	switch r.options.List {
	case "pairs":
		table := r.pairTable("pairs", r.groups(), func(g *study.Group) []*study.Pair { return g.Pairs })
		return []document.Section{{Title: "All pairs", Tables: unlessEmpty(table), Text: []string{r.pairLegend()}}}
	case "runs":
		commands := r.commands(slices.Collect(r.runs())...)
		return []document.Section{{Title: "Runs", Text: []string{r.whereToReplay()}, Commands: commands}}
	case "families":
		return r.byFamilyAndPieces()
	case "instances":
		if r.Packs() {
			return append(explained("Instances", r.packingsByInstance()), r.byFamilyAndPieces()...)
		}
		return []document.Section{{Title: "Instances", Tables: r.instanceTables()}}
	}
	return nil
}

// explained returns a section with a table, and its Summary under it.
func explained(title string, table document.Table) []document.Section {
	return []document.Section{{Title: title, Tables: []document.Table{table}, Text: []string{table.Summary}}}
}

func (r report) byFamilyAndPieces() []document.Section {
	const title = "By family and number of pieces"
	if r.Packs() {
		return explained(title, r.packingsByFamily())
	}
	var rows []matrixRow
	for _, part := range r.subtotals() {
		name := part.Family
		if part.MostPieces > 0 {
			name += ", n = " + piecesCell(part)
		}
		rows = append(rows, matrixRow{name, part.Summaries})
	}
	table := r.matrix("families by n", r.cellNoun()+" by family and number of pieces n", "family", rows)
	table.Caption = ""
	return explained(title, table)
}

// instanceTables say what each board is, and how each competitor did on it.
func (r report) instanceTables() []document.Table {
	facts := document.Table{Name: "instances", Summary: "The boards, and what the runs found.", Keys: 1}
	facts.Columns = headings("board", "family", "#size", "#cells", "#pieces", "#items", "#options", "verdict", "hash",
		"#"+r.Task.Answer, "#median "+r.noun())
	var rows []matrixRow
	for _, board := range r.Boards {
		summaries, size, cost := r.Summaries(board), absent, absent
		if board.Height > 0 {
			size = fmt.Sprint(board.Height, " × ", board.Width)
		}
		if r.lone() {
			cost = r.costCell(summaries[0])
		}
		facts.Rows = append(facts.Rows, []string{
			board.Label, board.Family, size, strconv.Itoa(board.Cells), strconv.Itoa(board.Pieces),
			strconv.Itoa(board.Items), strconv.Itoa(board.Options), board.Verdict.String(), board.Hash,
			cmp.Or(board.Answer, absent), cost,
		})
		rows = append(rows, matrixRow{board.Label, summaries})
	}
	// A task without an answer has a column without a name.
	facts = dropIdle(facts, "size", "cells", "pieces", "items", "options", "hash", "", "median "+r.noun())
	if r.lone() {
		return []document.Table{facts}
	}
	return []document.Table{facts, r.matrix("boards", r.cellNoun(), "board", rows)}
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
