package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/packlab/packlab/internal/quantity"
	"github.com/packlab/packlab/internal/work"
)

// addBudgetFlags adds --timeout, --threads and --memory, which every command
// that searches has. The timeout's default is the value that it already holds.
func addBudgetFlags(cmd *cobra.Command, timeout *time.Duration, threads *int, memory *int64) {
	*memory = work.DefaultMemory
	flags := cmd.Flags()
	flags.Var((*duration)(timeout), "timeout", "time for each problem, such as 500ms or 2m; 0 is no limit")
	flags.IntVar(threads, "threads", 0, "cores to use (default all)")
	flags.Var((*byteSize)(memory), "memory", "memory for the search, such as 512MiB")
}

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
