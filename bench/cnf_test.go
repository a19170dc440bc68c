//go:build unix

package bench_test

import (
	"os/exec"
	"testing"

	"github.com/packlab/packlab/bench/internal/record"
)

// Shelves and the area miss both optima, so a solver has to find a packing and to refute one.
const sixPieces = `{"name": "b", "width": 8, "pieces": [[1,1], [2,2], [3,3], [4,4], [5,5], [2,6]]}`

func TestSATSolversMinimizeAsGiniDoes(t *testing.T) {
	for _, program := range []string{"cadical", "minisat"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skip(program, "is not on the PATH")
		}
	}
	for _, task := range []string{"height", "area"} {
		t.Run(task, func(t *testing.T) {
			l := newLab(t, "task = '"+task+"'\n"+`timeout = '1m'
strategies = ['sat', 'cadical:formula={one,fresh}', 'minisat:encoding={auto,order},loads={on,off}']
boards = [{file = 'b.json'}]
external = [
  {name = 'cadical', input = 'cnf', encoding = 'order', command = ['cadical', '-q']},
  {name = 'minisat', input = 'cnf', command = ['minisat', '{file}', '{result}']},
]`)
			l.write("b.json", sixPieces)
			l.start().ends(0)
			runs, clauses := l.folder().Runs, map[string]int64{}
			for _, run := range runs {
				if run.Status != record.Solved || run.Value != runs[0].Value || run.Bound != run.Value {
					t.Errorf("%s: %+v differs from %+v", task, run, runs[0])
				}
				clauses[run.Strategy] = run.Stats["clauses"]
			}
			const plain = "minisat:encoding=order,loads=off"
			if len(runs) != 6 || clauses["cadical:formula=one"] != clauses["sat"] || clauses[plain] >= clauses["sat"] {
				t.Errorf("%s: the clauses are %v", task, clauses)
			}
		})
	}
}

func TestASATSolverThatMinimizesIsJudged(t *testing.T) {
	for want, says := range map[record.Status][]string{
		record.Wrong:   {"s SATISFIABLE", "v 0"},
		record.Unknown: {"s UNKNOWN"},
		record.Crash:   {"s SATISFIABLE"},
	} {
		t.Run(string(want), func(t *testing.T) {
			solver := outside("x", "cnf", append([]string{"say"}, says...)...)
			l := newLab(t, "task = 'height'\nstrategies = 'x'\nboards = [{file = 'b.json'}]\n"+solver)
			l.write("b.json", sixPieces)
			l.start().ends(map[record.Status]int{record.Wrong: 1}[want])
			if run := l.folder().Runs[0]; run.Status != want || want == record.Unknown && run.Value == 0 {
				t.Errorf("%q: got %+v, want %s", says, run, want)
			}
		})
	}
}
