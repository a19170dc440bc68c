// Package task defines the questions that an experiment can ask. A task says who
// can answer, how to ask, and what makes an answer false. Isolation, limits,
// resuming, shards, tuning and shrinking are the same for all tasks, so a new one
// is a file here that calls register.
package task

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/packlab/packlab"
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/puzzle"
)

// A Task is one question about an instance.
type Task interface {
	// Pose returns the problem as the task asks it, or says why it cannot be asked.
	Pose(p record.Problem) (record.Problem, error)
	// Lacks lists the features of the instances on which a Go solver cannot answer.
	Lacks(solver puzzle.Solver) []record.Feature
	// CheckOutside says why an outside solver, as it is set up, cannot answer.
	CheckOutside(s record.Strategy) error

	// Ask puts the question to the Go solver in options. The run has its status,
	// its claim, its counters and its wall time. An error is the solver's.
	Ask(ctx context.Context, p record.Problem, options Options) (record.Run, error)
	// Read fills in run's status and claim from an outside solver's answer, whose
	// status is neither unknown nor error. An error means that it is no answer.
	Read(a Answer, run *record.Run) error

	// Verify returns the fault in the evidence that a run's claim came with, if any.
	Verify(p record.Problem, run record.Run) error
	// Judge holds a claim that passed Verify against what is known. It returns
	// the fault of a false claim, and whether a claim is confirmed: one that is
	// neither false nor confirmed rests on the solver's word. It needs only what records keep.
	Judge(known record.Instance, run record.Run) (confirmed bool, fault error)
	// Learn adds to known what a run with a claim has proved. If the run is trusted,
	// it also adds what the run only claims.
	Learn(known *record.Instance, run record.Run, trusted bool)
	// Doubts reports whether a claim on the instance may need a second opinion, and
	// is worth nothing unless it is confirmed.
	Doubts(known record.Instance) bool
}

// Options say how to ask a Go solver.
type Options struct {
	packlab.Options
	// Progress, if not nil, may be told what the run has to show if it never ends.
	Progress func(record.Run)
}

// An Answer is the JSON object that an outside solver printed.
type Answer struct {
	Status string
	Object json.RawMessage
	Width  int  // of the instance, which the answer for a strip need not repeat
	Cover  bool // the solver was given an exact-cover problem, so its solution is option numbers
	// Tiling leads from those back to a puzzle that was encoded, and is otherwise nil.
	Tiling func(options []int) (puzzle.Solution, error)
}

var tasks = map[record.Task]Task{}

func register(name record.Task, task Task) { tasks[name] = task }

// Find returns the task of that name.
func Find(name record.Task) (Task, error) {
	if task, ok := tasks[name]; ok {
		return task, nil
	}
	var names []string
	for _, known := range slices.Sorted(maps.Keys(tasks)) {
		names = append(names, string(known))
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

// needBoard refuses a strip or a box.
func needBoard(p record.Problem) error {
	switch {
	case p.Kind == record.Cover || p.Height > 0:
		return nil
	case p.Width > 0:
		return errors.New(`it is a strip without a height, which is for task = "height"`)
	}
	return errors.New(`it has only pieces and no board, which is for task = "area"`)
}

func is[T any](solver puzzle.Solver) bool {
	_, ok := solver.(T)
	return ok
}
