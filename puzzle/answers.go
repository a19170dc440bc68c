package puzzle

import (
	"errors"
	"io"
	"iter"
	"strings"

	"github.com/packlab/packlab/internal/input/scan"
)

// An Answer is what some solver says about a puzzle, as yet unchecked.
type Answer struct {
	Name     string   // the puzzle's, if the answer gives it
	Status   string   // "solved" if the answer gives none
	Solution Solution // nil if the answer holds none
}

// ReadAnswers yields the answers in r, and stops at the first error. An answer is
// a list of [row, col, turned], or a JSON object with that list as its solution,
// or what "packlab solve" prints as text. file is the input's name, for messages.
func ReadAnswers(r io.Reader, file string) iter.Seq2[Answer, error] {
	return func(yield func(Answer, error) bool) {
		in := answerReader{Scanner: scan.New(r, maxInput), yield: yield}
		if err := in.read(); err != nil && err != errEnough {
			yield(Answer{}, scan.InFile(file, err))
		}
	}
}

var errEnough = errors.New("the caller wants no more")

type answerReader struct {
	*scan.Scanner
	yield func(Answer, error) bool
	count int
}

func (in *answerReader) emit(a Answer) error {
	in.Mark()
	if in.count++; !in.yield(a, nil) {
		return errEnough
	}
	return nil
}

func (in *answerReader) read() error {
	for line, ok := in.PeekLine(); ok; line, ok = in.PeekLine() {
		var err error
		switch line = strings.TrimSpace(line); {
		case strings.HasPrefix(line, "{"):
			err = in.readObject()
		case strings.HasPrefix(line, "["):
			err = in.readList()
		default:
			// A heading without a tiling keeps its place among the answers of a batch.
			for _, status := range []Status{Infeasible, Unknown} {
				if word := status.String() + ": "; err == nil && (strings.HasPrefix(line, word) || strings.Contains(line, ": "+word)) && !strings.Contains(line, ": solved") {
					err = in.emit(Answer{Status: status.String()})
				}
			}
			in.SkipLine()
		}
		if err != nil {
			return err
		}
	}
	if in.Err() != nil || in.count == 0 {
		return &scan.Error{Line: in.Line(), Err: errOr(in.Scanner, "expected an answer such as [[0,0,1], [2,0,0]], found none")}
	}
	return nil
}

// readList reads a list of placements, or an array of answers in braces.
func (in *answerReader) readList() error {
	solution, objects := Solution{}, false
	err := in.Items(func() error {
		if objects = objects || len(solution) == 0 && in.Peek().Kind == '{'; objects {
			return in.readObject()
		}
		return in.readPlacement(&solution)
	})
	if err != nil || objects {
		return err
	}
	return in.emit(Answer{Status: Solved.String(), Solution: solution})
}

func (in *answerReader) readObject() error {
	if in.Peek().Kind != '{' {
		return in.Expected("an answer in braces")
	}
	a, line := Answer{}, in.Peek().Line
	err := in.Fields(func(key string, _ int) error {
		switch t := in.Peek(); {
		case key == "name" && t.Kind == scan.String:
			a.Name = string(t.Text)
		case key == "status" && t.Kind == scan.String:
			a.Status = strings.ToLower(string(t.Text))
		case key == "solution" && in.AtList():
			a.Solution = Solution{}
			return in.Items(func() error { return in.readPlacement(&a.Solution) })
		}
		return in.SkipValue(-1)
	})
	switch {
	case err != nil:
		return err
	case a.Status == "" && a.Solution == nil:
		return scan.Errorf(line, "this is no answer: it has neither a status nor a solution")
	case a.Status == "":
		a.Status = Solved.String()
	}
	return in.emit(a)
}

func (in *answerReader) readPlacement(solution *Solution) error {
	line, index := in.Peek().Line, len(*solution)+1
	if index > MaxPieces {
		return &scan.Error{Line: line, Err: errTooManyPieces}
	}
	if !in.AtList() {
		return in.Expected("a placement as [row, col, turned]")
	}
	var values []int
	err := in.Items(func() error {
		if in.Peek().Kind != scan.Word || len(values) == 3 {
			return in.Expected("three numbers for a placement")
		}
		value, err := scan.Whole(string(in.Take().Text))
		if err != nil {
			return scan.Errorf(line, "placement %d has %w", index, err)
		}
		values = append(values, value)
		return nil
	})
	if err != nil {
		return err
	}
	if len(values) != 3 || values[2]&^1 != 0 {
		return scan.Errorf(line, "placement %d is not [row, col, turned] with turned 0 or 1", index)
	}
	*solution = append(*solution, Placement{values[0], values[1], values[2] == 1})
	return nil
}
