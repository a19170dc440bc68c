package experiment

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/packlab/packlab"
	"github.com/packlab/packlab/bench/internal/record"
)

// external is an [[external]] table.
type external struct {
	Name     string                 `toml:"name"`
	Input    string                 `toml:"input"`
	Encoding string                 `toml:"encoding"`
	Command  command                `toml:"command"`
	Answer   string                 `toml:"answer"` // finds the count in its output
	Settings map[string]declaration `toml:"settings"`
	Takes    list[string]           `toml:"takes"` // the rules that a reader of JSON knows
	Skip     list[string]           `toml:"skip"`  // the families that it is not given
	OwnClock bool                   `toml:"own_clock"`
	Wraps    string                 `toml:"wraps"`   // the built-in strategy that it runs
	Probe    command                `toml:"probe"`   // succeeds if the solver is installed
	Version  command                `toml:"version"` // prints which release it is
	Install  string                 `toml:"install"` // tells a user who lacks it what to do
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
		const example = `["./solver", "{file}"]`
		return errors.New("no shell reads a command, so it is a list of words in quotes, such as " + example)
	}
	return nil
}

var placeholder = regexp.MustCompile(`^(?:[^$]*=)?\{([a-z_]+)\}$`)

// rules are those that a solver of the first release's JSON would misread.
var rules = []record.Feature{record.Waste, record.Upright, record.Placed}

// resolveOutside checks a table and looks for its solver.
func (e *Experiment) resolveOutside(ctx context.Context, s *solver) (err error) {
	x := *s.external
	x.Input = strings.ToLower(cmp.Or(x.Input, "json"))
	s.plain = record.Strategy{
		Base: x.Name, Input: x.Input, Encoding: x.Encoding, Command: x.Command,
		Answer: x.Answer, OwnClock: x.OwnClock, Skips: x.Skip, Wraps: x.Wraps,
	}
	if _, err := packlab.NewSolver(cmp.Or(x.Wraps, "auto")); err != nil || strings.Contains(x.Wraps, ":") {
		return fmt.Errorf("wraps is the bare name of a built-in strategy, and not %q", x.Wraps)
	}
	if s.settings, err = x.settings(); err != nil {
		return err
	}
	err = cmp.Or(x.checkCommand(), x.checkInput(), x.checkAnswer(), e.Task.CheckOutside(s.plain))
	if err != nil {
		return err
	}
	switch x.Input {
	case "json":
		taken := func(rule record.Feature) bool { return slices.Contains(x.Takes, string(rule)) }
		s.plain.Lacks = append(slices.DeleteFunc(slices.Clone(rules), taken), record.Covers)
	case "cnf":
		s.plain.Lacks = []record.Feature{record.Screened}
	}
	s.plain.Digest, s.plain.Skipped, err = e.locate(ctx, x)
	if err == nil && s.plain.Skipped == "" {
		s.plain.Version, err = e.version(ctx, x)
	}
	return err
}

var (
	packlabCommand = regexp.MustCompile(`\bpacklab[\w.-]*\s+(solve|count|cover|minimize)\b`)
	strategyFlag   = regexp.MustCompile(`--strategy[= ]+['"]?(\w+)`)
)

// wrappedBy returns the strategy that a command plainly has a packlab run, or "".
func wrappedBy(command []string) string {
	line := strings.Join(command, " ")
	if !packlabCommand.MatchString(line) {
		return ""
	}
	if named := strategyFlag.FindStringSubmatch(line); named != nil {
		return named[1]
	}
	return "auto"
}

// version returns the first line that a solver's version command prints. Without one, a program
// on the PATH is asked with --version, unless it only interprets a script. A user's own program is
// not, as it might take that for a file.
func (e *Experiment) version(ctx context.Context, x external) (string, error) {
	asking, patience := x.Version, time.Minute
	if program := x.Command[0]; asking == nil {
		if filepath.Base(program) != program || e.scripts(x.Command[1:]) != nil {
			return "", nil
		}
		asking, patience = command{program, "--version"}, 2*time.Second
	}
	printed, err := e.output(ctx, asking, patience)
	switch {
	case err != nil && x.Version != nil:
		return "", fmt.Errorf("version: %w", err)
	case err != nil:
		return "", nil
	}
	line, _, _ := strings.Cut(strings.TrimSpace(printed), "\n")
	return fmt.Sprintf("%.100s", strings.TrimSpace(strings.ToValidUTF8(line, "?"))), nil
}

