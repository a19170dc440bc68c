package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/packlab/packlab/puzzle"
)

// openInput opens the file that args names, or standard input for none or "-".
// It also returns the name to use in messages. Ctrl-C makes reading fail with
// errInterrupted, even while it waits for a terminal or a pipe.
func openInput(cmd *cobra.Command, args []string) (io.ReadCloser, string, error) {
	if len(args) == 0 || args[0] == "-" {
		if terminalWidth(cmd.InOrStdin()) > 0 {
			fmt.Fprintln(cmd.ErrOrStderr(), "packlab: reading from the terminal; end the input with Ctrl-D")
		}
		return interruptible(cmd.Context(), io.NopCloser(cmd.InOrStdin())), "stdin", nil
	}
	file, err := os.Open(args[0])
	if err != nil {
		return nil, args[0], err
	}
	return interruptible(cmd.Context(), file), args[0], nil
}

// interruptible reads source on a goroutine of its own, which Ctrl-C leaves behind.
func interruptible(ctx context.Context, source io.ReadCloser) io.ReadCloser {
	r, w := io.Pipe()
	release := context.AfterFunc(ctx, func() { w.CloseWithError(errInterrupted) })
	go func() {
		_, err := io.Copy(w, source)
		release()
		w.CloseWithError(errors.Join(err, source.Close()))
	}()
	return r
}

func orStdin(files []string) []string {
	if len(files) == 0 {
		return []string{"-"}
	}
	return files
}

// terminalWidth returns the columns of the terminal that stream is, or 0 if it is none.
func terminalWidth(stream any) int {
	file, ok := stream.(*os.File)
	if !ok || !term.IsTerminal(int(file.Fd())) {
		return 0
	}
	if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > 0 {
		return width
	}
	return 80
}

// warner returns a function that prints warnings.
func warner(cmd *cobra.Command) func(string) {
	return func(message string) { fmt.Fprintln(cmd.ErrOrStderr(), "packlab: warning:", message) }
}

// puzzleInput holds the flags of every command that reads packing puzzles.
type puzzleInput struct {
	unsized bool // set by the commands that take strips and boxes
	options puzzle.ReadOptions
}

func (in *puzzleInput) addFlags(cmd *cobra.Command) {
	flags, o := cmd.Flags(), &in.options
	flags.BoolVar(&o.Waste, "waste", false, "open cells may stay empty")
	flags.BoolFunc("no-rotate", "pieces may not turn", func(text string) error {
		forbidden, err := strconv.ParseBool(text)
		if o.Rotate = nil; forbidden {
			o.Rotate = new(false)
		}
		return err
	})
	flags.BoolVar(&o.Transpose, "transpose", false, "swap height and width, of the file's board and of every piece")
	flags.Func("board", "the rectangle, as `HxW`, for a file that lists only pieces", func(text string) (err error) {
		o.Height, o.Width, err = puzzle.ParseSize(text)
		return err
	})
	flags.Func("width", "the width `W` of the strip, for a file that lists only pieces", func(text string) (err error) {
		_, o.Width, err = puzzle.ParseSize("1x" + text)
		return err
	})
	cmd.MarkFlagsMutuallyExclusive("board", "width")
	flags.StringVar(&o.Layout, "layout", "", "the `layout` of a file of bare numbers: "+
		strings.Join(puzzle.Layouts(), ", ")+`, or a pattern such as "n; W H; w h copies"`)
	completeFlag(cmd, "layout", cobra.FixedCompletions(puzzle.Layouts(), cobra.ShellCompDirectiveNoFileComp))
}

// puzzles yields the puzzles in files, with an error in place of each that
// cannot be read. After Ctrl-C it yields errInterrupted in place of the rest.
func (in *puzzleInput) puzzles(cmd *cobra.Command, files []string) iter.Seq2[*puzzle.Puzzle, error] {
	files = orStdin(files)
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
	return in.read(cmd, file, name, yield)
}

// read yields the puzzles in one file, and reports whether more are wanted.
func (in *puzzleInput) read(cmd *cobra.Command, r io.Reader, name string, yield func(*puzzle.Puzzle, error) bool) bool {
	options := in.options
	options.File, options.Unsized = name, in.unsized
	if objective := cmd.Flag("objective"); objective != nil && objective.Value.String() == "area" && options.Width > 0 {
		yield(nil, errors.New("--objective area finds both sides, and so takes neither --board nor --width"))
		return false
	}
	for p, err := range puzzle.Read(r, options) {
		if cmd.Context().Err() != nil {
			yield(nil, errInterrupted)
			return false
		}
		if !yield(p, err) {
			return false
		}
	}
	return true
}

// nameIn returns the name of the puzzle that err stands for, if it has one.
func nameIn(err error) string {
	if unread, ok := errors.AsType[*puzzle.ReadError](err); ok {
		return unread.Name
	}
	return ""
}
