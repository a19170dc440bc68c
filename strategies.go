package packlab

import (
	"github.com/packlab/packlab/heuristic/greedy"
	"github.com/packlab/packlab/puzzle"
)

// strategies is the one table: the command line, the harness and the shared
// test suite all read it.
var strategies = []Strategy{
	{
		Name:    "greedy",
		Summary: "the largest piece that fits the first open cell, never taken back",
		build:   func(chosen) puzzle.Solver { return greedy.Solver{} },
	},
}
