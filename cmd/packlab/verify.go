package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/certificate"
	"github.com/packlab/packlab/puzzle/scan"
)

func verifyCommand() *cobra.Command {
	input := puzzleInput{unsized: true}
	cmd := &cobra.Command{
		Use:   "verify PUZZLE [ANSWER]",
		Short: "Check tilings and certificates, whoever found them",
		Long: `Check tilings, and certificates that there is none, whoever found them. ANSWER
holds lists of [row, col, turned], or what "packlab solve" or "packlab minimize"
wrote as text or JSON. Either file may be - for standard input, which is also
where a missing ANSWER is read.

An answer belongs to the only puzzle, or to the one of its name, or else to the
one in its place. The exit status is 0 if every puzzle has an answer and every
answer is valid, 1 if not, and 2 for bad input.`,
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
	v.answered[i] = true
	if p == nil {
		return nil
	}
	name := p.Name
	if len(v.puzzles) > 1 {
		name = cmp.Or(name, fmt.Sprint("puzzle ", i+1))
	}
	var fault error
	switch {
	case a == nil:
		fault = errors.New("there is no answer")
	case a.Status == puzzle.Infeasible.String() && a.Certificate != nil:
		fault = checkCertificate(v.cmd.Context(), p, a.Certificate)
		if v.cmd.Context().Err() != nil {
			return errInterrupted
		}
	case a.Status != puzzle.Solved.String() || a.Solution == nil:
		fault = fmt.Errorf("the answer is %s and gives no tiling to check", scan.Quote(a.Status))
	default:
		fault = v.checkPacking(name, p, a)
	}
	if fault == errNoSize {
		fmt.Fprintln(v.cmd.ErrOrStderr(), "packlab:", labelled(name, fault.Error()))
		v.status = exitBadInput
		return nil
	}
	verdict := "valid"
	if fault != nil {
		verdict, v.status = "rejected: "+fault.Error(), v.status.worse(exitNo)
	}
	_, err := fmt.Fprintln(v.cmd.OutOrStdout(), labelled(name, verdict))
	return err
}

// checkPacking returns the first fault of an answer that has a solution.
func (v *verifier) checkPacking(name string, p *puzzle.Puzzle, a *puzzle.Answer) error {
	if p.Board.Height()+len(p.Pieces)+len(a.Solution) == 0 {
		return nil // no pieces need no cells
	}
	solved, err := solvedBy(p, a)
	if err != nil {
		return err
	}
	own, judged := p.Board, solved.Board
	if own.Height() > 0 && (judged.Height() > own.Height() || judged.Width() > own.Width()) {
		warner(v.cmd)(labelled(name, fmt.Sprintf("the answer is judged in its own %d x %d, and not on the puzzle's board of %d x %d",
			judged.Height(), judged.Width(), own.Height(), own.Width())))
	}
	return puzzle.Verify(solved, a.Solution)
}

// checkCertificate returns the first fault of a proof that p has no tiling.
func checkCertificate(ctx context.Context, p *puzzle.Puzzle, text []byte) error {
	if p.Board.Height() == 0 {
		sized, err := solvedBy(p, &puzzle.Answer{})
		if err != nil {
			return err
		}
		p = sized
	}
	if fault := certificate.Check(ctx, p, text); fault != nil {
		return fmt.Errorf("certificate: %w", fault)
	}
	return nil
}

var errNoSize = errors.New("the puzzle has no board, and the answer gives no height and width")

// solvedBy returns the puzzle that a claims to solve: p itself, or for an answer
// of minimize, p's pieces in the rectangle that it names.
func solvedBy(p *puzzle.Puzzle, a *puzzle.Answer) (*puzzle.Puzzle, error) {
	board := p.Board
	// A solver may repeat the puzzle's sides. That asks for no waste.
	repeated := a.Height == board.Height() && a.Width == board.Width() && a.Bound == 0 && !a.Optimal
	if a.Height != 0 && a.Width != 0 && !repeated && board.Area() == board.Height()*board.Width() {
		return p.In(a.Height, a.Width)
	}
	if board.Height() > 0 {
		return p, nil
	}
	// This is what solve makes of a table without a height.
	area := -p.Spare()
	if p.Width == 0 || area%p.Width != 0 {
		return nil, errNoSize
	}
	return p.In(area/p.Width, p.Width)
}
