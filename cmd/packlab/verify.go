package main

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/packlab/packlab/internal/input/scan"
	"github.com/packlab/packlab/puzzle"
)

func verifyCommand() *cobra.Command {
	var input puzzleInput
	cmd := &cobra.Command{
		Use:   "verify PUZZLE [ANSWER]",
		Short: "Check tilings, whoever found them",
		Long: `Check tilings, whoever found them. ANSWER holds lists of [row, col, turned], or
what "packlab solve" wrote as text or JSON. Either file may be - for standard
input, which is also where a missing ANSWER is read.

An answer belongs to the only puzzle, or to the one of its name, or else to the
one in its place. The exit status is 0 if every puzzle has an answer and every
answer is a tiling, 1 if not, and 2 for bad input.`,
		Example: `echo '{"height": 2, "width": 2, "pieces": [[1,2], [1,2]]}' > puzzle.json
echo '[[0,0,1], [0,1,1]]' | packlab verify puzzle.json -
packlab solve --format json puzzle.json | packlab verify puzzle.json -`,
		Args: cobra.RangeArgs(1, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			if args[0] == "-" && (len(args) == 1 || args[1] == "-") {
				return errors.New("only one of PUZZLE and ANSWER can be standard input")
			}
			v := verifier{cmd: cmd, byName: map[string][]int{}}
			for p, err := range input.puzzles(cmd, args[:1]) {
				if err == errInterrupted {
					return err
				}
				v.add(p, err)
			}
			if len(v.puzzles) == 1 && v.puzzles[0] == nil {
				return v.status
			}
			return v.judgeAll(args[1:])
		},
	}
	input.addFlags(cmd)
	return cmd
}

// A verifier pairs answers with puzzles and prints a verdict on each.
type verifier struct {
	cmd      *cobra.Command
	puzzles  []*puzzle.Puzzle // nil for one that could not be read
	answered []bool
	byName   map[string][]int
	status   exitStatus
}

func (v *verifier) add(p *puzzle.Puzzle, err error) {
	name := nameIn(err)
	if err != nil {
		fmt.Fprintln(v.cmd.ErrOrStderr(), "packlab:", err)
		v.status = exitBadInput
	} else {
		name = p.Name
	}
	v.byName[name] = append(v.byName[name], len(v.puzzles))
	v.puzzles, v.answered = append(v.puzzles, p), append(v.answered, false)
}

func (v *verifier) judgeAll(args []string) error {
	file, name, err := openInput(v.cmd, args)
	if err != nil {
		return err
	}
	defer file.Close()
	place := 0
	for a, err := range puzzle.ReadAnswers(file, name) {
		if err != nil {
			return err
		}
		i := place
		if named := v.byName[a.Name]; len(v.puzzles) == 1 {
			i = 0
		} else if a.Name != "" && len(named) == 1 {
			i = named[0]
		} else if i >= len(v.puzzles) {
			return fmt.Errorf("%s: answer %d names no puzzle, and there are only %d", name, i+1, len(v.puzzles))
		}
		place++
		if err := v.judge(i, &a); err != nil {
			return err
		}
	}
	for i, answered := range v.answered {
		if answered {
			continue
		}
		if err := v.judge(i, nil); err != nil {
			return err
		}
	}
	return v.status
}

// judge prints the verdict on an answer to the i-th puzzle, or on the lack of one.
func (v *verifier) judge(i int, a *puzzle.Answer) error {
	p := v.puzzles[i]
	if v.answered[i] = true; p == nil {
		return nil
	}
	var fault error
	switch {
	case a == nil:
		fault = errors.New("there is no answer")
	case a.Status != puzzle.Solved.String() || a.Solution == nil:
		fault = fmt.Errorf("the answer is %s and gives no tiling to check", scan.Quote(a.Status))
	default:
		fault = puzzle.Verify(p, a.Solution)
	}
	name, verdict := p.Name, "valid"
	if len(v.puzzles) > 1 {
		name = cmp.Or(name, fmt.Sprint("puzzle ", i+1))
	}
	if fault != nil {
		verdict, v.status = "rejected: "+fault.Error(), v.status.worse(exitNo)
	}
	_, err := fmt.Fprintln(v.cmd.OutOrStdout(), labelled(name, verdict))
	return err
}
