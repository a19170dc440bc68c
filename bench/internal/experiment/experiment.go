// Package experiment reads an experiment file and resolves it: it makes the
// boards, and finds the strategies and the outside solvers.
package experiment

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/puzzle"
)

// Limits on an experiment, far past what can be run.
const (
	maxBoards  = 1_000_000
	maxRuns    = 10_000_000
	maxThreads = 4096
)

// An Experiment is ready to run.
type Experiment struct {
	Manifest record.Manifest  // but for the jobs, the build and the machine
	Boards   []*puzzle.Puzzle // one for each of the manifest's instances
	Dir      string           // the folder that its paths start from

	UsesEnvironment bool // a variable names some boards, which may thus differ between users
}

// Options are what an experiment depends on beside its file.
type Options struct {
	Extra []string // the names of the program's own solvers
	Quick bool     // take its small version
	Warn  func(string)
}

//go:embed default.toml
var defaultFile []byte

// Default returns a small experiment with every strategy.
func Default(ctx context.Context, options Options) (*Experiment, error) {
	return Read(ctx, bytes.NewReader(defaultFile), "default", options)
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
	e := new(Experiment)
	if e.Dir, err = filepath.Abs(filepath.Dir(path)); err == nil {
		err = e.resolve(ctx, f, options)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return e, nil
}

func (e *Experiment) resolve(ctx context.Context, f file, options Options) error {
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
	m.Name, m.Question, m.Task = f.Name, strings.TrimSpace(f.Question), record.Solve
	m.Limits = record.Limits{Threads: int(f.Threads), Timeout: time.Duration(f.Timeout).Seconds(), Memory: int64(f.Memory), MaxWork: int64(f.MaxWork)}
	for _, seed := range f.Seeds {
		m.Seeds = append(m.Seeds, uint64(seed))
	}
	if err := e.addStrategies(ctx, f, options); err != nil {
		return err
	}
	set := boardSet{e, map[string]string{}, min(maxBoards, maxRuns/(len(m.Strategies)*len(m.Seeds))), options.Warn}
	for i, block := range f.Boards {
		if err := set.addBlock(ctx, block); err != nil {
			return fmt.Errorf("[[boards]] %d: %w", i+1, err)
		}
	}
	return nil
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
