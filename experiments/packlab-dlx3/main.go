// Packlab-dlx3 makes Knuth's DLX3 an outside solver for packlab bench. It reads a
// puzzle from standard input, gives its exact-cover problem to the dlx3 on the
// PATH, and prints the answer. Its arguments go to dlx3, such as s7 for a seed.
//
// With the argument -probe, it only checks that dlx3 is there.
package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/packlab/packlab/encode"
	"github.com/packlab/packlab/puzzle"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "packlab-dlx3:", err)
		os.Exit(2)
	}
}

type answer struct {
	Status   puzzle.Status   `json:"status"`
	Solution puzzle.Solution `json:"solution"`
	Seconds  float64         `json:"seconds"`
	Encoding float64         `json:"encoding_seconds"`
	Stats    puzzle.Stats    `json:"stats"`
}

func run(args []string) error {
	if _, err := exec.LookPath("dlx3"); err != nil || slices.Contains(args, "-probe") {
		return err
	}
	p := new(puzzle.Puzzle)
	if err := json.NewDecoder(os.Stdin).Decode(p); err != nil {
		return err
	}
	a, err := solve(p, args)
	if err != nil {
		return err
	}
	return json.NewEncoder(os.Stdout).Encode(a)
}

// summary is DLX3's last line, which it prints only after a search without fault.
var summary = regexp.MustCompile(`Altogether (\d+) solutions?, \d+\+(\d+) mems.* (\d+) nodes`)

func solve(p *puzzle.Puzzle, args []string) (a answer, err error) {
	start := time.Now()
	encoded, err := encode.ToCover(context.Background(), p, encode.CoverOptions{})
	if err != nil {
		return a, err
	}
	var problem, stdout, stderr bytes.Buffer
	if err := encoded.Problem.Write(&problem); err != nil {
		return a, err
	}
	a.Encoding = time.Since(start).Seconds()

	cmd := exec.Command("dlx3", append([]string{"m1", "t1"}, args...)...) // print every solution, stop after one
	cmd.Stdin, cmd.Stdout, cmd.Stderr = bytes.NewReader(problem.Bytes()), &stdout, &stderr
	err = cmd.Run()
	a.Seconds = time.Since(start).Seconds() // finding his options among ours is not his work
	counts := summary.FindStringSubmatch(stderr.String())
	if err != nil || counts == nil {
		return a, errors.Join(err, fmt.Errorf("dlx3: %s", &stderr))
	}
	a.Stats = puzzle.Stats{}
	a.Stats["mems"], _ = strconv.ParseInt(counts[2], 10, 64)
	a.Stats["nodes"], _ = strconv.ParseInt(counts[3], 10, 64)
	a.Status = puzzle.Infeasible
	if counts[1] != "0" {
		a.Status = puzzle.Solved
		a.Solution, err = p.Assign(encoded.Tiling(chosen(problem.String(), encoded.Problem.Options(), stdout.String())))
	}
	return a, err
}

// chosen returns the numbers of the options in DLX3's output. They are the last
// lines of the problem, and he prints each from any of its items, then "(2 of 5)".
func chosen(problem string, options int, output string) (numbers []int) {
	key := func(line string) string {
		items, _, _ := strings.Cut(line, " (")
		return strings.Join(slices.Sorted(slices.Values(strings.Fields(items))), " ")
	}
	printed := map[string]bool{}
	for line := range strings.Lines(output) {
		printed[key(line)] = true
	}
	lines := slices.Collect(strings.Lines(problem))
	for number, line := range lines[len(lines)-options:] {
		if printed[key(line)] {
			numbers = append(numbers, number)
		}
	}
	return numbers
}
