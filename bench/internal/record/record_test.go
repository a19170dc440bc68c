package record

import (
	"cmp"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/packlab/packlab/encode/cover"
	"github.com/packlab/packlab/puzzle"
)

const minimal = `{"version":1,"instance":"a","strategy":"s","seed":1,"threads":1,"seconds":0.5,"status":"solved"}`

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func folderWith(t testing.TB, file, content string) string {
	dir := t.TempDir()
	check(t, os.WriteFile(filepath.Join(dir, file), []byte(content), 0o666))
	return dir
}

func read(t testing.TB, dir string) *Folder {
	t.Helper()
	folder, err := Read(dir)
	check(t, err)
	return folder
}

func appendRun(t testing.TB, path string, run Run) {
	log, err := OpenLog(path)
	check(t, err)
	check(t, log.Append(run))
	check(t, log.Close())
}

func domino(t *testing.T, name string) *puzzle.Puzzle {
	board, err := puzzle.ParseBoard("00 ")
	check(t, err)
	return &puzzle.Puzzle{Name: name, Board: board, Pieces: []puzzle.Piece{{H: 1, W: 2}}}
}

func TestFolderReadsBackAsWritten(t *testing.T) {
	dir, boards := t.TempDir(), []*puzzle.Puzzle{domino(t, "a"), domino(t, "<b>")}
	manifest := Manifest{Version: Version, Name: "x", Task: Solve, Limits: Limits{1, 2, 3, 4},
		Seeds:      []uint64{1, 1<<64 - 1},
		Strategies: []Strategy{{Name: "s", Base: "s"}, {Name: "absent", Base: "absent", Skipped: "not installed"}},
		Instances:  []Instance{Describe(boards[0], "f", map[string]float64{"size": 3})}}
	check(t, WriteManifest(dir, manifest))
	check(t, WriteBoards(dir, boards))
	var runs []Run
	for i, key := range manifest.Keys() {
		runs = append(runs, Run{Version: Version, Key: key, Status: Solved, Seconds: 1e-7, Limits: manifest.Limits,
			Stats: puzzle.Stats{"work": 5}, Solution: puzzle.Solution{{}}})
		appendRun(t, filepath.Join(dir, RunsFile(i+1, 2)), runs[i])
	}
	want := &Folder{Path: dir, Manifest: &manifest, Files: []string{"runs-1-of-2.jsonl", "runs-2-of-2.jsonl"},
		Opinions: map[string][]Run{}, Lengths: []int{1, 1}, Runs: runs}
	if got := read(t, dir); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v\nwant %+v", got, want)
	}
	got, err := ReadBoards(dir, "<b>")
	if check(t, err); len(got) != 1 || !reflect.DeepEqual(got["<b>"], boards[1]) {
		t.Errorf("got the boards %v", got)
	}
}

