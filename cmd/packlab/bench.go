package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/packlab/packlab/bench"
)

func benchCommand() *cobra.Command {
	cmd := bench.Command()
	run := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		err := run(cmd, args)
		if err != nil {
			fmt.Fprintln(cmd.ErrOrStderr(), "packlab:", err)
		}
		return exitStatus(bench.ExitStatus(err))
	}
	return cmd
}
