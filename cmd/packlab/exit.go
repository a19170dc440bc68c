package main

import (
	"fmt"

	"github.com/packlab/packlab/puzzle"
)

// An exitStatus is returned as an error by a command that has already said
// what happened. Any other error is printed, and exits with exitBadInput.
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

// worse returns the status that a batch ends with if both occurred.
func (s exitStatus) worse(other exitStatus) exitStatus {
	rank := [...]int{exitDone: 0, exitNo: 1, exitOutOfTime: 2, exitBadInput: 3}
	if rank[other] > rank[s] {
		return other
	}
	return s
}
