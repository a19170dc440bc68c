package report

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode"

	"github.com/packlab/packlab/bench/internal/document"
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/bench/internal/study"
)

var update = flag.Bool("update", false, "rewrite the golden files")

// portable drops what may differ between processors: the last digits of long
// numbers, and so the inside of pictures.
func portable(report string) string {
	report = regexp.MustCompile(`(?s)<svg.*?</svg>\s*`).ReplaceAllString(report, "<svg/>")
	return regexp.MustCompile(`\d+\.\d{8,}(e-\d+)?`).ReplaceAllStringFunc(report, func(number string) string {
		x, _ := strconv.ParseFloat(number, 64)
		return strconv.FormatFloat(x, 'g', 6, 64)
	})
}

func TestGolden(t *testing.T) {
	dir, older := ordinary(t).write(t, 1), ordinary(t)
	for i := range older.runs {
		if older.runs[i].Build = "older"; older.runs[i].Strategy == "auto" {
			older.runs[i].Seconds *= 2
		}
	}
	for file, options := range map[string]Options{
		"brief.txt":    {Brief: true},
		"baseline.txt": {Brief: true, Baseline: older.write(t, 1)},
		"report.md":    {Format: "markdown", List: "instances", Plots: filepath.Join(dir, "my plots"), Home: dir},
		"steered.md": {Format: "markdown", Only: []string{"auto"}, Reference: "dlx", Metric: "work",
			Names: map[string]string{"dlx": "Dancing Links"}},
		"report.tex":  {Format: "latex"},
		"report.html": {Format: "html"},
		"report.json": {Format: "json"},
		"summary.csv": {Format: "csv"},
		"pairs.csv":   {Format: "csv", List: "pairs"},
	} {
		matchGolden(t, file, render(t, options, dir))
	}
	matchGolden(t, "count.md", render(t, Options{Format: "markdown", List: "instances"}, counting(t).write(t, 1)))
}

func matchGolden(t *testing.T, file, report string) {
	t.Helper()
	got, path := portable(report), filepath.Join("testdata", file)
	if *update {
		check(t, os.WriteFile(path, []byte(got), 0o666))
	}
	want, err := os.ReadFile(path)
	check(t, err)
	if got != string(want) {
		t.Errorf("%s differs; run go test -update and read the diff", path)
	}
}

// files returns the content of each file in dir.
func files(t *testing.T, dir string) map[string][]byte {
	entries, err := os.ReadDir(dir)
	check(t, err)
	contents := map[string][]byte{}
	for _, entry := range entries {
		contents[entry.Name()], err = os.ReadFile(filepath.Join(dir, entry.Name()))
		check(t, err)
	}
	return contents
}

func TestOrderShardsAndPlaceChangeNothing(t *testing.T) {
	f := ordinary(t)
	whole := f.write(t, 1)
	slices.Reverse(f.runs)
	sharded := f.write(t, 3)
	for _, format := range Formats[1:] {
		options := (Options{Format: format, List: "runs"})
		if render(t, options, whole) != render(t, options, sharded) {
			t.Errorf("%s differs", format)
		}
	}
	first, second := t.TempDir(), t.TempDir()
	render(t, Options{Plots: first}, whole)
	render(t, Options{Plots: second}, sharded)
	plots, again := files(t, first), files(t, second)
	for name, content := range plots {
		if !bytes.Equal(content, again[name]) {
			t.Errorf("%s differs", name)
		}
	}
	pdf := plots["cactus.pdf"]
	if !bytes.Contains(pdf, []byte("/CreationDate (D:1970")) || !bytes.Contains(pdf, []byte("/ModDate (D:1970")) {
		t.Error("cactus.pdf holds the time of day")
	}
}

func TestFoldersMergeLikeShards(t *testing.T) {
	whole, first, second := ordinary(t), ordinary(t), ordinary(t)
	first.runs, second.runs = first.runs[:25], second.runs[25:]
	options := Options{Format: "csv", Warn: func(warning string) {
		if !strings.HasPrefix(warning, "Skipped") {
			t.Error(warning)
		}
	}}
	if render(t, options, whole.write(t, 1)) != render(t, options, first.write(t, 1), second.write(t, 2)) {
		t.Error("the reports differ")
	}
}

func TestWrongRunsComeFirst(t *testing.T) {
	f := ordinary(t)
	f.runs[0].Status = record.Infeasible
	dir := f.write(t, 1)
	for _, format := range Formats {
		var out strings.Builder
		err := Write(&out, []string{dir}, Options{Format: format,
			Warn: func(warning string) { out.WriteString(warning) }})
		head, _, _ := strings.Cut(out.String(), "not on PATH")
		if !errors.Is(err, ErrWrong) || !strings.Contains(head, "said infeasible, but auto tiled the board") {
			t.Errorf("%s: got %v, and the head\n%s", format, err, head)
		}
	}
}

