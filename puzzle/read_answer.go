package puzzle

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/packlab/packlab/puzzle/scan"
)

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
		in := answerReader{Scanner: scan.New(r, maxInput), yield: yield}
		err := in.read()
		if err != errEnough && in.flush() == nil && err != nil {
			yield(Answer{}, scan.InFile(file, err))
		}
	}
}

var errEnough = errors.New("the caller wants no more")

type answerReader struct {
	*scan.Scanner
	yield   func(Answer, error) bool
	yielded bool
	// begun is an answer in text, of which the heading has been read. Its
	// placements and then its certificate may follow, on lines of their own.
	begun *Answer
}

// flush emits the answer that has begun, if one has.
func (in *answerReader) flush() error {
	a := in.begun
	if a == nil {
		return nil
	}
	in.begun = nil
	return in.emit(*a)
}

func (in *answerReader) emit(a Answer) error {
	if err := in.flush(); err != nil {
		return err
	}
	in.Mark()
	in.yielded = true
	if more := in.yield(a, nil); !more {
		return errEnough
	}
	return nil
}

func (in *answerReader) read() error {
	for line, ok := in.PeekLine(); ok; line, ok = in.PeekLine() {
		var err error
		switch line := strings.TrimSpace(strings.TrimPrefix(plainSpaces(line), "\ufeff")); {
		case strings.HasPrefix(line, "{"):
			err = in.readObject()
		case strings.HasPrefix(line, "["):
			err = in.readList()
		default:
			err = in.readHeading(line)
			in.SkipLine()
		}
		if err != nil {
			return err
		}
	}
	if in.Err() != nil || !in.yielded && in.begun == nil {
		none := errors.New("expected an answer such as [[0,0,1], [2,0,0]], found none")
		return scan.At(in.Line(), cmp.Or(in.Err(), none))
	}
	return nil
}

// The heading of an answer in text is the puzzle's name if it has one, a status, and a remark.
var (
	answerHeading = regexp.MustCompile(`(?i)^(?:(.*): )?(solved|infeasible|unknown)(?:[:,] (.*))?$`)
	sizeRemark    = regexp.MustCompile(`(?i)^(\d+) x (\d+)(, optimal)?(?:.*bound (\d+))?`)
)

// readHeading begins an answer if the line is a heading. Any other line is a drawing or a log.
func (in *answerReader) readHeading(line string) error {
	match := answerHeading.FindStringSubmatch(line)
	if match == nil {
		return nil
	}
	if err := in.flush(); err != nil {
		return err
	}
	a := &Answer{Name: match[1], Status: strings.ToLower(match[2])}
	if name, err := strconv.Unquote(a.Name); err == nil {
		a.Name = name
	}
	if size := sizeRemark.FindStringSubmatch(match[3]); size != nil && a.Status == Solved.String() {
		// A number too long for an int becomes the largest, which no judge passes.
		a.Height, _ = strconv.Atoi(size[1])
		a.Width, _ = strconv.Atoi(size[2])
		a.Bound, _ = strconv.Atoi(size[4])
		a.Optimal = size[3] != ""
	}
	in.begun = a
	return nil
}

// readList reads a list of placements, or an array of answers in braces.
func (in *answerReader) readList() error {
	solution, objects := Solution{}, false
	err := in.Items(func() error {
		objects = objects || len(solution) == 0 && in.Peek().Kind == '{'
		if objects {
			return in.readObject()
		}
		return in.addPlacement(&solution)
	})
	if err != nil || objects {
		in.begun = nil
		return err
	}
	a := in.begun
	if a == nil || a.Status != Solved.String() || a.Solution != nil {
		return in.emit(Answer{Status: Solved.String(), Solution: solution})
	}
	a.Solution = solution
	if a.Height == 0 { // so no certificate of a bound will follow
		return in.flush()
	}
	return nil
}

func (in *answerReader) readObject() error {
	if in.Peek().Kind != '{' {
		return in.Expected("an answer in braces")
	}
	a, line := Answer{}, in.Peek().Line
	seen, otherList := map[string]bool{}, ""
	err := in.Fields(func(key string, line int) error {
		if seen[key] {
			return scan.Errorf(line, "%s is given twice", key)
		}
		known, err := in.readValue(&a, key)
		if known {
			seen[key] = true
			return err
		}
		// Other solvers' answers have keys of their own. None can make a false answer pass.
		if in.AtList() && otherList == "" {
			otherList = key
		}
		return in.SkipValue(-1)
	})
	solved := a.Status == "" || a.Status == Solved.String()
	switch {
	case err != nil:
		return err
	case a.Status == "" && a.Solution == nil && a.Certificate != nil:
		return in.emitCertificate(a)
	case a.Status == "" && a.Solution == nil && (otherList == "" || otherList == "board" || otherList == "pieces"):
		return scan.Errorf(line, "this is no answer: it has neither a status nor a solution")
	case solved && a.Solution == nil && otherList != "":
		return scan.Errorf(line, `the answer has no solution; did you mean "solution" for %s?`, scan.Quote(otherList))
	}
	a.Status = cmp.Or(a.Status, Solved.String())
	return in.emit(a)
}

