package trial

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/packlab/packlab/encode/cnf"
)

// hear returns what is made of a solver's output, result file and exit code, for three variables.
func hear(t *testing.T, output, result string, code int) string {
	v, path := verdict{variables: 3}, filepath.Join(t.TempDir(), "result")
	if result != "" {
		if err := os.WriteFile(path, []byte(result), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	err := v.read(strings.NewReader(output))
	if err == nil && !v.final() {
		err = v.finish(path, code)
	}
	if err != nil {
		return err.Error()
	}
	return fmt.Sprint(v.outcome, v.model)
}

func TestSATVerdicts(t *testing.T) {
	const killed = -1
	for _, c := range []struct {
		output, result string
		code           int
		want           string
	}{
		{"c s UNSATISFIABLE\r\nv -1 2\r\nv 3 4 0\r\ns SATISFIABLE", "", killed, "satisfiable[2 3]"},
		{"c 10%\rc 20%\rs SATISFIABLE\nv 1 0\n", "", 0, "satisfiable[1]"},
		{"c 10%\r\x1b[K \x1b[1ms UNSATISFIABLE\x1b[0m\n", "", 0, "unsatisfiable[]"},
		{strings.Repeat("y", 1<<17) + "\ns SATISFIABLE\nv" + strings.Repeat(" -7", 1<<16) + " 1 0", "", 0,
			"satisfiable[1]"},
		{"c UNKNOWN\ns SATISFIABLE\nv 1 0", "", 0, "satisfiable[1]"},
		{"v 2 0\n", "", 10, "satisfiable[2]"},
		{"sat\n1 -2\n3 0\n", "", 0, "satisfiable[1 3]"},
		{"SATISFIABLE\n", "SAT\n-1 2 0\n", 10, "satisfiable[2]"},
		{"", "SAT\n-1 2 0\n", 0, "satisfiable[2]"},
		{"s SATISFIABLE\n", "-1 2 0\n", 10, "satisfiable[2]"},
		{"", "s SATISFIABLE\nv 3 0\n", 10, "satisfiable[3]"},

		{"", "", 20, "unsatisfiable[]"},
		{"", "UNSAT\n", 1, "unsatisfiable[]"},
		{"UNSATISFIABLE\n", "", 0, "unsatisfiable[]"},

		{"c UNKNOWN\nc exit 0\n", "", 0, "undecided[]"},
		{"s INDETERMINATE\n", "", 0, "undecided[]"},
		{"INDETERMINATE\n", "", 1, "undecided[]"},
		{"", "INDET\n", 0, "undecided[]"},
		{"", "c UNKNOWN\n", 0, "undecided[]"},

		{"", "", 0, "no verdict"},
		{"v 1 0\n", "", 0, "no verdict"},
		{"UNSAT\n", "", killed, "no verdict"},
		{"UNSAT cores: 3\nc UNSATISFIABLE\n", "", 0, "no verdict"},
		{"", "", 10, "satisfiable, but the model is missing"},
		{"s SATISFIABLE\n1 0\n", "", 0, "satisfiable, but the model is missing"},
		{"", "SAT\n", 10, "satisfiable, but the model is missing"},
		{"", "SAT\n1 2", 10, "satisfiable, but the model breaks off"},
		{"s SATISFIABLE\nv 1 x 0", "", 10, `"x" in the model`},
		{"", "UNSAT\n", 10, "the solver said that the formula is unsatisfiable, but"},
		{"", "INDET\n", 20, "the solver said that the formula is undecided, but"},
		{"s SATISFIABLE\n", "", 20, "the solver said that the formula is satisfiable, but"},
		{"s SATISFIABLE\n", "UNSAT\n", 0, "the solver printed"},
	} {
		if got := hear(t, c.output, c.result, c.code); !strings.HasPrefix(got, c.want) {
			t.Errorf("%.60q, %q and exit code %d: got %s, want %s", c.output, c.result, c.code, got, c.want)
		}
	}
}

// A verdict does not depend on how a pipe divides the output, and has no ground that the solver did not give.
func FuzzVerdict(f *testing.F) {
	f.Add("c hello\rs SATISFIABLE\nv 1 -2 3 0\n")
	f.Add("\x1b[Kunsat\r\n")
	f.Fuzz(func(t *testing.T, output string) {
		output = output[:min(len(output), 4000)]
		whole, dribbled := verdict{variables: 2}, verdict{variables: 2}
		err := whole.read(strings.NewReader(output))
		if other := dribbled.read(iotest.OneByteReader(strings.NewReader(output))); fmt.Sprint(whole,
			err) != fmt.Sprint(dribbled, other) {
			t.Errorf("%v, %v at once, and %v, %v by bytes", whole, err, dribbled, other)
		}
		if slices.ContainsFunc(whole.model, func(l cnf.Lit) bool { return l < 1 || l > 2 }) ||
			whole.outcome == unsatisfiable && !strings.ContainsAny(output, "uU") {
			t.Errorf("got %+v", whole)
		}
	})
}
