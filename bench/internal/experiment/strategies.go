package experiment

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/packlab/packlab"
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/encode"
	"github.com/packlab/packlab/puzzle"
)

// external is an [[external]] table.
type external struct {
	Name     string  `toml:"name"`
	Input    string  `toml:"input"`
	Encoding string  `toml:"encoding"`
	Command  command `toml:"command"`
	OwnClock bool    `toml:"own_clock"`
	Probe    command `toml:"probe"`   // succeeds if the solver is installed
	Install  string  `toml:"install"` // tells a user who lacks it what to do
}

// A command is a program and its arguments.
type command []string

func (c *command) UnmarshalTOML(data any) error {
	values, _ := data.([]any)
	for _, value := range values {
		if arg, ok := value.(string); ok {
			*c = append(*c, arg)
		}
	}
	if len(values) == 0 || len(*c) != len(values) {
		return errors.New(`no shell reads a command, so it is a list of words in quotes, such as ["./solver", "{file}"]`)
	}
	return nil
}

func (e *Experiment) addStrategies(ctx context.Context, f file, options Options) error {
	var known []string
	for _, strategy := range packlab.Strategies() {
		known = append(known, strategy.Name)
	}
	builtIn := slices.Clone(known)
	others, outside := slices.Clone(options.Extra), map[string]external{}
	for _, x := range f.External {
		others, outside[x.Name] = append(others, x.Name), x
	}
	for _, name := range others {
		if err := checkName(name); err != nil {
			return fmt.Errorf("a solver of your own: %w", err)
		}
		if base, _, _ := strings.Cut(name, ":"); slices.Contains(known, name) || slices.Contains(builtIn, base) {
			return fmt.Errorf("two strategies are called %q", base)
		}
		if known = append(known, name); outside[name].Name != "" && f.Strategies != nil && !options.Quick && !slices.Contains(f.Strategies, name) {
			options.Warn(fmt.Sprintf("[[external]] %q is not among the strategies, and will not run", name))
		}
	}
	names := f.Strategies
	if names == nil {
		names = known
	}
	running := 0
	for _, name := range names {
		strategy, err := record.Strategy{Name: name}, error(nil)
		base, _, _ := strings.Cut(name, ":")
		switch x, isOutside := outside[name]; {
		case isOutside:
			if strategy, err = e.findOutside(ctx, x); err != nil {
				err = fmt.Errorf("[[external]] %q: %w", name, err)
			}
		case slices.Contains(options.Extra, name):
			strategy.Program = filepath.Base(os.Args[0])
		case slices.Contains(builtIn, base):
			// A trivial run meets every refusal now, not once for each board.
			_, err = packlab.Solve(ctx, oneCell(), packlab.Options{Strategy: name, Threads: 1, MaxWork: e.Manifest.MaxWork})
		default:
			err = fmt.Errorf("no strategy is called %q; there are %s", name, strings.Join(known, ", "))
		}
		if err != nil {
			return err
		}
		strategy.Base, strategy.Settings = record.SplitName(name)
		if e.Manifest.Strategies = append(e.Manifest.Strategies, strategy); strategy.Skipped == "" {
			running++
		} else {
			options.Warn(fmt.Sprintf("skipping %q: %s", name, strategy.Skipped))
		}
	}
	if running == 0 {
		return errors.New("none of the strategies is installed")
	}
	return nil
}

func oneCell() *puzzle.Puzzle {
	board, _ := puzzle.NewBoard(1, 1, nil)
	return &puzzle.Puzzle{Board: board, Pieces: []puzzle.Piece{{H: 1, W: 1}}}
}

var placeholder = regexp.MustCompile(`^(?:[^$]*=)?\{([a-z_]+)\}$`)

func (x external) check(ctx context.Context) error {
	if x.Command == nil {
		return errors.New("it has no command")
	}
	for _, arg := range x.Command {
		if match := placeholder.FindStringSubmatch(arg); match != nil && !slices.Contains([]string{"file", "seed", "timeout", "threads"}, match[1]) {
			return fmt.Errorf("{%s} is none of {file}, {seed}, {timeout} and {threads}", match[1])
		}
	}
	switch {
	case x.Input == "cnf" && x.OwnClock:
		return errors.New(`own_clock is only for input = "json"`)
	case x.Input == "cnf":
		_, err := encode.ToCNF(ctx, oneCell(), encode.CNFOptions{Encoding: encode.Encoding(x.Encoding)})
		return err
	case x.Input != "json":
		return fmt.Errorf(`input is "json" or "cnf", not %q`, x.Input)
	case x.Encoding != "":
		return errors.New(`an encoding is only for input = "cnf"`)
	}
	return nil
}

// findOutside looks for an outside solver. One that is not installed is skipped,
// but a path that leads nowhere is more likely a slip.
func (e *Experiment) findOutside(ctx context.Context, x external) (record.Strategy, error) {
	x.Input = strings.ToLower(cmp.Or(x.Input, "json"))
	strategy := record.Strategy{Name: x.Name, Input: x.Input, Encoding: x.Encoding, Command: x.Command, OwnClock: x.OwnClock}
	if err := x.check(ctx); err != nil {
		return strategy, err
	}
	program := x.Command[0]
	isPath := filepath.Base(program) != program
	if isPath {
		program = e.path(program)
	}
	program, err := exec.LookPath(program)
	switch {
	case err != nil && isPath && x.Install == "":
		return strategy, fmt.Errorf("cannot run %s: %w", x.Command[0], errors.Unwrap(err))
	case err != nil:
		strategy.Skipped = x.Command[0] + " is not installed"
	case x.Probe != nil && !e.succeeds(ctx, x.Probe):
		strategy.Skipped = fmt.Sprintf("not installed, as %s fails", strings.Join(x.Probe, " "))
	default:
		strategy.Digest, err = Digest(append([]string{program}, e.scripts(x.Command[1:])...)...)
		return strategy, err
	}
	if x.Install != "" {
		strategy.Skipped += "; to install: " + strings.TrimSpace(x.Install)
	}
	return strategy, ctx.Err()
}

func (e *Experiment) succeeds(ctx context.Context, probe command) bool {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, probe[0], probe[1:]...)
	cmd.Dir = e.Dir
	return cmd.Run() == nil
}

var scriptExtensions = strings.Fields(".sh .bash .py .jl .r .js .rb .pl .lua .jar .mzn .lp")

// scripts returns the arguments that are part of the solver. Other files, such
// as its log, may change without making it another solver.
func (e *Experiment) scripts(args []string) (paths []string) {
	for _, arg := range args {
		if info, err := os.Stat(e.path(arg)); err == nil && info.Mode().IsRegular() &&
			(info.Mode()&0o111 != 0 || slices.Contains(scriptExtensions, strings.ToLower(filepath.Ext(arg)))) {
			paths = append(paths, e.path(arg))
		}
	}
	return paths
}

// Digest identifies the content of some files, in 12 hex digits.
func Digest(paths ...string) (string, error) {
	digest := sha256.New()
	for _, path := range paths {
		file, err := os.Open(path)
		if err != nil {
			return "", err
		}
		_, err = io.Copy(digest, file)
		if err := errors.Join(err, file.Close()); err != nil {
			return "", err
		}
	}
	return hex.EncodeToString(digest.Sum(nil)[:6]), nil
}
