package report

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/packlab/packlab/bench/internal/document"
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/bench/internal/shell"
	"github.com/packlab/packlab/bench/internal/study"
	"github.com/packlab/packlab/bench/internal/units"
)

// inFolder reports whether commands are to be run in the folder of results. A
// report that is saved outlives the directory that it was made in, so it holds
// no path unless it must tell folders apart.
func (r report) inFolder() bool { return r.Format != "table" && len(r.Sources) == 1 }

func (r report) whereToReplay() string {
	if r.inFolder() {
		return "Run them in the folder that holds the runs."
	}
	return "Run them where this report was made."
}

func describeRun(run *study.Run) string {
	text := fmt.Sprintf("%s on %s, seed %d: %s", run.Entrant.Label, run.Board.Label, run.Seed, run.Status)
	if run.Status == record.Wrong || run.Status == record.Crash {
		return fmt.Sprintf("%s (%.200s)", text, run.Reason)
	}
	return text + " after " + units.Seconds(run.Seconds)
}

func (r report) command(run *study.Run) document.Command {
	return document.Command{Label: describeRun(run), Line: r.replay(run)}
}

// replay returns a line for a POSIX shell that makes the run again.
func (r report) replay(run *study.Run) string {
	folder := run.Source.Path
	if r.inFolder() {
		folder = "."
	}
	// A puzzle's line starts with its name. A string always has a JSON form.
	name, _ := json.Marshal(run.Instance)
	board := shell.Quote("grep", "-F", `{"name":`+string(name)+",", operand(folder, record.BoardsFile))
	if len(run.Entrant.Setup.Command) > 0 {
		return replayOutside(run, board, folder)
	}
	if run.Entrant.Setup.Program != "" {
		return replayInProgram(run, board)
	}
	solve := []string{"packlab", "solve", "--strategy", run.Strategy, "--seed", fmt.Sprint(run.Seed),
		"--threads", fmt.Sprint(run.Threads), "--timeout", timeout(run)}
	if run.Memory > 0 {
		solve = append(solve, "--memory", exactBytes(run.Memory))
	}
	if run.MaxWork > 0 {
		solve = append(solve, "--max-work", fmt.Sprint(run.MaxWork))
	}
	return board + " | " + shell.Quote(solve...)
}

// replayOutside pipes the output of the command board to an outside solver.
func replayOutside(run *study.Run, board, folder string) string {
	setup := run.Entrant.Setup
	if setup.Input == "cnf" {
		if board += " | packlab encode --to cnf"; setup.Encoding != "" {
			board += " " + shell.Quote("--encoding", setup.Encoding)
		}
	}
	fill := strings.NewReplacer("{seed}", fmt.Sprint(run.Seed), "{threads}", fmt.Sprint(run.Threads),
		"{timeout}", strconv.FormatFloat(run.Entrant.Cutoff, 'f', -1, 64))
	var words []string
	for _, arg := range setup.Command {
		parts := strings.Split(fill.Replace(arg), "{file}")
		for i, part := range parts {
			if part != "" || arg == "" {
				parts[i] = shell.Quote(part)
			}
		}
		words = append(words, strings.Join(parts, `"$f"`))
	}
	solver := strings.Join(words, " ")
	if !slices.ContainsFunc(setup.Command, func(arg string) bool { return strings.Contains(arg, "{file}") }) {
		solver += ` < "$f"`
	}
	if dir := operand(folder, setup.Dir); setup.Dir != "" && dir != "." {
		solver = shell.Quote("cd", dir) + " && " + solver
	}
	return fmt.Sprintf(`(f=$(mktemp -d)/%s && %s > "$f" && %s)`, shell.Quote("puzzle."+setup.Input), board, solver)
}

// replayInProgram gives a program that calls bench.Main an experiment of one run.
func replayInProgram(run *study.Run, board string) string {
	// JSON's strings are TOML's too.
	strategy, _ := json.Marshal(run.Strategy)
	lines := []string{fmt.Sprintf("strategies=[%s]", strategy), fmt.Sprintf("seeds=[%d]", run.Seed), fmt.Sprint("threads=", run.Threads),
		fmt.Sprintf("timeout=%q", timeout(run)), fmt.Sprintf("memory=%q", exactBytes(run.Memory)), `boards=[{file="board.jsonl"}]`}
	if run.MaxWork > 0 {
		lines = append(lines, fmt.Sprint("max_work=", run.MaxWork))
	}
	return fmt.Sprintf(`(d=$(mktemp -d) && %s > "$d/board.jsonl" && printf '%%s\n' %s > "$d/replay.toml" && %s "$d/replay.toml" --out "$d/runs")`,
		board, shell.Quote(lines...), shell.Quote(run.Entrant.Setup.Program))
}

func timeout(run *study.Run) string { return time.Duration(run.Entrant.Cutoff*1e9 + 0.5).String() }

// operand resolves a path in folder, in a form that is not taken for an option.
func operand(folder, path string) string {
	if !filepath.IsAbs(path) {
		path = filepath.Join(folder, path)
	}
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	return filepath.ToSlash(path)
}

func exactBytes(bytes int64) string {
	switch {
	case bytes%(1<<30) == 0:
		return fmt.Sprint(bytes>>30, "GiB")
	case bytes%(1<<20) == 0:
		return fmt.Sprint(bytes>>20, "MiB")
	}
	return fmt.Sprint(bytes, "B")
}
