// Package task defines the questions that an experiment can ask, each in a file of its
// own, and judges the answers. Verify holds one answer against its own evidence, and Judge
// holds all the runs on an instance against each other and against what is known. Benches,
// searches and reports all use these two, and so cannot disagree.
package task

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/packlab/packlab"
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/internal/reduce"
	"github.com/packlab/packlab/puzzle"
)

// tasks is the one list of them.
var tasks = []*Task{solveTask, countTask, minimizeTask(record.Height), minimizeTask(record.Area)}

// A Task is one question about an instance. Isolation, limits, resuming, shards,
// searches and statistics are the same for all.
type Task struct {
	Name   record.Task
	Claim  string                   // what an unconfirmed run has said, after the word "claims"
	Answer string                   // the heading of a Finding's Answer, if the task has one
	Replay map[record.Kind][]string // the packlab command that does the task

	// Pose returns the problem as the task asks it, or says why it cannot be asked.
	Pose func(record.Problem) (record.Problem, error)
	// Lacks lists the features of the instances on which a Go solver cannot answer.
	Lacks func(puzzle.Solver) []record.Feature
	// CheckOutside says why an outside solver, as it is set up, cannot answer.
	CheckOutside func(record.Strategy) error
	// Ask puts the question to the Go solver in options. An error is the solver's.
	Ask func(context.Context, record.Problem, Options) (Answer, error)

	statuses []record.Status // those of an answer that claims something
	judge    func(*evidence)
	// referees returns those who may give second opinions on an instance, in the order in which
	// they are asked. It returns none if what is known leaves nothing to doubt.
	referees func(record.Instance) []Referee
}

// Options say how to ask a Go solver.
type Options struct {
	packlab.Options
	// Below, if it is not 0, allows the question to be just whether a packing has a lower value.
	Below int
	// Progress, if not nil, may be told what the solver has to show if it never ends.
	Progress func(Answer)
}

// Find returns the task of that name.
func Find(name record.Task) (*Task, error) {
	var names []string
	for _, t := range tasks {
		if t.Name == name {
			return t, nil
		}
		names = append(names, string(t.Name))
	}
	return nil, fmt.Errorf("no task is called %q; there are %s", name, strings.Join(names, ", "))
}

// Stopped returns the status of a search that stop ended. A nil stop is giving up.
func Stopped(stop error) record.Status {
	switch {
	case errors.Is(stop, context.DeadlineExceeded):
		return record.Timeout
	case errors.Is(stop, puzzle.ErrMemory):
		return record.Memout
	}
	return record.Unknown
}

// poseOnBoard is the Pose of a task that takes no strip or box.
func poseOnBoard(p record.Problem) (record.Problem, error) {
	switch {
	case p.Kind == record.Cover:
		return p, nil
	case p.Height > 0:
		_, _, refuted := reduce.Rest(p.Puzzle)
		p.Screened = refuted != ""
		return p, nil
	case p.Width > 0:
		return p, errors.New(`it is a strip without a height, which is for task = "height"`)
	}
	return p, errors.New(`it has only pieces and no board, which is for task = "area"`)
}

func is[T any](solver puzzle.Solver) bool {
	_, ok := solver.(T)
	return ok
}
