package report

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/puzzle"
)

// A fixture is the content of a folder. Its times are invented.
type fixture struct {
	manifest record.Manifest
	boards   []*puzzle.Puzzle
	runs     []record.Run
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newFixture runs the strategies, each slower than the one before, with two
// seeds. Each family sweeps size and, from 4 boards on, fill.
func newFixture(t testing.TB, strategies, families []string, boardsEach int) *fixture {
	f := &fixture{manifest: record.Manifest{Name: families[0] + " and others",
		Question: "Does " + strategies[0] + " win?",
		Limits:   record.Limits{Threads: 1, Timeout: 2, Memory: 2 << 30}, Seeds: []uint64{1, 2},
		Build:   record.Build{ID: "0123456789ab", Revision: "fedcba9876543210", Go: "go1.26"},
		Machine: record.Machine{CPU: "Abacus", Cores: 2, OS: "linux", Arch: "amd64"}}}
	for _, name := range strategies {
		f.manifest.Strategies = append(f.manifest.Strategies, record.Strategy{Name: name})
	}
	random := rand.NewPCG(1, 1)
	for _, family := range families {
		for i := range boardsEach {
			// A solid margin gives each board a hash of its own.
			size, n := 2+i%3, len(f.boards)
			board, err := puzzle.NewBoard(2+n/100, 4+n%100, func(row, col int) bool { return row < 2 && col < size })
			check(t, err)
			p := &puzzle.Puzzle{Name: fmt.Sprint(family, "-", i), Board: board,
				Pieces: slices.Repeat([]puzzle.Piece{{H: 1, W: size}}, 2)}
			f.boards = append(f.boards, p)
			parameters := map[string]float64{"size": float64(size), "fill": float64(1+i/3%2) / 2}
			instance := record.Describe(p, family, parameters)
			instance.Identity = instance.Hash // or most would be copies
			f.manifest.Instances = append(f.manifest.Instances, instance)
			for rank, strategy := range strategies {
				for _, seed := range f.manifest.Seeds {
					micros := (10 + random.Uint64()%90) << min(rank*2*size, 20)
					f.add(record.Key{Instance: p.Name, Strategy: strategy, Seed: seed}, min(micros, 2e6))
				}
			}
		}
	}
	return f
}

func (f *fixture) add(key record.Key, micros uint64) {
	run := record.Run{Key: key, Status: record.Solved, Solution: puzzle.Solution{{}, {Row: 1}},
		Limits: f.manifest.Limits, Build: f.manifest.Build.ID,
		Seconds: float64(micros) / 1e6, CPUSeconds: float64(micros) / 1e6, EncodingSeconds: float64(micros/4) / 1e6,
		SearchSeconds: float64(micros-micros/4) / 1e6,
		PeakMemory:    int64(8<<20 + micros*50), Stats: puzzle.Stats{"work": int64(micros)}}
	if run.Seconds == run.Timeout {
		run.Status, run.Solution = record.Timeout, nil
	}
	f.runs = append(f.runs, run)
}

// write saves the fixture in a new folder, its runs dealt out to so many shards.
func (f *fixture) write(t testing.TB, shards int) string {
	dir := t.TempDir()
	check(t, record.WriteManifest(dir, f.manifest))
	check(t, record.WriteBoards(dir, f.boards))
	for shard := range shards {
		log, err := record.OpenLog(filepath.Join(dir, record.RunsFile(shard+1, shards)))
		check(t, err)
		for i := shard; i < len(f.runs); i += shards {
			check(t, log.Append(f.runs[i]))
		}
		check(t, log.Close())
	}
	return dir
}

// ordinary has something for every section of a report.
func ordinary(t testing.TB) *fixture {
	f := newFixture(t, []string{"auto", "dlx", "sat:encoding=edge"}, []string{"ragged", "full"}, 6)
	f.manifest.Strategies = append(f.manifest.Strategies, record.Strategy{Name: "peer", Skipped: "not on PATH"})
	f.runs[2].Status, f.runs[2].Reason = record.Crash, "signal: killed"
	for i := 4; i < 6; i++ {
		f.runs[i].Status = record.Unknown
	}
	f.runs[3].Status = record.Memout
	return f
}

// counting has runs on exact covers. On the first, mine is outvoted; on the second, nothing settles its count.
func counting(t testing.TB) *fixture {
	f := newFixture(t, []string{"dlx", "mine:rule=a", "mine:rule=b", "sat"}, []string{"queens"}, 6)
	f.manifest.Task, f.boards = record.Count, nil
	for i, old := range f.manifest.Instances {
		f.manifest.Instances[i] = record.Instance{Name: old.Name, Kind: record.Cover, Family: old.Family, Items: 10 + i,
			Options: 20 << i, Hash: old.Hash}
	}
	for i := range f.runs {
		run, board := &f.runs[i], i/8
		run.Status, run.Count, run.Seconds, run.Solution = record.Counted, fmt.Sprint(100+board), min(run.Seconds, 1),
			nil
		switch {
		case board < 2 && strings.HasPrefix(run.Strategy, "mine"):
			run.Count, run.Output = "99", "output/claim.txt"
		case board == 1 && run.Strategy == "sat":
			run.Status, run.Count, run.Seconds = record.Timeout, "", 2
		}
	}
	return f
}

func hostileNames() []string {
	return []string{"a|b", "<b>", "50%_x", "=1+1", `it's "$(false)" \&`, "</svg><script>document.title=1</script>",
		"\x1b[2J\nü日\u202e"}
}

func hostileCounter() string { return "#" + strings.Join(hostileNames(), "") }

// hostile has such names everywhere, and a wrong run.
func hostile(t testing.TB) *fixture {
	f := newFixture(t, hostileNames(), hostileNames(), 2)
	for i := range f.runs {
		if f.runs[i].Seed == 1 { // so that every name has a line in the plots
			f.runs[i].Status, f.runs[i].Seconds = record.Solved, min(f.runs[i].Seconds, 1)
		}
		f.runs[i].Stats[hostileCounter()] = f.runs[i].Stats["work"]
	}
	f.runs[0].Status, f.runs[0].Reason = record.Wrong, strings.Join(hostileNames(), " ")
	return f
}

// render returns the report, whether or not a run is wrong.
func render(t testing.TB, options Options, dirs ...string) string {
	t.Helper()
	var out strings.Builder
	if err := Write(&out, dirs, options); !errors.Is(err, ErrWrong) {
		check(t, err)
	}
	return out.String()
}

// packing has runs on strips. loose packs worse where it runs out of time, and the last optimum is too high.
func packing(t testing.TB) *fixture {
	f := newFixture(t, []string{"auto", "loose"}, []string{"strips"}, 8)
	f.manifest.Task = record.Height
	for i, p := range f.boards {
		p.Board, p.Width, p.Optimum = puzzle.Board{}, p.Pieces[0].W, 2+i/7
		f.manifest.Instances[i] = record.Describe(p, "strips", nil)
		f.manifest.Instances[i].Hash, f.manifest.Instances[i].Identity = p.Name, p.Name // or some would be copies
	}
	for i := range f.runs {
		run := &f.runs[i]
		width := f.boards[i/4].Width
		run.Packing = record.Packing{Height: 2, Width: width, Value: 2, Bound: 2}
		if run.Strategy == "loose" && width > 2 {
			run.Status, run.Seconds, run.Packing = record.Timeout, run.Timeout,
				record.Packing{Height: width, Width: width, Value: width, Bound: 1}
		}
	}
	f.runs[7].Packing, f.runs[7].Solution = record.Packing{}, nil
	return f
}
