package trial

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strconv"
	"strings"

	"github.com/packlab/packlab/bench/internal/process"
	"github.com/packlab/packlab/encode/cnf"
	"github.com/packlab/packlab/puzzle"
)

// A outcome is what a SAT solver says of a formula.
type outcome string

const (
	satisfiable   outcome = "satisfiable"
	unsatisfiable outcome = "unsatisfiable"
	undecided     outcome = "undecided"
)

var (
	outcomeOfWord = map[string]outcome{
		"SATISFIABLE": satisfiable, "SAT": satisfiable,
		"UNSATISFIABLE": unsatisfiable, "UNSAT": unsatisfiable,
		"UNKNOWN": undecided, "INDETERMINATE": undecided, "INDET": undecided,
	}
	outcomeOfExit = map[int]outcome{10: satisfiable, 20: unsatisfiable}
)

// A verdict gathers a SAT solver's answer, in either of two forms:
//
//	s SATISFIABLE      SAT
//	v 1 -2             1 -2 3 0
//	v 3 0
//
// The first is that of the SAT competitions, and is binding at once. The second is
// MiniSat's. A bare word on standard output could also be part of a log, so it counts
// only if the solver then ends well.
type verdict struct {
	variables int // those past it are of no interest

	outcome   outcome
	binding   bool
	gaveUp    bool      // in a comment, as CaDiCaL does
	bareModel bool      // a line of numbers needs no v
	model     []cnf.Lit // its true variables
	begun     bool
	complete  bool
}

// final reports whether there is nothing more to wait for.
func (v *verdict) final() bool { return v.binding && (v.outcome != satisfiable || v.complete) }

// read reads until the verdict is final, or r ends.
func (v *verdict) read(r io.Reader) error {
	words := bufio.NewScanner(r)
	words.Split(splitWords)
	// A model may be one line of many megabytes, so only a line's start is kept.
	var line []string
	inModel := false
	for words.Scan() {
		switch word := string(process.Visible(words.Bytes())); {
		case word == "":
		case word == "\n":
			if !inModel {
				v.note(line)
			}
			if v.final() {
				return nil
			}
			line, inModel = line[:0], false
		case inModel || len(line) == 0 && v.bareModel && !v.complete && isNumber(word):
			inModel = true
			if err := v.addLiteral(word); err != nil {
				return err
			}
		case len(line) == 0 && word == "v":
			inModel = true
		case len(line) < 3:
			line = append(line, word)
		}
	}
	if !inModel {
		v.note(line)
	}
	return words.Err()
}

// readFile reads the file that the solver was given for its result, if it wrote one.
func (v *verdict) readFile(path string) error {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer file.Close()
	written := verdict{variables: v.variables, bareModel: true}
	if err := written.read(file); err != nil {
		return err
	}
	if written.outcome != "" {
		if v.binding && v.outcome != written.outcome {
			const fault = "the solver printed that the formula is %s, and wrote that it is %s"
			return fmt.Errorf(fault, v.outcome, written.outcome)
		}
		v.outcome, v.binding = written.outcome, true
	}
	if written.begun {
		v.model, v.begun, v.complete = written.model, true, written.complete
	}
	v.gaveUp = v.gaveUp || written.gaveUp
	return nil
}

// note takes in the first words of a line that is no part of a model.
func (v *verdict) note(line []string) {
	switch {
	case len(line) >= 2 && line[0] == "s" && outcomeOfWord[line[1]] != "":
		v.outcome, v.binding = outcomeOfWord[line[1]], true
	case len(line) == 2 && line[0] == "c" && outcomeOfWord[line[1]] == undecided:
		v.gaveUp = true
	case len(line) == 1 && !v.binding && outcomeOfWord[strings.ToUpper(line[0])] != "":
		v.outcome = outcomeOfWord[strings.ToUpper(line[0])]
		v.bareModel = v.bareModel || strings.EqualFold(line[0], "SAT")
	}
}

func isNumber(word string) bool {
	_, err := strconv.Atoi(word)
	return err == nil
}

func (v *verdict) addLiteral(word string) error {
	literal, err := strconv.Atoi(word)
	if err != nil {
		return fmt.Errorf("%.40q in the model is no literal", word)
	}
	v.begun, v.complete = true, literal == 0
	if 0 < literal && literal <= v.variables {
		v.model = append(v.model, cnf.Lit(literal))
	}
	return nil
}

var errNoVerdict = errors.New("no verdict")

// finish settles the outcome of a solver that has ended with an exit code, which is
// negative for a signal. It fails unless there is a whole answer.
func (v *verdict) finish(resultFile string, code int) error {
	if err := v.readFile(resultFile); err != nil {
		return err
	}
	exit := outcomeOfExit[code]
	switch {
	case exit != "" && v.outcome != "" && exit != v.outcome:
		return fmt.Errorf("the solver said that the formula is %s, but exit status %d means %s", v.outcome, code, exit)
	case exit != "":
		v.outcome = exit
	case v.outcome == "" && v.gaveUp:
		v.outcome = undecided
	case v.outcome == "" || code != 0 && !v.binding && v.outcome != undecided:
		return errNoVerdict
	}
	switch {
	case v.outcome != satisfiable || v.complete:
		return nil
	case v.begun:
		return errors.New("satisfiable, but the model breaks off before its closing 0")
	}
	return errors.New("satisfiable, but the model is missing: " +
		"the solver must print v lines, or write it to {result} as MiniSat does")
}

// status is Unknown after an error.
func (v *verdict) status(err error) puzzle.Status {
	if err != nil {
		return puzzle.Unknown
	}
	return map[outcome]puzzle.Status{satisfiable: puzzle.Solved, unsatisfiable: puzzle.Infeasible}[v.outcome]
}

// splitWords is a bufio.SplitFunc that yields words, and "\n" for the end of a line.
// A word of many kilobytes comes in pieces.
func splitWords(data []byte, atEOF bool) (advance int, word []byte, err error) {
	const longest = 4096
	start := len(data) - len(bytes.TrimLeft(data, " \t"))
	length := bytes.IndexAny(data[start:], " \t"+process.LineEnds)
	switch {
	case length == 0:
		return start + 1, []byte("\n"), nil
	case length < 0 && (start == len(data) || !atEOF && len(data)-start < longest):
		return start, nil, nil
	case length < 0:
		length = len(data) - start
	}
	return start + length, data[start : start+length], nil
}
