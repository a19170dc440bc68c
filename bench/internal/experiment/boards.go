package experiment

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/packlab/packlab/bench/gen"
	"github.com/packlab/packlab/bench/internal/record"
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

	File list[string] `toml:"file"`
	reading
	known

	Count count  `toml:"count"` // for each point of a sweep, or the most from each file
	Label string `toml:"label"` // the family that a report shows
}

// A boardSet adds boards to an experiment under names that are unique.
type boardSet struct {
	*Experiment
	named   map[string]record.Instance
	members map[string][]int // of each set that is still to be named, by its path
	limit   int
	warn    func(string)
}

func (s boardSet) addBlock(ctx context.Context, b boards) error {
	generator := len(b.Size) + len(b.Fill) + len(b.Pieces) + len(b.MinSide) + len(b.MaxSide) + len(b.Seed)
	switch {
	case (b.Family == nil) == (b.File == nil):
		return errors.New("it needs a family or a file, and not both; label names a file's boards in reports")
	case b.File != nil && generator > 0:
		return errors.New("size, fill, pieces, min_side, max_side and seed are for a family, not a file")
	case b.File == nil && b.reading != reading{}:
		return errors.New("layout, board, width, transpose, rotate and waste are for a file, not a family")
	case b.File == nil && b.known != known{}:
		return errors.New("expect, solutions and best are for a file, not a family")
	case b.Best != 0 && !s.Manifest.Task.Minimizes():
		return errors.New("best is for the tasks height and area")
	case b.File == nil:
		return s.generate(ctx, b)
	}
	for _, written := range b.File {
		if err := s.addFiles(ctx, b, written); err != nil {
			return err
		}
	}
	return nil
}

// add adds p as the task poses it, unless it is already there. Another problem of
// its name gets its folder in front, or else a number.
func (s boardSet) add(p record.Problem) error {
	name := p.Name
	p, err := s.Task.Pose(p)
	if err != nil {
		return fmt.Errorf("board %q: %w", name, err)
	}
	if first, taken := s.named[name]; taken && first.Hash != p.Hash && path.Dir(first.Origin) != path.Dir(p.Origin) {
		p.Name = path.Join(path.Dir(p.Origin), name)
	}
	for n, name := 2, p.Name; s.named[p.Name].Hash != ""; n++ {
		if s.named[p.Name].Hash == p.Hash {
			return nil
		}
		p.Name = fmt.Sprintf("%s#%d", name, n)
	}
	if len(s.Problems) == s.limit {
		return errTooMany
	}
	if p.Puzzle != nil {
		p.Puzzle.Name = p.Name
	}
	s.named[p.Name] = p.Instance
	s.Problems, s.Manifest.Instances = append(s.Problems, p), append(s.Manifest.Instances, p.Instance)
	return nil
}

func coverProblem(c gen.Cover, family string, parameters map[string]float64) record.Problem {
	p := record.Problem{Instance: record.DescribeCover(c.Problem, c.Name, family, parameters), Cover: c.Problem}
	p.Expect = c.Expect
	if c.Count != nil {
		p.Count = c.Count.String()
	}
	return p
}

var errTooMany = fmt.Errorf("the experiment is past the limit of %d boards or %d runs", maxBoards, maxRuns)

// generate adds the boards of every combination of the listed values.
func (s boardSet) generate(ctx context.Context, b boards) error {
	total := float64(max(b.Count, 1))
	lengths := []int{len(b.Family), len(b.Size), len(b.Fill), len(b.Pieces), len(b.MinSide), len(b.MaxSide)}
	for _, n := range append(lengths, len(b.Seed)) {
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
		if err := s.addSpec(ctx, spec, cmp.Or(b.Label, spec.Family)); err != nil {
			return err
		}
	}
	return nil
}

func (s boardSet) addSpec(ctx context.Context, spec gen.Spec, family string) error {
	parameters := given(spec)
	if spec.IsCover() {
		for c, err := range gen.GenerateCovers(spec) {
			if err := cmp.Or(err, ctx.Err()); err != nil {
				return err
			}
			if err := s.add(coverProblem(c, family, parameters)); err != nil {
				return err
			}
		}
		return nil
	}
	for p, err := range gen.Generate(spec) {
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		if err := s.add(record.PuzzleProblem(p, family, parameters)); err != nil {
			return err
		}
		s.Specs[p.Name] = spec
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
	for name, value := range map[string]float64{
		"size": float64(spec.Size), "fill": spec.Fill, "pieces": float64(spec.Pieces),
		"min_side": float64(spec.MinSide), "max_side": float64(spec.MaxSide),
	} {
		if value != 0 {
			if parameters == nil {
				parameters = map[string]float64{}
			}
			parameters[name] = value
		}
	}
	return parameters
}
