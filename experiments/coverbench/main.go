// Coverbench times "packlab cover --count" beside Knuth's programs dlx3, dlx6,
// ssxcc and ssmcc, as far as they are on PATH, and prints a Markdown table.
//
// Usage:
//
//	coverbench [-packlab PROGRAM] [-timeout 20s] [-only TEXT] [FILE.dlx...]
//
// It runs the files, and problems that it generates from their definitions, one
// process at a time. It exits with 1 if any counts disagree.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, os.Args[1:], os.Stdout, os.Stderr)
	stop()
	if err != nil && !errors.Is(err, flag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "coverbench:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) error {
	flags := flag.NewFlagSet("coverbench", flag.ContinueOnError)
	flags.SetOutput(stderr)
	packlab := flags.String("packlab", "packlab", "the packlab `program`")
	timeout := flags.Duration("timeout", 20*time.Second, "the limit on each run")
	only := flags.String("only", "", "run only the problems whose names contain this `text`")
	if err := flags.Parse(args); err != nil {
		return err
	}
	var problems []problem
	for _, file := range flags.Args() {
		text, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		problems = append(problems, problem{filepath.Base(file), string(text)})
	}
	problems = slices.DeleteFunc(append(problems, standardProblems()...), func(p problem) bool { return !strings.Contains(p.name, *only) })

	programs := []program{
		{name: ourDefault, command: []string{*packlab, "cover", "--count"}},
		{name: ourLinks, command: []string{*packlab, "cover", "--count", "--engine", "dlx", "--threads", "1"}},
	}
	for _, name := range peers {
		if _, err := exec.LookPath(name); err != nil {
			fmt.Fprintf(stderr, "coverbench: %s is not on PATH, and is left out\n", name)
			continue
		}
		programs = append(programs, program{name: name, command: []string{name}})
	}
	var rows []row
	for _, p := range problems {
		fmt.Fprintln(stderr, p.name)
		r, err := measure(ctx, p, programs, *timeout)
		if err != nil {
			return fmt.Errorf("%s: %w", p.name, err)
		}
		rows = append(rows, r)
	}
	return writeTable(stdout, programs, rows)
}
