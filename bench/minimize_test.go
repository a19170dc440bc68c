//go:build unix

package bench_test

import (
	"fmt"
	"testing"

	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/bench/internal/tune"
	"github.com/packlab/packlab/puzzle"
)

// squares need a strip of 6 that is 7 high, or a box of 35 cells. Neither is what their area says.
const squares = `{"name": "b", "height": 9, "width": 6, "waste": true, "expect": "solved",
	"pieces": [[1, 1], [2, 2], [3, 3], [4, 4]]}`

func TestGoSolversMinimize(t *testing.T) {
	for task, least := range map[record.Task]int{record.Height: 7, record.Area: 35} {
		t.Run(string(task), func(t *testing.T) {
			const rest = "timeout = '1m'\nstrategies = ['dlx', 'go-honest']\nboards = [{file = 'b.json'}]"
			l := newLab(t, fmt.Sprintf("task = %q\n%s", task, rest))
			l.write("b.json", squares)
			l.start().ends(0, "proved", "1/1")
			for _, run := range l.folder().Runs {
				if run.Status != record.Solved || run.Value != least || run.Bound != least || len(run.Solution) != 4 {
					t.Errorf("got %+v", run)
				}
			}
		})
	}
}

func TestAPackingRefutesABoundAndSoDoesTheReplay(t *testing.T) {
	stacked := `{"status":"solved","height":10,"bound":%d,"solution":[[0,0,0],[1,0,0],[3,0,0],[6,0,0]]}`
	l := newLab(t, "task = 'height'\ntimeout = '1m'\nstrategies = ['dlx', 'x', 'modest']\nboards = [{file = 'b.json'}]"+
		outside("x", "json", "say", fmt.Sprintf(stacked, 8))+outside("modest", "json", "say", fmt.Sprintf(stacked, 5)))
	l.write("b.json", squares)
	l.start().ends(1, "x is wrong in 1 of 1 run", "42.9%")
	l.replayWrong().ends(1, "a bound of 8, but a packing of height 7 is known")
}

func TestSearchesTakeStrips(t *testing.T) {
	l := newLab(t,
		"task = 'height'\nmax_work = 2000\ntimeout = '1m'\nboards = [{family = 'full', size = 6, count = 2}]")
	l.search("hunt", "dlx", "--runs", "8", "--count", "1").ends(0)
	if p := found[puzzle.Puzzle](l)[0]; p.Width != 6 || p.Board.Height() != 0 {
		t.Errorf("hunt found %s", l.read("found.jsonl"))
	}

	l.write("e.toml", `task = "height"
boards = [{file = "b.json"}]
[[external]]
name = "x"
command = ["echo", '{"status": "solved", "height": {height}, "solution": [[0, 0, 0]]}']
settings = {height = {values = ["9", "5"]}}
[[external]]
name = "no"
command = ["echo", '{"status": "infeasible"}']`)
	l.write("b.json", `{"width": 5, "pieces": [[2, 3]]} {"width": 5, "pieces": [[3, 4]]}`)
	l.search("tune", "x", "--runs", "10", "--format", "json").ends(0)
	if r := found[tune.Result](l)[0]; r.Strategy != "x:height=5" || r.Metric != "value" {
		t.Errorf("tune found %+v", r)
	}
	l.search("shrink", "no").ends(0, `"width":1,"pieces":[[1,1]]}`)
}
