// Packlab-dlx3 makes Knuth's DLX3, or another of his programs that is called and answers
// as it does, an outside solver for packlab bench. It reads a puzzle from standard input,
// gives its exact-cover problem to the program, and prints the answer.
//
// Arguments after the flags go to the program, such as s7 for a seed.
package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/packlab/packlab/encode"
	"github.com/packlab/packlab/encode/cover"
	"github.com/packlab/packlab/puzzle"
)

func main() {
	name := flag.String("program", "dlx3", "the `name` of Knuth's program on the PATH")
	isCover := flag.Bool("cover", false, "read an exact-cover problem in place of a puzzle")
	probe := flag.Bool("probe", false, "only check that the program is there")
	flag.Parse()
	path, err := exec.LookPath(*name)
	if err == nil && !*probe {
		err = run(program{path, flag.Args()}, *isCover)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "packlab-dlx3:", err)
		os.Exit(2)
	}
}

type program struct {
	path string
	args []string
}

type answer struct {
	Status   puzzle.Status `json:"status"`
	Solution any           `json:"solution"` // a puzzle.Solution, or the numbers of options
	Seconds  float64       `json:"seconds"`
	Encoding float64       `json:"encoding_seconds"`
	Stats    puzzle.Stats  `json:"stats"`
}

func run(knuth program, isCover bool) error {
	solve := knuth.solvePuzzle
	if isCover {
		solve = knuth.solveCover
	}
	a, err := solve(os.Stdin)
	if err != nil {
		return err
	}
	return json.NewEncoder(os.Stdout).Encode(a)
}

// solvePuzzle has the encoding and the whole program on its clock.
func (knuth program) solvePuzzle(input io.Reader) (answer, error) {
	p := new(puzzle.Puzzle)
	if err := json.NewDecoder(input).Decode(p); err != nil {
		return answer{}, err
	}
	start := time.Now()
	encoded, err := encode.ToCover(context.Background(), p, encode.CoverOptions{})
	if err != nil {
		return answer{}, err
	}
	r, err := knuth.search(encoded.Problem)
	if err != nil {
		return answer{}, err
	}
	a := answer{Status: r.status, Stats: r.stats}
	a.Seconds, a.Encoding = r.ended.Sub(start).Seconds(), r.started.Sub(start).Seconds()
	if r.status == puzzle.Solved {
		a.Solution, err = p.Assign(encoded.Tiling(r.options))
	}
	return a, err
}

// solveCover has only the search on its clock, since packlab's own strategies are
// given the problem when it has been read.
func (knuth program) solveCover(input io.Reader) (answer, error) {
	problem, err := cover.Read(input, cover.ReadOptions{})
	if err != nil {
		return answer{}, err
	}
	r, err := knuth.search(problem)
	return answer{Status: r.status, Solution: r.options, Seconds: r.ended.Sub(r.read).Seconds(), Stats: r.stats}, err
}

// A result is what a program said, and when.
type result struct {
	status               puzzle.Status
	options              []int
	stats                puzzle.Stats
	started, read, ended time.Time
}

// summary is a program's last line, which it prints only after a search without fault.
var summary = regexp.MustCompile(`Altogether (\d+) solutions?, \d+\+(\d+) mems.* (\d+) nodes`)

func (knuth program) search(problem *cover.Problem) (r result, err error) {
	var text, stdout, said bytes.Buffer
	if err := problem.Write(&text); err != nil {
		return r, err
	}
	cmd := exec.Command(knuth.path, append([]string{"m1", "t1"}, knuth.args...)...) // print each solution, stop at one
	cmd.Stdin, cmd.Stdout = bytes.NewReader(text.Bytes()), &stdout
	stderr, err := cmd.StderrPipe()
	if err != nil {
		return r, err
	}
	r.started = time.Now()
	r.read = r.started
	if err := cmd.Start(); err != nil {
		return r, err
	}
	for lines := bufio.NewReader(stderr); err == nil; {
		var line string
		line, err = lines.ReadString('\n')
		said.WriteString(line)
		if strings.Contains(line, "successfully read") {
			r.read = time.Now()
		} else if summary.MatchString(line) {
			r.ended = time.Now()
		}
	}
	counts := summary.FindStringSubmatch(said.String())
	if err := cmd.Wait(); err != nil || counts == nil {
		return r, errors.Join(err, fmt.Errorf("%s: %s", knuth.path, &said))
	}
	r.status, r.stats = puzzle.Infeasible, puzzle.Stats{}
	r.stats["mems"], _ = strconv.ParseInt(counts[2], 10, 64)
	r.stats["nodes"], _ = strconv.ParseInt(counts[3], 10, 64)
	if counts[1] != "0" {
		r.status, r.options = puzzle.Solved, chosen(text.String(), problem.Options(), stdout.String())
	}
	return r, nil
}

// chosen returns the numbers of the options in a program's output. They are the last
// lines of the problem, and it prints each from any of its items, then perhaps "(2 of 5)".
func chosen(problem string, options int, output string) []int {
	key := func(line string) string {
		items, _, _ := strings.Cut(line, " (")
		return strings.Join(slices.Sorted(slices.Values(strings.Fields(items))), " ")
	}
	printed := map[string]int{}
	for line := range strings.Lines(output) {
		printed[key(line)]++
	}
	numbers, lines := []int{}, slices.Collect(strings.Lines(problem))
	for number, line := range lines[len(lines)-options:] {
		if option := key(line); printed[option] > 0 {
			printed[option]--
			numbers = append(numbers, number)
		}
	}
	return numbers
}
