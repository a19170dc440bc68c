package report

// This file has the two tables that papers on strips and boxes print: one with a row
// for each instance, and one summed by family and number of pieces.

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/packlab/packlab/bench/internal/document"
	"github.com/packlab/packlab/bench/internal/study"
)

// addSolvers gives a table some columns for each competitor, best first.
func (r report) addSolvers(table *document.Table, names ...string) {
	table.Keys = len(table.Columns)
	for _, ranked := range r.Overall.Summaries {
		for _, name := range names {
			table.Columns = append(table.Columns, document.Column{Name: name, Group: ranked.Label, Numeric: true})
		}
	}
}

// addResults appends a row to a table of addSolvers. The first cell of the lowest mean value is bold.
func (r report) addResults(table *document.Table, row []string, summaries []*study.Summary,
	cells func(*study.Summary) []string) {
	// A mean over fewer runs may be low for lack of the high strips.
	complete := func(s *study.Summary) bool { return s.NoPacking == 0 && s.MeanValue.Finite() }
	least := study.Figure(math.Inf(1))
	for _, s := range summaries {
		if complete(s) {
			least = min(least, s.MeanValue)
		}
	}
	each := (len(table.Columns) - table.Keys) / len(r.Overall.Summaries)
	for _, ranked := range r.Overall.Summaries {
		s := summaryOf(ranked.Competitor, summaries)
		if s == nil {
			row = append(row, slices.Repeat([]string{absent}, each)...)
			continue
		}
		const rounding = 1 + 1e-14
		if !r.lone() && complete(s) && s.MeanValue <= least*rounding {
			table.Embolden(len(table.Rows), len(row))
		}
		row = append(row, cells(s)[:each]...)
	}
	table.Rows = append(table.Rows, row)
}

// valueCell gives the mean value in so many places, or says why that would mislead.
func valueCell(s *study.Summary, places int) string {
	switch {
	case s.Wrong > 0:
		return "wrong"
	case s.NoPacking == s.Total:
		return absent
	case !s.MeanValue.Finite():
		return "none"
	}
	text := strconv.FormatFloat(float64(s.MeanValue), 'f', places, 64)
	if s.NoPacking > 0 {
		text += " (" + fraction(s.Total-s.NoPacking, s.Total) + ")"
	}
	return text
}

// secondsCell has a fixed number of places, so that the points of a column line up.
func (r report) secondsCell(s *study.Summary) string {
	places := 2
	if r.cutoff() < 1 {
		places = 3
	}
	if least := math.Pow10(-places); float64(s.MeanTime) < least {
		return "<" + study.Exactly(least)
	}
	return strconv.FormatFloat(float64(s.MeanTime), 'f', places, 64)
}

// cutoff returns the longest that any run had.
func (r report) cutoff() (longest float64) {
	for _, competitor := range r.Competitors {
		longest = max(longest, competitor.Cutoff)
	}
	return longest
}

// boldLegend ends a caption. A lone strategy has nothing to be the best of.
func (r report) boldLegend() string {
	switch {
	case r.lone():
		return ""
	case r.options.Format == "table" && !r.forFiles:
		return " The best of a row is in brackets."
	}
	return " The best of a row is bold."
}

func (r report) packingsByInstance() document.Table {
	value := string(r.Task.Name)
	table := document.Table{Name: "instances", Columns: headings("instance", "#n", "#W", "#bound", "#best")}
	strips := r.Boards[0].Width > 0
	if !strips {
		table.Columns = slices.Delete(table.Columns, 2, 3)
	}
	r.addSolvers(&table, value, "time")
	overall := r.Overall.Summaries
	places := 0
	if slices.ContainsFunc(overall, func(s *study.Summary) bool { return s.Total > s.Boards }) {
		places = 1
	}
	cells := func(s *study.Summary) []string {
		text := valueCell(s, places)
		if s.Decided == s.Total {
			text += "*"
		} else if s.Decided+s.Unconfirmed == s.Total {
			text += "?"
		}
		return []string{text, r.secondsCell(s)}
	}
	for _, board := range r.Boards {
		row := []string{board.Label, wholeCell(board.Pieces)}
		if strips {
			row = append(row, wholeCell(board.Width))
		}
		row = append(row, wholeCell(board.BestBound()), wholeCell(board.Best))
		r.addResults(&table, row, r.Summaries(board), cells)
	}

	table.Summary = fmt.Sprintf("Instances of n pieces, with the best bound that is confirmed and the best %s that is "+
		"known. Each solver has its %[1]s and its time in seconds, with %[2]s for each run", value, r.limits())
	if places > 0 {
		table.Summary += ", as means over the seeds. A star marks what every seed proved."
	} else {
		table.Summary += ". A star marks a proof."
	}
	if r.Unconfirmed > 0 {
		table.Summary += " A question mark is for one that is not confirmed."
	}
	table.Summary += r.boldLegend()
	return table
}

func wholeCell(n int) string { return ifKnown(float64(n), study.Exactly) }

func (r report) packingsByFamily() document.Table {
	value := string(r.Task.Name)
	table := document.Table{Name: "families by n", Columns: headings("family", "#n", "#boards", "#bound", "#best")}
	figures := []string{value, "gap", "proved", "time"}
	const mostWithTimes = 3 // for more solvers, a page has no room
	if len(r.Overall.Summaries) > mostWithTimes {
		figures = figures[:len(figures)-1]
	}
	r.addSolvers(&table, figures...)
	cells := func(s *study.Summary) []string {
		gap := orAbsent(s.GapToBound, func(gap float64) string { return fmt.Sprintf("%.2f", 100*gap) })
		return []string{valueCell(s, 1), gap, strconv.Itoa(s.Decided), r.secondsCell(s)}
	}
	for _, part := range r.subtotals() {
		bound := meanOver(part.Boards, (*study.Board).BestBound)
		best := meanOver(part.Boards, func(b *study.Board) int { return b.Best })
		row := []string{part.Family, piecesCell(part), strconv.Itoa(len(part.Boards)), bound, best}
		r.addResults(&table, row, part.Summaries, cells)
	}
	table.Summary = fmt.Sprintf("Means by family and number of pieces n, with %s for each run. The bound is the best "+
		"that is confirmed, and each solver's gap is its excess over that, in percent. Proofs are counted in runs, "+
		"and any times are in seconds.%s", r.limits(), r.boldLegend())
	return table
}

// subtotals ends with the total, if that says more.
func (r report) subtotals() []study.Subtotal {
	parts := r.Subtotals()
	if len(parts) > 1 && r.Overall.Shared > 0 {
		parts = append(parts, r.Subtotal("(all)", r.Boards))
	}
	return parts
}

func piecesCell(part study.Subtotal) string {
	if part.FewestPieces == part.MostPieces {
		return wholeCell(part.MostPieces)
	}
	return fmt.Sprint(part.FewestPieces, "-", part.MostPieces)
}

// meanOver returns no mean if some board lacks the value.
func meanOver(boards []*study.Board, value func(*study.Board) int) string {
	sum := 0.0
	for _, board := range boards {
		if value(board) == 0 {
			return absent
		}
		sum += float64(value(board))
	}
	return fmt.Sprintf("%.1f", sum/float64(len(boards)))
}
