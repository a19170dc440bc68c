package experiment

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/packlab/packlab"
	"github.com/packlab/packlab/bench/internal/record"
)

const (
	someBoards = "\n[[boards]]\nfamily = 'ragged'\nsize = 6\n"
	domino     = `{"height": 1, "width": 2, "pieces": [[1, 2]]}`
	tromino    = `{"height": 1, "width": 3, "pieces": [[1, 3]]}`
)

// load reads an experiment from a folder that also holds files, given as name and content.
func load(t *testing.T, experiment string, files ...string) (*Experiment, error) {
	t.Helper()
	dir := t.TempDir()
	for file := range slices.Chunk(append(files, "e.toml", experiment), 2) {
		path := filepath.Join(dir, file[0])
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(file[1]), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	return Load(t.Context(), filepath.Join(dir, "e.toml"), Options{Extra: []string{"own"}, Warn: func(string) {}})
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
	if want := (record.Limits{Threads: 1, Timeout: 10, Memory: 2 << 30}); m.Name != "e" || m.Limits != want || !slices.Equal(m.Seeds, []uint64{1}) {
		t.Errorf("got %+v", m)
	}
	first, err := Default(t.Context(), Options{Extra: []string{"own"}})
	if err != nil {
		t.Fatal(err)
	}
	if want := len(packlab.Strategies()) + 1; len(m.Strategies) != want || len(first.Manifest.Strategies) != want {
		t.Errorf("got %v and %v, want every strategy", m.Strategies, first.Manifest.Strategies)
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
	const full = "timeout = '1m'\nseeds = [4, 5]\nstrategies = ['dlx', 'sat']\n[[boards]]\nfamily = 'full'\nsize = [6, 8]\ncount = 5\n"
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
	files := []string{"sets/a.json", named(domino), "sets/b.json", named(tromino), "sets/.hidden", "?", "two.jsonl", named(domino) + named(tromino)}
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
	e, err := load(t, "[[boards]]\nfile = 'b.json'\nrotate = false", "b.json", `{"height": 2, "width": 1, "pieces": [[1, 2]], "expect": "solved"}`)
	if err != nil || !e.Boards[0].NoRotate || e.Boards[0].Expect != 0 {
		t.Errorf("got %+v, %v", e, err)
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
	if e, err := load(t, experiment); err != nil || len(e.Boards) != 1 || !e.UsesEnvironment {
		t.Errorf("got %+v, %v", e, err)
	}
}

func TestSkipsWhatIsNotInstalled(t *testing.T) {
	for _, table := range []string{
		"command = ['no-such-solver']",
		"command = ['./no-such-solver']",
		"command = ['go']\nprobe = ['go', 'no-such-command']",
	} {
		m := mustLoad(t, "strategies = ['x', 'dlx']"+someBoards+"[[external]]\nname = 'x'\ninstall = 'ask Knuth'\n"+table)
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
		external + "command = ['a']\ninput = 'cnf'\nencoding = 'x'":    `no encoding is called "x"`,
		someBoards + "[[external]]\nname = 'dlx'":                      `two strategies are called "dlx"`,
		someBoards + "[[external]]\nname = 'own'":                      `two strategies are called "own"`,
		"strategies = 'x'" + external + "command = ['no-such-solver']": "none of the strategies is installed",
	} {
		if _, err := load(t, experiment); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "e.toml: ") {
			t.Errorf("%q: got %v, want the file's name and %q", experiment, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(string(defaultFile))
	f.Add("memory = '1GiB'\nseeds = [1, 2]\n[[external]]\ncommand = ['a', '{file}']\n[[boards]]\nfill = [1, 0.5]")
	f.Fuzz(func(t *testing.T, text string) {
		if got, err := parse(strings.NewReader(text)); err == nil && (got.Timeout <= 0 || got.Memory <= 0 || got.Threads <= 0 || len(got.Seeds) == 0) {
			t.Errorf("accepted %+v", got)
		}
	})
}
