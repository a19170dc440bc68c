package experiment

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/packlab/packlab/bench/gen"
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/puzzle"
)

// boards is a [[boards]] table.
type boards struct {
	Family  list[string]  `toml:"family"`
	Size    list[int64]   `toml:"size"`
	Fill    list[float64] `toml:"fill"`
	Pieces  list[int64]   `toml:"pieces"`
	MinSide list[int64]   `toml:"min_side"`
	MaxSide list[int64]   `toml:"max_side"`
	Seed    list[int64]   `toml:"seed"`

	File   list[string] `toml:"file"`
	Layout string       `toml:"layout"`
	Rotate *bool        `toml:"rotate"`

	Count count  `toml:"count"` // for each point of a sweep, or the most from each file
	Label string `toml:"label"` // the family that a report shows
}

// A boardSet adds boards to an experiment under names that are unique.
type boardSet struct {
	*Experiment
	hashes map[string]string // by name
	limit  int
	warn   func(string)
}

func (s boardSet) addBlock(ctx context.Context, b boards) error {
	generator := len(b.Size) + len(b.Fill) + len(b.Pieces) + len(b.MinSide) + len(b.MaxSide) + len(b.Seed)
	switch {
	case (b.Family == nil) == (b.File == nil):
		return errors.New("it needs a family or a file, and not both; label names a file's boards in reports")
	case b.File != nil && generator > 0:
		return errors.New("size, fill, pieces, min_side, max_side and seed are for a family, not a file")
	case b.File == nil && (b.Layout != "" || b.Rotate != nil):
		return errors.New("layout and rotate are for a file, not a family")
	case b.File == nil:
		return s.generate(ctx, b)
	}
	for _, written := range b.File {
		paths, err := s.find(written)
		if err != nil {
			return err
		}
		for _, path := range paths {
			if err := s.read(ctx, b, path, len(paths) > 1); err != nil {
				return err
			}
		}
	}
	return nil
}

// add adds p, unless it is already there. Another board of its name gets a number.
func (s boardSet) add(p *puzzle.Puzzle, family string, parameters map[string]float64) error {
	instance := record.Describe(p, family, parameters)
	for n := 2; s.hashes[instance.Name] != ""; n++ {
		if s.hashes[instance.Name] == instance.Hash {
			return nil
		}
		instance.Name = fmt.Sprintf("%s#%d", p.Name, n)
	}
	if len(s.Boards) == s.limit {
		return errTooMany
	}
	p.Name, s.hashes[instance.Name] = instance.Name, instance.Hash
	s.Boards, s.Manifest.Instances = append(s.Boards, p), append(s.Manifest.Instances, instance)
	return nil
}

var errTooMany = fmt.Errorf("the experiment is past the limit of %d boards or %d runs", maxBoards, maxRuns)

