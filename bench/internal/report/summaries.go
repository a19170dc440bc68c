package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/packlab/packlab/bench/internal/document"
	"github.com/packlab/packlab/bench/internal/study"
)

// This file has the tables of summaries: overall, and by family.

func (r report) overall() document.Section {
	table := r.summaryTable("overall", "Results", r.Overall)
	return document.Section{Title: "Overall", Tables: []document.Table{table}, Text: []string{r.summaryLegend(r.Overall, table)}}
}

// groups returns the group of all boards, then the families if there are several.
func (r report) groups() []*study.Group {
	if len(r.Families) == 1 {
		return []*study.Group{r.Overall}
	}
	return append([]*study.Group{r.Overall}, r.Families...)
}

func (r report) families() document.Section {
	section, families := document.Section{Title: "By family"}, r.groups()[1:]
	if r.lone() {
		section.Tables = unlessEmpty(r.familyTable(families))
		return section
	}
	var tied []string
	for _, g := range families {
		switch {
		case len(g.Pairs) == 0:
		case g.Pairs[0].Tie == "":
			section.Items = append(section.Items, g.Family+": "+g.Pairs[0].Verdict)
		default:
			tied = append(tied, g.Family)
		}
		table := r.summaryTable("family "+g.Family, "Results in the family "+g.Family, g)
		table.Caption = fmt.Sprintf("%s (%s)", g.Family, coverage(g))
		section.Tables = append(section.Tables, table)
	}
	if tied != nil {
		pair := "the first two rows apart"
		if r.Reference != nil {
			pair = r.Reference.Label + " from the first of the other rows"
		}
		section.Items = append(section.Items, fmt.Sprintf("In %s, the data cannot tell %s.", document.All(tied, few), pair))
	}
	return section
}

