package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"strings"
	"testing"
)

const dominoPuzzle = `{"name":"a","height":1,"width":2,"pieces":[[1,2]]}` + "\n"

// An answer comes while the input is still open, and Ctrl-C ends the wait for more.
func TestSolveStreamsAndStops(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	stdin, puzzles := io.Pipe()
	defer puzzles.Close()
	answers, stdout := io.Pipe()
	var stderr bytes.Buffer
	status := make(chan int)
	go func() { status <- run(ctx, []string{"solve", "--format", "json"}, stdin, stdout, &stderr) }()

	io.WriteString(puzzles, dominoPuzzle)
	if line, err := bufio.NewReader(answers).ReadString('\n'); err != nil || !strings.Contains(line, `"solved"`) {
		t.Fatalf("the answer is %q, %v", line, err)
	}
	interrupt()
	if got := <-status; got != int(exitOutOfTime) || stderr.String() != "packlab: interrupted\n" {
		t.Errorf("exit status %d with %q", got, &stderr)
	}
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

func TestInterruptedListSaysSo(t *testing.T) {
	for command, problem := range map[string]string{
		"solve": `{"height":2,"width":100,"pieces":[` + strings.Repeat("[1,2],", 100) + "]}",
		"cover": "a\n" + strings.Repeat("a\n", 100),
	} {
		ctx, interrupt := context.WithCancel(t.Context())
		defer interrupt()
		last := ""
		stdout := writerFunc(func(p []byte) (int, error) { interrupt(); last = string(p); return len(p), nil })
		args := []string{command, "--all", "--format", "json"}
		status := run(ctx, args, strings.NewReader(problem), stdout, io.Discard)
		if status != int(exitOutOfTime) || !strings.Contains(last, `"status":"unknown","reason":"interrupted"`) {
			t.Errorf("%s: exit status %d after %q", command, status, last)
		}
	}
}

func TestFailedWritesAreErrors(t *testing.T) {
	full := writerFunc(func([]byte) (int, error) { return 0, errors.New("disk full") })
	for line, stdin := range map[string]string{
		"solve": dominoPuzzle, "solve --format json": dominoPuzzle, "solve --format svg": dominoPuzzle,
		"solve --all": dominoPuzzle,
		"gen":         "", "jigsaw": "1 N N N N", "missing --rows 1 --cols 1": "",
	} {
		var stderr bytes.Buffer
		status := run(t.Context(), strings.Fields(line), strings.NewReader(stdin), full, &stderr)
		if status != int(exitBadInput) || !strings.Contains(stderr.String(), "disk full") {
			t.Errorf("%s: exit status %d with %q", line, status, &stderr)
		}
	}
}

func TestColourIsForTerminalsThatWantIt(t *testing.T) {
	for _, c := range []struct {
		width         int
		noColor, term string
		want          bool
	}{{80, "", "xterm", true}, {0, "", "xterm", false}, {80, "1", "xterm", false}, {80, "", "dumb", false}} {
		t.Setenv("NO_COLOR", c.noColor)
		t.Setenv("TERM", c.term)
		if textOptions(c.width).Color != c.want {
			t.Errorf("%+v", c)
		}
	}
}
