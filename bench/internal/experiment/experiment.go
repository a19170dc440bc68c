// Package experiment reads an experiment file and resolves it: it makes the
// boards, and finds the strategies and the outside solvers.
package experiment

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/packlab/packlab/bench/gen"
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/bench/internal/task"
	"github.com/packlab/packlab/bench/internal/trial"
	"github.com/packlab/packlab/puzzle"
)

// Limits on an experiment, far past what can be run.
const (
	maxBoards     = 1_000_000
	maxRuns       = 10_000_000
	maxThreads    = 4096
	maxStrategies = 10_000
)

// An Experiment is ready to run.
type Experiment struct {
	Manifest record.Manifest // but for the jobs, the build and the machine
	Task     *task.Task
	Problems []record.Problem    // one for each of the manifest's instances
	Specs    map[string]gen.Spec // by name, what each seeded board was made from
	Dir      string              // the folder that its paths start from

	OpinionTimeout  time.Duration // for each second opinion
	UsesEnvironment bool          // a variable names some boards, which may thus differ between users

	solvers []*solver
}

// Options are what an experiment depends on beside its file.
type Options struct {
	Extra []Solver // the program's own
	Quick bool     // take its small version
	// Strategy, if it is not empty, is run in place of the file's strategies.
	Strategy string
	// Stored, if not nil, returns the strategies in the folder of the experiment of that name.
	Stored func(name string) []record.Strategy
	Warn   func(string)
}

// A Solver is a Go solver that a program adds.
type Solver struct {
	Name   string
	Solver puzzle.Solver
}

//go:embed default.toml
var defaultFile []byte

// Default returns a small experiment with a handful of strategies, and with all that the program adds.
func Default(ctx context.Context, options Options) (*Experiment, error) {
	strategies := []string{"auto", "bitboard", "dlx", "sat", "greedy"}
	for _, own := range options.Extra {
		strategies = append(strategies, own.Name)
	}
	list, _ := json.Marshal(strategies) // strings always have a JSON form, which is TOML too
	return Read(ctx, bytes.NewReader(fmt.Appendf(nil, "strategies = %s\n%s", list, defaultFile)), "default", options)
}

// Load reads the experiment file at path.
func Load(ctx context.Context, path string, options Options) (*Experiment, error) {
	source, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer source.Close()
	return Read(ctx, source, path, options)
}

// Read reads an experiment as if it were the file at path.
func Read(ctx context.Context, r io.Reader, path string, options Options) (*Experiment, error) {
	f, err := parse(r)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	f.Name = cmp.Or(f.Name, stem(path))
	if options.Quick {
		f.shrink()
	}
	if options.Strategy != "" {
		f.Strategies = list[string]{options.Strategy}
	}
	if options.Warn == nil {
		options.Warn = func(string) {}
	}
	e := &Experiment{Specs: map[string]gen.Spec{}}
	if e.Dir, err = filepath.Abs(filepath.Dir(path)); err == nil {
		err = e.resolve(ctx, f, options)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return e, nil
}

func (e *Experiment) resolve(ctx context.Context, f file, options Options) (err error) {
	if err := checkName(f.Name); err != nil {
		return err
	}
	if f.Threads > maxThreads {
		return fmt.Errorf("%d threads are past the limit of %d", f.Threads, maxThreads)
	}
	if len(f.Boards) == 0 {
		return errors.New("there are no [[boards]]")
	}
	m := &e.Manifest
	m.Name, m.Question, m.Task = f.Name, strings.TrimSpace(f.Question), record.Task(strings.ToLower(f.Task))
	if e.Task, err = task.Find(m.Task); err != nil {
		return err
	}
	m.Threads, m.Timeout = int(f.Threads), time.Duration(f.Timeout).Seconds()
	m.Memory, m.MaxWork = int64(f.Memory), int64(f.MaxWork)
	e.OpinionTimeout = cmp.Or(time.Duration(f.OpinionTimeout), max(time.Duration(f.Timeout), leastOpinionTime))
	for _, seed := range f.Seeds.list {
		m.Seeds = append(m.Seeds, uint64(seed))
	}
	if seed := m.Seeds[0]; f.Seeds.bare && seed > 1 {
		const warning = "seeds = %d is the one seed %[1]d, and not so many; " +
			"write [%[1]d] for that, or list them all, as in [1, 2, 3]"
		options.Warn(fmt.Sprintf(warning, seed))
	}
	if err := e.addStrategies(ctx, f, options); err != nil {
		return err
	}
	limit := min(maxBoards, maxRuns/(len(m.Strategies)*len(m.Seeds)))
	set := boardSet{e, map[string]record.Instance{}, map[string][]int{}, limit, options.Warn}
	for i, block := range f.Boards {
		if err := set.addBlock(ctx, block); err != nil {
			return fmt.Errorf("[[boards]] %d: %w", i+1, err)
		}
	}
	set.nameSets()
	return e.match(ctx, f.Strategies != nil, options.Warn)
}

// Only returns the experiment with some problems and strategies in place of its own.
func (e *Experiment) Only(problems []record.Problem, strategies ...record.Strategy) *Experiment {
	part := *e
	part.Problems, part.Manifest.Strategies, part.Manifest.Instances = problems, strategies, nil
	for _, p := range problems {
		part.Manifest.Instances = append(part.Manifest.Instances, p.Instance)
	}
	return &part
}

// Trial returns a run under the experiment's task and limits.
func (e *Experiment) Trial(p record.Problem, s record.Strategy, seed uint64) trial.Trial {
	m := &e.Manifest
	return trial.Trial{Task: m.Task, Problem: p, Strategy: s, Seed: seed, Limits: m.Limits, Dir: e.Dir}
}

// path returns where a path in the file leads.
func (e *Experiment) path(written string) string {
	if filepath.IsAbs(written) {
		return written
	}
	return filepath.Join(e.Dir, written)
}

func stem(path string) string {
	return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
}
