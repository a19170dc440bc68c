//go:build unix

package report

import (
	"context"
	"encoding/json"
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/packlab/packlab/bench/internal/document"
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/puzzle"
)

// These tests hand reports to the programs that read them, where those are installed.

// tool returns a function that runs the first of the programs that is on PATH, in dir.
func tool(t *testing.T, dir string, programs ...string) func(args ...string) string {
	i := slices.IndexFunc(programs, func(program string) bool { _, err := exec.LookPath(program); return err == nil })
	if i < 0 {
		t.Skip(programs[0], "is not on PATH")
	}
	return func(args ...string) string {
		t.Helper()
		ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
		defer cancel()
		var stderr strings.Builder
		cmd := exec.CommandContext(ctx, programs[i], args...)
		cmd.Dir, cmd.Stderr, cmd.WaitDelay = dir, &stderr, 5*time.Second
		out, err := cmd.Output()
		if err != nil {
			t.Fatalf("%s %q: %v\n%s\n%s", programs[i], args, err, out, &stderr)
		}
		return string(out)
	}
}

func save(t *testing.T, dir, name, content string) {
	check(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o777))
}

// probe shows the report in a frame as wide as a phone, and prints what it finds there.
const probe = `<!DOCTYPE html><meta charset="utf-8"><pre id="found"></pre>
<script>
// overlaps counts the pieces of text that run into one another, in a font far wider than Arial.
function overlaps(page) {
  const texts = [...page.querySelectorAll("#cactus text")];
  texts.forEach(text => text.style.fontFamily = "monospace");
  const boxes = texts.map(text => text.getBoundingClientRect());
  return boxes.filter(a => boxes.some(b => a !== b && Math.abs(a.top - b.top) < 1 && a.left <= b.left &&
    b.left < a.right)).length;
}
function look(page) {
  const all = selector => [...page.querySelectorAll(selector)];
  document.getElementById("found").textContent = JSON.stringify({
    first: page.querySelector("h2").textContent,
    cells: all("td").map(cell => cell.textContent),
    legend: all("#cactus text").map(text => text.textContent),
    drawn: all("figure").filter(f => f.querySelector("svg").getBoundingClientRect().height > 50).map(f => f.id),
    foreign: all("b, script, [src], [href]:not([href^='#'], [href^='data:'])").length,
    overlaps: overlaps(page),
    deadLinks: all("nav a").filter(a => !page.querySelector(a.hash)).length,
    overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
  });
}
</script>
<iframe width="375" onload="look(this.contentDocument)" srcdoc="REPORT"></iframe>`

func TestPageInChromium(t *testing.T) {
	dir := hostile(t).write(t, 1)
	chromium := tool(t, dir, "chromium", "chromium-browser", "google-chrome")
	save(t, dir, "probe.html", strings.Replace(probe, "REPORT",
		html.EscapeString(render(t, Options{Format: "html"}, dir)), 1))
	args := []string{"--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
		"--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--user-data-dir=" + t.TempDir(), "--dump-dom"}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	_, dump, _ := strings.Cut(chromium(append(args, "file://"+filepath.Join(dir, "probe.html"))...), `<pre id="found">`)
	dump, _, _ = strings.Cut(dump, "</pre>")
	var found struct {
		First                                  string
		Cells, Legend, Drawn                   []string
		Foreign, DeadLinks, Overflow, Overlaps int
	}
	check(t, json.Unmarshal([]byte(html.UnescapeString(dump)), &found))

	if found.First != "Wrong answers" || found.Foreign != 0 || found.DeadLinks != 0 || found.Overflow != 0 {
		t.Errorf("first section %q, %d foreign elements, %d dead links, %d pixels too wide", found.First, found.Foreign,
			found.DeadLinks, found.Overflow)
	}
	if found.Overlaps != 0 {
		t.Errorf("%d labels overlap", found.Overlaps)
	}
	for _, name := range hostileNames() {
		if name = document.Visible(name); !slices.Contains(found.Cells, name) || !slices.Contains(found.Legend, name) {
			t.Errorf("%s is not the text of a cell and of the legend", name)
		}
	}
	for _, kind := range []string{"cactus", "profile", "scatter", "time", "memory", "board"} {
		if !slices.ContainsFunc(found.Drawn, func(id string) bool { return strings.HasPrefix(id, kind) }) {
			t.Errorf("no %s is drawn, only %q", kind, found.Drawn)
		}
	}
}

