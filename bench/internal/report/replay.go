package report

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/packlab/packlab/bench/internal/document"
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/bench/internal/study"
	"github.com/packlab/packlab/bench/internal/units"
)

// inFolder reports whether commands are to be run in the folder of results. A
// report that is saved outlives the directory that it was made in, so it holds
// no path unless it must tell folders apart.
func (r report) inFolder() bool { return r.Format != "table" && len(r.Sources) == 1 }

func (r report) whereToReplay() string {
	if r.inFolder() {
		return "Run them in the folder of results."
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
	board := shell("grep", "-F", `{"name":`+string(name)+",", operand(folder, record.BoardsFile))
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
	return board + " | " + shell(solve...)
}

// replayOutside pipes the output of the command board to an outside solver.
func replayOutside(run *study.Run, board, folder string) string {
	setup := run.Entrant.Setup
	if setup.Input == "cnf" {
		if board += " | packlab encode --to cnf"; setup.Encoding != "" {
			board += " " + shell("--encoding", setup.Encoding)
		}
	}
	fill := strings.NewReplacer("{seed}", fmt.Sprint(run.Seed), "{threads}", fmt.Sprint(run.Threads),
		"{timeout}", strconv.FormatFloat(run.Entrant.Cutoff, 'f', -1, 64))
	var words []string
	for _, arg := range setup.Command {
		parts := strings.Split(fill.Replace(arg), "{file}")
		for i, part := range parts {
			if part != "" || arg == "" {
				parts[i] = quote(part)
			}
		}
		words = append(words, strings.Join(parts, `"$f"`))
	}
	solver := strings.Join(words, " ")
	if !slices.ContainsFunc(setup.Command, func(arg string) bool { return strings.Contains(arg, "{file}") }) {
		solver += ` < "$f"`
	}
	if dir := operand(folder, setup.Dir); setup.Dir != "" && dir != "." {
		solver = shell("cd", dir) + " && " + solver
	}
	return fmt.Sprintf(`(f=$(mktemp -d)/%s && %s > "$f" && %s)`, quote("puzzle."+setup.Input), board, solver)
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
		board, shell(lines...), quote(run.Entrant.Setup.Program))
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

func shell(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = quote(word)
	}
	return strings.Join(quoted, " ")
}

// quote makes one word for the shell, out of characters that can be shown and
// copied: printf supplies the others.
func quote(word string) string {
	special := func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-+./:,=", r)
	}
	if word != "" && word[0] != '=' && !strings.ContainsFunc(word, special) {
		return word
	}
	if document.Visible(word) == word {
		return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
	var format strings.Builder
	for _, b := range []byte(word) {
		if special(rune(b)) || b == '-' {
			fmt.Fprintf(&format, `\%03o`, b)
		} else {
			format.WriteByte(b)
		}
	}
	return `"$(printf '` + format.String() + `')"`
}