func TestNoBoards(t *testing.T) {
	dir := ordinary(t).write(t, 1)
	for noBoards, want := range map[bool]int{false: hardestShown, true: 0} {
		plots := t.TempDir()
		page := render(t, Options{Format: "html", NoBoards: noBoards, Plots: plots}, dir)
		saved, err := filepath.Glob(filepath.Join(plots, "board-*"))
		if check(t, err); len(saved) != want || strings.Count(page, `<figure id="board-`) != want {
			t.Errorf("NoBoards %v: saved %q, and want %d drawings there and in the page", noBoards, saved, want)
		}
	}
}

// svgText returns the pieces of text in a well-formed SVG file.
func svgText(t *testing.T, svg []byte) (texts []string) {
	for decoder := xml.NewDecoder(bytes.NewReader(svg)); ; {
		token, err := decoder.Token()
		if err == io.EOF {
			return texts
		}
		check(t, err)
		if text, ok := token.(xml.CharData); ok {
			texts = append(texts, string(text))
		}
	}
}

// The tests in tools_test.go put HTML, LaTeX and the shell to the same names.
func TestHostileNamesStayText(t *testing.T) {
	dir, plots := hostile(t).write(t, 1), t.TempDir()
	terminal := render(t, Options{Plots: plots, List: "runs"}, dir)
	if strings.ContainsFunc(terminal, func(r rune) bool { return r != '\n' && !unicode.IsGraphic(r) }) {
		t.Error("a control character reaches the terminal")
	}
	var parsed struct {
		Overall struct{ Strategies []struct{ Strategy string } }
	}
	check(t, json.Unmarshal([]byte(render(t, Options{Format: "json"}, dir)), &parsed))
	saved := files(t, plots)
	legend := svgText(t, saved["cactus.svg"])
	for _, name := range hostileNames() {
		inJSON := slices.Contains(parsed.Overall.Strategies, struct{ Strategy string }{name})
		shown := document.Visible(name)
		if !inJSON || !strings.Contains(terminal, "│ "+shown+" ") || !slices.Contains(legend, shown) {
			t.Errorf("%q is not intact in JSON, the terminal and the legend", name)
		}
	}
	for name, content := range saved {
		if !regexp.MustCompile(`^[a-z][a-z0-9-]*\.(svg|pdf)$`).MatchString(name) ||
			strings.HasSuffix(name, ".svg") && len(svgText(t, content)) == 0 {
			t.Errorf("bad plot %q", name)
		}
	}
	for _, list := range []string{"", "pairs", "instances", "runs"} {
		rows, err := csv.NewReader(strings.NewReader(render(t, Options{Format: "csv", List: list}, dir))).ReadAll()
		check(t, err)
		cells := slices.Concat(rows...)
		if !slices.Contains(cells, "'=1+1") || slices.ContainsFunc(cells, func(cell string) bool {
			return strings.HasPrefix(cell, "=")
		}) {
			t.Errorf("the CSV of %q has a formula, or lacks the name", list)
		}
	}
}

func TestDegenerateData(t *testing.T) {
	for name, change := range map[string]func(*record.Run){
		"zero seconds":    func(r *record.Run) { r.Seconds = 0 },
		"equal times":     func(r *record.Run) { r.Seconds, r.PeakMemory = 0.001, 1<<20 },
		"all timeouts":    func(r *record.Run) { r.Status, r.Seconds = record.Timeout, 2 },
		"all wrong":       func(r *record.Run) { r.Status = record.Wrong },
		"tiny cutoff":     func(r *record.Run) { r.Timeout = 5e-324 },
		"some unmeasured": func(r *record.Run) { r.PeakMemory *= int64(r.Seed % 2) },
		"bad tilings":     func(r *record.Run) { r.Solution = r.Solution[:len(r.Solution)/2] },
		"bare":            func(r *record.Run) { *r = record.Run{Key: r.Key, Status: record.Infeasible} },
	} {
		for _, runs := range []int{1, 24} {
			f := newFixture(t, []string{"a", "b"}, []string{"f"}, 6)
			f.runs = f.runs[:runs]
			for i := range f.runs {
				change(&f.runs[i])
			}
			dir := f.write(t, 1)
			if name == "bare" {
				check(t, os.Remove(filepath.Join(dir, record.ManifestFile)))
			}
			for i, format := range Formats {
				options := Options{Format: format, List: Lists[i%len(Lists)]}
				report := render(t, options, dir)
				if name != "bare" {
					options.Metric = "memory"
					report += render(t, options, dir)
				}
				if bad := regexp.MustCompile(`NaN|Inf\b|%!`).FindString(report); bad != "" || report == "" {
					t.Errorf("%s, %d runs, %s: the report is empty or has %q", name, runs, format, bad)
				}
			}
		}
	}
}

