package record

import (
	"cmp"
	"context"
	"path"

	"github.com/packlab/packlab/encode/cover"
	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// A Kind is the sort of problem that an instance is.
type Kind string

// The kinds.
const (
	Puzzle Kind = ""      // ReadBoards loads it
	Cover  Kind = "cover" // an exact-cover problem
)

// A Feature is something about an instance that a strategy may not know.
type Feature string

// The features.
const (
	Puzzles Feature = "puzzles"
	Covers  Feature = "covers"
	Waste   Feature = "waste"
	Upright Feature = "upright"
	Placed  Feature = "placed"
	// Screened is that of a puzzle which packlab refutes before it calls any solver.
	Screened Feature = "screened"
)

// A Problem is an instance with its content: a Puzzle or a Cover, as its Kind says.
type Problem struct {
	Instance
	Puzzle *puzzle.Puzzle
	Cover  *cover.Problem
}

// An Instance describes a problem well enough to report on without loading it.
type Instance struct {
	Name   string `json:"name"` // unique in the folder
	Kind   Kind   `json:"kind,omitempty"`
	Family string `json:"family"`
	// Origin is the file that the instance was read from, as seen from the experiment's file.
	Origin string `json:"file,omitempty"`
	// Parameters are the generator's, such as size, fill and pieces, but not its
	// seed. One that varies within a family is a sweep.
	Parameters map[string]float64 `json:"parameters,omitempty"`

	// The size of a Puzzle. A strip has no height and no cells, and a box has no width either.
	Height int `json:"height"`
	Width  int `json:"width"`
	Cells  int `json:"cells"` // open ones
	Pieces int `json:"pieces"`
	// These three are absent from the records of earlier releases.
	Shapes    int `json:"shapes,omitempty"` // distinct ones
	PieceArea int `json:"piece_area,omitempty"`
	Holes     int `json:"holes,omitempty"` // clusters of open cells
	// Rules are those of Waste, Upright and Placed that a Puzzle has.
	Rules    []Feature `json:"rules,omitempty"`
	Screened bool      `json:"screened,omitempty"`

	// The size of a Cover.
	Items   int `json:"items,omitempty"`
	Options int `json:"options,omitempty"`

	Expect puzzle.Status `json:"expect,omitempty"`
	Count  string        `json:"count,omitempty"` // the number of solutions if it is known, written as a Run's

	// What is known of the least height of a strip or area of a box, or else 0.
	Optimum int `json:"optimum,omitempty"`
	Best    int `json:"best,omitempty"`  // some packing has this value
	Bound   int `json:"bound,omitempty"` // none has a lower one

	Hash     string `json:"hash"`
	Identity string `json:"identity,omitempty"` // which its copies share
}

// Least returns the lower of two heights or areas, either of which may be 0 for none.
func Least(a, b int) int { return min(cmp.Or(a, b), cmp.Or(b, a)) }

// Features lists what a strategy must know to take the instance.
func (i Instance) Features() []Feature {
	if i.Kind == Cover {
		return []Feature{Covers}
	}
	features := append([]Feature{Puzzles}, i.Rules...)
	if i.Screened {
		features = append(features, Screened)
	}
	return features
}

// File returns the file that holds the instance, relative to the folder and with forward slashes.
func (i Instance) File() string {
	if i.Kind == Cover {
		return path.Join(CoversFolder, path.Base(i.Hash)+".dlx")
	}
	return BoardsFile
}

// Describe returns the instance for p.
func Describe(p *puzzle.Puzzle, family string, parameters map[string]float64) Instance {
	instance := Instance{
		Name: p.Name, Family: family, Parameters: parameters,
		Height: p.Board.Height(), Width: p.Board.Width(), Cells: p.Board.Area(), Pieces: len(p.Pieces),
		Shapes: len(p.Shapes()), PieceArea: p.Board.Area() - p.Spare(), Holes: countHoles(p.Board),
		Expect: p.Expect, Hash: Hash(p), Identity: Identity(p),
	}
	if p.Board.Height() == 0 {
		instance.Width, instance.Optimum = p.Width, p.Optimum
	}
	if p.Tilings != nil {
		instance.Count = p.Tilings.String()
	}
	if p.Waste {
		instance.Rules = append(instance.Rules, Waste)
	}
	if len(p.Upright) > 0 {
		instance.Rules = append(instance.Rules, Upright)
	}
	if len(p.Placed) > 0 {
		instance.Rules = append(instance.Rules, Placed)
	}
	return instance
}

// PuzzleProblem returns p with its instance.
func PuzzleProblem(p *puzzle.Puzzle, family string, parameters map[string]float64) Problem {
	return Problem{Instance: Describe(p, family, parameters), Puzzle: p}
}

// DescribeCover returns the instance for p. The caller adds what is known of its solutions.
func DescribeCover(p *cover.Problem, name, family string, parameters map[string]float64) Instance {
	instance := Instance{Name: name, Kind: Cover, Family: family, Parameters: parameters}
	instance.Items, instance.Options = p.Items(), p.Options()
	instance.Hash, instance.Identity = coverDigests(p)
	return instance
}

func countHoles(b puzzle.Board) (holes int) {
	if b.Solid() == 0 {
		return min(b.Area(), 1)
	}
	for range grid.From(b).Holes(work.NewMeter(context.Background(), 0), 0) {
		holes++
	}
	return holes
}
