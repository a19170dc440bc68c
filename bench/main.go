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
// Each run has a fresh process, in which the solver first gets a small board
// called "warm-up", off the clock, and then the real one.
type Strategy struct {
	Name   string
	Solver puzzle.Solver
}

// Main runs "packlab bench" on the program's command line, with extra strategies
// beside the built-in ones, and exits with the same statuses. It starts the
// program again for every run, so call it first thing in main.
func Main(extra ...Strategy) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second Ctrl-C kills
	cmd := Command(extra...)
	cmd.Use = filepath.Base(os.Args[0]) + arguments
	err := cmd.ExecuteContext(ctx)
	if err == nil {
		os.Exit(0)
	}
	fmt.Fprintf(os.Stderr, "%s: %v\n", cmd.Name(), err)
	switch {
	case errors.Is(err, ErrWrongRun):
		os.Exit(1)
	case errors.Is(err, errInterrupted):
		os.Exit(3)
	}
	os.Exit(2)
}

var errInterrupted = errors.New("interrupted; the same command goes on from here")
