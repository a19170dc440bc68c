package main

import (
	"encoding/json"
	"time"

	"github.com/spf13/cobra"

	"github.com/packlab/packlab"
	"github.com/packlab/packlab/puzzle"
)

func init() { commands = append(commands, solveCommand) }

func solveCommand() *cobra.Command {
	var input puzzleInput
	var options packlab.Options
	cmd := &cobra.Command{
		Use:   "solve [FILE...]",
		Short: "Find a tiling",
		RunE: func(cmd *cobra.Command, files []string) error {
			status, out := exitDone, json.NewEncoder(cmd.OutOrStdout())
			for p, err := range input.puzzles(cmd, files) {
				if err != nil {
					return err
				}
				result, err := packlab.Solve(cmd.Context(), p, options)
				if err != nil {
					return err
				}
				status = status.worse([...]exitStatus{puzzle.Unknown: exitOutOfTime, puzzle.Infeasible: exitNo}[result.Status])
				if err := out.Encode(map[string]any{"name": p.Name, "status": result.Status, "solution": result.Solution,
					"reason": result.Reason, "seconds": result.Elapsed.Seconds(), "stats": result.Stats}); err != nil {
					return err
				}
			}
			return status
		},
	}
	input.addFlags(cmd)
	flags := cmd.Flags()
	flags.StringVar(&options.Strategy, "strategy", "auto", "how to solve")
	flags.DurationVar(&options.Timeout, "timeout", 10*time.Second, "time for each puzzle")
	flags.Uint64Var(&options.Seed, "seed", 1, "source of random choices")
	flags.IntVar(&options.Threads, "threads", 0, "cores to use (default all)")
	flags.Int64Var(&options.MaxWork, "max-work", 0, "limit on the work counter")
	flags.String("format", "json", "json")
	return cmd
}
