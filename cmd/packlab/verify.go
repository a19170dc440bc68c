package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/judge"
	"github.com/packlab/packlab/puzzle/scan"
)

func verifyCommand() *cobra.Command {
	v := verifier{input: puzzleInput{unsized: true}, byName: map[string][]int{}}
	cmd := &cobra.Command{
		Use:   "verify PUZZLE [ANSWER]",
		Short: "Check tilings and certificates, whoever found them",
		Long: `Check tilings, and certificates that there is none, whoever found them. ANSWER
holds lists of [row, col, turned], or what "packlab solve" or "packlab minimize"
wrote as text or JSON. Either file may be - for standard input, which is also
where a missing ANSWER is read.

A puzzle is judged on its own board and by its own rules, whatever the answer
says. For an answer of minimize to a puzzle that has both sides, give --objective.

An answer belongs to the only puzzle, or to the one of its name, or else to the
one in its place. The exit status is 0 if every puzzle has an answer and every
answer is valid, 1 if not, and 2 for bad input.`,
		Example: `echo '{"height": 2, "width": 2, "pieces": [[1,2], [1,2]]}' > puzzle.json
echo '[[0,0,1], [0,1,1]]' | packlab verify puzzle.json -
packlab solve --format json puzzle.json | packlab verify puzzle.json -
packlab minimize --objective area puzzle.json | packlab verify --objective area puzzle.json`,
		Args: cobra.RangeArgs(1, 2),
		RunE: v.run,
	}
	v.input.addFlags(cmd)
	addChoiceFlag(cmd, &v.objective, "objective", "judge a packing of the lowest strip or the smallest box",
		string(puzzle.Height), string(puzzle.Area))
	return cmd
}

// A verifier pairs answers with puzzles and prints a verdict on each.
type verifier struct {
	batch
	input     puzzleInput
	objective string

	puzzles  []*puzzle.Puzzle // nil for one that could not be read
	answered []bool
	byName   map[string][]int
	// perfect is how solve reads the only puzzle, if that is a table without a height,
	// which minimize reads as a strip.
	perfect *puzzle.Puzzle
}

func (v *verifier) run(cmd *cobra.Command, args []string) error {
	if args[0] == "-" && (len(args) == 1 || args[1] == "-") {
		return errors.New("only one of PUZZLE and ANSWER can be standard input")
	}
	v.cmd = cmd
	if err := v.readPuzzles(args[:1]); err != nil {
		return err
	}
	if len(v.puzzles) == 1 && v.puzzles[0] == nil {
		return v.status
	}
	if err := v.judgeAnswers(args[1:]); err != nil {
		return err
	}
	for i, answered := range v.answered {
		if answered || v.puzzles[i] == nil {
			continue
		}
		if err := v.print(i, "", errors.New("there is no answer")); err != nil {
			return err
		}
	}
	return v.status
}

func (v *verifier) readPuzzles(args []string) error {
	file, name, err := openInput(v.cmd, args)
	if err != nil {
		return err
	}
	defer file.Close()
	var text bytes.Buffer
	var puzzles []*puzzle.Puzzle
	var faults []error
	v.input.read(v.cmd, io.TeeReader(file, &text), name, func(p *puzzle.Puzzle, err error) bool {
		puzzles, faults = append(puzzles, p), append(faults, err)
		return true
	})
	if v.cmd.Context().Err() != nil {
		return errInterrupted
	}
	mayLackHeight := puzzles[0] != nil && puzzles[0].Width > 0 || puzzles[0] == nil && v.input.options.Transpose
	if len(puzzles) == 1 && v.objective == "" && mayLackHeight {
		for sized := range puzzle.Read(&text, v.input.options) {
			v.perfect = sized // nil if solve would refuse it
		}
	}
	if puzzles[0] == nil && v.perfect != nil { // transposed, it is no strip
		puzzles[0], faults[0] = v.perfect, nil
	}
	for i, p := range puzzles {
		v.add(p, faults[i])
	}
	return nil
}

