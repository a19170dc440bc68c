package main

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/puzzle"
)

func sampleFolder() *record.Folder {
	run := func(strategy string, threads int, status record.Status) record.Run {
		return record.Run{Key: record.Key{Instance: `a,"b"`, Strategy: strategy, Seed: 1}, Status: status,
			Limits: record.Limits{Threads: threads}, Stats: puzzle.Stats{"work": 5, "nodes": 2}}
	}
	counter := run("counter", 1, record.Counted)
	counter.Count = "112"
	return &record.Folder{
		Manifest: &record.Manifest{
			Seeds:      []uint64{1},
			Instances:  []record.Instance{{Name: `a,"b"`, Hash: "01"}, {Name: "c", Hash: "02"}},
			Strategies: []record.Strategy{{Name: "outside", Command: []string{"solver"}}},
		},
		Runs: []record.Run{run("serial", 1, record.Solved), run("parallel", 2, record.Solved),
			run("outside", 1, record.Solved), run("slow", 1, record.Timeout), counter},
	}
}

func TestCheck(t *testing.T) {
	path := filepath.Join(t.TempDir(), "check.csv")
	if err := factsOf(sampleFolder()).write(path); err != nil {
		t.Fatal(err)
	}
	committed, err := readFacts(path)
	if err != nil {
		t.Fatal(err)
	}
	lose := func(f *record.Folder) { f.Manifest.Instances = f.Manifest.Instances[:1] }
	uninstall := func(f *record.Folder) {
		f.Manifest.Strategies[0].Skipped, f.Runs = "not installed", slices.Delete(f.Runs, 2, 3)
	}
	for name, c := range map[string]struct {
		change     func(*record.Folder)
		someBoards bool
		passes     bool
		says       string
	}{
		"a slower machine": {func(f *record.Folder) {
			f.Runs[0].Status, f.Runs[0].Stats = record.Timeout, nil
		}, false, true, "3 runs"},
		"a smaller machine": {func(f *record.Folder) { f.Runs[0].Status = record.Memout }, false, true, "3 runs"},
		"a missing solver":  {uninstall, false, true, "3 runs"},
		"a crash": {func(f *record.Folder) {
			f.Runs[2].Status = record.Crash
		}, false, false, "is crash [], and was solved"},
		"giving up": {func(f *record.Folder) {
			f.Runs[1].Status = record.Unknown
		}, false, false, "is unknown [], and was solved"},
		"a lost run":        {func(f *record.Folder) { f.Runs = f.Runs[1:] }, false, false, "is no longer run"},
		"a count":           {func(f *record.Folder) { f.Runs[4].Count = "111" }, false, false, "is counted 111"},
		"a faster machine":  {func(f *record.Folder) { f.Runs[3].Status = record.Solved }, false, true, "4 runs"},
		"parallel counters": {func(f *record.Folder) { f.Runs[1].Stats["work"]++ }, false, true, "0 differences"},
		"outside counters":  {func(f *record.Folder) { f.Runs[2].Stats["work"]++ }, false, true, "0 differences"},
		"serial counters": {func(f *record.Folder) { f.Runs[0].Stats["work"]++ }, false, false,
			"[nodes=2 work=6], and was solved [nodes=2 work=5]"},
		"a verdict": {func(f *record.Folder) {
			f.Runs[2].Status = record.Infeasible
		}, false, false, "is infeasible"},
		"a board": {func(f *record.Folder) {
			f.Manifest.Instances[1].Hash = "03"
		}, true, false, "hash 03, and had 02"},
		"a board's name": {func(f *record.Folder) {
			f.Manifest.Instances[1].Name = "d"
		}, false, false, `"d" is new`},
		"a lost board":      {lose, false, false, `"c" is gone`},
		"a user's subset":   {lose, true, true, "1 of 2 boards"},
		"nothing in common": {func(f *record.Folder) { f.Runs = nil }, false, false, "0 runs"},
	} {
		folder := sampleFolder()
		c.change(folder)
		var output strings.Builder
		err := factsOf(folder).check(&output, committed, c.someBoards)
		if (err == nil) != c.passes || !strings.Contains(output.String(), c.says) {
			t.Errorf("%s: got %v after %q", name, err, &output)
		}
	}
}
