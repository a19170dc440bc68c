//go:build unix

package main

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// The runs come through a pipe that stays open, so only the interruption can end the report.
func TestReportHeedsAnInterruption(t *testing.T) {
	dir, out := t.TempDir(), t.TempDir()
	pipe := filepath.Join(dir, "runs.jsonl")
	if err := syscall.Mkfifo(pipe, 0o666); err != nil {
		t.Fatal(err)
	}
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	var output strings.Builder
	status := make(chan int)
	go func() {
		status <- run(ctx, []string{"report", dir, "--plots", out, "--out", filepath.Join(out, "report")}, nil, &output,
			&output)
	}()
	writer, err := os.OpenFile(pipe, os.O_WRONLY, 0) // returns once the report is reading
	if err != nil {
		t.Fatal(err)
	}
	defer writer.Close()
	interrupt()

	got := <-status
	written, _ := os.ReadDir(out)
	if got != 3 || len(written) > 0 || output.String() != "packlab: interrupted; nothing was written\n" {
		t.Errorf("exit status %d after %q, with the files %v", got, &output, written)
	}
}
