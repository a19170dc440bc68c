package encode

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/packlab/packlab/encode/cnf"
	"github.com/packlab/packlab/puzzle/setting"
)

// An Encoding is a way of saying in clauses that pieces do not overlap, or that options do not clash.
type Encoding string

// The encodings. All but Order work by the cell, and the last four also take any exact cover.
const (
	Auto       Encoding = "auto"       // the one that suits the problem
	Order      Encoding = "order"      // coordinates in unary, and a relation between each two pieces
	Edge       Encoding = "edge"       // a variable for each border between two cells
	Wall       Encoding = "wall"       // Edge, with variables for runs of borders
	Pairwise   Encoding = "pairwise"   // a clause for each two placements on a cell
	Sequential Encoding = "sequential" // a chain of variables through each cell's placements
	Commander  Encoding = "commander"  // a tree of small groups of them
	Product    Encoding = "product"    // a table of them, with a variable for each row and column
)

var encodings = []Encoding{Auto, Order, Edge, Wall, Pairwise, Sequential, Commander, Product}

// OnlyPacks reports whether e knows rectangles, and so cannot state an exact cover.
func (e Encoding) OnlyPacks() bool { return e == Order || e == Edge || e == Wall }

// A Counter is a circuit that counts the placements of a shape.
type Counter string

// The counters.
const (
	Totalizer         Counter = "totalizer"
	SequentialCounter Counter = "sequential"
)

var counters = []Counter{Totalizer, SequentialCounter}

// A Bound says what that count must be.
type Bound string

// The bounds. In a tiling the first implies the second, as the areas are equal.
const (
	AtLeast Bound = "at-least" // no less than the shape's pieces; with waste, no more either
	Exact   Bound = "exact"
)

var bounds = []Bound{AtLeast, Exact}

// CNFOptions tune ToCNF. The zero value works.
type CNFOptions struct {
	Encoding Encoding // the default is Edge for a puzzle, and Auto for an exact cover

	// These are for the encodings by the cell. If either is set, Auto is one of those.
	Counter Counter // the default is Totalizer
	Bound   Bound   // the default is AtLeast

	Reductions Reductions // for Order

	Memory int64         // the most bytes to allocate; 0 is 2 GiB
	Solver cnf.Footprint // what the formula's solver will take of that

	objective func(b *builder, side [2]integer) // if not nil, it ends the formula
}

// Settings implements setting.Configurable.
func (o *CNFOptions) Settings() []setting.Setting {
	r := &o.Reductions
	return slices.Concat(
		[]setting.Setting{setting.Choice("encoding", &o.Encoding, encodings, "the clauses that keep pieces apart")},
		setting.When("encoding=order",
			setting.Switch("pairs", &r.Pairs, "drop the relations of two pieces that are too long together"),
			setting.Switch("equal", &r.Equal, "put equal pieces in order"),
			setting.Switch("quadrant", &r.Quadrant, "start the largest piece in the top left quarter"),
			setting.Switch("normal", &r.Normal, "start pieces only at sums of the other pieces' sides"),
			setting.Switch("loads", &r.Loads, "add up the pieces that cross each row and column")),
		setting.When("encoding=auto|edge|wall|pairwise|sequential|commander|product",
			setting.Choice("counter", &o.Counter, counters, "the circuit that counts a shape's placements"),
			setting.Choice("bound", &o.Bound, bounds, "how the number of a shape's placements is bounded")))
}

func (o CNFOptions) finish(b *builder, side [2]integer) {
	if o.objective != nil && b.alive() {
		o.objective(b, side)
	}
}

// Check refuses what is no choice at all.
func (o CNFOptions) Check() error {
	return cmp.Or(checkChoice("encoding", o.Encoding, encodings), checkChoice("counter", o.Counter, counters),
		checkChoice("bound", o.Bound, bounds))
}

func checkChoice[T ~string](name string, value T, values []T) error {
	if value == "" || slices.Contains(values, value) {
		return nil
	}
	return fmt.Errorf("no %s is called %q; there are %q", name, value, values)
}
