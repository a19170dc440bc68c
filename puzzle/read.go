package puzzle

import (
	"io"
	"iter"
	"slices"

	"github.com/packlab/packlab/puzzle/internal/parse"
	"github.com/packlab/packlab/puzzle/scan"
)

// ReadOptions say how to read puzzles. The zero value works.
type ReadOptions struct {
	File   string       // the input's name, for messages
	Warn   func(string) // told of anything that is ignored, and of a layout that is assumed
	Layout string       // for a file of bare numbers: one of Layouts, or a pattern like theirs

	// Unsized lets a puzzle have no Board, as for packlab.Minimize: a strip has only
	// a Width, and a box has not even that. A table without a height is then a strip.
	Unsized bool
}

// A ReadError stands for one puzzle that could not be read.
type ReadError struct {
	File string
	Line int    // from 1, or 0 if no one line is at fault
	Name string // the puzzle's name, if reading got so far
	Err  error
}

func (e *ReadError) Error() string {
	err := e.Err
	if e.Line > 0 {
		err = scan.At(e.Line, err)
	}
	return scan.InFile(e.File, err).Error()
}

func (e *ReadError) Unwrap() error { return e.Err }

// Read yields the puzzles in r, in order, each as soon as it has been read. It
// tells these forms apart by their first lines:
//
//   - JSON, ours or that of OR-Datasets: an object, an array of them, or one a line;
//   - rows under "board:", then a list after "pieces:";
//   - JavaScript or Python that assigns lists to board and pieces;
//   - the bare numbers of the literature's [Layouts].
//
// A puzzle that cannot be read yields a [*ReadError] in its place, and reading
// goes on with the next. Input without any puzzle yields one too.
func Read(r io.Reader, options ReadOptions) iter.Seq2[*Puzzle, error] {
	return func(yield func(*Puzzle, error) bool) {
		for parsed, err := range parse.Puzzles(r, parse.Options(options)) {
			var p *Puzzle
			if err == nil {
				p, err = build(parsed)
				err = scan.At(parsed.Start, err)
			}
			if at, ok := err.(*scan.Error); ok {
				err = &ReadError{options.File, at.Line, parsed.Name, at.Err}
			} else if err != nil {
				err = &ReadError{options.File, 0, parsed.Name, err}
			}
			if !yield(p, err) {
				return
			}
		}
	}
}

// build makes the puzzle that a file describes.
func build(parsed parse.Puzzle) (p *Puzzle, err error) {
	p = &Puzzle{Name: parsed.Name, Waste: parsed.Waste, Tilings: parsed.Tilings, Optimum: parsed.Optimum}
	p.Expect = map[string]Status{"solved": Solved, "infeasible": Infeasible}[parsed.Expect]
	switch {
	case parsed.Rows != nil:
		p.Board, err = ParseBoard(parsed.Rows...)
	case parsed.Height > 0:
		p.Board, err = NewBoard(parsed.Height, parsed.Width, nil)
	default:
		p.Width = parsed.Width
	}
	if err != nil {
		return nil, err
	}
	p.NoRotate = parsed.NoRotate && !slices.ContainsFunc(parsed.Pieces, parsed.MayTurn)
	for i, piece := range parsed.Pieces {
		p.Pieces = append(p.Pieces, Piece{piece.H, piece.W})
		if !p.NoRotate && !parsed.MayTurn(piece) {
			p.Upright = with(p.Upright, i, true)
		}
		if piece.At != nil {
			p.Placed = with(p.Placed, i, Placement(*piece.At))
		}
	}
	return p, nil
}

// with sets a key in a map that may be nil, as those of a plain puzzle are.
func with[V any](m map[int]V, key int, value V) map[int]V {
	if m == nil {
		m = map[int]V{}
	}
	m[key] = value
	return m
}

// Layouts names the tables of bare numbers that [Read] knows unaided. Each is a
// pattern, in which a semicolon ends a line and the last line comes n times:
//
//	ins2d          n; W H; id w h demand max_copies profit
//	count-size     n; W H; w h
//	width-first    W; n; w h
//	count-first    n; W; id w h
//	count-size-id  n; W H; id w h
//	size-count     W H; n; w h
//
// The board is W wide and H high, and a piece w by h, in as many copies as demand
// or copies says. Other numbers are ignored, as is one written _. Where H is
// absent or -1, it is the pieces' area divided by W, unless the puzzle may be unsized.
func Layouts() []string { return parse.Layouts() }

// An Answer is what some solver says about a puzzle, as yet unchecked.
type Answer struct {
	Name     string   // the puzzle's, if the answer gives it
	Status   string   // "solved" if the answer gives none
	Solution Solution // nil if the answer holds none

	// What "packlab minimize" adds, or else zero.
	Height, Width int  // of the rectangle that holds the solution
	Bound         int  // no lower height or area is possible
	Optimal       bool // the rectangle meets the bound

	Certificate []byte // the JSON text under the key certificate, or nil
}

// ReadAnswers yields the answers in r, and stops at the first error. An answer is
// a list of [row, col, turned], or a JSON object with that list as its solution, or
// what "packlab solve" or "minimize" prints as text. file is the input's name, for messages.
func ReadAnswers(r io.Reader, file string) iter.Seq2[Answer, error] {
	return func(yield func(Answer, error) bool) {
		for parsed, err := range parse.Answers(r) {
			a := Answer{Name: parsed.Name, Status: parsed.Status, Height: parsed.Height, Width: parsed.Width,
				Bound: parsed.Bound, Optimal: parsed.Optimal, Certificate: parsed.Certificate}
			if parsed.Solution != nil {
				a.Solution = make(Solution, len(parsed.Solution))
			}
			for i, at := range parsed.Solution {
				a.Solution[i] = Placement(at)
			}
			if !yield(a, scan.InFile(file, err)) {
				return
			}
		}
	}
}
