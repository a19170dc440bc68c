package main

import (
	"fmt"
	"io"
	"iter"
	"os"

	"github.com/spf13/cobra"

	"github.com/packlab/packlab/puzzle"
)

// openInput opens the file that args names, or standard input for none or "-".
// It also returns the name to use in messages.
func openInput(cmd *cobra.Command, args []string) (io.ReadCloser, string, error) {
	if len(args) == 0 || args[0] == "-" {
		return io.NopCloser(cmd.InOrStdin()), "stdin", nil
	}
	file, err := os.Open(args[0])
	return file, args[0], err
}

// warner returns a function that prints warnings.
func warner(cmd *cobra.Command) func(string) {
	return func(message string) { fmt.Fprintln(cmd.ErrOrStderr(), "packlab: warning:", message) }
}

// puzzleInput holds the flags of every command that reads packing puzzles.
type puzzleInput struct{ noRotate bool }

func (in *puzzleInput) addFlags(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&in.noRotate, "no-rotate", false, "pieces may not turn")
}

// puzzles yields the puzzles in files, with an error in place of each that cannot be read.
func (in *puzzleInput) puzzles(cmd *cobra.Command, files []string) iter.Seq2[*puzzle.Puzzle, error] {
	if len(files) == 0 {
		files = []string{"-"}
	}
	return func(yield func(*puzzle.Puzzle, error) bool) {
		for i := range files {
			if !in.readFile(cmd, files[i:], yield) {
				return
			}
		}
	}
}

func (in *puzzleInput) readFile(cmd *cobra.Command, args []string, yield func(*puzzle.Puzzle, error) bool) bool {
	file, name, err := openInput(cmd, args)
	if err != nil {
		return yield(nil, err)
	}
	defer file.Close()
	for p, err := range puzzle.Read(file, puzzle.ReadOptions{File: name, Warn: warner(cmd)}) {
		if err == nil && in.noRotate {
			p.NoRotate = true
		}
		if !yield(p, err) {
			return false
		}
	}
	return true
}

// interrupted says that Ctrl-C left work undone, and returns the status for that.
func interrupted(cmd *cobra.Command) exitStatus {
	fmt.Fprintln(cmd.ErrOrStderr(), "packlab: interrupted")
	return exitOutOfTime
}
