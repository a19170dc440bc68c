//go:build unix

package bench_test

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

// TestManual loads every experiment on the harness's pages, and gives their commands with few runs.
func TestManual(t *testing.T) {
	l := newLab(t, "")
	l.check(os.CopyFS(l.path("testdata"), os.DirFS("../testdata")))
	l.write("my-solver", "#!/bin/sh\n")
	blocks, budget := regexp.MustCompile("(?s)```(toml|sh)\n(.*?)```"), regexp.MustCompile(`--runs \d+`)
	for _, name := range []string{"experiments", "judging", "clusters", "solvers", "searching"} {
		page, err := os.ReadFile("../docs/" + name + ".md")
		l.check(err)
		for _, block := range blocks.FindAllStringSubmatch(strings.ReplaceAll(string(page), "\r", ""), -1) {
			switch language, text := block[1], block[2]; {
			case language == "toml":
				file := "unnamed.toml"
				if comment, named := strings.CutPrefix(text, "# "); named {
					file, _, _ = strings.Cut(comment, "\n")
				}
				l.write(file, text)
				l.launch("mybench", file, "--dry-run").ends(0)
			case strings.Contains(text, "experiments/"), strings.HasPrefix(text, "go test"): // refitting takes hours
			default:
				script := `packlab() { mybench "$@"; }` + "\n" + budget.ReplaceAllString(text, "--runs 12")
				l.launch("sh", "-ec", script).ends(0)
			}
		}
	}
}
