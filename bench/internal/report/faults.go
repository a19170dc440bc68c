package report

import (
	"fmt"
	"slices"

	"github.com/packlab/packlab/bench/internal/document"
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/bench/internal/study"
)

// This file has the sections on runs that went wrong.

// replaysShown is the most commands for one strategy's wrong runs, or for all disputes.
const replaysShown = 5

func (r report) wrong() document.Section {
	section := document.Section{Title: "Wrong answers", Alert: true}
	count := map[*study.Competitor]int{}
	var shown []*study.Run
	for _, run := range r.Wrong {
		count[run.Competitor]++
		if count[run.Competitor] <= replaysShown {
			shown = append(shown, run)
		}
	}
	for _, competitor := range r.Competitors {
		if n := count[competitor]; n > 0 {
			section.Items = append(section.Items, competitor.Label+" is wrong in "+ofItsRuns(n, competitor)+".")
		}
	}
	section.Items = append(section.Items, describeDisputes(r.WrongOptima)...)
	if r.options.Format == "latex" || shown == nil {
		for _, run := range shown {
			section.Items = append(section.Items, describeRun(run))
		}
		return section
	}
	section.Text, section.Commands = []string{"These replay some of them. " + r.whereToReplay()}, r.commands(shown...)
	return section
}

func (r report) disputes() document.Section {
	const legend = "Some of these runs are wrong, and neither a known answer nor the agreement of independent " +
		"engines says which. Another solver may settle it."
	section := document.Section{Title: "Answers that disagree", Alert: true, Text: []string{legend}}
	section.Items = describeDisputes(r.Disputes)
	if r.options.Format != "latex" {
		section.Text = append(section.Text, "These replay some of them. "+r.whereToReplay())
		for _, dispute := range r.Disputes[:min(replaysShown, len(r.Disputes))] {
			witnesses := dispute.Witnesses[:min(replaysShown, len(dispute.Witnesses))]
			section.Commands = append(section.Commands, r.commands(witnesses...)...)
		}
	}
	return section
}

func describeDisputes(disputes []study.Dispute) (items []string) {
	for _, dispute := range disputes[:min(few, len(disputes))] {
		items = append(items, describeDispute(dispute))
	}
	if more := len(disputes) - few; more > 0 {
		items = append(items, fmt.Sprintf("The same goes for %s.", document.Count(more, "more board")))
	}
	return items
}

func describeDispute(d study.Dispute) string {
	return fmt.Sprintf("On %s: %s.", d.Board.Label, d.Claims)
}

func (r report) crashes() document.Section {
	section := document.Section{Title: "Crashes"}
	for _, competitor := range r.Competitors {
		crashes := crashesOf(competitor)
		if len(crashes) == 0 {
			continue
		}
		first := crashes[0]
		item := fmt.Sprintf("%s crashed in %s, first on %s with seed %d: ",
			competitor.Label, ofItsRuns(len(crashes), competitor), first.Board.Label, first.Seed)
		section.Items = append(section.Items, item+excerpt(first.Reason)+r.pointToOutput(first))
	}
	return section
}

func crashesOf(competitor *study.Competitor) []*study.Run {
	ranOn := func(run *study.Run) bool { return run.Status != record.Crash }
	return slices.DeleteFunc(slices.Clone(competitor.Runs), ranOn)
}

func ofItsRuns(n int, competitor *study.Competitor) string {
	return fmt.Sprintf("%d of %s", n, document.Count(len(competitor.Runs), "run"))
}

// remarks are the faults and warnings, a line each.
func (r report) remarks() (remarks []string) {
	for _, run := range r.Wrong {
		remarks = append(remarks, describeRun(run)+r.pointToOutput(run))
	}
	for _, dispute := range slices.Concat(r.WrongOptima, r.Disputes) {
		remarks = append(remarks, describeDispute(dispute))
	}
	return append(remarks, r.Warnings...)
}

func describeRun(run *study.Run) string {
	text := fmt.Sprintf("%s on %s, seed %d: %s", run.Competitor.Label, run.Board.Label, run.Seed, run.Status)
	switch {
	case run.Status == record.Wrong || run.Status == record.Crash:
		return fmt.Sprintf("%s (%s)", text, excerpt(run.Reason))
	case run.Unconfirmed:
		text += ", unconfirmed,"
	case run.Count != "":
		text += " " + run.Count
	}
	text += " after " + document.Seconds(run.Seconds)
	if run.Value > 0 {
		text += fmt.Sprintf(", with %d × %d", run.Height, run.Width)
	}
	if run.Bound > 0 {
		text += fmt.Sprint(" and a bound of ", run.Bound)
	}
	return text
}

// excerpt shows where it cuts, or half of a long count would pass for the whole.
func excerpt(reason string) string {
	if start := fmt.Sprintf("%.200s", reason); start != reason {
		return start + "..."
	}
	return reason
}

// pointToOutput ends a remark on a run with the place of its output, if that is worth reading.
func (r report) pointToOutput(run *study.Run) string {
	if run.Output == "" || !run.Status.Failed() && !run.Disputed && !run.Unconfirmed {
		return ""
	}
	return "; its output is in " + operand(r.folderOf(run), run.Output)
}
