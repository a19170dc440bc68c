package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"testing"
	"time"
)

// A program may write one puzzle, and wait for its answer before it writes the next.
func TestEachLineIsAnsweredBeforeTheNext(t *testing.T) {
	const dominoes = `{"height":2,"width":2,"pieces":[[1,2],[1,2]]}`
	questions := []struct {
		line string
		bad  bool
	}{
		{`{"rotation":false}`, true},
		{dominoes, false},
		{`{"pieces":[[1,2,3]]}`, true},
		{`{"pieces":[{"size":[1,2],"at":[0]}]}`, true},
		{"null", true},
		{"[1, 2]", true},
		{"{}", true},
		{strings.Replace(dominoes, ",", ","+strings.Repeat(" ", 1<<17), 1) + "\r", false},
		{dominoes, false},
	}
	for _, command := range []string{"solve", "minimize", "count"} {
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute) // which ends a deadlock
		defer cancel()
		stdin, ask := io.Pipe()
		answers, stdout := io.Pipe()
		go func() {
			run(ctx, []string{command, "--format", "json", "--threads", "1"}, stdin, stdout, io.Discard)
			stdin.Close()
			stdout.Close()
		}()
		lines := bufio.NewReader(answers)
		for _, q := range questions {
			fmt.Fprintln(ask, q.line)
			answer, err := lines.ReadString('\n')
			failed := strings.Contains(answer, `"error"`)
			if err != nil || ctx.Err() != nil || failed != q.bad {
				t.Fatalf("%s answered %.60s with %q, %v", command, q.line, answer, err)
			}
		}
		ask.Close()
		if rest, _ := io.ReadAll(lines); len(rest) > 0 {
			t.Errorf("%s went on with %s", command, rest)
		}
	}
}

func TestManualPythonAsksOneProcess(t *testing.T) {
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("the program needs python3")
	}
	out, err := exec.CommandContext(t.Context(), "python3", "-c", blocksOf(t, "solving.md", "python")[0]).Output()
	if want := "740 of 1000 have a tiling\n"; err != nil || string(out) != want {
		t.Errorf("got %q, %v; want %q", out, err, want)
	}
}