// emitCertificate gives a lone certificate to the answer that has begun. Without one, it claims infeasibility.
func (in *answerReader) emitCertificate(a Answer) error {
	if in.begun == nil {
		a.Status = Infeasible.String()
		return in.emit(a)
	}
	in.begun.Certificate = a.Certificate
	return in.flush()
}

// readValue reads the value of a key, if that is known. A null is as good as no key.
func (in *answerReader) readValue(a *Answer, key string) (known bool, err error) {
	switch key {
	case "certificate":
		text, err := in.RawValue()
		if string(text) != "null" {
			a.Certificate = text
		}
		return true, err
	case "solution", "name", "status", "height", "width", "bound", "optimal":
		if skipNull(in.Scanner) {
			return true, nil
		}
		if key == "solution" {
			return true, in.readSolution(a)
		}
		return true, in.readScalar(a, key)
	}
	return false, nil
}

func (in *answerReader) readSolution(a *Answer) error {
	if !in.AtList() {
		return in.Expected("the solution as a list of [row, col, turned]")
	}
	a.Solution = Solution{}
	return in.Items(func() error { return in.addPlacement(&a.Solution) })
}

func (in *answerReader) readScalar(a *Answer, key string) (err error) {
	t := in.Peek()
	text, wanted := string(t.Text), "a whole number"
	ok := t.Kind == scan.Word || t.Kind == scan.String
	switch key {
	case "name":
		a.Name, wanted = text, "a string"
	case "status":
		a.Status, wanted = strings.ToLower(text), "a string"
	case "optimal":
		a.Optimal, wanted = t.Is("true"), "true or false"
		ok = t.Is("true") || t.Is("false")
	case "height":
		a.Height, err = scan.Whole(text)
	case "width":
		a.Width, err = scan.Whole(text)
	case "bound":
		a.Bound, err = parseBound(text)
		wanted = "a number"
	}
	if !ok || err != nil {
		return in.Expected(wanted + " for " + key)
	}
	in.Take()
	return nil
}

// parseBound reads a bound, which a solver that counts in floating point may give as 20.5.
// It rounds down, so that a rounding error makes no claim false.
func parseBound(text string) (int, error) {
	if bound, err := scan.Whole(text); err == nil {
		return max(bound, 0), nil
	}
	bound, err := strconv.ParseFloat(text, 64)
	if math.IsNaN(bound) {
		return 0, strconv.ErrSyntax
	}
	return int(max(0, min(bound, math.MaxInt/2))), err
}

func (in *answerReader) addPlacement(solution *Solution) error {
	if len(*solution) == MaxPieces {
		return scan.At(in.Peek().Line, errTooManyPieces)
	}
	at, err := readPlacement(in.Scanner, fmt.Sprint("placement ", len(*solution)+1), false)
	*solution = append(*solution, at)
	return err
}

// readPlacement reads [row, col, turned], which messages call what. If the
// orientation is optional, [row, col] lies unturned.
func readPlacement(in *scan.Scanner, what string, optional bool) (Placement, error) {
	if !in.AtList() {
		return Placement{}, in.Expected("a placement as [row, col, turned]")
	}
	line, values := in.Peek().Line, make([]int, 0, 3)
	err := in.Items(func() error {
		if in.Peek().Kind != scan.Word || len(values) == 3 {
			return in.Expected("three numbers for a placement")
		}
		value, err := scan.Whole(string(in.Take().Text))
		if err != nil {
			return scan.Errorf(line, "%s has %w", what, err)
		}
		values = append(values, value)
		return nil
	})
	if err != nil {
		return Placement{}, err
	}
	if optional && len(values) == 2 {
		values = append(values, 0)
	}
	if len(values) != 3 || values[2]&^1 != 0 {
		return Placement{}, scan.Errorf(line, "%s is not [row, col, turned] with turned 0 or 1", what)
	}
	return Placement{Row: values[0], Col: values[1], Turned: values[2] == 1}, nil
}