func (x external) checkCommand() error {
	if x.Command == nil {
		return errors.New("it has no command")
	}
	settings := slices.Sorted(maps.Keys(x.Settings))
	known := slices.Concat(record.Placeholders, settings)
	for _, arg := range x.Command {
		switch match := placeholder.FindStringSubmatch(arg); {
		case match == nil:
		case !slices.Contains(known, match[1]):
			return fmt.Errorf("{%s} is none of {%s}", match[1], strings.Join(known, "}, {"))
		case match[1] == "result" && x.Input != "cnf":
			return errors.New(`{result} is only for input = "cnf"; other solvers print their answer`)
		}
	}
	for _, name := range settings {
		if !slices.ContainsFunc(x.Command[1:], func(arg string) bool { return strings.Contains(arg, "{"+name+"}") }) {
			return fmt.Errorf("the setting %s would have no effect, as no argument of the command has {%s}", name, name)
		}
	}
	return nil
}

func (x external) checkInput() error {
	for _, rule := range x.Takes {
		if !slices.Contains(rules, record.Feature(rule)) || x.Input != "json" {
			return fmt.Errorf(`takes is for input = "json", and lists some of %q`, rules)
		}
	}
	switch {
	case x.Input == "cnf" && x.OwnClock:
		return errors.New(`own_clock is not for input = "cnf"`)
	case x.Input == "cnf":
	case x.Input != "json" && x.Input != "dlx":
		return fmt.Errorf(`input is "json", "cnf" or "dlx", not %q`, x.Input)
	case x.Encoding != "":
		return errors.New(`an encoding is only for input = "cnf"`)
	}
	return nil
}

func (x external) checkAnswer() error {
	switch pattern, err := regexp.Compile(x.Answer); {
	case x.Answer == "":
	case err != nil:
		return fmt.Errorf("answer: %w", err)
	case pattern.NumSubexp() != 1:
		return errors.New(`answer needs one group in parentheses, for the count, as in '(\d+) solutions'; ` +
			"write any other as (?:...)")
	case x.OwnClock:
		return errors.New("own_clock needs a JSON answer, which has seconds")
	}
	return nil
}

// locate returns the digest of an outside solver's files, or why it is skipped. One
// that is not installed is skipped, but a path that leads nowhere is more likely a slip.
func (e *Experiment) locate(ctx context.Context, x external) (digest, skipped string, err error) {
	program := x.Command[0]
	isPath := filepath.Base(program) != program
	if isPath {
		program = e.path(program)
	}
	program, err = exec.LookPath(program)
	switch {
	case err != nil && isPath && x.Install == "":
		return "", "", fmt.Errorf("cannot run %s: %w", x.Command[0], errors.Unwrap(err))
	case err != nil:
		skipped = x.Command[0] + " is not installed"
	case x.Probe != nil && !e.succeeds(ctx, x.Probe):
		skipped = fmt.Sprintf("not installed, as %s fails", strings.Join(x.Probe, " "))
	default:
		digest, err = Digest(append([]string{program}, e.scripts(x.Command[1:])...)...)
		return digest, "", err
	}
	if x.Install != "" {
		skipped += "; to install: " + strings.TrimSpace(x.Install)
	}
	return "", skipped, ctx.Err()
}

func (e *Experiment) succeeds(ctx context.Context, probe command) bool {
	_, err := e.output(ctx, probe, time.Minute)
	return err == nil
}

func (e *Experiment) output(ctx context.Context, c command, timeout time.Duration) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, c[0], c[1:]...)
	cmd.Dir, cmd.WaitDelay = e.Dir, time.Second
	printed, err := cmd.CombinedOutput()
	return string(printed), err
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
