//go:build unix

package bench_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// fenced finds a block of the tutorial, and the file that the words before it name.
var fenced = regexp.MustCompile("(?s)(?:`([\\w.]+)`:\n\n)?```(\\w+)\n(.*?)```")

// TestTutorial does what docs/tutorial.md says, in its order.
func TestTutorial(t *testing.T) {
	t.Parallel()
	l := lab{t, t.TempDir()}
	clone, err := filepath.Abs("..")
	l.check(err)
	page, err := os.ReadFile(filepath.Join(clone, "docs", "tutorial.md"))
	l.check(err)
	commands := 0
	for _, block := range fenced.FindAllStringSubmatch(string(page), -1) {
		switch file, language, text := block[1], block[2], block[3]; language {
		case "console":
			for _, session := range strings.Split("\n"+text, "\n$ ")[1:] {
				command, shown, _ := strings.Cut(session, "\n")
				l.typeIn(command, shown, "PACKLAB="+clone)
				commands++
			}
		case "diff":
			l.patch(file, text)
		default:
			l.write(file, text)
		}
	}
	if commands < 10 {
		t.Errorf("only %d commands were found", commands)
	}
}

// typeIn runs a command, and checks that it prints what is shown, whatever the spacing.
// It may fail only if that is shown too.
func (l lab) typeIn(command, shown, variable string) {
	l.Helper()
	shell := exec.CommandContext(l.Context(), "sh", "-c", command)
	shell.Dir, shell.Env = l.dir, append(os.Environ(), variable, "GOWORK=", "GOFLAGS=-buildvcs=false")
	output, err := shell.CombinedOutput()
	rest, found := strings.Join(strings.Fields(string(output)), " "), true
	for part := range strings.SplitSeq(shown, "...") {
		if found {
			_, rest, found = strings.Cut(rest, strings.Join(strings.Fields(part), " "))
		}
	}
	if !found || (err != nil) != strings.Contains(shown, "exit status") {
		l.Fatalf("%s\nended with %v, and printed\n%s\nThe tutorial shows\n%s", command, err, output, shown)
	}
}

func (l lab) patch(file, diff string) {
	l.Helper()
	lines := map[byte]string{}
	for line := range strings.Lines(diff) {
		lines[line[0]] += line[1:]
	}
	if !strings.Contains(l.read(file), lines['-']) {
		l.Fatalf("%s has no %q", file, lines['-'])
	}
	l.write(file, strings.Replace(l.read(file), lines['-'], lines['+'], 1))
}
