package main

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/puzzle/scan"
)

// facts are what an experiment shows that no machine can change, by board.
//
// Their file has a row "board,NAME,HASH" for each board, followed by a row
// "run,STRATEGY,SEED,VERDICT,COUNTERS" for each run that decided it. A count's
// verdict is like "counted 112", and an optimum's like "solved 23".
type facts map[string]boardFacts

type boardFacts struct {
	hash string
	runs map[runKey]runFacts
}

type runKey struct{ strategy, seed string }

type runFacts struct {
	status   record.Status // or skipped
	answer   string        // a count, or the least height or area
	counters string        // empty with several threads, and for an outside solver, whose version is not ours to fix
}

// skipped stands for the runs of a solver that is not installed.
const skipped record.Status = "skipped"

func (r runFacts) verdict() string { return strings.TrimSpace(string(r.status) + " " + r.answer) }

// forgiven reports whether the machine alone may have kept the run from a verdict.
func (r runFacts) forgiven() bool {
	return r.status == record.Timeout || r.status == record.Memout || r.status == skipped
}

func factsOf(folder *record.Folder) facts {
	m, f, outside := folder.Manifest, facts{}, map[string]bool{}
	absent := map[runKey]runFacts{}
	for _, strategy := range m.Strategies {
		outside[strategy.Name] = strategy.Command != nil
		if strategy.Skipped != "" {
			for _, seed := range m.Seeds {
				absent[runKey{strategy.Name, fmt.Sprint(seed)}] = runFacts{status: skipped}
			}
		}
	}
	for _, instance := range m.Instances {
		f[instance.Name] = boardFacts{instance.Hash, maps.Clone(absent)}
	}
	for _, run := range folder.Runs {
		var counters []string
		if run.Threads == 1 && !outside[run.Strategy] {
			for _, name := range slices.Sorted(maps.Keys(run.Stats)) {
				counters = append(counters, fmt.Sprint(name, "=", run.Stats[name]))
			}
		}
		answer := run.Count
		if run.Value > 0 {
			answer = strconv.Itoa(run.Value)
		}
		if board, known := f[run.Instance]; known {
			key := runKey{run.Strategy, fmt.Sprint(run.Seed)}
			board.runs[key] = runFacts{run.Status, answer, strings.Join(counters, " ")}
		}
	}
	return f
}

func (b boardFacts) keys() []runKey {
	return slices.SortedFunc(maps.Keys(b.runs), func(x, y runKey) int {
		return slices.Compare([]string{x.strategy, x.seed}, []string{y.strategy, y.seed})
	})
}

func (f facts) write(path string) error {
	var rows [][]string
	for _, name := range slices.Sorted(maps.Keys(f)) {
		board := f[name]
		rows = append(rows, []string{"board", name, board.hash})
		for _, key := range board.keys() {
			if run := board.runs[key]; run.status.Decided() {
				rows = append(rows, []string{"run", key.strategy, key.seed, run.verdict(), run.counters})
			}
		}
	}
	var content strings.Builder
	if err := csv.NewWriter(&content).WriteAll(rows); err != nil {
		return err
	}
	return writeFile(path, content.String())
}

func readFacts(path string) (facts, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	reader := csv.NewReader(scan.Decode(file))
	reader.FieldsPerRecord = -1
	rows, err := reader.ReadAll()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	f := facts{}
	var runs map[runKey]runFacts
	for i, row := range rows {
		switch {
		case len(row) == 3 && row[0] == "board":
			runs = map[runKey]runFacts{}
			f[row[1]] = boardFacts{row[2], runs}
		case len(row) == 5 && row[0] == "run" && runs != nil:
			status, count, _ := strings.Cut(row[3], " ")
			runs[runKey{row[1], row[2]}] = runFacts{record.Status(status), count, row[4]}
		default:
			return nil, fmt.Errorf("%s: row %d is neither a board nor one of its runs", path, i+1)
		}
	}
	return f, nil
}

// check compares f with the committed facts, and says what it found. Every run
// that was decided must end the same way again, unless time or memory ran out or
// its solver is not installed. If someBoards is set, a board that only one side
// has is no difference.
func (f facts) check(w io.Writer, committed facts, someBoards bool) error {
	var differences []string
	differ := func(format string, args ...any) { differences = append(differences, fmt.Sprintf(format, args...)) }
	boards, runs, both := 0, 0, maps.Clone(f)
	maps.Copy(both, committed)
	for _, name := range slices.Sorted(maps.Keys(both)) {
		now, then := f[name], committed[name]
		switch {
		case someBoards && (now.hash == "" || then.hash == ""):
		case now.hash == "":
			differ("board %q is gone", name)
		case then.hash == "":
			differ("board %q is new", name)
		case now.hash != then.hash:
			differ("board %q has the hash %s, and had %s", name, now.hash, then.hash)
		default:
			boards++
			for _, key := range then.keys() {
				was := then.runs[key]
				is, made := now.runs[key]
				switch {
				case !made:
					differ("%s on %q, seed %s, is no longer run", key.strategy, name, key.seed)
				case is != was && !is.forgiven():
					differ("%s on %q, seed %s, is %s [%s], and was %s [%s]", key.strategy, name, key.seed, is.verdict(),
						is.counters, was.verdict(), was.counters)
				}
				if is.status.Decided() {
					runs++
				}
			}
		}
	}
	const shown = 20
	for _, difference := range differences[:min(shown, len(differences))] {
		fmt.Fprintln(w, "differs:", difference)
	}
	fmt.Fprintf(w, "check: %d of %d boards are the same, %d runs were decided both times, %d differences\n", boards,
		len(both), runs, len(differences))
	switch {
	case len(differences) > 0:
		return errDiffers
	case runs == 0:
		return errors.New("no run was decided both times, so nothing was checked")
	}
	return nil
}
