package bench

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/packlab/packlab/bench/internal/report"
)

// ReportCommand returns "packlab report", for a program that has other commands
// too. Its error is [ErrWrongRun] if a run was wrong.
func ReportCommand() *cobra.Command {
	var options report.Options
	var out, target string
	var names []string
	cmd := &cobra.Command{
		Use:   "report DIR...",
		Short: "Turn the runs of a bench into tables, tests and plots",
		Long: `Report merges the runs in each DIR, shards included, and says who wins where.
Wrong answers come first, and make the exit status 1. Then come warnings: runs
that are missing, solvers that were skipped, builds or limits that differ.`,
		Example: `  echo 'boards = [{family = "ragged", size = [5, 6]}]' | packlab bench - --out results
  packlab report results
  packlab report results --format html --out report.html
  packlab report results --format markdown --plots plots --out report.md
  packlab report results --only dlx --only sat --reference dlx --name 'dlx=Dancing Links' --tables tables
  packlab report results --metric memory --against pieces --brief`,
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
			var err error
			if options.Names, err = parseNames(names); err != nil {
				return err
			}
			if options.Target, err = parseTarget(target); err != nil {
				return err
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
	flags.StringVar(&options.Format, "format", report.Formats[0],
		"write the report as `"+strings.Join(report.Formats, "|")+"`")
	flags.StringVar(&options.List, "list", "", "add all `"+strings.Join(report.Lists, "|")+"`; in CSV, write only them")
	flags.StringVar(&options.Baseline, "baseline", "", "compare each strategy with its earlier runs in this `folder`")
	flags.StringArrayVar(&options.Only, "only", nil,
		"show only this `strategy`, or all variants of a bare name; may be repeated")
	flags.StringVar(&options.Reference, "reference", "", "compare all others with this `strategy`")
	flags.StringVar(&options.Metric, "metric", "time",
		"rank and compare by this `name`: time, cpu, memory, value, primal_integral or any counter")
	flags.StringVar(&target, "target", "0%", "give the time to this `gap` from the best known packing")
	flags.StringArrayVar(&options.Against, "against", nil,
		"show who wins as this `column` of the CSV of runs varies, such as pieces; may be repeated")
	flags.StringArrayVar(&names, "name", nil, "show a strategy under another name, as `STRATEGY=NAME`; may be repeated")
	flags.StringVar(&options.Tables, "tables", "", "save each table in this `folder`, as a LaTeX float")
	flags.BoolVar(&options.Brief, "brief", false, "only what fits on a screen")
	flags.BoolVar(&options.NoBoards, "no-boards", false, "draw no boards")
	flags.StringVar(&options.Plots, "plots", "", "save the plots in this `folder`, as SVG and PDF")
	flags.StringVar(&out, "out", "", "write to this `file`, with links to plots that work from there")
	for flag, words := range map[string][]string{"format": report.Formats, "list": report.Lists} {
		cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp))
	}
	return cmd
}

// parseTarget insists on the percent sign, since 1 might mean 1% or 100%.
func parseTarget(text string) (float64, error) {
	number, isPercent := strings.CutSuffix(text, "%")
	percent, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if err != nil || !isPercent && percent != 0 {
		return 0, fmt.Errorf("--target takes a gap in percent, such as 1%%, and not %q", text)
	}
	return percent / 100, nil
}

// naming splits STRATEGY=NAME at the first equals sign that belongs to no setting.
// A strategy is a plain name, or one with settings, or one like mine:v2.
var naming = regexp.MustCompile(`(?s)^([^=:]+|[^=]+=[^=,]*(?:,[^=]+=[^=,]*)*|[^=]+)=(.*)$`)

func parseNames(arguments []string) (map[string]string, error) {
	names := map[string]string{}
	for _, argument := range arguments {
		match := naming.FindStringSubmatch(argument)
		if match == nil {
			return nil, fmt.Errorf("--name takes STRATEGY=NAME, not %q", argument)
		}
		names[match[1]] = match[2]
	}
	return names, nil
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
	return nil, unfinished("interrupted; nothing was written")
}
