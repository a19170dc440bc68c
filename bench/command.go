package bench

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/packlab/packlab/bench/internal/experiment"
	"github.com/packlab/packlab/bench/internal/process"
	"github.com/packlab/packlab/bench/internal/runner"
	"github.com/packlab/packlab/bench/internal/shell"
	"github.com/packlab/packlab/bench/internal/slurm"
	"github.com/packlab/packlab/bench/internal/trial"
	"github.com/packlab/packlab/puzzle"
)

const (
	arguments  = " [EXPERIMENT.toml] [flags] [-- SBATCH-OPTION...]"
	defaultOut = "packlab-runs"
)

// Command returns the command that [Main] runs, for a program that has others
// too. That program is started again for every run, with the words that lead to
// this command as its arguments, and must exit when the command returns. The
// command's error is [ErrWrongRun] if a run was wrong.
func Command(extra ...Strategy) *cobra.Command {
	b := &benchmark{extra: extra}
	cmd := &cobra.Command{
		Use:   "bench" + arguments,
		Short: "Run an experiment and compare the strategies",
		Long: `Run every strategy of an experiment on every board with every seed, and print a table.
Without a file, run all strategies on a small mix of boards for about half a minute.

Each run has a process of its own, enforced limits and a verified answer. Its record
is appended to the output folder as it ends, so the same command resumes after any
interruption, and makes only the new runs after you add strategies, seeds or boards.

The exit status is 1 if any run gave a wrong answer, and 3 after an interruption.`,
		Example: `  packlab bench --dry-run
  echo 'boards = [{family = "ragged", size = [6, 8]}]' | packlab bench - --out runs`,
		SilenceUsage:      true,
		SilenceErrors:     true,
		CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
		ValidArgsFunction: cobra.FixedCompletions([]string{"toml"}, cobra.ShellCompDirectiveFilterFileExt),
		RunE: func(cmd *cobra.Command, args []string) error {
			switch process.TakeRole() {
			case process.RoleWarden:
				return process.Serve(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout())
			case process.RoleWorker:
				return trial.Work(cmd.InOrStdin(), cmd.OutOrStdout(), b.solvers())
			}
			err := b.run(cmd, args)
			if err != nil && cmd.Context().Err() != nil {
				return errInterrupted
			}
			return err
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&b.Out, "out", "", "the `folder` for the records (default "+defaultOut+"/NAME)")
	flags.IntVar(&b.Jobs, "jobs", 1, "runs to make at once; more than one disturbs their times")
	flags.BoolVar(&b.DryRun, "dry-run", false, "only count the runs and their worst-case time")
	flags.BoolVar(&b.Quick, "quick", false, "run the experiment's small version")
	flags.BoolVar(&b.MixBuilds, "mix-builds", false, "add to records that another build made")
	flags.StringVar(&b.shard, "shard", "", "make only share `I/N` of the runs, with I from 1")
	flags.BoolVar(&b.slurm, "slurm", false, "submit the missing shards as a Slurm job array; options after -- go to sbatch")
	flags.IntVar(&b.Tasks, "tasks", 0, "the number of shards for --slurm (default one for each 10 minutes at worst)")
	cmd.MarkFlagDirname("out")
	return cmd
}

// A benchmark is one use of the command.
type benchmark struct {
	slurm.Options
	extra          []Strategy
	shard          string
	slurm          bool
	stdout, stderr io.Writer
}

func (b *benchmark) solvers() map[string]puzzle.Solver {
	solvers := map[string]puzzle.Solver{}
	for _, strategy := range b.extra {
		solvers[strategy.Name] = strategy.Solver
	}
	return solvers
}

func (b *benchmark) run(cmd *cobra.Command, args []string) error {
	if err := b.configure(cmd, args); err != nil {
		return err
	}
	ctx := cmd.Context()
	e, err := b.load(ctx, cmd.InOrStdin())
	if err != nil {
		return err
	}
	if b.Build, err = runner.ThisBuild(); err != nil {
		return err
	}
	if b.Out == "" {
		name := unsafeInPath.ReplaceAllString(e.Manifest.Name, "_")
		if b.File == "" { // so that a first look works again after every rebuild
			name += "-" + b.Build.ID
		}
		b.Out = filepath.Join(defaultOut, name)
	}
	switch {
	case b.slurm:
		return b.submit(ctx, e)
	case b.DryRun:
		return b.count(e)
	}
	progress, done := newProgress(b.stderr, b.Out)
	err = runner.Run(ctx, e, b.Options.Options, progress)
	if done(); err != nil {
		return err
	}
	return b.summarize()
}

var unsafeInPath = regexp.MustCompile(`^\.|[^\pL\pM\pN._+-]`)

// configure completes the options from the command line.
func (b *benchmark) configure(cmd *cobra.Command, args []string) (err error) {
	b.stdout, b.stderr = cmd.OutOrStdout(), cmd.ErrOrStderr()
	b.Warn = func(message string) { fmt.Fprintf(b.stderr, "%s: warning: %s\n", cmd.Root().Name(), message) }
	b.SelfArgs = strings.Fields(strings.TrimPrefix(cmd.CommandPath(), cmd.Root().Name()))
	if dash := cmd.ArgsLenAtDash(); dash >= 0 && b.slurm {
		args, b.Sbatch = args[:dash], args[dash:]
	}
	if len(args) > 0 {
		b.File = args[0]
	}
	switch {
	case len(args) > 1:
		return fmt.Errorf("one experiment at a time: %q is one argument too many", args[1])
	case b.Jobs < 1 || b.Jobs > 4096:
		return errors.New("--jobs is from 1 to 4096")
	case cmd.Flags().Changed("tasks") && (b.Tasks < 1 || !b.slurm):
		return errors.New("--tasks is 1 or more, and needs --slurm")
	case b.slurm && b.shard != "":
		return errors.New("--slurm chooses the shards itself; leave out --shard")
	case b.slurm && b.File == "-":
		return errors.New("--slurm needs the experiment in a file that the nodes can read")
	case cmd.Flags().Changed("shard"):
		b.Shard, err = runner.ParseShard(b.shard)
	}
	return err
}

func (b *benchmark) load(ctx context.Context, stdin io.Reader) (*experiment.Experiment, error) {
	options := experiment.Options{Quick: b.Quick, Warn: b.Warn}
	for _, strategy := range b.extra {
		if strategy.Solver == nil {
			return nil, fmt.Errorf("strategy %q has no Solver", strategy.Name)
		}
		options.Extra = append(options.Extra, strategy.Name)
	}
	switch b.File {
	case "":
		return experiment.Default(ctx, options)
	case "-":
		return experiment.Read(ctx, stdin, "stdin", options)
	}
	return experiment.Load(ctx, b.File, options)
}

// summarize prints the table. A shard has only a part of it, so it just looks for wrong runs.
func (b *benchmark) summarize() error {
	if b.Shard.Count > 0 {
		if err := Report(io.Discard, []string{b.Out}, ReportOptions{Brief: true}); errors.Is(err, ErrWrongRun) {
			return fmt.Errorf("%w; packlab report shows it", err)
		}
		return nil
	}
	return Report(b.stdout, []string{b.Out}, ReportOptions{Brief: true})
}

func (b *benchmark) count(e *experiment.Experiment) error {
	plan, err := runner.NewPlan(e, b.Options.Options)
	if err != nil {
		return err
	}
	all, pending := len(e.Manifest.Keys()), len(plan.Pending())
	boards, seeds := len(e.Boards), len(e.Manifest.Seeds)
	_, err = fmt.Fprintf(b.stdout, "runs: %d (boards %d x strategies %d x seeds %d)\nto make in %s: %d\nworst-case time: %s\n",
		all, boards, all/boards/seeds, seeds, b.Out, pending, plan.WorstCase(pending))
	return err
}

func (b *benchmark) submit(ctx context.Context, e *experiment.Experiment) error {
	s, err := slurm.Submit(ctx, e, b.Options)
	if err != nil {
		return err
	}
	if s.Missing == 0 && !b.DryRun {
		return b.summarize()
	}
	text := fmt.Sprintf("runs to make in %s: %d\n", b.Out, s.Missing)
	if len(s.Queued) > 0 {
		text += fmt.Sprintf("still queued or running: tasks %s of %d\n", slurm.Ranges(s.Queued), s.Tasks)
	}
	switch {
	case s.Job != "":
		text += fmt.Sprintf("submitted as job %s: tasks %s of %d\n", s.Job, slurm.Ranges(s.New), s.Tasks)
	case len(s.New) > 0:
		text += fmt.Sprintf("would submit: %s\n", shell.Quote(s.Command...))
	}
	_, err = io.WriteString(b.stdout, text)
	return err
}