func (r report) familiesInBrief() document.Section {
	var rows []matrixRow
	for _, g := range r.groups()[1:] {
		rows = append(rows, matrixRow{g.Family, g.Summaries})
	}
	title := "Median " + r.Metric.Noun + " by family"
	if r.Task.Name.Minimizes() {
		title += ", with any gap"
	}
	return document.Section{Title: title, Tables: r.matrix(document.Table{Name: "families", Summary: title + "."}, "family", rows, r.costCell)}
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

func (r report) summaryTable(name, subject string, g *study.Group) document.Table {
	summaries := g.Summaries
	if hasRivals(g) {
		summaries = append(slices.Clone(summaries), g.VirtualBest)
	}
	table := r.tableOfSummaries("strategy", summaries, func(i int) string { return summaries[i].Label })
	table.Name = name
	table.Summary = fmt.Sprintf("%s, with %s for each run, on %s. %s", subject, r.limits(), coverage(g), r.explain(g, table))
	return table
}

// hasRivals reports whether the group has several competitors outside the baseline.
func hasRivals(g *study.Group) bool {
	return len(g.Summaries) > 1 && !g.Summaries[1].Competitor.Baseline
}

// familyTable has a row for each family of a lone competitor.
func (r report) familyTable(families []*study.Group) document.Table {
	var summaries []*study.Summary
	for _, g := range families {
		summaries = append(summaries, g.Summaries[0])
	}
	table := r.tableOfSummaries("family", summaries, func(i int) string { return families[i].Family })
	table.Name = "families"
	table.Summary = fmt.Sprintf("Results of %s by family, with %s for each run. %s", r.Competitors[0].Label, r.limits(), r.explain(r.Overall, table))
	return table
}

// tableOfSummaries has only the columns in which some row has something to say.
func (r report) tableOfSummaries(corner string, summaries []*study.Summary, name func(row int) string) document.Table {
	table := document.Table{Columns: columns(corner)}
	for i := range summaries {
		table.Rows = append(table.Rows, []string{name(i)})
	}
	add := func(heading string, cell func(*study.Summary) string) {
		var cells []string
		for _, s := range summaries {
			cells = append(cells, cell(s))
		}
		addColumn(&table, document.Column{Name: heading, Numeric: true}, cells)
	}
	add(r.decidedHeading(), func(s *study.Summary) string { return fraction(s.Decided, s.Total) })
	for _, column := range r.Task.Columns {
		if column.Telling != nil && slices.ContainsFunc(summaries, column.Telling) {
			add(column.Heading, column.Cell)
		}
	}
	add("timeouts", func(s *study.Summary) string { return strconv.Itoa(s.Timeouts) })
	add("gave up", func(s *study.Summary) string { return strconv.Itoa(s.Unknown) })
	add("memouts", func(s *study.Summary) string { return strconv.Itoa(s.Memouts) })
	add("crashes", func(s *study.Summary) string { return strconv.Itoa(s.Crashes) })
	add("wrong", func(s *study.Summary) string { return strconv.Itoa(s.Wrong) })
	add(r.meanHeading(), func(s *study.Summary) string { return r.cost(s, s.Cost.Mean) })
	add("median", func(s *study.Summary) string { return r.cost(s, s.Cost.Median) })
	add("95th", func(s *study.Summary) string { return r.cost(s, s.Cost.P95) })
	if slices.ContainsFunc(summaries, func(s *study.Summary) bool { return s.Competitor == nil }) { // the virtual best, so there are rivals
		add("relative", func(s *study.Summary) string { return ifKnown(s.Relative, times) })
	}
	add("memory", func(s *study.Summary) string { return ifKnown(float64(s.PeakMemory), document.Bytes) })
	add("only", func(s *study.Summary) string {
		if s.Competitor == nil {
			return absent
		}
		return strconv.Itoa(len(s.Only))
	})
	return dropIdle(table, "gave up", "memouts", "crashes", "wrong", "relative", "memory", "only")
}

func (r report) decidedHeading() string {
	if r.Task.Name.Minimizes() {
		return "proved"
	}
	return "decided"
}

func (r report) meanHeading() string {
	if metric := r.Metric; !metric.Wall() {
		return "mean " + metric.Noun
	}
	return "PAR-2"
}

func (r report) summaryLegend(g *study.Group, table document.Table) string {
	if g.Shared < g.Size {
		return fmt.Sprintf("The table covers %s. %s", coverage(g), r.explain(g, table))
	}
	return r.explain(g, table)
}

// explain has a sentence for each column of a table of summaries that needs one.
func (r report) explain(g *study.Group, table document.Table) string {
	metric, anchor := r.Metric, "the first row"
	if r.Reference != nil {
		anchor = r.Reference.Label
	}
	legends := map[string]string{
		"PAR-2":    "PAR-2 is the mean time, with a run that decides nothing charged twice the cutoff.",
		"relative": "Relative time is against " + anchor + ", as a geometric mean over boards, with such a run at the cutoff.",
		"proved":   "A run decides its board by proving its packing optimal, and times are to that proof.",
		"only":     "The last column counts the boards that no other strategy decided.",
	}
	if !metric.Wall() {
		legends[r.meanHeading()] = "The mean is over the decided runs, and ranks strategies that decided equally many. The median and the 95th " +
			"percentile take an undecided run for the costliest."
		legends["relative"] = "Relative " + metric.Noun + " is against " + anchor + ", as a geometric mean over the boards that both decided."
	}
	if !r.options.Brief {
		legends["memory"] = "Memory is the highest peak."
	}
	for _, column := range r.Task.Columns {
		legends[column.Heading] = column.Legend
	}
	var sentences []string
	for _, column := range table.Columns {
		if legend := legends[column.Name]; legend != "" {
			sentences = append(sentences, legend)
		}
	}
	if hasRivals(g) && !r.options.Brief {
		sentences = append(sentences, "The virtual best takes the best run for each board and seed.")
	}
	return strings.Join(sentences, " ")
}
