package report

// This file has the sections of summaries: overall, and by family.

import (
	"fmt"
	"slices"

	"github.com/packlab/packlab/bench/internal/document"
	"github.com/packlab/packlab/bench/internal/study"
)

func (r report) overall() document.Section {
	g := r.Overall
	table, legend := r.groupTable("overall", "Results", g)
	if g.Shared < g.Size {
		legend = fmt.Sprintf("The table covers %s. %s", coverage(g), legend)
	}
	return document.Section{Title: "Overall", Tables: []document.Table{table}, Text: []string{legend}}
}

// groups returns the group of all boards, then the families if there are several.
func (r report) groups() []*study.Group {
	if len(r.Families) == 1 {
		return []*study.Group{r.Overall}
	}
	return append([]*study.Group{r.Overall}, r.Families...)
}

// families has one table for all families, and their verdicts. Each family's own table goes only to a file.
func (r report) families() document.Section {
	section, families := document.Section{Title: "By family"}, r.groups()[1:]
	switch {
	case len(families) == 0:
		return section
	case r.lone() && !r.options.Brief:
		section.Tables = []document.Table{r.familiesOfOne(families)}
		return section
	}
	var rows []matrixRow
	for _, g := range families {
		rows = append(rows, matrixRow{g.Family, g.Summaries})
	}
	table := r.matrix("families", r.cellNoun()+" by family", "family", rows)
	section.Title, table.Caption = table.Caption, ""
	section.Tables = []document.Table{table}
	if !r.options.Brief {
		section.Items = r.familyVerdicts(families)
	}
	return section
}

func (r report) familyVerdicts(families []*study.Group) (verdicts []string) {
	var tied []string
	for _, g := range families {
		switch {
		case len(g.Pairs) == 0:
		case g.Pairs[0].Tie == "" || g.Pairs[0].Surprising():
			verdicts = append(verdicts, g.Family+": "+g.Pairs[0].Verdict)
		default:
			tied = append(tied, g.Family)
		}
	}
	if tied == nil {
		return verdicts
	}
	pair := "the best two apart"
	if r.Reference != nil {
		pair = r.Reference.Label + " from the best of the others"
	}
	return append(verdicts, fmt.Sprintf("In %s, the data cannot tell %s.", document.All(tied, few), pair))
}

// familyTables has the table of each family, as the overall one is of all.
func (r report) familyTables() (tables []document.Table) {
	for _, g := range r.groups()[1:] {
		table, _ := r.groupTable("family "+g.Family, "Results in the family "+g.Family, g)
		tables = append(tables, table)
	}
	return tables
}

// coverage says which boards a group's summaries cover.
func coverage(g *study.Group) string {
	switch g.Shared {
	case g.Size:
		return document.Count(g.Size, "board")
	case 0:
		return document.Count(g.Size, "board") + ", none of them run by every strategy, so the rows are not ranked"
	}
	return fmt.Sprintf("the %d of %s that every strategy ran", g.Shared, document.Count(g.Size, "board"))
}

func (r report) groupTable(name, subject string, g *study.Group) (table document.Table, legend string) {
	summaries := g.Summaries
	if hasRivals(g) {
		summaries = append(slices.Clone(summaries), g.VirtualBest)
	}
	table = summaryTable("strategy", labels(summaries), summaries, r.summaryColumns(summaries))
	legend = table.Summary
	if hasRivals(g) && !r.options.Brief {
		legend += " The virtual best takes the best run for each board and seed."
	}
	table.Name = name
	table.Summary = fmt.Sprintf("%s, with %s for each run, on %s. %s", subject, r.limits(), coverage(g), legend)
	return table, legend
}

func labels(summaries []*study.Summary) (names []string) {
	for _, s := range summaries {
		names = append(names, s.Label)
	}
	return names
}

// hasRivals reports whether the group has several competitors outside the baseline.
func hasRivals(g *study.Group) bool {
	return len(g.Summaries) > 1 && !g.Summaries[1].Competitor.Baseline
}

// familiesOfOne has a row for each family of a lone competitor.
func (r report) familiesOfOne(families []*study.Group) document.Table {
	var names []string
	var summaries []*study.Summary
	for _, g := range families {
		names, summaries = append(names, g.Family), append(summaries, g.Summaries[0])
	}
	table := summaryTable("family", names, summaries, r.summaryColumns(summaries))
	table.Name = "families"
	table.Summary = fmt.Sprintf("Results of %s by family, with %s for each run. %s",
		r.Competitors[0].Label, r.limits(), table.Summary)
	return table
}
