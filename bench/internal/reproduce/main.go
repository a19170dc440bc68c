// Reproduce is the body of experiments/reproduce.sh, which builds it and puts
// packlab on the PATH. It reruns experiments, and checks or updates the results
// that are committed beside them:
//
//	NAME.toml                         an experiment
//	results/NAME/report.md, plots/    what the experiment showed
//	results/NAME/check.csv            what --check compares
//	results/NAME/check-quick.csv      what --quick --check compares
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/packlab/packlab/bench"
	"github.com/packlab/packlab/bench/internal/experiment"
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/bench/internal/runner"
)

// literatureVariable is what an experiment file calls the folder of --literature.
const literatureVariable = "PACKLAB_LITERATURE"

var (
	errDiffers     = errors.New("the rerun differs from the committed results")
	errInterrupted = errors.New("interrupted; the same command goes on from here")
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	err := command().ExecuteContext(ctx)
	if err == nil {
		return
	}
	fmt.Fprintln(os.Stderr, "reproduce.sh:", err)
	switch {
	case errors.Is(err, errInterrupted):
		os.Exit(3)
	case errors.Is(err, errDiffers), errors.Is(err, bench.ErrWrongRun):
		os.Exit(1)
	}
	os.Exit(2)
}

// A rerun is one use of the command.
type rerun struct {
	experiments, out, literature string
	quick, check, update         bool
	stdout, stderr               io.Writer
}

func command() *cobra.Command {
	var r rerun
	cmd := &cobra.Command{
		Use:   "experiments/reproduce.sh [NAME...]",
		Short: "Rerun all experiments, or those named, going on from where the last rerun stopped.",
		RunE: func(cmd *cobra.Command, names []string) error {
			r.stdout, r.stderr = cmd.OutOrStdout(), cmd.ErrOrStderr()
			return r.all(cmd.Context(), names)
		},
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	flags := cmd.Flags()
	flags.BoolVar(&r.quick, "quick", false, "run the small version of each")
	flags.BoolVar(&r.check, "check", false, "compare boards, verdicts and work counters with the committed results")
	flags.BoolVar(&r.update, "update", false, "replace the committed results")
	flags.StringVar(&r.out, "out", "", "the `folder` for the reruns (default experiments/rerun)")
	flags.StringVar(&r.literature, "literature", "", "the `folder` that holds the literature's instances")
	flags.StringVar(&r.experiments, "experiments", "experiments", "")
	flags.MarkHidden("experiments")
	cmd.MarkFlagsMutuallyExclusive("check", "update")
	return cmd
}

// all goes on after an experiment that fails, and reports every failure at the end.
func (r rerun) all(ctx context.Context, names []string) error {
	r.out = cmp.Or(r.out, filepath.Join(r.experiments, "rerun"))
	if r.quick {
		r.out = filepath.Join(r.out, "quick")
	}
	if r.literature != "" {
		os.Setenv(literatureVariable, r.literature)
	}
	names, err := choose(r.experiments, names)
	if err != nil {
		return err
	}
	var failures []error
	for _, name := range names {
		fmt.Fprintf(r.stdout, "\n== %s\n", name)
		err := r.one(ctx, name, filepath.Join(r.experiments, name+".toml"))
		if ctx.Err() != nil {
			return errInterrupted
		}
		if unset, ok := errors.AsType[experiment.UnsetError](err); ok && unset == literatureVariable {
			fmt.Fprintln(r.stdout, "skipped: name the folder of its instances with --literature;",
				"experiments/README.md says where they are published")
		} else if err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", name, err))
		}
	}
	return errors.Join(failures...)
}

