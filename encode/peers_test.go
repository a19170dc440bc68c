package encode_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/packlab/packlab/encode"
	"github.com/packlab/packlab/encode/cnf"
	"github.com/packlab/packlab/internal/brute"
	"github.com/packlab/packlab/puzzle"
)

// A peerCase is a puzzle for an outside program, and its number of tilings.
type peerCase struct {
	*puzzle.Puzzle
	tilings int
}

func need(t *testing.T, program string) {
	if _, err := exec.LookPath(program); err != nil {
		t.Skip(program, "is not on the PATH")
	}
}

// peerCases skips the test if program is not installed.
func peerCases(t *testing.T, program string) (cases []peerCase) {
	need(t, program)
	oracles := []brute.Puzzle{
		{Board: []string{" "}, Pieces: [][2]int{}},                                     // nothing to do
		{Board: []string{" "}, Pieces: [][2]int{{1, 1}}},                               // no hole
		{Board: []string{"0"}, Pieces: [][2]int{}},                                     // no piece
		{Board: []string{"0 0"}, Pieces: [][2]int{{1, 2}}},                             // no placement
		{Board: []string{"00"}, Pieces: [][2]int{{1, 1}}},                              // too few pieces
		{Board: []string{"0"}, Pieces: [][2]int{{1, 1}, {1, 1}}},                       // too many
		{Board: []string{strings.Repeat("0", 60)}, Pieces: [][2]int{{1, 20}, {1, 40}}}, // long sums
	}
	for seed := range uint64(40) {
		oracles = append(oracles, brute.Random(seed, 4))
	}
	for _, oracle := range oracles {
		text, err := json.Marshal(oracle)
		p := new(puzzle.Puzzle)
		if err = errors.Join(err, json.Unmarshal(text, p)); err != nil {
			t.Fatal(err)
		}
		p.Name = string(text)
		cases = append(cases, peerCase{p, oracle.Count(0)})
	}
	for seed := range uint64(30) {
		p := brute.WithRules(seed, 4)
		text, err := json.Marshal(p)
		if err != nil {
			t.Fatal(err)
		}
		p.Name = string(text)
		if packings, ok := brute.Packings(p, 100_000); ok {
			cases = append(cases, peerCase{p, len(packings)})
		}
	}
	return cases
}

// ask runs command on what write writes, given as standard input and in place
// of the argument FILE. It returns all that the command prints or leaves in OUT.
func ask(t *testing.T, write func(io.Writer) error, command string) string {
	var text strings.Builder
	dir := t.TempDir()
	file, out := filepath.Join(dir, "in.lp"), filepath.Join(dir, "out")
	err := errors.Join(write(&text), os.WriteFile(file, []byte(text.String()), 0o600), os.WriteFile(out, nil, 0o600))
	if err != nil {
		t.Fatal(err)
	}
	args := strings.Fields(command)
	for i := range args {
		args[i] = strings.NewReplacer("FILE", file, "OUT", out).Replace(args[i])
	}
	cmd := exec.CommandContext(t.Context(), args[0], args[1:]...)
	cmd.Stdin = strings.NewReader(text.String())
	printed, _ := cmd.CombinedOutput() // solvers put their verdicts in the exit status
	left, err := os.ReadFile(out)
	if err != nil {
		t.Fatal(err)
	}
	return string(printed) + string(left)
}

// numbers returns the groups of each match of a pattern.
func numbers(text, pattern string) (matches [][]int) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		groups := make([]int, len(match)-1)
		for i := range groups {
			groups[i], _ = strconv.Atoi(match[i+1])
		}
		matches = append(matches, groups)
	}
	return matches
}

func (c peerCase) verify(t *testing.T, rects []puzzle.Rect) {
	solution, err := c.Assign(rects)
	if err = errors.Join(err, puzzle.Verify(c.Puzzle, solution)); err != nil {
		t.Errorf("%s: %v", c.Name, err)
	}
}

func TestCaDiCaLAgrees(t *testing.T) {
	encodings := []encode.Encoding{encode.Pairwise, encode.Sequential, encode.Edge, encode.Wall, encode.Product}
	for i, c := range peerCases(t, "cadical") {
		for _, encoding := range []encode.Encoding{encode.Order, encodings[i%len(encodings)]} {
			options := encode.CNFOptions{Encoding: encoding, Reductions: encode.AllReductions}
			encoded, err := encode.ToCNF(t.Context(), c.Puzzle, options)
			if err != nil {
				t.Fatal(err)
			}
			output := ask(t, encoded.WriteDIMACS, "cadical -q --strict")
			verdict, values, _ := strings.Cut(output, "\n")
			want := map[bool]string{true: "s SATISFIABLE", false: "s UNSATISFIABLE"}[c.tilings > 0]
			if verdict != want {
				t.Fatalf("%s as %s: want %s, got %s", c.Name, encoding, want, output)
			}
			var model []cnf.Lit
			for word := range strings.FieldsSeq(values) {
				if lit, err := strconv.Atoi(word); err == nil {
					model = append(model, cnf.Lit(lit))
				}
			}
			if c.tilings > 0 {
				c.verify(t, encoded.Tiling(model))
			}
		}
	}
}

func TestMIPSolversAgree(t *testing.T) {
	for _, peer := range []struct{ command, feasible, infeasible string }{
		{"cbc FILE solve solution OUT", `(?m)^Optimal - objective`, `(?m)^(Integer i|I)nfeasible - objective`},
		{"glpsol --lp FILE -o OUT", `Status: +INTEGER OPTIMAL`, `Status: +INTEGER EMPTY`},
	} {
		program, _, _ := strings.Cut(peer.command, " ")
		t.Run(program, func(t *testing.T) {
			for _, c := range peerCases(t, program) {
				encoded, err := encode.ToCover(t.Context(), c.Puzzle, encode.CoverOptions{})
				if err != nil {
					t.Fatal(err)
				}
				output := ask(t, func(w io.Writer) error { return encoded.WriteLP(t.Context(), w, 0) }, peer.command)
				want := map[bool]string{true: peer.feasible, false: peer.infeasible}[c.tilings > 0]
				if !regexp.MustCompile(want).MatchString(output) {
					t.Fatalf("%s: want %s, got %s", c.Name, want, output)
				}
				var rects []puzzle.Rect
				for _, n := range numbers(output, `x\d+_r(\d+)c(\d+)_(\d+)x(\d+)[\s*]+1\s`) {
					rects = append(rects, puzzle.Rect{Row: n[0], Col: n[1], H: n[2], W: n[3]})
				}
				if c.tilings > 0 {
					c.verify(t, rects)
				}
			}
		})
	}
}

func TestKnuthsDLX3Agrees(t *testing.T) {
	for _, c := range peerCases(t, "dlx3") {
		encoded, err := encode.ToCover(t.Context(), c.Puzzle, encode.CoverOptions{})
		if err != nil {
			t.Fatal(err)
		}
		if encoded.Problem.Primary() == 0 {
			continue // his format needs an item
		}
		output := ask(t, encoded.Problem.Write, "dlx3")
		if !strings.Contains(output, fmt.Sprintf("Altogether %d solution", c.tilings)) {
			t.Errorf("%s: want %d solutions, got %s", c.Name, c.tilings, output)
		}
	}
}
