package bench

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/packlab/packlab/bench/internal/experiment"
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/bench/internal/report"
	"github.com/packlab/packlab/bench/internal/runner"
	"github.com/packlab/packlab/bench/internal/slurm"
	"github.com/packlab/packlab/internal/quantity"
)

const (
	arguments  = " [EXPERIMENT.toml] [flags] [-- SBATCH-OPTION...]"
	afterRerun = "go on without --rerun, or it will set the new runs aside too"
)

// Command returns the command that [Main] runs, for a program that has others
// too. That program is started again for every run, with the words that lead to
// this command as its arguments, and must exit when the command returns. The
// command's error is [ErrWrongRun] if a run was wrong.
func Command(extra ...Strategy) *cobra.Command {
	b := &benchmark{program: program{extra: extra}}
	cmd := b.command(b.run, &cobra.Command{
		Use:   "bench" + arguments,
		Short: "Run an experiment and compare the strategies",
		Long: `Run every strategy of an experiment on every board with every seed, and print a table.
Without a file, compare five strategies on a small mix of boards, and save a page of plots.

Each run has a process of its own, enforced limits and a verified answer. Its record
is appended to the output folder as it ends, so the same command resumes after any
interruption, and makes only the new runs after you add strategies, seeds or boards.
After you change a solver, --rerun makes its runs again and keeps the others.

The exit status is 1 if any run gave a wrong answer, and 3 after an interruption.`,
		Example: `  packlab bench --dry-run
  echo 'boards = [{family = "ragged", size = [6, 8]}]' | packlab bench - --out runs`,
	})
	b.addJobsFlag(cmd)
	flags := cmd.Flags()
	flags.StringVar(&b.Out, "out", "", "the `folder` for the records (default "+defaultOut+"/NAME)")
	flags.BoolVar(&b.dryRun, "dry-run", false, "only count the runs and their worst-case time")
	flags.StringArrayVar(&b.Rerun, "rerun", nil,
		"set aside the runs of this `strategy`, or of all variants of a bare name, and make them again")
	flags.BoolVar(&b.MixBuilds, "mix-builds", false, "add to records that another build made")
	flags.Func("shard", "make only share `I/N` of the runs, with I from 1", func(text string) (err error) {
		b.Shard.Index, b.Shard.Count, err = quantity.Shard(text)
		return err
	})
	flags.BoolVar(&b.slurm, "slurm", false,
		"submit the missing shards as a Slurm job array; options after -- go to sbatch")
	flags.IntVar(&b.tasks, "tasks", 0, "the number of shards for --slurm (default one for each 10 minutes at worst)")
	flags.IntVar(&b.throttle, "throttle", 0, "the most tasks that Slurm may run at once (default any number)")
	cmd.MarkFlagDirname("out")
	return cmd
}

// A benchmark is one use of the command.
type benchmark struct {
	program
	dryRun   bool
	slurm    bool
	tasks    int
	throttle int
	sbatch   []string
}

func (b *benchmark) run(cmd *cobra.Command, args []string) error {
	if err := b.configure(cmd, args); err != nil {
		return err
	}
	ctx := cmd.Context()
	e, err := b.load(ctx, "")
	if err != nil {
		return err
	}
	if err := b.chooseFolder(e, ""); err != nil {
		return err
	}
	switch {
	case b.slurm:
		return b.submit(ctx, e)
	case b.dryRun:
		return b.count(e)
	}
	bars := progressBars{w: b.stderr}
	runs, opinions := bars.titled("runs to make in "+b.Out), bars.titled("second opinions to get, off the clock")
	err = runner.Run(ctx, e, b.Options, runs, opinions)
	bars.end()
	switch {
	case err != nil && ctx.Err() != nil && b.Rerun != nil:
		return unfinished("interrupted; " + afterRerun)
	case err != nil:
		return err
	}
	return b.summarize(e)
}

// configure completes the options from the command line.
func (b *benchmark) configure(cmd *cobra.Command, args []string) error {
	if dash := cmd.ArgsLenAtDash(); dash >= 0 && b.slurm {
		args, b.sbatch = args[:dash], args[dash:]
	}
	switch err := b.setFile(args); {
	case err != nil:
		return err
	case cmd.Flags().Changed("tasks") && (b.tasks < 1 || !b.slurm):
		return errors.New("--tasks is 1 or more, and needs --slurm")
	case cmd.Flags().Changed("throttle") && (b.throttle < 1 || !b.slurm):
		return errors.New("--throttle is 1 or more, and needs --slurm")
	case b.slurm && b.Shard.Count > 0:
		return errors.New("--slurm chooses the shards itself; leave out --shard")
	case b.slurm && b.file == "-":
		return errors.New("--slurm needs the experiment in a file that the nodes can read")
	}
	return nil
}

// summarize prints the table. A shard has only a part of it, so it just looks for wrong runs.
func (b *benchmark) summarize(e *experiment.Experiment) error {
	if b.Shard.Count == 0 && b.file == "" {
		return report.WriteFirstLook(b.stdout, b.Out)
	}
	if b.Shard.Count == 0 {
		return Report(b.stdout, []string{b.Out}, ReportOptions{Brief: true})
	}
	folder, err := runner.ReadShard(e, b.Options)
	if err != nil || len(folder.Runs) == 0 {
		return err
	}
	if _, err := recordsIn(folder); errors.Is(err, ErrWrongRun) {
		return fmt.Errorf("%w; packlab report shows it", err)
	}
	return nil
}

func (b *benchmark) count(e *experiment.Experiment) error {
	plan, err := runner.NewPlan(e, b.Options)
	if err != nil {
		return err
	}
	m, pending := e.Manifest, plan.Pending()
	all, boards, seeds := len(m.Keys()), len(m.Instances), len(m.Seeds)
	skipped := func(s record.Strategy) bool { return s.Skipped != "" }
	strategies := len(slices.DeleteFunc(slices.Clone(m.Strategies), skipped))
	text := fmt.Sprintf("runs: %d (boards %d x strategies %d x seeds %d", all, boards, strategies, seeds)
	if untaken := boards*strategies*seeds - all; untaken > 0 {
		text += fmt.Sprintf(", less %d that a strategy does not take", untaken)
	}
	text += fmt.Sprintf(")\nto make in %s: %d\nworst-case time: %s\n", b.Out, len(pending), plan.WorstCase(pending))
	if worst := plan.WorstOpinions(pending); worst > 0 {
		text += fmt.Sprintf("second opinions may add: %s\n", worst)
	}
	if b.Rerun != nil {
		text += fmt.Sprintf("to set aside: %d\n", plan.Replaced())
	}
	_, err = io.WriteString(b.stdout, text)
	return err
}

func (b *benchmark) submit(ctx context.Context, e *experiment.Experiment) error {
	s, err := slurm.Submit(ctx, e, slurm.Options{Options: b.Options, File: b.file, Quick: b.quick,
		Tasks: b.tasks, Throttle: b.throttle, Sbatch: b.sbatch, DryRun: b.dryRun})
	if err == nil && s.Missing+s.Unheard == 0 && !b.dryRun {
		return b.summarize(e)
	}
	text := s.String()
	if s.Submitted() && b.Rerun != nil {
		text += afterRerun + "\n"
	}
	_, writeErr := io.WriteString(b.stdout, text)
	if err == nil && len(s.Left) > 0 {
		err = unfinished("the cluster takes no more of your jobs for now; give the same command when some have ended")
	}
	return errors.Join(err, writeErr)
}
