package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"strings"
)

// coverExperiment is the one experiment that is a program and not a file: its
// instances are exact-cover problems, which packlab bench does not run.
const coverExperiment = "coverbench"

// cover runs it. It has no counters for --check, but fails if any counts disagree.
func (r rerun) cover(ctx context.Context) error {
	cmd := exec.CommandContext(ctx, coverExperiment)
	if r.quick {
		cmd.Args = append(cmd.Args, "-only", "rectangles")
	}
	var report strings.Builder
	fmt.Fprintf(&report, "# %s\n\nHow fast does packlab count exact covers, beside Knuth's programs?\n\n", coverExperiment)
	cmd.Stdout, cmd.Stderr = io.MultiWriter(r.stdout, &report), r.stderr
	if err := cmd.Run(); err != nil {
		return err
	}
	err := writeFile(filepath.Join(r.out, coverExperiment, "report.md"), report.String())
	if r.update && !r.quick {
		err = errors.Join(err, writeFile(filepath.Join(r.experiments, "results", coverExperiment, "report.md"), report.String()))
	}
	return err
}
