package report

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path"
	"reflect"
	"strings"

	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/bench/internal/shell"
	"github.com/packlab/packlab/bench/internal/study"
)

// replayAsExperiment gives a bench an experiment of one run, on the output of the command board.
func (r report) replayAsExperiment(run *study.Run, board, folder string) string {
	setup, file := run.Competitor.Setup, "board"+path.Ext(run.Board.File())
	bench := []string{"packlab", "bench"}
	if setup.Program != "" {
		bench = []string{setup.Program}
	}
	command := fmt.Sprintf(`d=$(mktemp -d) && export d && %s > "$d/%s" && %sprintf '%%s\n' %s | %s - --out "$d/runs"`,
		board, file, goToSolver(run, folder), shell.Quote(r.experimentOf(run, "${d}/"+file)...), shell.Quote(bench...))
	if r.Task.Answer != "" { // which a bench prints only if it is wrong
		command += ` && cat "$d/runs/` + record.RunsFile(0, 0) + `"`
	}
	return "(" + command + ")"
}

// experimentOf returns the lines of an experiment that has just this run, on the board in a file.
func (r report) experimentOf(run *study.Run, file string) []string {
	setup, strategy := run.Competitor.Setup, run.Strategy
	if setup.Command != nil { // which has the settings filled in
		strategy = setup.Base
	}
	boards := keys{}.with("file", file)
	if run.Status == record.Wrong {
		boards = append(boards, r.evidence(run.Board)...)
	}
	lines := keys{}.with("strategies", []string{strategy}).with("seeds", []uint64{run.Seed})
	lines = lines.with("threads", run.Threads).with("timeout", timeout(run))
	if run.Memory > 0 {
		lines = lines.with("memory", exactBytes(run.Memory))
	}
	if r.Task.Name != record.Solve {
		lines = lines.with("task", r.Task.Name)
	}
	lines = append(lines.with("max_work", run.MaxWork), boards.table("boards"))
	if setup.Command != nil {
		lines = append(lines, externalOf(setup, run.Board).table("external"))
	}
	return lines
}

// evidence states what is known of a board, or what other runs have shown. A run that
// only those show to be wrong would pass without it.
func (r report) evidence(board *study.Board) keys {
	if r.Packs() {
		return keys{}.with("best", board.Best)
	}
	expect, solutions := cmp.Or(board.Verdict, board.Expect), cmp.Or(board.Count, board.Answer)
	return keys{}.with("expect", expect).with("solutions", solutions)
}

func externalOf(setup record.Strategy, board *study.Board) keys {
	table := keys{}.with("name", setup.Base).with("input", setup.Input).with("command", setup.Command).
		with("encoding", setup.Encoding).with("answer", setup.Answer).with("own_clock", setup.OwnClock)
	if setup.Input == "json" {
		table = table.with("takes", board.Rules)
	}
	return table
}

// keys are assignments in TOML.
type keys []string

// with adds a key, unless its value is the zero one. Numbers, strings and lists of
// them always have a JSON form, which is TOML too.
func (k keys) with(name string, value any) keys {
	if reflect.ValueOf(value).IsZero() {
		return k
	}
	text, _ := json.Marshal(value)
	return append(k, name+"="+string(text))
}

// table returns the assignment of a list with one table of these keys.
func (k keys) table(name string) string { return name + "=[{" + strings.Join(k, ",") + "}]" }