// generate adds the boards of every combination of the listed values.
func (s boardSet) generate(ctx context.Context, b boards) error {
	total := float64(max(b.Count, 1))
	for _, n := range []int{len(b.Family), len(b.Size), len(b.Fill), len(b.Pieces), len(b.MinSide), len(b.MaxSide), len(b.Seed)} {
		total *= float64(max(n, 1))
	}
	if total > float64(s.limit) {
		return errTooMany
	}
	if slices.Contains(slices.Concat(b.Size, b.Pieces, b.MinSide, b.MaxSide), 0) || slices.Contains(b.Fill, 0) {
		return errors.New("size, fill, pieces, min_side and max_side cannot be 0; leave one out for its default")
	}
	whole := func(n int64) int { return int(min(n, math.MaxInt32)) }
	specs := []gen.Spec{{Count: int(b.Count), Seed: 1}}
	specs = sweep(specs, b.Family, func(spec *gen.Spec, v string) { spec.Family = strings.ToLower(v) })
	specs = sweep(specs, b.Size, func(spec *gen.Spec, v int64) { spec.Size = whole(v) })
	specs = sweep(specs, b.Fill, func(spec *gen.Spec, v float64) { spec.Fill = v })
	specs = sweep(specs, b.Pieces, func(spec *gen.Spec, v int64) { spec.Pieces = whole(v) })
	specs = sweep(specs, b.MinSide, func(spec *gen.Spec, v int64) { spec.MinSide = whole(v) })
	specs = sweep(specs, b.MaxSide, func(spec *gen.Spec, v int64) { spec.MaxSide = whole(v) })
	specs = sweep(specs, b.Seed, func(spec *gen.Spec, v int64) { spec.Seed = uint64(v) })
	for _, spec := range specs {
		parameters := given(spec)
		for p, err := range gen.Generate(spec) {
			if err = cmp.Or(err, ctx.Err()); err == nil {
				err = s.add(p, cmp.Or(b.Label, spec.Family), parameters)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// sweep returns each of specs with each of values, or specs if there are no values.
func sweep[T any](specs []gen.Spec, values []T, set func(*gen.Spec, T)) (swept []gen.Spec) {
	if len(values) == 0 {
		return specs
	}
	for _, spec := range specs {
		for _, value := range values {
			set(&spec, value)
			swept = append(swept, spec)
		}
	}
	return swept
}

// given returns the parameters that spec does not leave to their defaults.
func given(spec gen.Spec) (parameters map[string]float64) {
	for name, value := range map[string]float64{"size": float64(spec.Size), "fill": spec.Fill, "pieces": float64(spec.Pieces),
		"min_side": float64(spec.MinSide), "max_side": float64(spec.MaxSide)} {
		if value != 0 {
			if parameters == nil {
				parameters = map[string]float64{}
			}
			parameters[name] = value
		}
	}
	return parameters
}

// An UnsetError names an environment variable that an experiment needs.
type UnsetError string

func (e UnsetError) Error() string {
	return fmt.Sprintf("the environment variable %s is not set", string(e))
}

var variable = regexp.MustCompile(`\$\{(\w+)\}`)

// find returns the files that a written path means: itself, those in it if it is
// a folder, or those that match it as a pattern. ${NAME} is from the environment.
func (s boardSet) find(written string) (paths []string, err error) {
	path := variable.ReplaceAllStringFunc(written, func(match string) string {
		name := match[2 : len(match)-1]
		if s.UsesEnvironment = true; os.Getenv(name) == "" {
			err = UnsetError(name)
		}
		return os.Getenv(name)
	})
	if err != nil {
		return nil, err
	}
	if !strings.HasPrefix(written, "${") { // a user's variable starts where the user is
		path = s.path(path)
	}
	if path, err = filepath.Abs(path); err != nil {
		return nil, err
	}
	dir, pattern := filepath.Split(path)
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		dir, pattern = path, "*"
	} else if err == nil || !strings.ContainsAny(pattern, "*?[") {
		return []string{path}, err
	}
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if matches, _ := filepath.Match(pattern, entry.Name()); matches && !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	if err == nil && paths == nil {
		err = fmt.Errorf("no file matches %s", filepath.Join(dir, pattern))
	}
	return paths, err
}

// read adds the puzzles in a file. Their family is named after the file, or after
// its folder where that has one puzzle in each of several files.
func (s boardSet) read(ctx context.Context, b boards, path string, several bool) error {
	source, err := os.Open(path)
	if err != nil {
		return err
	}
	defer source.Close()
	var puzzles []*puzzle.Puzzle
	for p, err := range puzzle.Read(source, puzzle.ReadOptions{File: path, Warn: s.warn, Layout: b.Layout}) {
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		if puzzles = append(puzzles, p); len(puzzles) > s.limit || b.Count > 0 && len(puzzles) > int(b.Count) {
			break
		}
	}
	if len(puzzles) == 0 {
		return fmt.Errorf("%s holds no puzzle", path)
	}
	family := stem(path)
	if several && len(puzzles) == 1 {
		family = filepath.Base(filepath.Dir(path))
	}
	if b.Count > 0 {
		puzzles = puzzles[:min(len(puzzles), int(b.Count))]
	}
	for i, p := range puzzles {
		p.Name = strings.ToValidUTF8(cmp.Or(p.Name, fmt.Sprintf("%s-%d", stem(path), i+1)), "?")
		if b.Rotate != nil && p.NoRotate == *b.Rotate {
			// What was known of the puzzle was known under the other rule.
			p.NoRotate, p.Expect, p.Tilings = !*b.Rotate, puzzle.Unknown, nil
		}
		if err := s.add(p, cmp.Or(b.Label, family), nil); err != nil {
			return err
		}
	}
	return nil
}
