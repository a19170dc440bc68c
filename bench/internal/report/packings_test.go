package report

import (
	"encoding/csv"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/puzzle"
)

// sixSolvers has one seed on 40 strips, each known to need a height of 1000 and more. The first solver
// proves every other strip, the second packs as well, and each further one packs a row higher.
func sixSolvers(t testing.TB) *fixture {
	solvers := []string{"auto", "skyline search", "GRASP", "mine:noise=0.25", "bestfit", "bottom-left"}
	f := newFixture(t, solvers, []string{"class1", "class10"}, 20)
	f.manifest.Task, f.manifest.Seeds, f.boards = record.Height, []uint64{1}, nil
	f.runs = slices.DeleteFunc(f.runs, func(run record.Run) bool { return run.Seed != 1 })
	for i, old := range f.manifest.Instances {
		pieces := 20 * (1 + i/10%2)
		f.manifest.Instances[i] = record.Instance{
			Name: old.Name, Family: old.Family, Hash: old.Hash,
			Parameters: map[string]float64{"pieces": float64(pieces)},
			Width:      100, Pieces: pieces, Shapes: 7, PieceArea: 90_000, Bound: 1000 + i - i%2,
		}
	}
	for i := range f.runs {
		run, board, rank := &f.runs[i], i/len(solvers), i%len(solvers)
		height := 1000 + board + max(rank-1, 0)
		run.Status, run.Seconds, run.Solution = record.Unknown, 1.5, nil
		run.Packing = record.Packing{Height: height, Width: 100, Value: height}
		run.Trace = record.Trace{{Seconds: .001 * float64(1+rank), Value: height + 50}, {Seconds: .1, Value: height}}
		if rank == 0 && board%2 == 0 {
			run.Status, run.Seconds, run.Bound = record.Solved, .25, height
		}
	}
	return f
}

func TestTheTableOfInstances(t *testing.T) {
	dir, tables := sixSolvers(t).write(t, 1), t.TempDir()
	report := func(format string) string {
		text := render(t, Options{Format: format, List: "instances", Brief: true, Tables: tables}, dir)
		return strings.Join(strings.Fields(text), " ")
	}
	has(t, "Markdown", report("markdown"), "| instance | n | W | bound | best | auto: height | time |",
		`| class1-0 | 20 | 100 | 1000 | 1000 | **1000\*** | 0.25 | **1000** | 1.50 | 1001 | 1.50 |`,
		"| class1-1 | 20 | 100 | 1000 | 1001 | **1001** | 1.50 |",
		"| class1 | 20 | 10 | 1004.0 | 1004.5 | **1004.5** | 0.05 | 5 | **1004.5** | 0.05 | 0 | 1005.5 | 0.15 | 0 |",
		"!gave up")
	has(t, "HTML", report("html"), `colspan="2" class="group">GRASP<`, "<strong>1000*</strong>")
	has(t, "the terminal", report("table"), "1000 [1000*] 0.25 [1000] 1.50 1001 1.50", "in brackets")
	has(t, "CSV", report("csv"), ",primal_integral,median_seconds_to_target,best_bound,best_known ", ",1000,1001 ")
	for _, name := range []string{"instances.tex", "families-by-n.tex"} {
		float := string(files(t, tables)[name])
		has(t, name, float, `{c}{bottom-left}`, `\textbf{100`, "is bold", "!continued")
	}
}

// table reads a CSV report, with each row's cells under their columns' names.
func table(t *testing.T, text string) (rows []map[string]string) {
	lines, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	check(t, err)
	for _, line := range lines[1:] {
		row := map[string]string{}
		for i, name := range lines[0] {
			row[name] = line[i]
		}
		if len(row) < len(line) {
			t.Fatalf("two columns have one name: %q", lines[0])
		}
		rows = append(rows, row)
	}
	return rows
}

func TestTheTableOfRunsIsTidy(t *testing.T) {
	f := sixSolvers(t)
	f.runs[3].Stats = puzzle.Stats{"swaps": 0}
	rows := table(t, render(t, Options{Format: "csv", List: "runs"}, f.write(t, 1)))
	for column, want := range map[string][2]string{
		"solver": {"auto", "mine"}, "setting.noise": {"", "0.25"}, "stats.swaps": {"", "0"},
		"parameter.pieces": {"20", "20"}, "shapes": {"7", "7"}, "fill": {"0.9", "0.9"}, "spare": {"10000", "10000"},
		"holes": {"", ""}, "seconds_to_target": {"0.1", ""}, "decided": {"true", "false"},
	} {
		if got, present := rows[0][column]; !present || [2]string{got, rows[3][column]} != want {
			t.Errorf("%s is %q and %q, want %q", column, got, rows[3][column], want)
		}
	}
}

func TestPlotsOfPackings(t *testing.T) {
	dir := sixSolvers(t).write(t, 1)
	for metric, want := range map[string]string{
		"time":            "progress gaps cactus wins-pieces value-class1-pieces value-class10-pieces",
		"value":           "progress gaps wins-pieces value-class1-pieces value-class10-pieces",
		"primal_integral": "progress gaps cactus profile scatter-auto-vs-skyline-search wins-pieces primal-integral-",
	} {
		page := render(t, Options{Format: "html", Metric: metric, Against: []string{"pieces"}}, dir)
		var drawn []string
		for _, match := range regexp.MustCompile(`<figure id="(.*?)"`).FindAllStringSubmatch(page, -1) {
			drawn = append(drawn, match[1])
		}
		if got := strings.Join(drawn, " "); !strings.HasPrefix(got, want) {
			t.Errorf("by %s: drew %s", metric, got)
		}
	}
}

