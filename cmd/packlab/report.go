package main

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/packlab/packlab/bench"
)

func reportCommand() *cobra.Command {
	var out string
	options := bench.ReportOptions{Format: "table"}
	cmd := &cobra.Command{
		Use:   "report DIR...",
		Short: "Turn the runs of a bench into tables, tests and plots",
		Long: `Report merges the runs in each DIR, shards included, and says who wins where.
Wrong answers come first, and make the exit status 1. Then come warnings: runs
that are missing, solvers that were skipped, builds or limits that differ.`,
		Example: `  echo 'boards = [{family = "ragged", size = [5, 6]}]' | packlab bench - --out results
  packlab report results
  packlab report results --format html --out report.html
  packlab report results --format markdown --plots plots --out report.md`,
		Args:              cobra.MinimumNArgs(1),
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
		RunE: func(cmd *cobra.Command, dirs []string) error {
			options.Home, options.Warn = filepath.Dir(out), warner(cmd)
			// A report that fails leaves the last one in place.
			var report bytes.Buffer
			status := exitDone
			err := bench.Report(&report, dirs, options)
			if errors.Is(err, bench.ErrWrongRun) {
				status = exitNo
			} else if err != nil {
				return err
			}
			if out == "" || out == "-" {
				_, err = report.WriteTo(cmd.OutOrStdout())
			} else {
				err = os.WriteFile(out, report.Bytes(), 0o666)
			}
			if err != nil {
				return err
			}
			return status
		},
	}
	addChoiceFlag(cmd, &options.Format, "format", "how to write the report", "table", "markdown", "csv", "latex", "json", "html")
	addChoiceFlag(cmd, &options.List, "list", "add every one of these; in CSV, write only them", "pairs", "instances", "runs")
	flags := cmd.Flags()
	flags.StringVar(&options.Baseline, "baseline", "", "compare each strategy with its earlier runs in this `folder`")
	flags.BoolVar(&options.Brief, "brief", false, "only what fits on a screen")
	flags.BoolVar(&options.NoBoards, "no-boards", false, "draw no boards")
	flags.StringVar(&options.Plots, "plots", "", "save the plots in this `folder`, as SVG and PDF")
	flags.StringVar(&out, "out", "", "write to this `file`, with links to plots that work from there")
	return cmd
}
