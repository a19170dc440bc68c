package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"sync"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"

	"github.com/packlab/packlab"
	"github.com/packlab/packlab/puzzle"
)

// countFlags are the flags of count.
type countFlags struct {
	input   puzzleInput
	options packlab.CountOptions
	format  string
}

// A countAnswer is one line of count --format json. The count is a string, as
// many readers of JSON round a number past 2^53.
type countAnswer struct {
	Name    string  `json:"name"`
	Status  string  `json:"status"`
	Count   string  `json:"count,omitempty"`
	Reason  string  `json:"reason,omitempty"`
	Seconds float64 `json:"seconds"`
}

func countCommand() *cobra.Command {
	f := countFlags{format: "text"}
	cmd := &cobra.Command{
		Use:   "count [FILE...]",
		Short: "Count the tilings exactly",
		Long: `Count the tilings of each puzzle exactly. Tilings that differ only by swapping
equal pieces are one. A missing FILE or - is standard input.

A long count shows an estimate of its progress on standard error. If a budget
runs out, the answer is unknown and the exit status 3. A count of 0 exits with 0.`,
		Example: `echo '{"height": 2, "width": 3, "pieces": [[1,2], [1,2], [1,2]]}' | packlab count
echo '{"height": 2, "width": 3, "pieces": [[1,2], [1,2], [1,2]]}' | packlab count --up-to-symmetry
packlab gen --size 6 --count 3 | packlab count --timeout 1m --format json`,
		RunE: f.run,
	}
	f.input.addFlags(cmd)
	addBudgetFlags(cmd, &f.options.Timeout, &f.options.Threads, &f.options.Memory)
	addChoiceFlag(cmd, &f.format, "format", "how to write the answers", "text", "json")
	addStrategyFlag(cmd, &f.options.Strategy)
	cmd.Flags().BoolVar(&f.options.UpToSymmetry, "up-to-symmetry", false, "count as one the tilings that the board's rotations and reflections map to each other")
	return cmd
}

func (f *countFlags) run(cmd *cobra.Command, files []string) error {
	if f.options.Timeout < 0 || f.options.Threads < 0 {
		return errors.New("--timeout and --threads cannot be negative")
	}
	if _, err := packlab.NewSolver(f.options.Strategy); err != nil {
		return err
	}
	status := exitDone
	for p, err := range f.input.puzzles(cmd, files) {
		a := countAnswer{Name: nameIn(err)}
		if err == errInterrupted {
			fmt.Fprintln(cmd.ErrOrStderr(), "packlab:", err)
			return status.worse(exitOutOfTime)
		}
		if err == nil {
			a, err = f.count(cmd.Context(), p, cmd.ErrOrStderr())
		}
		if err != nil {
			fmt.Fprintln(cmd.ErrOrStderr(), "packlab:", err)
			a.Status, a.Reason, status = "error", err.Error(), exitBadInput
		} else if a.Count == "" {
			status = status.worse(exitOutOfTime)
		}
		if err := f.write(cmd.OutOrStdout(), a); err != nil {
			return err
		}
	}
	return status
}

func (f *countFlags) count(ctx context.Context, p *puzzle.Puzzle, stderr io.Writer) (countAnswer, error) {
	// A count can use all that it is given, so the program's own size comes off.
	const programBytes = 24 << 20
	options := f.options
	options.Memory = max(options.Memory-programBytes, options.Memory/4, 1)
	var stop func()
	options.Progress, stop = showCountProgress(stderr, p.Name)
	result, err := packlab.Count(ctx, p, options)
	stop()

	a := countAnswer{Name: p.Name, Status: puzzle.Unknown.String(), Seconds: result.Elapsed.Seconds()}
	switch {
	case err != nil:
	case result.Count != nil:
		a.Status, a.Count = "counted", result.Count.String()
	case ctx.Err() != nil:
		a.Reason = errInterrupted.Error()
	default:
		a.Reason = result.Stop.Error()
	}
	return a, err
}

func (f *countFlags) write(out io.Writer, a countAnswer) (err error) {
	switch {
	case f.format == "json":
		encoder := json.NewEncoder(out)
		encoder.SetEscapeHTML(false)
		err = encoder.Encode(a)
	case a.Count != "":
		_, err = fmt.Fprintln(out, labelled(a.Name, a.Count))
	case a.Status != "error":
		_, err = fmt.Fprintln(out, labelled(a.Name, a.Status+": "+a.Reason))
	}
	return err
}

// showCountProgress prints the last estimate given to report, until stop is
// called: on a terminal in place, and elsewhere in lines that come ever more rarely.
func showCountProgress(stderr io.Writer, name string) (report func(float64), stop func()) {
	const clearLine = "\r\x1b[K"
	var fraction atomic.Uint64
	var showing sync.WaitGroup
	start, done, width := time.Now(), make(chan struct{}), terminalWidth(stderr)
	showing.Go(func() {
		for wait, shown := time.Second, false; ; shown = true {
			select {
			case <-done:
				if shown && width > 0 {
					fmt.Fprint(stderr, clearLine)
				}
				return
			case <-time.After(wait):
			}
			line := labelled(name, describeProgress(math.Float64frombits(fraction.Load()), time.Since(start)))
			if width > 0 {
				fmt.Fprintf(stderr, "%s%.*s", clearLine, width-1, line)
			} else {
				fmt.Fprintln(stderr, line)
				wait = min(2*wait, time.Minute)
			}
		}
	})
	return func(f float64) { fraction.Store(math.Float64bits(f)) }, func() { close(done); showing.Wait() }
}

func describeProgress(fraction float64, spent time.Duration) string {
	text := fmt.Sprintf("counting for %v, ", spent.Round(time.Second))
	switch percent := 100 * fraction; {
	case percent == 0:
		return text + "no estimate of progress yet"
	case percent < 1:
		return text + fmt.Sprintf("an estimated %.1g%% done", percent)
	default:
		return text + fmt.Sprintf("an estimated %d%% done", min(int(percent), 99))
	}
}
