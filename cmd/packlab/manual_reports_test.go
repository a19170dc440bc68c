package main

import (
	"os/exec"
	"testing"
)

// These pages show commands without their output, which has times in it.
func TestManualReportsAndBoardsCommandsRun(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("the commands need sh")
	}
	dir := t.TempDir()
	for _, name := range []string{"reports.md", "boards.md"} {
		for _, block := range blocksOf(t, name, "sh") {
			shell := exec.CommandContext(t.Context(), "sh", "-e", "-c", block)
			shell.Dir = dir
			if output, err := shell.CombinedOutput(); err != nil {
				t.Errorf("%s: %sended with %v and printed\n%.2000s", name, block, err, output)
			}
		}
	}
}
