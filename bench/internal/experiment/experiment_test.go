package experiment

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/packlab/packlab"
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/heuristic/greedy"
	"github.com/packlab/packlab/puzzle/setting"
)

const (
	someBoards = "\n[[boards]]\nfamily = 'ragged'\nsize = 6\n"
	domino     = `{"height": 1, "width": 2, "pieces": [[1, 2]]}`
	tromino    = `{"height": 1, "width": 3, "pieces": [[1, 3]]}`
)

var own = []Solver{{"own", greedy.Solver{}}}

// load reads an experiment from a folder that also holds files, given as name and content.
func load(t *testing.T, experiment string, files ...string) (*Experiment, error) {
	t.Helper()
	return loadWith(t, Options{Extra: own}, experiment, files...)
}

func loadWith(t *testing.T, options Options, experiment string, files ...string) (*Experiment, error) {
	t.Helper()
	dir := t.TempDir()
	for file := range slices.Chunk(append(files, "e.toml", experiment), 2) {
		path := filepath.Join(dir, file[0])
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777),
			os.WriteFile(path, []byte(file[1]), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	return Load(t.Context(), filepath.Join(dir, "e.toml"), options)
}

func mustLoad(t *testing.T, experiment string, files ...string) record.Manifest {
	t.Helper()
	e, err := load(t, experiment, files...)
	if err != nil {
		t.Fatal(err)
	}
	return e.Manifest
}

func TestDefaults(t *testing.T) {
	m := mustLoad(t, someBoards)
	if want := (record.Limits{Threads: 1, Timeout: 10, Memory: 2 << 30}); m.Name != "e" || m.Limits != want ||
		!slices.Equal(m.Seeds, []uint64{1}) {
		t.Errorf("got %+v", m)
	}
	first, err := Default(t.Context(), Options{Extra: own})
	if err != nil {
		t.Fatal(err)
	}
	if want := len(packlab.Strategies()) + 1; len(m.Strategies) != want {
		t.Errorf("got %v, want every strategy", m.Strategies)
	}
	if got := first.Manifest.Strategies; len(got) != 6 || got[5].Name != own[0].Name {
		t.Errorf("a first look has %v, want five built-in strategies and the program's own", got)
	}
}

func TestAsPeopleSaveAndTypeIt(t *testing.T) {
	const clean = "timeout = \"1.5s\"\nmemory = \"512MiB\"\nseeds = [3]\nstrategies = [\"dlx\"]" + someBoards
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	want := mustLoad(t, clean)
	for name, variant := range map[string]string{
		"BOM":        "\ufeff" + clean,
		"UTF-16":     utf16,
		"CRLF":       strings.ReplaceAll(clean, "\n", "\r\n"),
		"seconds":    strings.Replace(clean, `"1.5s"`, "1.5", 1),
		"spaces":     strings.NewReplacer("1.5s", "1500 ms", "512MiB", "0.5 gib").Replace(clean),
		"upper case": strings.NewReplacer("ragged", "Ragged", "1.5s", "1.5S", "timeout", "Timeout").Replace(clean),
		"scalars":    strings.NewReplacer("[3]", "3", `["dlx"]`, `"dlx"`).Replace(clean),
	} {
		if got := mustLoad(t, variant); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
	}
}

func TestListsMakeSweeps(t *testing.T) {
	m := mustLoad(t, "[[boards]]\nfamily = ['ragged', 'porous']\nsize = [10, 12]\nfill = [0.6, 0.7]\ncount = 3")
	points := map[[3]any]int{}
	for _, instance := range m.Instances {
		points[[3]any{instance.Family, instance.Parameters["fill"], instance.Height}]++
	}
	if len(m.Instances) != 24 || len(points) != 8 || points[[3]any{"porous", 0.6, 12}] != 3 {
		t.Errorf("%d boards at %v", len(m.Instances), points)
	}
	if m := mustLoad(t, someBoards+"count = 2"+someBoards+"count = 3"); len(m.Instances) != 3 {
		t.Errorf("overlapping tables gave %d boards, want 3", len(m.Instances))
	}
}

func TestQuickVersion(t *testing.T) {
	const full = "timeout = '1m'\nseeds = [4, 5]\nstrategies = ['dlx', 'sat']\n" +
		"[[boards]]\nfamily = 'full'\nsize = [6, 8]\ncount = 5\n"
	for table, want := range map[string]struct {
		timeout float64
		runs    int
	}{
		"":                                   {0.5, 4},
		"[quick]\ntimeout = '2s'\ncount = 3": {2, 12},
		"[quick]\ncount = 9\nstrategies = ['dlx']":               {0.5, 10},
		"[[quick.boards]]\nfamily = 'full'\nsize = 4\ncount = 7": {0.5, 14},
	} {
		e, err := Read(t.Context(), strings.NewReader(full+table), "e.toml", Options{Quick: true})
		if err != nil {
			t.Fatal(err)
		}
		if m := e.Manifest; m.Name != "e-quick" || m.Timeout != want.timeout || len(m.Keys()) != want.runs {
			t.Errorf("%q gave %s with %g s and %d runs, want %+v", table, m.Name, m.Timeout, len(m.Keys()), want)
		}
		if m := mustLoad(t, full+table); m.Timeout != 60 || len(m.Keys()) != 40 {
			t.Errorf("%q changed the full experiment", table)
		}
	}
}

func TestBoardsFromFiles(t *testing.T) {
	named := func(puzzle string) string { return `{"name": "x", ` + puzzle[1:] + "\n" }
	files := []string{"sets/a.json", named(domino), "sets/b.json", named(tromino), "sets/.hidden", "?", "two.jsonl",
		named(domino) + named(tromino)}
	for table, want := range map[string]string{
		"file = 'two.jsonl'":                  "two/x two/x#2",
		"file = 'two.jsonl'\ncount = 1":       "two/x",
		"file = 'two.jsonl'\nlabel = 'mine'":  "mine/x mine/x#2",
		"file = 'sets'":                       "sets/x sets/x#2",
		"file = 'sets/*.json'":                "sets/x sets/x#2",
		"file = ['sets/b.json', 'two.jsonl']": "b/x two/x#2",
	} {
		var got []string
		for _, instance := range mustLoad(t, "[[boards]]\n"+table, files...).Instances {
			got = append(got, instance.Family+"/"+instance.Name)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q gave %q, want %q", table, got, want)
		}
	}
}

func TestForbiddingTurnsForgetsTheVerdict(t *testing.T) {
	e, err := load(t, "[[boards]]\nfile = 'b.json'\nrotate = false", "b.json",
		`{"height": 2, "width": 1, "pieces": [[1, 2]], "expect": "solved"}`)
	if err != nil || !e.Problems[0].Puzzle.NoRotate || e.Problems[0].Expect != 0 {
		t.Errorf("got %+v, %v", e, err)
	}
}

func TestRotateOverridesEachPieceButThePlaced(t *testing.T) {
	const board = `{"height": 2, "width": 3,
		"pieces": [{"size": [1, 2], "at": [0, 0, 1]}, {"size": [1, 2], "rotate": false}, [1, 2]]}`
	for rotate, want := range map[string]string{"false": "map[1:true 2:true]", "true": "map[]"} {
		e, err := load(t, "[[boards]]\nfile = 'b.json'\nrotate = "+rotate, "b.json", board)
		if err != nil {
			t.Fatal(err)
		}
		if p := e.Problems[0].Puzzle; p.Validate() != nil || p.NoRotate || fmt.Sprint(p.Upright) != want ||
			!p.Placed[0].Turned {
			t.Errorf("rotate = %s gave %+v: %v", rotate, p, p.Validate())
		}
	}
}

func TestBoardsFromTheEnvironment(t *testing.T) {
	const experiment = "[[boards]]\nfile = '${PACKLAB_TEST_SETS}/b.json'"
	if _, err := load(t, experiment); !errors.Is(err, UnsetError("PACKLAB_TEST_SETS")) {
		t.Errorf("got %v", err)
	}
	t.Chdir(t.TempDir())
	t.Setenv("PACKLAB_TEST_SETS", ".")
	if err := os.WriteFile("b.json", []byte(domino), 0o666); err != nil {
		t.Fatal(err)
	}
	if e, err := load(t, experiment); err != nil || len(e.Problems) != 1 || !e.UsesEnvironment {
		t.Errorf("got %+v, %v", e, err)
	}
}

func TestSkipsWhatIsNotInstalled(t *testing.T) {
	for _, table := range []string{
		"command = ['no-such-solver']",
		"command = ['./no-such-solver']",
		"command = ['go']\nprobe = ['go', 'no-such-command']",
	} {
		m := mustLoad(t, "strategies = ['x', 'dlx']"+someBoards+"[[external]]\nname = 'x'\ninstall = 'ask Knuth'\n"+
			table)
		if !strings.HasSuffix(m.Strategies[0].Skipped, "to install: ask Knuth") || len(m.Keys()) != 1 {
			t.Errorf("%q gave %+v", table, m.Strategies)
		}
	}
}

func TestErrorsNameTheirCause(t *testing.T) {
	external := someBoards + "[[external]]\nname = 'x'\n"
	for experiment, want := range map[string]string{
		"":                                    "no [[boards]]",
		"name = ":                             "line 1",
		"timeot = '2s'" + someBoards:          `unknown key "timeot"; there are name,`,
		someBoards + "sise = 3":               `unknown key "sise" under [[boards]]`,
		someBoards + "timeout = '2s'":         "move it above",
		external + "comand = ['a']":           `unknown key "comand" under [[external]]`,
		"timeout = '0s'":                      "above 0",
		"timeout = 'soon'":                    `"soon" is not a time`,
		"memory = 512":                        "with its unit",
		"memory = '1,5GiB'":                   "with its unit",
		"threads = 0":                         "1 or more",
		"threads = 99999":                     "past the limit",
		"seeds = []":                          "empty",
		"seeds = [1, 1]":                      "1 is listed twice",
		"seeds = [-1]":                        "0 or more",
		"seeds = [1.5]":                       "not a whole number",
		"strategies = ['dxl']" + someBoards:   `no strategy is called "dxl"`,
		"strategies = 'sat:x=y'" + someBoards: `no setting is called "x"`,
		"strategies = 'sat'\nmax_work = 5" + someBoards:                "work",
		"[[boards]]\nsize = 4":                                         "a family or a file",
		"[[boards]]\nfamily = 'raged'":                                 `no family is called "raged"`,
		"[[boards]]\nfile = 'absent.json'":                             "absent.json",
		"[[boards]]\nfile = '*.txt'":                                   "no file matches",
		"[[boards]]\nfile = 'a'\nsize = 4":                             "for a family",
		someBoards + "count = 0":                                       "1 or more",
		someBoards + "count = 99999999999":                             "past the limit",
		someBoards + "fill = 0":                                        "cannot be 0",
		someBoards + "fill = nan":                                      "0 or more",
		external:                                                       "no command",
		external + "command = './a {file}'":                            "no shell",
		external + "command = ['./absent']":                            "cannot run ./absent",
		external + "command = ['a', '{input}']":                        "{input} is none of",
		external + "command = ['a']\ninput = 'xml'":                    `not "xml"`,
		external + "command = ['a']\nencoding = 'edge'":                "only for",
		external + "command = ['a']\ninput = 'cnf'\nencoding = 'x'":    `encoding cannot be "x"`,
		someBoards + "[[external]]\nname = 'dlx'":                      `two strategies are called "dlx"`,
		someBoards + "[[external]]\nname = 'own'":                      `two strategies are called "own"`,
		"strategies = 'x'" + external + "command = ['no-such-solver']": "none of the strategies is installed",
	} {
		if _, err := load(t, experiment); err == nil || !strings.Contains(err.Error(), want) ||
			!strings.Contains(err.Error(), "e.toml: ") {
			t.Errorf("%q: got %v, want the file's name and %q", experiment, err, want)
		}
	}
}

func names(m record.Manifest) (list []string) {
	for _, s := range m.Strategies {
		list = append(list, s.Name)
	}
	return list
}

func warnings(t *testing.T, experiment string, files ...string) (e *Experiment, text string) {
	t.Helper()
	e, err := loadWith(t, Options{Warn: func(message string) { text += message + "\n" }}, experiment, files...)
	if err != nil {
		t.Fatal(err)
	}
	return e, text
}

const withSettings = `
[[external]]
name = "x"
command = ["go", "-n={noise}", "{rule}/{depth}", "{file}"]
settings.noise = {default = 0.5, min = 0, max = 1}
settings.rule = {values = ["a", "b"]}
settings.depth = {default = 3, min = 1, max = 9}
`

func TestBracesMakeEveryCombination(t *testing.T) {
	e,
		warned := warnings(t,
		`strategies = ["dlx:restarts={none, luby},branch={first,fewest}", "{sat,greedy}",
			"dlx:branch=first,restarts=none"]`+someBoards)
	want := []string{"dlx:restarts=none,branch=first", "dlx:restarts=none,branch=fewest",
		"dlx:restarts=luby,branch=first", "dlx:restarts=luby,branch=fewest", "sat", "greedy"}
	if got := names(e.Manifest); !slices.Equal(got, want) || !strings.Contains(warned, "is the same strategy as") {
		t.Errorf("got %q, and the warnings %q", got, warned)
	}
}

func TestSettingsFillTheCommand(t *testing.T) {
	m := mustLoad(t, `strategies = ["x", "x:rule=b,noise=.250"]`+someBoards+withSettings)
	plain, set := m.Strategies[0], m.Strategies[1]
	if !slices.Equal(plain.Command, []string{"go", "-n=0.5", "a/3", "{file}"}) ||
		!slices.Equal(set.Command, []string{"go", "-n=0.25", "b/3", "{file}"}) {
		t.Errorf("the commands are %q and %q", plain.Command, set.Command)
	}
	want := []record.Setting{{Name: "depth", Default: "3", Range: &record.Range{Min: 1, Max: 9, Whole: true}},
		{Name: "noise", Default: "0.5", Range: &record.Range{Max: 1}},
		{Name: "rule", Default: "a", Values: []string{"a", "b"}}}
	if set.Base != "x" || set.Settings["noise"] != "0.25" || !reflect.DeepEqual(set.Declared, want) {
		t.Errorf("got %+v", set)
	}
}

func TestASolversNameMayHaveColonsAndBraces(t *testing.T) {
	const table = "\n[[external]]\ncommand = ['go']\nname = "
	m := mustLoad(t, "strategies = ['x', 'x:v2', 'y{1}']"+someBoards+table+"'x'"+table+"'x:v2'"+table+"'y{1}'")
	if got := names(m); !slices.Equal(got, []string{"x", "x:v2", "y{1}"}) || m.Strategies[1].Base != "x:v2" {
		t.Errorf("got %+v", m.Strategies)
	}
}

func TestStrategiesGetOnlyWhatTheyCanTake(t *testing.T) {
	const boards = "\nboards = [{family = ['aztec', 'queens', 'langford'], size = 4}]"
	if got := names(mustLoad(t, "task = 'count'"+boards)); !slices.Contains(got, "sat") ||
		slices.Contains(got, "greedy") || slices.Contains(got, "own") {
		t.Errorf("the strategies that count are %q", got)
	}
	e, warned := warnings(t, "strategies = ['greedy', 'x', 'y']"+boards+withSettings+
		"[[external]]\nname = 'y'\ninput = 'dlx'\ncommand = ['go']\nskip = ['queens', 'quens']")
	var got []string
	for _, key := range e.Manifest.Keys() {
		got = append(got, key.Strategy+" "+key.Instance)
	}
	if want := []string{"greedy aztec-4", "x aztec-4", "y aztec-4", "y langford-4"}; !slices.Equal(got, want) ||
		strings.Count(warned, "only some of the boards") != 2 || !strings.Contains(warned, `"quens"`) {
		t.Errorf("got %q, and the warnings %q", got, warned)
	}
}

func TestCoversFromFiles(t *testing.T) {
	m := mustLoad(t, "strategies = 'dlx'\nboards = [{file = 'set/*'}]", "set/a.dlx",
		"\ufeff| Solutions: 02\r\na b\r\na\r\nb\r\na b\r\n", "set/b.DLX", "a\n| solutions: many\n")
	a, b := m.Instances[0], m.Instances[1]
	if a.Name != "a" || a.Kind != record.Cover || a.Family != "set" || a.Count != "2" || a.Items != 2 ||
		a.Options != 3 || b.Kind != record.Cover || b.Count != "" {
		t.Errorf("got %+v", m.Instances)
	}
}

func TestPaperworkAmongBoardsIsSkipped(t *testing.T) {
	const experiment = "boards = [{file = 'set'}]"
	files := []string{"set/a.json", domino, "set/README.txt", "Some boards.", "set/LICENSE", "Free.", "set/notice.json",
		tromino}
	if e, warned := warnings(t, experiment, files...); len(e.Problems) != 2 || strings.Count(warned, "skipping") != 2 {
		t.Errorf("got %d boards, and the warnings %q", len(e.Problems), warned)
	}
	for _, files := range [][]string{append(files, "set/b.json", "{"), {"set/README", "No boards."}} {
		if _, err := load(t, experiment, files...); err == nil {
			t.Errorf("%q gave no error", files)
		}
	}
}

func TestOneBareSeedIsPointedOut(t *testing.T) {
	for seeds, want := range map[string]bool{"10": true, "[10]": false, "1": false} {
		if e, warned := warnings(t, "seeds = "+seeds+someBoards); len(e.Manifest.Seeds) != 1 ||
			strings.Contains(warned, "the one seed 10") != want {
			t.Errorf("seeds = %s gave %v, and the warnings %q", seeds, e.Manifest.Seeds, warned)
		}
	}
}

func TestErrorsOfTasksSettingsAndTypes(t *testing.T) {
	x := someBoards + "[[external]]\nname = 'x'\ncommand = ['go', '{a}']\n"
	plain, counting := strings.Replace(x, "{a}", "a", 1), "task = 'count'\n"
	for experiment, want := range map[string]string{
		"task = 'tile'" + someBoards:                                      `no task is called "tile"; there are`,
		counting + "strategies = 'greedy'" + someBoards:                   "greedy cannot do the task count on puzzles",
		counting + plain + "input = 'cnf'":                                "several models",
		counting + plain + "answer = '('":                                 "answer: error parsing",
		counting + plain + "answer = 'x'":                                 "one group",
		plain + "answer = '(x)'":                                          "no solution to verify",
		plain + "takes = 'holes'":                                         "lists some of",
		strings.Replace(plain, "ragged", "queens", 1):                     `without input = "dlx"`,
		"strategies = 'dlx:branch={first'" + someBoards:                   "in pairs",
		"strategies = 'dlx:{a,{b}}'" + someBoards:                         "in pairs",
		"strategies = '" + strings.Repeat("{a,b}", 60) + "'" + someBoards: "past the limit",
		"strategies = 'x:noise=2'" + someBoards + withSettings:            "a number from 0 to 1",
		"strategies = 'x:depth=1.5'" + someBoards + withSettings:          "a whole number from 1 to 9",
		"strategies = 'own:a=1'" + someBoards:                             "it has none",
		x:                                                                 "{a} is none of",
		plain + "settings.a.values = [1]":                                 "would have no effect",
		x + "settings.a = {min = 0, max = 1}":                             "write {default",
		x + "settings.a = {default = 2, min = 0, max = 1}":                "in that order",
		x + "settings.a = {default = 0, min = 0, max = inf}":              "not a number between",
		x + "settings.a = {values = ['b,c']}":                             "without any of",
		x + "settings.a = {values = [1, '1.0']}":                          "listed twice",
		x + "settings.a = {values = ['b'], default = 'c'}":                "not among",
		x + "settings.a = {value = ['b']}":                                `unknown key "value" in the setting a`,
		x + "settings.seed = {values = [1]}":                              "fills that in",
		x + "settings.a = 1":                                              "must be a table",
		someBoards + "[[external]]":                                       "[[external]] 1 has no name",
		"timeout = ['1s', '2s']":                                          "a list is not a time",
		"threads = {a = 1}":                                               "a table is not a whole number",
		"seeds = [[1]]":                                                   "a list is not a whole number",
		"name = [1]":                                                      "must be text in quotes",
		"boards = 'b.json'":                                               "must be a list of tables",
		plain + "own_clock = 'yes'":                                       "must be true or false",
	} {
		if _, err := load(t, experiment); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", experiment, err, want)
		}
	}
}

