package main

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/packlab/packlab"
)

func strategiesCommand() *cobra.Command {
	var names []string
	for _, s := range packlab.Strategies() {
		names = append(names, s.Name)
	}
	return &cobra.Command{
		Use:   "strategies [NAME]",
		Short: "List the strategies, or the settings of one",
		Long: `List the strategies, a line each. A complete strategy decides every puzzle, given
time and memory.

With a name, say what that strategy can do and list its settings. The first value
of a setting is its default; choose others as in --strategy dive:batch=off,noise=0.`,
		Example:   "packlab strategies\npacklab strategies dive",
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: names,
		RunE: func(cmd *cobra.Command, args []string) error {
			var text bytes.Buffer
			table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
			if len(args) == 0 {
				listStrategies(table)
			} else if i := slices.Index(names, args[0]); i >= 0 {
				describeStrategy(table, packlab.Strategies()[i])
			} else {
				return fmt.Errorf("no strategy is called %q; there are %s", args[0], strings.Join(names, ", "))
			}
			table.Flush() // into a buffer, which never fails
			_, err := text.WriteTo(cmd.OutOrStdout())
			return err
		},
	}
}

func listStrategies(w io.Writer) {
	for _, s := range packlab.Strategies() {
		fmt.Fprintf(w, "%s\t%s\t%s\n", s.Name, completeness(s), s.Summary)
	}
}

func completeness(s packlab.Strategy) string {
	if s.Complete {
		return "complete"
	}
	return "may give up"
}

func describeStrategy(w io.Writer, s packlab.Strategy) {
	fmt.Fprintf(w, "%s: %s (%s)\nIt can %s.\n", s.Name, s.Summary, completeness(s), abilities(s))
	var choices, weights, passed []packlab.Setting
	for _, setting := range s.Settings {
		switch {
		case setting.Member() != "":
			passed = append(passed, setting)
		case setting.Weight:
			weights = append(weights, setting)
		default:
			choices = append(choices, setting)
		}
	}
	listSettings(w, "Settings:", choices)
	if passed != nil {
		var members []string
		for _, setting := range passed {
			if !slices.Contains(members, setting.Member()) {
				members = append(members, setting.Member())
			}
		}
		fmt.Fprintf(w, "\nIt passes settings to its members, as in %s:%s=%s. They are\n%s.\n",
			s.Name, passed[0].Name, passed[0].Values[1], strings.Join(members, ", "))
	}
	listSettings(w, "Weights, which packlab tune can fit:", weights)
}

func listSettings(w io.Writer, heading string, settings []packlab.Setting) {
	if settings != nil {
		fmt.Fprintf(w, "\n%s\n", heading)
	}
	for _, s := range settings {
		values, summary := strings.Join(s.Values, "|"), s.Summary
		if s.Range != nil {
			values = fmt.Sprintf("%s (%v to %v)", s.Values[0], s.Range.Min, s.Range.Max)
		}
		if s.Needs != nil {
			summary += " [with " + strings.Join(s.Needs, ", ") + "]"
		}
		fmt.Fprintf(w, "  %s=%s\t%s\n", s.Name, values, summary)
	}
}

func abilities(s packlab.Strategy) string {
	var words []string
	add := func(can bool, word string) {
		if can {
			words = append(words, word)
		}
	}
	add(s.Finds, "find")
	add(s.Proves, "prove")
	add(s.Lists, "list")
	add(s.Counts, "count")
	add(s.Covers, "take exact covers")
	add(s.Waste, "take waste")
	return strings.Join(words, ", ")
}
