package bench

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/packlab/packlab/bench/internal/runner"
	"github.com/packlab/packlab/bench/internal/tune"
)

// TuneCommand returns "packlab tune", as [Command] does "packlab bench".
func TuneCommand(extra ...Strategy) *cobra.Command {
	t := &tuning{search: search{program: program{extra: extra}}}
	cmd := t.command(t.run, &cobra.Command{
		Use:   "tune EXPERIMENT.toml --strategy NAME --runs N",
		Short: "Search for a strategy's best settings",
		Long: `Search for a strategy's best settings on two thirds of an experiment's boards, and
compare the winner with the defaults on the others. Settings that NAME gives, as in
"dive:search=mend", stay fixed. Poor candidates are dropped after a few runs.

Every run is recorded, so the same command resumes after any interruption.
The exit status is 1 if any run gave a wrong answer, and 3 after an interruption.`,
		Example: `  echo 'boards = [{family = "ragged", size = 8, count = 12}]' > small.toml
  packlab tune small.toml --strategy restart --settings noise,area --runs 40`,
	})
	t.addBudgetFlags(cmd)
	flags := cmd.Flags()
	flags.StringSliceVar(&t.settings, "settings", nil, "search only these `names`, with commas between (default all)")
	flags.BoolVar(&t.numbers, "numbers", false, "search only the settings that are numbers")
	flags.StringVar(&t.format, "format", "text", "write the result as `text|json`")
	flags.StringVar(&t.Out, "out", "", "the `folder` for the records (default "+defaultOut+"/NAME-tune-STRATEGY)")
	cmd.MarkFlagDirname("out")
	cmd.MarkFlagsMutuallyExclusive("settings", "numbers")
	formats := cobra.FixedCompletions([]string{"text", "json"}, cobra.ShellCompDirectiveNoFileComp)
	cmd.RegisterFlagCompletionFunc("format", formats)
	return cmd
}

// A tuning is one use of the command.
type tuning struct {
	search
	settings []string
	numbers  bool
	format   string
}

func (t *tuning) run(cmd *cobra.Command, args []string) error {
	format := strings.ToLower(t.format)
	if format != "text" && format != "json" {
		return fmt.Errorf("--format is text or json, not %q", t.format)
	}
	e, err := t.open(cmd.Context(), args, tune.FewestRuns)
	if err != nil {
		return err
	}
	if err := t.chooseFolder(e, "-tune-"+e.Manifest.Strategies[0].Base); err != nil {
		return err
	}
	made, done := t.showProgress("runs to make in " + t.Out + ", at most")
	result, err := tune.Run(cmd.Context(), e, tune.Options{Options: t.Options, Runs: t.runs, Metric: t.metric,
		Settings: t.settings, Numbers: t.numbers, Seed: t.seed, Made: made})
	done()
	if conflict, ok := errors.AsType[runner.ConflictError](err); ok {
		conflict.Remedy = "" // those are flags of bench
		return conflict
	} else if err != nil {
		return err
	}
	if format == "json" {
		err = json.NewEncoder(t.stdout).Encode(result)
	} else {
		_, err = io.WriteString(t.stdout, result.Text())
	}
	if err == nil && result.Wrong != nil {
		return ErrWrongRun
	}
	return err
}