func FuzzExpand(f *testing.F) {
	f.Add("a:b={1,2},c={x, y,}")
	f.Fuzz(func(t *testing.T, written string) {
		names, err := expand(written)
		if err == nil && (len(names) == 0 || len(names) > maxStrategies ||
			strings.ContainsAny(strings.Join(names, ""), "{}")) {
			t.Errorf("%q gave %q", written, names)
		}
	})
}

func FuzzParse(f *testing.F) {
	f.Add(string(defaultFile))
	f.Add("memory = '1GiB'\nseeds = [1, 2]\n[[external]]\ncommand = ['a', '{file}']\n[[boards]]\nfill = [1, 0.5]")
	f.Add(withSettings)
	f.Fuzz(func(t *testing.T, text string) {
		got, err := parse(strings.NewReader(text))
		if err != nil {
			return
		}
		if got.Timeout <= 0 || got.Memory <= 0 || got.Threads <= 0 || len(got.Seeds.list) == 0 {
			t.Errorf("accepted %+v", got)
		}
		for _, x := range got.External {
			settings, _ := declare(x.Settings)
			for _, s := range settings {
				if _, err := setting.Parse(settings, s.Name+"="+s.Values[0]); err != nil {
					t.Errorf("a default is refused: %v", err)
				}
			}
		}
	})
}
