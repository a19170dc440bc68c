package main

import (
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/packlab/packlab"
	"github.com/packlab/packlab/internal/quantity"
	"github.com/packlab/packlab/puzzle/work"
)

// addSearchFlags adds the flags that every command that searches has. The
// timeout's default is the value that it already holds.
func addSearchFlags(cmd *cobra.Command, o *packlab.Options) {
	o.Memory = work.DefaultMemory
	flags := cmd.Flags()
	flags.Var((*duration)(&o.Timeout), "timeout", "time for each problem, such as 500ms or 2m; 0 is no limit")
	flags.IntVar(&o.Threads, "threads", 0, "cores to use (default all)")
	flags.Var((*byteSize)(&o.Memory), "memory", "memory for the search, such as 512MiB")
	flags.Uint64Var(&o.Seed, "seed", 1, "source of random choices")
	flags.Int64Var(&o.MaxWork, "max-work", 0,
		"limit on the strategy's work counter, the same on every machine (default none)")
	flags.StringVar(&o.Strategy, "strategy", "auto",
		`how to search, as NAME or NAME:SETTING=VALUE,...; see "packlab strategies"`)
	completeFlag(cmd, "strategy", completeStrategy)
}

// checkSearchFlags refuses bad flags once, rather than for every problem of a
// batch. It also holds the garbage collector to --memory: the library keeps its
// live data within that, and leaves the collector to the program.
func checkSearchFlags(o packlab.Options) error {
	if o.Timeout < 0 || o.Threads < 0 || o.MaxWork < 0 {
		return errors.New("--timeout, --threads and --max-work cannot be negative")
	}
	_, err := packlab.NewSolver(o.Strategy)
	debug.SetMemoryLimit(min(max(o.Memory, 2*programBytes), debug.SetMemoryLimit(-1)))
	return err
}

// programBytes is the memory that the program takes before it searches.
const programBytes = 24 << 20

// A duration is a flag such as --timeout 2m. A bare number is seconds.
type duration time.Duration

func (d *duration) String() string { return time.Duration(*d).String() }
func (d *duration) Type() string   { return "duration" }

func (d *duration) Set(text string) error {
	value, ok := quantity.Duration(text)
	if !ok {
		return errors.New("a time is a number and a unit, such as 500ms, 10s or 2m")
	}
	*d = duration(value)
	return nil
}

// A byteSize is a flag such as --memory 512MiB.
type byteSize int64

func (s *byteSize) String() string { return humanize.IBytes(uint64(*s)) }
func (s *byteSize) Type() string   { return "size" }

func (s *byteSize) Set(text string) error {
	size, ok := quantity.Bytes(text)
	if !ok {
		return errors.New("a size is a positive number and a unit, such as 512MiB or 2GiB")
	}
	*s = byteSize(size)
	return nil
}

// addChoiceFlag adds a flag that takes one of a few words, and completes them.
// Its default is the word that value already holds.
func addChoiceFlag(cmd *cobra.Command, value *string, name, usage string, words ...string) {
	cmd.Flags().Var(choice{value, words}, name, usage)
	completeFlag(cmd, name, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp))
}

// completeFlag tells the shell how to complete a flag that cmd already has.
func completeFlag(cmd *cobra.Command, name string, complete cobra.CompletionFunc) {
	if err := cmd.RegisterFlagCompletionFunc(name, complete); err != nil {
		panic(err) // no such flag: a fault in this program
	}
}

type choice struct {
	value *string
	words []string
}

func (c choice) String() string { return *c.value }
func (c choice) Type() string   { return strings.Join(c.words, "|") }

func (c choice) Set(word string) error {
	word = strings.ToLower(word)
	if !slices.Contains(c.words, word) {
		return fmt.Errorf("it is one of %s", strings.Join(c.words, ", "))
	}
	*c.value = word
	return nil
}