func TestMarkdownRenders(t *testing.T) {
	dir := hostile(t).write(t, 1)
	cmark := tool(t, dir, "cmark-gfm")
	save(t, dir, "report.md", render(t, Options{Format: "markdown", Metric: hostileCounter()}, dir))
	page := cmark("--unsafe", "-e", "table", "-e", "autolink", "-e", "strikethrough", "report.md")
	if markup := regexp.MustCompile(`<(b|script|em|a|del)\b`).FindString(page); markup != "" {
		t.Errorf("a name became %s>", markup)
	}
	for _, name := range hostileNames() {
		if !strings.Contains(html.UnescapeString(page), "<td>"+document.Visible(name)+"</td>") {
			t.Errorf("%q is not the text of a cell", name)
		}
	}
}

const preamble = `\documentclass{article}\usepackage{booktabs,graphicx}\begin{document}`

func TestLaTeXCompiles(t *testing.T) {
	dir := hostile(t).write(t, 1)
	pdflatex, pdftotext := tool(t, dir, "pdflatex"), tool(t, dir, "pdftotext")
	save(t, dir, "report.tex", render(t, Options{Format: "latex", Plots: filepath.Join(dir, "plots"), Home: dir}, dir))
	save(t, dir, "paper.tex", preamble+`\input{report}\end{document}`)
	pdflatex("-no-shell-escape", "-halt-on-error", "-interaction=nonstopmode", "paper")
	// The second file is a plot alone, whose font has its own encoding.
	for file, phrases := range map[string][]string{"paper.pdf": {"a|b", "<b>", "50%", "=1+1", "Cactus plot"},
		"plots/cactus.pdf": {"50%_x", "100 µs"}} {
		text := pdftotext(file, "-")
		for _, phrase := range phrases {
			if !strings.Contains(text, phrase) {
				t.Errorf("%s lacks %s", file, phrase)
			}
		}
	}
}

func TestLaTeXTablesCompile(t *testing.T) {
	dir := hostile(t).write(t, 1)
	pdflatex, pdftotext := tool(t, dir, "pdflatex"), tool(t, dir, "pdftotext")
	render(t, Options{Tables: filepath.Join(dir, "tables"), Metric: hostileCounter(), Reference: "50%_x",
		List: "pairs"}, dir)
	paper := preamble + `See Table~\ref{tab:a-b-and-others:overall}.\input{tables/overall}`
	for name := range files(t, filepath.Join(dir, "tables")) {
		if name != "overall.tex" {
			paper += `\clearpage\input{tables/` + name + "}"
		}
	}
	save(t, dir, "paper.tex", paper+`\end{document}`)
	for range 2 { // for the references
		pdflatex("-no-shell-escape", "-halt-on-error", "-interaction=nonstopmode", "paper")
	}
	has(t, "the paper", pdftotext("paper.pdf", "-"), "See Table 1.", "Table 1: Results", "a|b", "continued", "!??")
}