// choose returns the experiments in source that are asked for, or all of them.
func choose(source string, asked []string) (names []string, err error) {
	entries, err := os.ReadDir(source)
	if err != nil {
		return nil, err
	}
	var known []string
	for _, entry := range entries {
		if name, ok := strings.CutSuffix(entry.Name(), ".toml"); ok && !strings.HasPrefix(name, ".") {
			known = append(known, name)
		}
	}
	for _, arg := range asked {
		name := strings.TrimSuffix(filepath.Base(arg), ".toml")
		names = append(names, name)
		if !slices.Contains(known, name) {
			return nil, fmt.Errorf("no experiment is called %q; there are %s", name, strings.Join(known, ", "))
		}
	}
	if names == nil {
		return known, nil
	}
	return names, nil
}

func (r rerun) one(ctx context.Context, name, file string) error {
	ignore := func(string) {} // packlab repeats the warnings
	e, err := experiment.Load(ctx, file, experiment.Options{Quick: r.quick, Warn: ignore})
	if err != nil {
		return err
	}
	out, results := filepath.Join(r.out, name), filepath.Join(r.experiments, "results", name)
	checkFile := filepath.Join(results, "check.csv")
	if r.quick {
		checkFile = filepath.Join(results, "check-quick.csv")
	}
	var committed facts
	if r.check {
		if committed, err = readFacts(checkFile); err != nil {
			return fmt.Errorf("nothing to check against: %w", err)
		}
	}
	if err := r.bench(ctx, e, file, out); err != nil {
		return err
	}
	if err := save(out, filepath.Join(out, "report.html"), bench.ReportOptions{Format: "html"}); err != nil {
		return err
	}
	folder, err := record.Read(out)
	if err != nil {
		return err
	}
	switch found := factsOf(folder); {
	case r.check:
		return found.check(r.stdout, committed, e.UsesEnvironment)
	case r.update && r.quick:
		return found.write(checkFile)
	case r.update:
		return errors.Join(found.write(checkFile), publish(out, results, e))
	}
	return nil
}

// bench runs an experiment in out, after putting aside any runs that are out of date.
func (r rerun) bench(ctx context.Context, e *experiment.Experiment, file, out string) error {
	packlab, err := exec.LookPath("packlab")
	if err != nil {
		return err
	}
	options := runner.Options{Out: out}
	if options.Build.ID, err = experiment.Digest(packlab); err != nil {
		return err
	}
	plan, err := runner.NewPlan(e, options)
	if _, conflict := errors.AsType[runner.ConflictError](err); conflict || err == nil && plan.HoldsMore() {
		old := out + time.Now().Format(".old-20060102-150405.000")
		fmt.Fprintf(r.stderr, "the code or the experiment has changed since the last rerun, which moves to %s\n", old)
		err = os.Rename(out, old)
	}
	if err != nil {
		return err
	}
	cmd := exec.CommandContext(ctx, packlab, "bench", fmt.Sprint("--quick=", r.quick), "--out", out, "--", file)
	cmd.Stdout, cmd.Stderr = r.stdout, r.stderr
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	err = cmd.Run()
	if cmd.ProcessState.ExitCode() == 1 {
		return bench.ErrWrongRun
	}
	return err
}

// publish replaces the report and the plots in results. It draws no boards, so
// that none that belongs to others can be committed. If the boards are the
// user's own, it lists them, so that a reader can tell which were run.
func publish(out, results string, e *experiment.Experiment) error {
	plots := filepath.Join(results, "plots")
	if err := os.RemoveAll(plots); err != nil {
		return err
	}
	options := bench.ReportOptions{Format: "markdown", NoBoards: true, Plots: plots, Home: results}
	if e.UsesEnvironment {
		options.List = "instances"
	} else if e.Manifest.Task.Minimizes() {
		options.List = "families"
	}
	err := save(out, filepath.Join(results, "report.md"), options)
	entries, _ := os.ReadDir(plots)
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != ".svg" {
			err = errors.Join(err, os.Remove(filepath.Join(plots, entry.Name())))
		}
	}
	return err
}

// save writes the report on the runs in out to path.
func save(out, path string, options bench.ReportOptions) error {
	var report strings.Builder
	if err := bench.Report(&report, []string{out}, options); err != nil {
		return err
	}
	return writeFile(path, report.String())
}

func writeFile(path, content string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(content), 0o666)
}
