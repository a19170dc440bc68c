package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/packlab/packlab/bench"
)

func benchCommand() *cobra.Command {
	cmd := bench.Command()
	run := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		err, status := run(cmd, args), exitOutOfTime
		if errors.Is(err, bench.ErrWrongRun) {
			status = exitNo
		} else if err == nil || cmd.Context().Err() == nil {
			return err
		}
		fmt.Fprintln(cmd.ErrOrStderr(), "packlab:", err)
		return status
	}
	return cmd
}
