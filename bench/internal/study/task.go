package study

import (
	"fmt"
	"slices"

	"github.com/packlab/packlab/bench/internal/record"
)

// tasks are those that a report knows. Each is a file of its own.
var tasks = []*Task{&solveTask, &countTask, &heightTask, &areaTask}

// A Task is all that the question of an experiment adds to a report. Merging,
// ranking, tests, plots and formats are the same for every task.
type Task struct {
	Name record.Task

	// judge holds the runs on one board against each other and against what is
	// known. It makes runs Wrong, Disputed or Unconfirmed, and says what the board is found to be.
	judge func(s *Study, board *Board, runs []*Run)

	// claim says what an unconfirmed run has claimed, after the word "claims".
	claim string

	// Answer is the name of Board.Answer in tables, if the task has one.
	Answer string
	// Replay is the packlab command that does the task, for each kind of instance.
	Replay map[record.Kind][]string
}

// findTask settles the one task of all sources.
func (s *Study) findTask() error {
	var first *Source
	for _, source := range s.Sources {
		name := source.task()
		i := slices.IndexFunc(tasks, func(t *Task) bool { return t.Name == name })
		switch {
		case name == "":
		case i < 0:
			return fmt.Errorf("%s holds runs of the task %q, which this packlab does not know", source.Path, name)
		case first == nil:
			s.Task, first = tasks[i], source
		case name != s.Task.Name:
			return fmt.Errorf("%s holds runs of the task %s, and %s of %s; report on them apart", first.Path, s.Task.Name, source.Path, name)
		}
	}
	if first == nil {
		s.Task = &solveTask
	}
	return nil
}

// task returns the source's task, or "" if neither a manifest nor an answer tells.
func (s *Source) task() record.Task {
	switch {
	case s.Manifest != nil:
		return s.Manifest.Task
	case slices.ContainsFunc(s.Runs, func(r record.Run) bool { return r.Count != "" }):
		return record.Count
	case slices.ContainsFunc(s.Runs, func(r record.Run) bool { return r.Value != r.Height }):
		return record.Area
	case slices.ContainsFunc(s.Runs, func(r record.Run) bool { return r.Value > 0 }):
		return record.Height
	case slices.ContainsFunc(s.Runs, func(r record.Run) bool { return r.Status.Decided() }):
		return record.Solve
	}
	return ""
}
