package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/packlab/packlab/bench"
)

func benchCommand() *cobra.Command  { return withStatuses(bench.Command()) }
func tuneCommand() *cobra.Command   { return withStatuses(bench.TuneCommand()) }
func shrinkCommand() *cobra.Command { return withStatuses(bench.ShrinkCommand()) }
func huntCommand() *cobra.Command   { return withStatuses(bench.HuntCommand()) }

// withStatuses gives a command of package bench the exit statuses for a wrong run and for unfinished work.
func withStatuses(cmd *cobra.Command) *cobra.Command {
	run := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		err, status := run(cmd, args), exitOutOfTime
		if errors.Is(err, bench.ErrWrongRun) {
			status = exitNo
		} else if !errors.Is(err, bench.ErrUnfinished) {
			return err
		}
		fmt.Fprintln(cmd.ErrOrStderr(), "packlab:", err)
		return status
	}
	return cmd
}