// FuzzRecords reports on whatever can be read of a manifest and some runs.
func FuzzRecords(f *testing.F) {
	run := `{"version":1,"instance":"a","strategy":"s","seed":1,"threads":1,"seconds":0.5,` +
		`"status":"solved","peak_memory_bytes":9}` + "\n"
	f.Add(`{"timeout_seconds":1,"seeds":[1],"strategies":[{"name":"s"}],`+
		`"instances":[{"name":"a","parameters":{"x":0}},{"name":"b","parameters":{"x":1}}]}`,
		run+strings.Replace(run, `"a"`, `"b"`, 1))
	count := strings.Replace(run, `"solved"`, `"counted","count":"3"`, 1)
	f.Add(`{"task":"count"}`, strings.Replace(count, `"s"`, `"s:x=1"`, 1)+strings.NewReplacer(`"s"`, `"s:x=2"`, `"3"`,
		`"4"`).Replace(count))
	strip := strings.Replace(run, `"solved"`, `"unknown","height":3,"width":2,"value":3,"trace":[[0,4,0],[0.2,3,1]]`, 1)
	f.Add(`{"task":"height"}`, strip+strings.NewReplacer(`"s"`, `"t"`, `3`, `4`).Replace(strip))
	f.Fuzz(func(t *testing.T, manifest, runs string) {
		dir := t.TempDir()
		check(t, os.WriteFile(filepath.Join(dir, record.ManifestFile), []byte(manifest), 0o666))
		check(t, os.WriteFile(filepath.Join(dir, record.RunsFile(0, 0)), []byte(runs), 0o666))
		if _, err := load([]string{dir}, Options{}); err == nil {
			render(t, Options{Format: "html", List: "instances"}, dir)
			render(t, Options{Format: "json", List: "families"}, dir)
		}
	})
}

// BenchmarkReport shows how the cost of a report grows with its records, and with its strategies.
func BenchmarkReport(b *testing.B) {
	for _, size := range []struct{ records, strategies int }{{10_000, 50}, {100_000, 5}, {100_000, 50},
		{100_000, 500}} {
		var strategies []string
		for i := range size.strategies {
			strategies = append(strategies, fmt.Sprint("s", i))
		}
		families := []string{"v", "w", "x", "y", "z"}
		dir := newFixture(b, strategies, families, size.records/size.strategies/len(families)/2).write(b, 1)
		for _, format := range []string{"table", "html", "json"} {
			b.Run(fmt.Sprintf("records=%d/strategies=%d/%s", size.records, size.strategies, format),
				func(b *testing.B) {
					for b.Loop() {
						render(b, Options{Format: format}, dir)
					}
				})
		}
	}
}

func TestSettingsAreComparedWithThePlainStrategy(t *testing.T) {
	strategies := []string{"a:x=off", "a", "b", "b:y=off", "c:z=off", "d"}
	s, err := load([]string{newFixture(t, strategies, []string{"f"}, 3).write(t, 1)}, Options{})
	check(t, err)
	const why = ": a test needs 6 boards, and they share 3."
	want := []string{"The data cannot tell a:x=off and a apart" + why,
		"The data cannot tell a apart from b, c:z=off and d" + why,
		"The data cannot tell b and b:y=off apart" + why}
	if got := verdicts(s.KeyPairs()); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestALoneStrategyIsComparedWithNothing(t *testing.T) {
	got := render(t, Options{Format: "markdown", Plots: t.TempDir()},
		newFixture(t, []string{"a"}, []string{"f", "g"}, 6).write(t, 1))
	for phrase, want := range map[string]bool{"\n| f | 12/12 |": true, "\n| g | 12/12 |": true, "hardness-f": true,
		"profile": false, "Relative": false, "time-f": false} {
		if strings.Contains(got, phrase) != want {
			t.Errorf("%q is in the report: %t, want %t", phrase, !want, want)
		}
	}
}

// has checks that text holds each phrase, or lacks it if it starts with "!".
func has(t *testing.T, what, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if phrase, unwanted := strings.CutPrefix(phrase, "!"); strings.Contains(text, phrase) == unwanted {
			t.Errorf("%s: %q is there: %t, in\n%.1000s", what, phrase, unwanted, text)
		}
	}
}

