// Package bench compares strategies: it runs experiments, each run in a process
// of its own, and reports on the records that they leave.
//
// A program that calls [Main] is "packlab bench" with solvers of its own added.
package bench

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/packlab/packlab/puzzle"
)

// A Strategy is a solver of your own, and the name by which experiments know it.
//
// Each run has a fresh process, in which the solver first gets a small problem,
// off the clock, and then the real one. If that is a puzzle, the first is called
// "warm-up" and the second is named by its hash.
//
// The solver has settings if it is a Configurable of package puzzle/setting. It can count if it is a
// [puzzle.Counter] or a [puzzle.Lister], and takes exact-cover problems if it has
// the interfaces of package encode/cover.
type Strategy struct {
	Name   string
	Solver puzzle.Solver
}

// Main runs "packlab bench" on the program's command line, with extra strategies
// beside the built-in ones, and exits with the same statuses. If the first argument
// is report, tune, shrink or hunt, it runs that command. It starts the program again
// for every run, so call it first thing in main.
func Main(extra ...Strategy) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second Ctrl-C kills
	cmd := Command(extra...)
	cmd.Use = filepath.Base(os.Args[0]) + arguments
	cmd.AddCommand(Command(extra...), ReportCommand())
	cmd.AddCommand(TuneCommand(extra...), ShrinkCommand(extra...), HuntCommand(extra...))
	err := cmd.ExecuteContext(ctx)
	if err == nil {
		os.Exit(0)
	}
	fmt.Fprintf(os.Stderr, "%s: %v\n", cmd.Name(), err)
	switch {
	case errors.Is(err, ErrWrongRun):
		os.Exit(1)
	case errors.Is(err, ErrUnfinished):
		os.Exit(3)
	}
	os.Exit(2)
}

// ErrUnfinished matches the error of a command that was interrupted, or that ran out of runs.
var ErrUnfinished = errors.New("unfinished")

// An unfinished is such an error. It says what there is, or what to do next.
type unfinished string

func (u unfinished) Error() string { return string(u) }
func (unfinished) Unwrap() error   { return ErrUnfinished }

const errInterrupted = unfinished("interrupted; the same command goes on from here")