func TestTheShareOfBoardsWithATiling(t *testing.T) {
	f := newFixture(t, []string{"dlx"}, []string{"f"}, 12)
	for i := range f.runs {
		run, board := &f.runs[i], &f.manifest.Instances[i/2]
		delete(board.Parameters, "fill")
		switch size := board.Parameters["size"]; {
		case size == 4 || size == 3 && i < 6:
			run.Status, run.Solution, board.Expect = record.Infeasible, nil, puzzle.Infeasible
		case size == 3 && i < 12:
			run.Status, run.Solution, run.Seconds = record.Timeout, nil, run.Timeout
		}
	}
	has(t, "the report", render(t, Options{Format: "markdown", Plots: t.TempDir()}, f.write(t, 1)),
		"| 2 | 4 | 4 | 0 | 0 | 100% |", "| 3 | 4 | 2 | 1 | 1 | 50% to 75% |", "| 4 | 4 | 0 | 4 | 0 | 0% |",
		"[tilings-f-size](")
}

func TestNoTwoLinesShareAColour(t *testing.T) {
	strategies := []string{"greedy", "bestfit", "auto", "dive"}
	for i := range 30 {
		strategies = append(strategies, fmt.Sprint("s", i))
	}
	f := newFixture(t, strategies, []string{"f"}, 2)
	for i := range f.runs { // the first four and the last are the best
		rank := i / 2 % len(strategies)
		f.runs[i].Status, f.runs[i].Seconds = record.Solved, 1/float64(1+rank)
		if rank < 4 {
			f.runs[i].Seconds /= 100
		}
	}
	plots := t.TempDir()
	render(t, Options{Plots: plots}, f.write(t, 1))
	colours := map[string]bool{}
	for _, line := range regexp.MustCompile(`stroke:#\w+;stroke-width:1\.3`).FindAll(files(t, plots)["cactus.svg"],
		-1) {
		colours[string(line)] = true
	}
	if len(colours) != mostSeries-1 {
		t.Errorf("%d lines have %d colours", mostSeries-1, len(colours))
	}
}

func TestNoLineJoinsCategories(t *testing.T) {
	for values, joined := range map[string]bool{"1 2 3": true, "first last best": false} {
		var strategies []string
		for value := range strings.FieldsSeq(values) {
			strategies = append(strategies, "mine:rule="+value)
		}
		plots := t.TempDir()
		render(t, Options{Plots: plots}, newFixture(t, strategies, []string{"f"}, 2).write(t, 1))
		svg := string(files(t, plots)["setting-mine-rule.svg"])
		if svg == "" || strings.Contains(svg, "stroke-width:1.3") != joined {
			t.Errorf("the plot of %s is missing, or should be joined: %t", values, joined)
		}
	}
}

func TestTheFirstLookFitsAScreen(t *testing.T) {
	dir := newFixture(t, []string{"auto", "bitboard", "dlx", "sat", "greedy"}, []string{"f", "g"}, 6).write(t, 1)
	var screen strings.Builder
	check(t, WriteFirstLook(&screen, dir))
	has(t, "the screen", screen.String(), "dlx: Dancing Links", "SAT", "auto beats dlx")
	if text := screen.String(); strings.Count(text, "\n") > 23 || !strings.HasSuffix(text, "report.html\n") {
		t.Error(text)
	}
	has(t, "the page", string(files(t, dir)["report.html"]), `<figure id="cactus"`)
}

func TestDegeneratePackings(t *testing.T) {
	for name, change := range map[string]func(*record.Run){
		"no packings": func(r *record.Run) { r.Status, r.Packing, r.Trace = record.Timeout, record.Packing{}, nil },
		"infeasible":  func(r *record.Run) { r.Status, r.Packing, r.Trace = record.Infeasible, record.Packing{}, nil },
		"all wrong":   func(r *record.Run) { r.Status = record.Wrong },
		"at once":     func(r *record.Run) { r.Seconds, r.Trace = 0, record.Trace{{Value: r.Value}} },
		"too late":    func(r *record.Run) { r.Trace = record.Trace{{Seconds: 9, Value: r.Value}} },
		"only bounds": func(r *record.Run) { r.Trace = record.Trace{{Bound: 1}} },
		"a boast":     func(r *record.Run) { r.Trace = record.Trace{{Value: 1}} },
	} {
		f := sixSolvers(t)
		f.runs = f.runs[:15]
		for i := range f.runs {
			change(&f.runs[i])
		}
		dir := f.write(t, 1)
		for _, metric := range []string{"time", "value", "primal_integral"} {
			if f.runs[0].Value == 0 && metric != "time" {
				continue
			}
			for _, format := range []string{"html", "json", "csv"} {
				options := Options{Format: format, Metric: metric, List: "instances", Against: []string{"pieces"}}
				bad := regexp.MustCompile(`NaN|Inf\b|%!|[>,] ?-\d`).FindString(portable(render(t, options, dir)))
				if bad != "" {
					t.Errorf("%s, by %s, in %s: the report has %q", name, metric, format, bad)
				}
			}
		}
	}
}