// Published results name their boards by this hash, so it must never change.
func TestHashIsFixed(t *testing.T) {
	// printf '00 \n1x2\nrotate true\n' | sha256sum
	const want = "9f2faf363c6f362b"
	if got := Hash(domino(t, "any name")); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAppendAfterEveryPossibleTear(t *testing.T) {
	for length := range len(minimal) + 1 {
		dir := folderWith(t, "runs.jsonl", minimal+"\n"+minimal[:length])
		before := read(t, dir)
		if torn := 0 < length && length < len(minimal); torn != (len(before.Damaged) == 1) {
			t.Fatalf("%d bytes: damaged lines %q", length, before.Damaged)
		}
		appendRun(t, filepath.Join(dir, "runs.jsonl"), before.Runs[0])
		if after := read(t, dir); len(after.Runs) != len(before.Runs)+1 || len(after.Damaged) > 0 {
			t.Fatalf("%d bytes: %d runs, then %d and the damaged lines %q", length, len(before.Runs), len(after.Runs),
				after.Damaged)
		}
	}
}

func TestBadLineCostsOnlyItself(t *testing.T) {
	for _, c := range []struct{ old, new, cause string }{
		{`"solved"`, `"fine"`, `"fine" is not a status`},
		{`"seconds":0.5,`, ``, "needs its seconds"},
		{`"solved"`, `"counted"`, "a count is"},
		{`"solved"`, `"counted","count":"07"`, "a count is"},
		{`0.5`, `-2`, "negative"},
		{`0.5`, `1e308`, "too long"},
		{`"version":1,`, ``, "needs a version"},
		{`"instance":"a",`, ``, "needs an instance"},
		{minimal, "\x00\x00", "invalid character"},
	} {
		folder := read(t, folderWith(t, "runs.jsonl",
			"\ufeff"+minimal+"\r\n\r\n"+strings.Replace(minimal, c.old, c.new, 1)+"\r\n"+minimal))
		damaged := strings.Join(folder.Damaged, "\n")
		if len(folder.Runs) != 2 || !strings.HasPrefix(damaged, "runs.jsonl:3: ") ||
			!strings.Contains(damaged, c.cause) {
			t.Errorf("%s: %d runs, and damaged: %s", c.cause, len(folder.Runs), damaged)
		}
	}
}

func TestLaterVersionsAreRefused(t *testing.T) {
	for _, file := range []string{"runs.jsonl", ManifestFile} {
		_, err := Read(folderWith(t, file, `{"seed":"now a string","seeds":"too","version":2}`))
		if err == nil || !strings.Contains(err.Error(), file) ||
			!strings.Contains(err.Error(), "version 2 is from a later packlab") {
			t.Errorf("%s: got %v", file, err)
		}
	}
}

func TestCoverKeepsItsHashInTheFolder(t *testing.T) {
	describe := func(text string) (Instance, *cover.Problem) {
		p, err := cover.Read(strings.NewReader(text), cover.ReadOptions{})
		check(t, err)
		return DescribeCover(p, "c", "f", nil), p
	}
	const text = "1:2|a-long-name | x y\na-long-name x:red y:blue\na-long-name y:red x:red\n"
	dir := t.TempDir()
	instance, p := describe(text)
	check(t, WriteCover(dir, instance, p))
	stored, err := os.ReadFile(filepath.Join(dir, instance.File()))
	check(t, err)
	if got, _ := describe(string(stored)); !reflect.DeepEqual(got, instance) {
		t.Errorf("stored %+v, and read %+v", instance, got)
	}
	for _, change := range [][2]string{{"1:2|", "2|"}, {"y:red", "y:blue"}, {" y:red", " y"}} {
		if other, _ := describe(strings.Replace(text, change[0], change[1], 1)); other.Hash == instance.Hash {
			t.Errorf("%q in place of %q keeps the hash", change[1], change[0])
		}
	}
}

func TestDetachedWriterDoesNoHarm(t *testing.T) {
	dir := folderWith(t, "runs.jsonl", minimal+"\n")
	path, run := filepath.Join(dir, "runs.jsonl"), read(t, dir).Runs[0]
	late, err := OpenLog(path)
	check(t, err)
	defer late.Close()
	if err := Detach(path); err != nil && runtime.GOOS == "windows" {
		t.Skip(err)
	}
	run.Seed = 2
	appendRun(t, path, run)
	want := read(t, dir)
	run.Seed = 333
	check(t, late.Append(run))
	if got := read(t, dir); len(got.Runs) != 2 || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

// A part has the same runs as the whole has on its instances, however they are written.
func FuzzReadPart(f *testing.F) {
	f.Add("a", "b")
	f.Add(`<"é\`, `<`)
	f.Fuzz(func(t *testing.T, wanted, other string) {
		dir := folderWith(t, "runs.jsonl",
			strings.ReplaceAll(minimal, ":", ": ")+"\n"+strings.Replace(minimal, `"a"`, `"\u0061"`, 1)+"\n")
		for _, name := range []string{wanted, other} {
			appendRun(t, filepath.Join(dir, "runs.jsonl"),
				Run{Key: Key{Instance: cmp.Or(name, "a"), Strategy: "s"}, Status: Timeout})
		}
		part, err := ReadPart(dir, nil, Part{Instances: map[string]bool{wanted: true}})
		check(t, err)
		want := slices.DeleteFunc(read(t, dir).Runs, func(run Run) bool { return run.Instance != wanted })
		if len(part.Runs) != len(want) || len(want) > 0 && !reflect.DeepEqual(part.Runs, want) {
			t.Errorf("got %+v, want %+v", part.Runs, want)
		}
	})
}
