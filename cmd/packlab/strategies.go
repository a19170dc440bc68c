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
				for _, setting := range s.Settings {
					fmt.Fprintf(&list, "%12s%-22s %s\n", "", setting.Name+"="+strings.Join(setting.Values, "|"), setting.Summary)
				}
			}
			_, err := list.WriteTo(cmd.OutOrStdout())
			return err
		},
	}
}
