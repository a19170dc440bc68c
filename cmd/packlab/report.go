package main

import (
	"github.com/spf13/cobra"

	"github.com/packlab/packlab/bench"
)

func reportCommand() *cobra.Command { return withStatuses(bench.ReportCommand()) }
