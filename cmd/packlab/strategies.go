package main

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/packlab/packlab"
)

func strategiesCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "strategies",
		Short: "List the strategies and their settings",
		Long: `List the strategies and their settings. A complete strategy decides every puzzle,
given time and memory. The first value of a setting is its default; choose others
as in --strategy restart:order=none,learn=off.`,
		Example:           "packlab strategies",
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			var list bytes.Buffer
			for _, s := range packlab.Strategies() {
				kind := "may give up"
				if s.Complete {
					kind = "complete"
				}
				fmt.Fprintf(&list, "%-9s %s (%s)\n", s.Name, s.Summary, kind)
				fmt.Fprintf(&list, "%10sit can: %s\n", "", abilities(s))
				for _, setting := range s.Settings {
					values := strings.Join(setting.Values, "|")
					if r := setting.Range; r != nil {
						values = fmt.Sprintf("%s (%v to %v)", setting.Values[0], r.Min, r.Max)
					}
					fmt.Fprintf(&list, "%12s%-28s %s\n", "", setting.Name+"="+values, setting.Summary)
				}
			}
			_, err := list.WriteTo(cmd.OutOrStdout())
			return err
		},
	}
}

func abilities(s packlab.Strategy) string {
	var words []string
	for _, a := range []struct {
		has  bool
		word string
	}{{s.Finds, "find"}, {s.Proves, "prove"}, {s.Lists, "list"}, {s.Counts, "count"}, {s.Covers, "take exact covers"}, {s.Waste, "take waste"}} {
		if a.has {
			words = append(words, a.word)
		}
	}
	return strings.Join(words, ", ")
}