func TestADisagreementComesFirst(t *testing.T) {
	f := counting(t)
	f.runs = slices.DeleteFunc(f.runs, func(r record.Run) bool { return r.Instance == f.manifest.Instances[0].Name })
	dir := f.write(t, 1)
	for _, format := range Formats {
		var out strings.Builder
		err := Write(&out, []string{dir}, Options{Format: format,
			Warn: func(warning string) { out.WriteString(warning) }})
		head, _, _ := strings.Cut(out.String(), "Missing")
		has(t, format, head, "dlx counted 101")
		if !errors.Is(err, ErrWrong) {
			t.Errorf("%s: got %v", format, err)
		}
	}
}

func TestAHiddenPartyToADisputeIsReplayedUnderItsLimits(t *testing.T) {
	has(t, "the report", render(t, Options{Brief: true, Only: []string{"dlx"}}, counting(t).write(t, 1)),
		"--strategy mine:rule=a --seed 1 --threads 1 --timeout 2s")
}

func TestCountsInDataFormats(t *testing.T) {
	dir := counting(t).write(t, 1)
	has(t, "JSON", render(t, Options{Format: "json", List: "instances"}, dir), `"task": "count"`, `"counted": 10,`,
		`"disputed": 2`, `"answer": "102"`)
	has(t, "CSV", render(t, Options{Format: "csv", Metric: "work"}, dir),
		",only_decided,counted,disputed,metric,metric_mean,", ",10,2,work,")
	has(t, "runs", render(t, Options{Format: "csv", List: "runs"}, dir), ",replay,count,output,",
		",99,output/claim.txt,")
}

func TestKeptOutputIsPointedTo(t *testing.T) {
	f := ordinary(t)
	for i, status := range map[int]record.Status{2: record.Crash, 6: record.Wrong, 7: record.Solved} {
		f.runs[i].Status, f.runs[i].Output = status, fmt.Sprintf("output/%s.txt", status)
	}
	dir := f.write(t, 1)
	words := strings.Join(strings.Fields(render(t, Options{Brief: true, List: "runs"}, dir)), " ")
	place := "its output is in " + filepath.ToSlash(dir)
	has(t, "the terminal", words, place+"/output/crash.txt", place+"/output/wrong.txt", "!solved.txt")
	has(t, "a page", render(t, Options{Format: "html"}, dir), "is in output/crash.txt", "is in output/wrong.txt",
		"!"+dir)
}

func TestNoise(t *testing.T) {
	f := newFixture(t, []string{"a", "b", "c", "quitter"}, []string{"f", "g"}, 6)
	for i := range f.runs {
		run := &f.runs[i]
		run.Status, run.Seconds, run.PeakMemory = record.Solved, 0.5, 20<<20+int64(i)
		if run.Strategy == "quitter" && i%8 > 0 && i > 7 {
			run.Status = record.Unknown
		}
	}
	dir := f.write(t, 1)
	has(t, "Markdown", render(t, Options{Format: "markdown", Plots: t.TempDir()}, dir),
		"!time-f-size", "!profile", "!peak memory by", "!> 2 s", "| gave up | gave up |",
		"In f and g, the data cannot tell", "packlab solve")
	has(t, "LaTeX", render(t, Options{Format: "latex"}, dir), "!packlab solve")
	has(t, "LaTeX, asked for runs", render(t, Options{Format: "latex", List: "runs"}, dir), "packlab solve")
}

func TestEachTableIsAFile(t *testing.T) {
	tables := t.TempDir()
	render(t, Options{Tables: tables, List: "instances", Names: map[string]string{"dlx": strings.Repeat("wide", 20)}},
		ordinary(t).write(t, 1))
	saved := files(t, tables)
	want := strings.Fields(`boards families family-full family-ragged hardest hardness-full-fill-size
		hardness-ragged-fill-size head-to-head instances overall phases
		time-full-fill time-full-size time-ragged-fill time-ragged-size`)
	for _, name := range want {
		has(t, name, string(saved[name+".tex"]), `\caption{`, `!\caption{}`, `\label{tab:ragged-and-others:`+name+"}")
	}
	has(t, "a wide table", string(saved["boards.tex"]), "!continued", "sat:encoding=edge")
	if len(saved) != len(want) {
		t.Errorf("saved %q", slices.Sorted(maps.Keys(saved)))
	}
	matchGolden(t, "overall.tex", string(saved["overall.tex"]))
}

