package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"iter"

	"github.com/spf13/cobra"

	"github.com/packlab/packlab/bench"
	"github.com/packlab/packlab/puzzle"
)

// An exitStatus is returned as an error by a command that has already said
// what happened. Any other error is printed.
type exitStatus int

const (
	exitDone      exitStatus = 0
	exitNo        exitStatus = 1 // no tiling, a rejected answer or a wrong run
	exitBadInput  exitStatus = 2
	exitOutOfTime exitStatus = 3 // or of work, or of memory
)

func (s exitStatus) Error() string { return fmt.Sprint("exit status ", int(s)) }

func exitFor(verdict puzzle.Status) exitStatus {
	return [...]exitStatus{puzzle.Unknown: exitOutOfTime, puzzle.Solved: exitDone, puzzle.Infeasible: exitNo}[verdict]
}

// errInterrupted says that Ctrl-C left work undone.
var errInterrupted = errors.New("interrupted")

func exitForError(err error) exitStatus {
	switch {
	case errors.Is(err, bench.ErrWrongRun):
		return exitNo
	case errors.Is(err, errInterrupted), errors.Is(err, bench.ErrUnfinished), errors.Is(err, puzzle.ErrMemory):
		return exitOutOfTime
	}
	return exitBadInput
}

// worse returns the status that a batch ends with if both occurred.
func (s exitStatus) worse(other exitStatus) exitStatus {
	rank := [...]int{exitDone: 0, exitNo: 1, exitOutOfTime: 2, exitBadInput: 3}
	if rank[other] > rank[s] {
		return other
	}
	return s
}

// A batch is the problems that one command answers, and its exit status so far. A problem
// that is bad or undecided does not end it, so its methods fail only if they cannot write.
type batch struct {
	cmd    *cobra.Command
	format string
	status exitStatus
}

func (b *batch) note(status exitStatus) { b.status = b.status.worse(status) }

// remark prints a message on standard error.
func (b *batch) remark(message any) { fmt.Fprintln(b.cmd.ErrOrStderr(), "packlab:", message) }

// unlessInterrupted returns the reason for which a search stopped, in our own word if that was Ctrl-C.
func (b *batch) unlessInterrupted(reason string) string {
	if b.cmd.Context().Err() != nil {
		return errInterrupted.Error()
	}
	return reason
}

// fail reports a problem that could not be read or tried.
func (b *batch) fail(name string, err error) error {
	b.remark(err)
	b.note(exitForError(err))
	if b.format != "json" || errors.Is(err, errInterrupted) {
		return nil
	}
	return b.writeJSON(answer{Name: name, Status: "error", Reason: err.Error()})
}

// eachPuzzle calls answer with each of some puzzles that could be read, and reports the others.
func (b *batch) eachPuzzle(puzzles iter.Seq2[*puzzle.Puzzle, error], answer func(*puzzle.Puzzle) error) error {
	for p, err := range puzzles {
		if err != nil {
			err = b.fail(nameIn(err), err)
		} else {
			err = answer(p)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// writeJSON writes an answer as one line.
func (b *batch) writeJSON(answer any) error {
	encoder := json.NewEncoder(b.cmd.OutOrStdout())
	encoder.SetEscapeHTML(false)
	return encoder.Encode(answer)
}

func (b *batch) writeLine(line string) error {
	_, err := fmt.Fprintln(b.cmd.OutOrStdout(), line)
	return err
}
