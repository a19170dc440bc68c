package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/packlab/packlab/bench"
)

func reportCommand() *cobra.Command {
	cmd := bench.ReportCommand()
	run := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch err := run(cmd, args); {
		case errors.Is(err, bench.ErrWrongRun):
			return exitNo // the report has said so
		case err != nil && cmd.Context().Err() != nil:
			fmt.Fprintln(cmd.ErrOrStderr(), "packlab: interrupted")
			return exitOutOfTime
		default:
			return err
		}
	}
	return cmd
}