func TestAStrategyKeepsItsStyle(t *testing.T) {
	styleOf := func(strategy string, options Options, dir string) int {
		s, err := load([]string{dir}, options)
		check(t, err)
		i := slices.IndexFunc(s.Competitors, func(e *study.Competitor) bool {
			return e.Strategy == strategy && !e.Baseline
		})
		return report{Study: s}.styles()[s.Competitors[i]]
	}
	dir := newFixture(t, []string{"first", "dlx", "mine", "auto"}, []string{"f"}, 1).write(t, 1)
	other := newFixture(t, []string{"sat", "auto", "dlx"}, []string{"f"}, 1).write(t, 1)
	mine := styleOf("mine", Options{}, dir)
	for _, options := range []Options{{Only: []string{"mine"}}, {Reference: "mine", Metric: "work"}, {Baseline: dir}} {
		if styleOf("mine", options, dir) != mine {
			t.Errorf("%+v changes a style", options)
		}
	}
	if styleOf("dlx", Options{}, dir) != styleOf("dlx", Options{}, other) {
		t.Error("dlx looks different in another experiment")
	}
	for _, rival := range []string{"first", "dlx", "auto"} {
		if styleOf(rival, Options{}, dir) == mine {
			t.Errorf("%s looks like mine", rival)
		}
	}
}

func TestASweptSettingIsPlotted(t *testing.T) {
	var strategies []string
	for depth := range 15 {
		strategies = append(strategies, fmt.Sprint("mine:depth=", 1024+depth))
	}
	plots, f := t.TempDir(), newFixture(t, strategies, []string{"f"}, 3)
	for i := range f.runs {
		f.runs[i].Status, f.runs[i].Seconds = record.Solved, min(f.runs[i].Seconds, 1)
	}
	has(t, "the report", render(t, Options{Plots: plots}, f.write(t, 1)),
		"mine: median time by depth", "│ 1038 ")
	saved := files(t, plots)
	has(t, "the plot", strings.Join(svgText(t, saved["setting-mine-depth.svg"]), "|"), "|depth|", "|1024|",
		"|its PAR-2|")
	has(t, "the cactus", strings.Join(svgText(t, saved["cactus.svg"]), "|"), "|mine:depth=1024|", "|4 others|")
}

func TestUnconfirmedRunsShowInEveryFormat(t *testing.T) {
	f := newFixture(t, []string{"liar", "dlx"}, []string{"ragged"}, 6)
	for i := range f.runs {
		run := &f.runs[i]
		run.Status, run.Solution = record.Infeasible, nil
		if run.Strategy == "dlx" && run.Instance != "ragged-0" {
			run.Status, run.Seconds = record.Timeout, run.Timeout
		}
	}
	dir := f.write(t, 1)
	matchGolden(t, "unconfirmed.txt", render(t, Options{Brief: true}, dir))
	has(t, "JSON", render(t, Options{Format: "json", List: "runs"}, dir), `"unconfirmed": 10,`, `"unconfirmed": true,`)
	has(t, "CSV", render(t, Options{Format: "csv"}, dir), ",only_decided,unconfirmed\n,liar,6,12,2,0,12,", ",0,10\n")
	has(t, "the page", render(t, Options{Format: "html"}, dir), "10 runs of liar",
		"ragged-1: 2 × 5, 2 pieces, undecided.")
}

func TestPackingsShowInEveryFormat(t *testing.T) {
	dir := packing(t).write(t, 1)
	matchGolden(t, "height.md", render(t, Options{Format: "markdown", List: "instances", Reference: "loose"}, dir))
	has(t, "JSON", render(t, Options{Format: "json", List: "runs"}, dir), `"wrong_optima"`, `"no_packing": 1,`,
		`"a_better": 5,`, `"value": 4,`)
	has(t, "CSV", render(t, Options{Format: "csv"}, dir), ",only_decided,proved,no_packing,at_best,mean_gap,worst_gap,")
	has(t, "pairs", render(t, Options{Format: "csv", List: "pairs"}, dir),
		",a_packs_better,b_packs_better,sign_p,sign_p_holm\n", ",5,0,0.06")
	has(t, "runs", render(t, Options{Format: "csv", List: "runs"}, dir), ",height,width,value,bound,gap,",
		",4,4,4,1,1,")
	has(t, "the page", render(t, Options{Format: "html"}, dir), `<figure id="gaps"`,
		"strips-2: 2 pieces in 2 × 4, which is optimal.")
	if err := Write(io.Discard, []string{dir}, Options{}); !errors.Is(err, ErrWrong) {
		t.Errorf("a wrong optimum gave %v", err)
	}
}
