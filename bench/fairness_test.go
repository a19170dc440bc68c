//go:build unix

package bench_test

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/packlab/packlab/bench"
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/puzzle"
)

// A stacker minimizes by itself. It puts the pieces one above another, first with a row between
// them and then without, and calls that optimal.
type stacker struct {
	puzzle.Solver
	hangs bool
}

func (s stacker) Minimize(
	_ context.Context, p *puzzle.Puzzle, _ puzzle.Options, report func(puzzle.Improvement) bool,
) (puzzle.Stats, error) {
	for _, gap := range []int{1, 0} {
		var stack puzzle.Solution
		height := 0
		for _, piece := range p.Pieces {
			stack, height = append(stack, puzzle.Placement{Row: height}), height+piece.H+gap
		}
		report(puzzle.Improvement{Solution: stack, Bound: height * (1 - gap)})
	}
	if s.hangs && p.Name != "warm-up" {
		time.Sleep(time.Hour)
	}
	return nil, nil
}

// A row is a strategy's figures in a report.
type row struct {
	Strategy             string
	Decided, Unconfirmed int
}

func (l lab) rows() map[string]row {
	l.Helper()
	var report struct{ Overall struct{ Strategies []row } }
	l.check(json.Unmarshal([]byte(l.releasedReport(bench.ReportOptions{Format: "json"})), &report))
	rows := map[string]row{}
	for _, r := range report.Overall.Strategies {
		rows[r.Strategy] = r
	}
	return rows
}

func (l lab) runOf(strategy string) (found record.Run) {
	for _, run := range l.folder().Runs {
		if run.Strategy == strategy {
			found = run
		}
	}
	return found
}

func TestARowShowsOnlyWhatItsStrategyFound(t *testing.T) {
	l := newLab(t, `task = "height"
timeout = "3s"
opinion_timeout = "1m"
strategies = ["go-idle", "go-stacker", "go-sleeper"]
boards = [{file = "b.json"}]`)
	l.write("b.json", `{"width": 3, "pieces": [[2, 2], [2, 2]]}`)
	l.start().ends(0)
	if idle := l.runOf("go-idle"); idle.Claims() {
		t.Errorf("a solver that does nothing has %+v", idle)
	}
	for _, name := range []string{"go-stacker", "go-sleeper"} {
		run := l.runOf(name)
		if n := len(run.Trace); n != 2 || run.Trace[0].Value != 5 || run.Trace[1].Bound != 4 ||
			l.rows()[name].Decided != 1 {
			t.Errorf("got %+v", run)
		}
	}
}

func TestOnlyAutoIsCreditedWithTheScreening(t *testing.T) {
	l := newLab(t, "strategies = ['auto', 'go-idle', 'greedy', 'x']\nopinion_timeout = '1m'\n"+
		"boards = [{file = 'b.json'}]"+outside("x", "cnf", "say", "s UNKNOWN"))
	l.write("b.json", `{"height": 2, "width": 2, "pieces": [[1, 3]]} {"height": 2, "width": 2, "pieces": [[1, 4]]}`)
	l.start().ends(0, "go-idle is run on none of the boards", "packlab refutes that first")
	if rows := l.rows(); len(rows) != 1 || rows["auto"].Decided != 2 {
		t.Errorf("got %+v", rows)
	}
}

func TestAMemberChangesNoRow(t *testing.T) {
	// No opinion ends within a nanosecond.
	l := newLab(t, "timeout = '1m'\nopinion_timeout = '1ns'\nstrategies = ['auto']\nboards = [{file = 'b.json'}]")
	l.write("b.json", `{"height": 3, "width": 3, "pieces": [[2, 2], [2, 2], [1, 1]]}`)
	l.start().ends(0, "are unconfirmed", "opinion_timeout")
	alone := l.rows()["auto"]
	l.edit("'auto'", "'auto', 'axis', 'go-renamed'")
	l.start().ends(0)
	if beside := l.rows()["auto"]; alone != beside || alone.Unconfirmed != 1 {
		t.Errorf("alone %+v, and beside its member %+v", alone, beside)
	}
	l.edit("'1ns'", "'1m'")
	l.start().ends(0)
	if rows := l.rows(); rows["auto"].Decided+rows["axis"].Decided+rows["go-renamed"].Decided != 3 {
		t.Errorf("with time for a certificate: %+v", rows)
	}
}

func TestEchoesConvictNobodyButThemselves(t *testing.T) {
	const seven = `{"status":"counted","count":"7"}`
	l := newLab(t, "task = 'count'\nopinion_timeout = '1m'\nstrategies = ['auto', 'a', 'b']\n"+
		"boards = [{file = 'b.json'}]"+outside("a", "json", "say", seven)+outside("b", "json", "say", "", seven))
	l.launch("mybench", "e.toml", "--out", "out").ends(1, "a is wrong", "b is wrong", "auto and dlx (a second opinion)")
}

const chessboard = `{"version":1,"steps":[{"rule":"colouring","weights":[[1,0],[0,1]],"multipliers":[]}]}`

// longCertificate returns chessboard with so many MiB of spaces in it.
func longCertificate(mebibytes int) string {
	return "{" + strings.Repeat(" ", mebibytes<<20) + chessboard[1:]
}

func TestLongAnswersAreRead(t *testing.T) {
	l := newLab(t, "timeout = '1m'\nstrategies = ['go-verbose', 'x']\nboards = [{file = 'b.json'}]"+
		outside("x", "json", "verbose", "20"))
	l.write("b.json", `{"board": ["000", " 0 "], "pieces": [[1, 2], [1, 2]]}`)
	l.start().ends(0)
	for _, name := range []string{"go-verbose", "x"} {
		if run := l.runOf(name); !run.Certified {
			t.Errorf("got %+v", run)
		}
	}
}

// A trillion cells would take far more than the memory limit, and than any machine has.
func TestNothingWorksByTheCellOnAHugeRectangle(t *testing.T) {
	const pieces = "[[400000, 1000000], [600000, 300000], [600000, 700000]]"
	l := newLab(t, "timeout = '1m'\nstrategies = ['auto', 'dlx', 'x', 'y', 'z']\nboards = [{file = 'b.json'}]"+
		outside("x", "json", "say", `{"status":"unknown"}`)+outside("y", "dlx", "crash")+outside("z", "json", "crash"))
	l.write("b.json", fmt.Sprintf(`{"height": 1000000, "width": 1000000, "pieces": %s}`, pieces))
	l.start().ends(0)
	for name, want := range map[string]record.Status{"auto": record.Solved, "x": record.Unknown, "z": record.Crash} {
		if run := l.runOf(name); run.Status != want {
			t.Errorf("got %+v", run)
		}
	}
	if run := l.runOf("y"); run.Status.Failed() || run.Reason == "" {
		t.Errorf("the board was not kept from an encoding by the cell: %+v", run)
	}
	l.search("shrink", "z").ends(0, "shrunk to 1 piece on 1 x 1")
	l.search("hunt", "auto", "--runs", "8", "--count", "1").ends(0, `"height":1000000`)
}
