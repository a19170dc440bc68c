package report

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/packlab/packlab/bench/internal/document"
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/bench/internal/shell"
	"github.com/packlab/packlab/bench/internal/study"
)

// inFolder reports whether commands are to be run in the folder of results. A
// report that is saved outlives the directory that it was made in, so it holds
// no path unless it must tell folders apart.
func (r report) inFolder() bool { return r.options.Format != "table" && len(r.Sources) == 1 }

func (r report) whereToReplay() string {
	if r.inFolder() {
		return "Run them in the folder that holds the runs."
	}
	return "Run them where this report was made."
}

// folderOf returns the run's folder, as the report's commands and paths have it.
func (r report) folderOf(run *study.Run) string {
	if r.inFolder() {
		return "."
	}
	return run.Source.Path
}

func (r report) replays() document.Section {
	const legend = "Each strategy's worst run, and its first crash. With --list runs there is a command for every run. "
	section := document.Section{Title: "Replay", Text: []string{legend + r.whereToReplay()}}
	// Nobody copies a command from a paper, and the list of runs has these too.
	if r.options.Format == "latex" || r.options.List == "runs" {
		return section
	}
	for _, competitor := range r.Competitors {
		runs := []*study.Run{slices.MaxFunc(competitor.Runs, byTime)}
		if crashes := crashesOf(competitor); len(crashes) > 0 && runs[0].Status != record.Crash {
			runs = append(runs, crashes[0])
		}
		section.Commands = append(section.Commands, r.commands(runs...)...)
	}
	return section
}

func (r report) commands(runs ...*study.Run) (commands []document.Command) {
	for _, run := range runs {
		label := describeRun(run) + r.pointToOutput(run)
		commands = append(commands, document.Command{Label: label, Line: r.replay(run)})
	}
	return commands
}

// replay returns a line for a POSIX shell that makes the run again.
func (r report) replay(run *study.Run) string {
	folder := r.folderOf(run)
	board := printBoard(run, folder)
	switch setup := run.Competitor.Setup; {
	// Only a bench judges an answer, runs a program's own solver, and gives a SAT solver more than one plain puzzle.
	case run.Status == record.Wrong, setup.Program != "",
		setup.Input == "cnf" && (run.Board.Kind == record.Cover || r.Packs() || strings.Contains(setup.Encoding, ",")):
		return r.replayAsExperiment(run, board, folder)
	case len(setup.Command) > 0:
		return replayOutside(run, board, folder)
	}
	command := append([]string{"packlab"}, r.Task.Replay[run.Board.Kind]...)
	command = append(command, "--strategy", run.Strategy, "--seed", fmt.Sprint(run.Seed))
	command = append(command, "--threads", fmt.Sprint(run.Threads), "--timeout", timeout(run))
	if run.Memory > 0 {
		command = append(command, "--memory", exactBytes(run.Memory))
	}
	if run.MaxWork > 0 {
		command = append(command, "--max-work", fmt.Sprint(run.MaxWork))
	}
	return board + " | " + shell.Quote(command...)
}

// printBoard returns a command that prints the run's instance as its folder holds it.
func printBoard(run *study.Run, folder string) string {
	file := operand(folder, run.Board.File())
	if run.Board.Kind == record.Cover {
		return shell.Quote("cat", file)
	}
	// A puzzle's line starts with its name. A string always has a JSON form.
	name, _ := json.Marshal(run.Instance)
	return shell.Quote("grep", "-F", `{"name":`+string(name)+",", file)
}

// replayOutside pipes the output of the command board to an outside solver.
func replayOutside(run *study.Run, board, folder string) string {
	setup := run.Competitor.Setup
	if run.Board.Kind == record.Puzzle && setup.Input != "json" {
		board += " | " + shell.Quote("packlab", "encode", "--to", setup.Input)
	}
	if setup.Input == "cnf" {
		board += " " + shell.Quote("--encoding", cmp.Or(setup.Encoding, "auto"))
	}
	var words []string
	for _, arg := range setup.CommandFor(run.Seed, run.Threads, run.Competitor.Cutoff) {
		words = append(words, quoteAroundFiles(arg))
	}
	solver := strings.Join(words, " ")
	if !setup.Mentions("file") {
		solver += ` < "$f"`
	}
	if setup.Mentions("result") {
		solver += `; cat "$f.result"`
	}
	file := shell.Quote("puzzle." + setup.Input)
	return fmt.Sprintf(`(f=$(mktemp -d)/%s && %s > "$f" && %s%s)`, file, board, goToSolver(run, folder), solver)
}

// goToSolver returns the start of a command that must run where an outside solver did.
func goToSolver(run *study.Run, folder string) string {
	if dir := run.Competitor.Setup.Dir; dir != "" && operand(folder, dir) != "." {
		return shell.Quote("cd", operand(folder, dir)) + " && "
	}
	return ""
}

var filePlaceholder = regexp.MustCompile(`\{(file|result)\}`)

// quoteAroundFiles quotes an argument, with the shell's variable in place of each file's placeholder.
func quoteAroundFiles(arg string) string {
	files := filePlaceholder.FindAllString(arg, -1)
	var word strings.Builder
	for i, part := range filePlaceholder.Split(arg, -1) {
		if part != "" || arg == "" {
			word.WriteString(shell.Quote(part))
		}
		if i < len(files) {
			word.WriteString(map[string]string{"{file}": `"$f"`, "{result}": `"$f.result"`}[files[i]])
		}
	}
	return word.String()
}

func timeout(run *study.Run) string { return time.Duration(run.Competitor.Cutoff*1e9 + 0.5).String() }

// operand resolves a path in folder, in a form that is not taken for an option.
func operand(folder, file string) string {
	if !filepath.IsAbs(file) {
		file = filepath.Join(folder, file)
	}
	if strings.HasPrefix(file, "-") {
		file = "./" + file
	}
	return filepath.ToSlash(file)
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
