package parse

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"strconv"
	"strings"

	"github.com/packlab/packlab/puzzle/scan"
)

// An Answer is a puzzle.Answer.
type Answer struct {
	Name, Status         string
	Solution             []Placement
	Height, Width, Bound int
	Optimal              bool
	Certificate          []byte
}

// Answers yields the answers in r, and stops at the first error.
func Answers(r io.Reader) iter.Seq2[Answer, error] {
	return func(yield func(Answer, error) bool) {
		in := answerReader{Scanner: scan.New(r, maxInput), yield: yield}
		err := in.read()
		if err != errEnough && in.flush() == nil && err != nil {
			yield(Answer{}, err)
		}
	}
}

var errEnough = errors.New("the caller wants no more")

type answerReader struct {
	*scan.Scanner
	yield   func(Answer, error) bool
	yielded bool
	heading Answer // what the text above the next list has said of it
	// unsolved is the status of a heading without a tiling. Its answer waits for the
	// next line that counts, as that may be its certificate.
	unsolved string
}

// flush emits the answer that is waiting, if one is.
func (in *answerReader) flush() error {
	status := in.unsolved
	if status == "" {
		return nil
	}
	in.unsolved = ""
	return in.emit(Answer{Status: status})
}

func (in *answerReader) emit(a Answer) error {
	if err := in.flush(); err != nil {
		return err
	}
	in.Mark()
	in.yielded, in.heading = true, Answer{}
	if more := in.yield(a, nil); !more {
		return errEnough
	}
	return nil
}

func (in *answerReader) read() error {
	for line, ok := in.PeekLine(); ok; line, ok = in.PeekLine() {
		var err error
		switch line := strings.TrimSpace(line); {
		case strings.HasPrefix(line, "{"):
			err = in.readObject()
		case strings.HasPrefix(line, "["):
			err = in.readList()
		default:
			err = in.readText(line)
			in.SkipLine()
		}
		if err != nil {
			return err
		}
	}
	if in.Err() != nil || !in.yielded && in.unsolved == "" {
		return scan.At(in.Line(), cmp.Or(in.Err(), errors.New("expected an answer such as [[0,0,1], [2,0,0]], found none")))
	}
	return nil
}

// The headings of answers in text, each after the puzzle's name if it has one.
var (
	sizedHeading    = regexp.MustCompile(`(?:^|: )solved: (\d+) x (\d+)(.*)`)
	unsolvedHeading = regexp.MustCompile(`(?:^|: )(infeasible|unknown): `)
	boundRemark     = regexp.MustCompile(`(?:bound|at least)\D*(\d+)`)
)

// readText takes what a heading says, and nothing from any other line.
func (in *answerReader) readText(line string) error {
	if match := sizedHeading.FindStringSubmatch(line); match != nil {
		if err := in.flush(); err != nil {
			return err
		}
		// A number too long for an int becomes the largest, which fits no board.
		in.heading = Answer{Optimal: strings.Contains(match[3], ", optimal")}
		in.heading.Height, _ = strconv.Atoi(match[1])
		in.heading.Width, _ = strconv.Atoi(match[2])
		if bound := boundRemark.FindStringSubmatch(match[3]); bound != nil {
			in.heading.Bound, _ = strconv.Atoi(bound[1])
		}
		return nil
	}
	// A heading without a tiling keeps its place among the answers of a batch.
	if match := unsolvedHeading.FindStringSubmatch(line); match != nil && !strings.Contains(line, ": solved") {
		err := in.flush()
		in.unsolved = match[1]
		return err
	}
	return nil
}

// readList reads a list of placements, or an array of answers in braces.
func (in *answerReader) readList() error {
	a, objects := in.heading, false
	a.Status, a.Solution = "solved", []Placement{}
	err := in.Items(func() error {
		objects = objects || len(a.Solution) == 0 && in.Peek().Kind == '{'
		if objects {
			return in.readObject()
		}
		return in.addPlacement(&a)
	})
	if err != nil || objects {
		return err
	}
	return in.emit(a)
}

func (in *answerReader) readObject() error {
	if in.Peek().Kind != '{' {
		return in.Expected("an answer in braces")
	}
	a, line := Answer{}, in.Peek().Line
	err := in.Fields(func(key string, _ int) error { return in.readValue(&a, key) })
	if err != nil {
		return err
	}
	if a.Status == "" && a.Solution == nil && a.Certificate != nil {
		a.Status = "infeasible"
		if in.unsolved == a.Status {
			in.unsolved = ""
		}
	}
	if a.Status == "" && a.Solution == nil {
		return scan.Errorf(line, "this is no answer: it has neither a status nor a solution")
	}
	a.Status = cmp.Or(a.Status, "solved")
	return in.emit(a)
}

// readValue reads the value of a key. Other solvers' answers have keys of their
// own, so a value of the wrong kind is passed over, as an unknown key is.
func (in *answerReader) readValue(a *Answer, key string) error {
	if key == "certificate" {
		text, err := in.RawValue()
		if string(text) != "null" {
			a.Certificate = text
		}
		return err
	}
	switch t := in.Peek(); {
	case key == "solution" && in.AtList():
		a.Solution = []Placement{}
		return in.Items(func() error { return in.addPlacement(a) })
	case key == "name" && t.Kind == scan.String:
		a.Name = string(t.Text)
	case key == "status" && t.Kind == scan.String:
		a.Status = strings.ToLower(string(t.Text))
	case key == "height":
		a.Height, _ = scan.Whole(string(t.Text))
	case key == "width":
		a.Width, _ = scan.Whole(string(t.Text))
	case key == "bound":
		a.Bound, _ = scan.Whole(string(t.Text))
	case key == "optimal":
		a.Optimal = t.Is("true")
	}
	return in.SkipValue(-1)
}

func (in *answerReader) addPlacement(a *Answer) error {
	if len(a.Solution) == maxPieces {
		return scan.At(in.Peek().Line, errTooManyPieces)
	}
	at, err := readPlacement(in.Scanner, fmt.Sprint("placement ", len(a.Solution)+1), false)
	a.Solution = append(a.Solution, at)
	return err
}