// TestReplayReachesTheSolver runs replay commands against a stand-in that prints
// its arguments and its input. The scripts of cmd/packlab replay real runs.
func TestReplayReachesTheSolver(t *testing.T) {
	f := newFixture(t, append(hostileNames(), "outside", "filter"), hostileNames(), 1)
	outside := f.manifest.Strategies[len(hostileNames()):]
	outside[0].Input, outside[0].Dir, outside[0].Command = "json", "my tools",
		[]string{"./cat it", "--in={file}", "", "{seed} {timeout} {threads}"}
	outside[1].Input, outside[1].Command = "json", []string{"cat"}
	dir := f.write(t, 1)
	sh := tool(t, dir, "sh")
	check(t, os.Mkdir(filepath.Join(dir, "my tools"), 0o777))
	save(t, dir, "my tools/cat it", "#!/bin/sh\nprintf '[%s][%s]' \"$2\" \"$3\"; cat \"${1#--in=}\"")
	t.Setenv("TMPDIR", t.TempDir())

	var report struct {
		Runs []struct {
			record.Key
			Replay string
		}
	}
	check(t, json.Unmarshal([]byte(render(t, Options{Format: "json", List: "runs"}, dir)), &report))
	if len(report.Runs) != len(f.runs) {
		t.Fatalf("%d commands for %d runs", len(report.Runs), len(f.runs))
	}
	for _, run := range report.Runs {
		if run.Seed != 2 {
			continue
		}
		if run.Replay != document.Visible(run.Replay) {
			t.Errorf("%q cannot be shown as it is", run.Replay)
		}
		want := "solve --strategy " + run.Strategy + " --seed 2 --threads 1 --timeout 2s --memory 2GiB "
		switch run.Strategy {
		case "outside":
			want = "[][2 2 1]"
		case "filter":
			want = ""
		}
		out := sh("-c", `packlab() { printf '%s ' "$@"; cat; }; `+run.Replay)
		board, started := strings.CutPrefix(out, want)
		if p := new(puzzle.Puzzle); !started || json.Unmarshal([]byte(board), p) != nil || p.Name != run.Instance {
			t.Errorf("%s\nprinted %q, want %q and the board %q", run.Replay, out, want, run.Instance)
		}
	}
}

func TestReplayOfACountReachesTheSolver(t *testing.T) {
	const rightBoard = 2 // on which no run is wrong
	f := counting(t)
	f.manifest.Strategies[1].Input, f.manifest.Strategies[1].Command = "dlx", []string{"cp", "{file}", "{result}"}
	f.manifest.Strategies[2].Program = "mybench"
	dir := f.write(t, 1)
	sh := tool(t, dir, "sh")
	check(t, os.Mkdir(filepath.Join(dir, record.CoversFolder), 0o777))
	save(t, dir, f.manifest.Instances[rightBoard].File(), "a b")
	t.Setenv("TMPDIR", t.TempDir())

	var report struct{ Runs []struct{ Replay string } }
	check(t, json.Unmarshal([]byte(render(t, Options{Format: "json", List: "runs"}, dir)), &report))
	const standIns = `packlab() { printf '%s ' "$@"; cat; }; ` +
		`mybench() { cat - "$d/board.dlx"; mkdir "$3"; touch "$3/runs.jsonl"; }; `
	for i, phrases := range [][]string{
		{"cover --count --strategy dlx --seed 1 "},
		{"!cover"},
		{`strategies=["mine:rule=b"]`, `task="count"`, `/board.dlx"}]`},
	} {
		replay := report.Runs[8*rightBoard+2*i].Replay
		has(t, replay, sh("-c", standIns+replay), append(phrases, "a b")...)
	}
}

func TestLaTeXFindsPlotsInAnyFolder(t *testing.T) {
	dir := newFixture(t, []string{"a"}, []string{"f"}, 2).write(t, 1)
	pdflatex := tool(t, dir, "pdflatex")
	paper := preamble
	for _, folder := range []string{"50% run", "#2", `a{b  c~d^^e$f&g_h\i'j`, "é.v2"} {
		paper += render(t, Options{Format: "latex", Plots: filepath.Join(dir, folder), Home: dir}, dir)
	}
	has(t, "the paper", paper, `\includegraphics`)
	save(t, dir, "paper.tex", paper+`\end{document}`)
	pdflatex("-no-shell-escape", "-halt-on-error", "-interaction=nonstopmode", "paper")
	if _, err := Make([]string{dir}, Options{Format: "latex", Plots: `a"b`}); err == nil {
		t.Error("a folder that TeX cannot name was taken")
	}
}

func TestSixSolversFitAPage(t *testing.T) {
	dir := sixSolvers(t).write(t, 1)
	pdflatex := tool(t, dir, "pdflatex")
	render(t, Options{Tables: dir, List: "instances", Brief: true}, dir)
	save(t, dir, "paper.tex", preamble+`\input{instances}\input{families-by-n}\end{document}`)
	log := pdflatex("-no-shell-escape", "-halt-on-error", "-interaction=nonstopmode", "paper")
	has(t, "the log", log, "!Overfull", "!too large")
}
