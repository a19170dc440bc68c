package bench

import (
	"cmp"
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
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/bench/internal/runner"
	"github.com/packlab/packlab/bench/internal/trial"
	"github.com/packlab/packlab/puzzle"
)

const defaultOut = "packlab-runs"

// A program is what all ways of making runs have in common: the solvers that this
// executable adds, the experiment to load, and where and how its runs are made.
type program struct {
	extra []Strategy
	file  string // "" is the default experiment, and "-" is stdin
	quick bool
	runner.Options

	stdin          io.Reader
	stdout, stderr io.Writer
}

// command completes a command that makes runs. The copies of this program that
// make them are started as that command too, without arguments, so cobra must
// demand none.
func (p *program) command(run func(*cobra.Command, []string) error, cmd *cobra.Command) *cobra.Command {
	cmd.SilenceUsage, cmd.SilenceErrors, cmd.CompletionOptions.DisableDefaultCmd = true, true, true
	cmd.Args = cobra.ArbitraryArgs
	cmd.ValidArgsFunction = cobra.FixedCompletions([]string{"toml"}, cobra.ShellCompDirectiveFilterFileExt)
	cmd.Flags().BoolVar(&p.quick, "quick", false, "take the experiment's small version")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ctx := cmd.Context()
		p.stdin, p.stdout, p.stderr = cmd.InOrStdin(), cmd.OutOrStdout(), cmd.ErrOrStderr()
		if isCopy, err := p.serve(ctx); isCopy {
			return err
		}
		p.Warn = func(message string) { fmt.Fprintf(p.stderr, "%s: warning: %s\n", cmd.Root().Name(), message) }
		p.SelfArgs = strings.Fields(strings.TrimPrefix(cmd.CommandPath(), cmd.Root().Name()))
		err := run(cmd, args)
		if err != nil && ctx.Err() != nil && !errors.Is(err, ErrUnfinished) {
			return errInterrupted
		}
		return err
	}
	return cmd
}

func (p *program) addJobsFlag(cmd *cobra.Command) {
	cmd.Flags().IntVar(&p.Jobs, "jobs", 1, "runs to make at once; more than one disturbs their times")
}

// serve does the job that this process was started for, if it is a copy.
func (p *program) serve(ctx context.Context) (isCopy bool, err error) {
	switch process.TakeRole() {
	case process.RoleSupervisor:
		return true, process.Serve(ctx, p.stdin, p.stdout)
	case process.RoleWorker:
		solvers := map[string]puzzle.Solver{}
		for _, strategy := range p.extra {
			solvers[strategy.Name] = strategy.Solver
		}
		return true, trial.Work(p.stdin, p.stdout, solvers)
	}
	return false, nil
}

func (p *program) setFile(args []string) error {
	if len(args) > 1 {
		return fmt.Errorf("one experiment at a time: %q is one argument too many", args[1])
	}
	if len(args) == 1 {
		p.file = args[0]
	}
	return nil
}

// load reads the experiment. A strategy, if one is given, takes the place of its own.
func (p *program) load(ctx context.Context, strategy string) (*experiment.Experiment, error) {
	if p.Jobs < 1 || p.Jobs > 4096 {
		return nil, errors.New("--jobs is from 1 to 4096")
	}
	options := experiment.Options{Quick: p.quick, Strategy: strategy, Stored: p.stored, Warn: p.Warn}
	for _, own := range p.extra {
		options.Extra = append(options.Extra, experiment.Solver(own))
	}
	switch p.file {
	case "":
		return experiment.Default(ctx, options)
	case "-":
		return experiment.Read(ctx, p.stdin, "stdin", options)
	}
	return experiment.Load(ctx, p.file, options)
}

// stored returns the strategies in the folder of an experiment. A folder that cannot be read has none.
func (p *program) stored(experiment string) []record.Strategy {
	manifest, _ := record.ReadManifest(cmp.Or(p.Out, folderOf(experiment)))
	if manifest == nil {
		return nil
	}
	return manifest.Strategies
}

var unsafeInPath = regexp.MustCompile(`^\.|[^\pL\pM\pN._+-]`)

func folderOf(name string) string {
	return filepath.Join(defaultOut, unsafeInPath.ReplaceAllString(name, "_"))
}

// chooseFolder identifies the build, and names the folder unless the user has. The
// suffix follows the experiment's name.
func (p *program) chooseFolder(e *experiment.Experiment, suffix string) (err error) {
	p.Build, err = runner.ThisBuild()
	if err != nil || p.Out != "" {
		return err
	}
	if p.file == "" { // so that a first look works again after every rebuild
		suffix += "-" + p.Build.ID
	}
	p.Out = folderOf(e.Manifest.Name + suffix)
	return nil
}
