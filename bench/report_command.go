package bench

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/packlab/packlab/bench/internal/report"
)

// ReportCommand returns "packlab report", for a program that has other commands
// too. Its error is [ErrWrongRun] if a run was wrong.
func ReportCommand() *cobra.Command {
	var options report.Options
	var out string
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
		SilenceUsage:      true,
		SilenceErrors:     true,
		RunE: func(cmd *cobra.Command, dirs []string) error {
			options.Format, options.List = strings.ToLower(options.Format), strings.ToLower(options.List)
			options.Home = filepath.Dir(out)
			options.Warn = func(message string) {
				fmt.Fprintf(cmd.ErrOrStderr(), "%s: warning: %s\n", cmd.Root().Name(), message)
			}
			output, err := makeReport(cmd.Context(), dirs, options)
			if err != nil {
				return err
			}
			return output.Deliver(func(text []byte) error {
				if out != "" && out != "-" {
					return os.WriteFile(out, text, 0o666)
				}
				_, err := cmd.OutOrStdout().Write(text)
				return err
			})
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&options.Format, "format", report.Formats[0], "write the report as `"+strings.Join(report.Formats, "|")+"`")
	flags.StringVar(&options.List, "list", "", "add all `"+strings.Join(report.Lists, "|")+"`; in CSV, write only them")
	flags.StringVar(&options.Baseline, "baseline", "", "compare each strategy with its earlier runs in this `folder`")
	flags.BoolVar(&options.Brief, "brief", false, "only what fits on a screen")
	flags.BoolVar(&options.NoBoards, "no-boards", false, "draw no boards")
	flags.StringVar(&options.Plots, "plots", "", "save the plots in this `folder`, as SVG and PDF")
	flags.StringVar(&out, "out", "", "write to this `file`, with links to plots that work from there")
	cmd.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(report.Formats, cobra.ShellCompDirectiveNoFileComp))
	cmd.RegisterFlagCompletionFunc("list", cobra.FixedCompletions(report.Lists, cobra.ShellCompDirectiveNoFileComp))
	return cmd
}

// makeReport returns as soon as ctx ends, even in the middle of a read. The work
// that it abandons writes nothing.
func makeReport(ctx context.Context, dirs []string, options report.Options) (*report.Output, error) {
	var output *report.Output
	done := make(chan error, 1)
	go func() {
		var err error
		output, err = report.Make(dirs, options)
		done <- err
	}()
	select {
	case <-ctx.Done():
	case err := <-done:
		if ctx.Err() == nil {
			return output, err
		}
	}
	return nil, errInterrupted
}