// add keeps the next puzzle, or the place of one that could not be read.
func (v *verifier) add(p *puzzle.Puzzle, err error) {
	name := nameIn(err)
	if err == nil {
		name = p.Name
	}
	if err == nil && v.objective != "" {
		if p, err = p.Unsized(puzzle.Objective(v.objective)); err != nil {
			p, err = nil, errors.New(labelled(name, err.Error()))
		}
	}
	if err != nil {
		v.badInput(err.Error())
	}
	v.byName[name] = append(v.byName[name], len(v.puzzles))
	v.puzzles, v.answered = append(v.puzzles, p), append(v.answered, false)
}

func (v *verifier) badInput(message string) {
	v.remark(message)
	v.note(exitBadInput)
}

func (v *verifier) judgeAnswers(args []string) error {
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
		i := v.pair(a, place)
		place++
		if i >= len(v.puzzles) {
			return fmt.Errorf("%s: answer %d names no puzzle, and there are only %d", name, place, len(v.puzzles))
		}
		v.answered[i] = true
		if v.puzzles[i] == nil {
			continue
		}
		verdict, fault := v.judge(v.puzzles[i], a)
		if v.cmd.Context().Err() != nil {
			return errInterrupted
		}
		if err := v.print(i, verdict, fault); err != nil {
			return err
		}
	}
	return nil
}

// pair returns the index of the puzzle to which the answer in a place belongs.
func (v *verifier) pair(a puzzle.Answer, place int) int {
	switch named := v.byName[a.Name]; {
	case len(v.puzzles) == 1:
		return 0
	case a.Name != "" && len(named) == 1:
		return named[0]
	}
	return place
}

// judge returns the fault of an answer, or else the line that passes it. Only evidence passes.
func (v *verifier) judge(p *puzzle.Puzzle, a puzzle.Answer) (string, error) {
	if v.perfect != nil && a.Height == 0 {
		p = v.perfect
	}
	verdict, fault := judge.Answer(v.cmd.Context(), p, a)
	board, hasBound := p.Board, a.Bound > 0 || a.Optimal
	otherSides := a.Height != 0 && (a.Height != board.Height() || a.Width != board.Width())
	switch {
	case fault != nil && board.Height() > 0 && a.Solution != nil && (otherSides || hasBound):
		return "", fmt.Errorf("%w; it was judged on the puzzle's %d x %d, and an answer of minimize needs --objective",
			fault, board.Height(), board.Width())
	case fault != nil:
		return "", fault
	case verdict.Status == puzzle.Unknown && a.Solution != nil:
		return "", fmt.Errorf(`the status of this solution is %s, and not "solved"`, scan.Quote(a.Status))
	case verdict.Status != puzzle.Solved && !verdict.Certified:
		return "", fmt.Errorf("the answer is %s and gives no tiling to check", scan.Quote(a.Status))
	case verdict.Status == puzzle.Solved && board.Height() > 0 && hasBound:
		return "valid on the puzzle's board; its bound was not checked, as that needs --objective", nil
	case verdict.Bound > 0 && verdict.Certified:
		return fmt.Sprintf("valid; its bound of %d is certified", verdict.Bound), nil
	case verdict.Bound > 0:
		return fmt.Sprintf("valid; its bound of %d was not checked", verdict.Bound), nil
	}
	return "valid", nil
}

// print prints the verdict on an answer to the i-th puzzle, or its fault.
func (v *verifier) print(i int, verdict string, fault error) error {
	name := v.puzzles[i].Name
	if len(v.puzzles) > 1 {
		name = cmp.Or(name, fmt.Sprint("puzzle ", i+1))
	}
	if errors.Is(fault, judge.ErrNoSize) {
		v.badInput(labelled(name, fault.Error()))
		return nil
	}
	if fault != nil {
		verdict = "rejected: " + fault.Error()
		v.note(exitNo)
	}
	return v.writeLine(labelled(name, verdict))
}
