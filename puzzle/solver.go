package puzzle

import (
	"context"
	"fmt"
	"math/big"
	"time"

	"github.com/packlab/packlab/puzzle/work"
)

// A Solver looks for a tiling of a valid puzzle.
//
// Running out of budget is an outcome, not an error: see [Stopped]. An error
// means bad options or a broken tool. Solve returns promptly once ctx ends. On
// one thread, the same puzzle and options give the same answer and counters.
//
// A Solver may assume that the pieces and the holes have equal areas, and need
// not verify its answer: packlab.Solve sees to both. It also sees to it that the
// puzzle has nothing Placed, and no Waste or Upright unless the solver is [Flexible].
type Solver interface {
	Solve(ctx context.Context, p *Puzzle, options Options) (Result, error)
}

// A Flexible solver says which further rules it knows. Any other puzzle reaches it
// reduced to ones that it does know, which is slower.
type Flexible interface{ Takes() Rules }

// Rules name the fields of a Puzzle that change what a tiling is.
type Rules struct {
	Waste, Upright bool
	// Vast says that the solver takes vast boards, at a cost that does not grow with
	// their area. Nothing is reduced on those, so pieces may be Upright and Placed. One
	// that is to be solved has Waste if some cell is spare or some piece is Placed.
	Vast bool
}

// A Lister is a solver that can list. It passes each tiling to visit once, until
// that returns false; visit does not keep the rectangles. Tilings that differ only
// by swapping equal pieces are one. If a budget ends the list early, that is the error.
type Lister interface {
	List(ctx context.Context, p *Puzzle, options Options, visit func([]Rect) bool) (Stats, error)
}

// A Counter is a solver that can count the tilings that a Lister would list. If a
// budget runs out, that is the error: it never returns a part of the count.
type Counter interface {
	Count(ctx context.Context, p *Puzzle, options CountOptions) (*big.Int, Stats, error)
}

// CountOptions are what every Counter is told.
type CountOptions struct {
	Options
	// Progress, if not nil, may be told now and then what share of the work is done.
	Progress func(fraction float64)
}

// Options are what every solver is told. The zero value works.
type Options struct {
	Seed    uint64 // the source of all random choices
	Threads int    // the most goroutines to keep busy; 0 is all cores
	MaxWork int64  // the limit on the "work" counter; 0 is none
	Memory  int64  // the most bytes to allocate; 0 is 2 GiB
}

// Status is a solver's verdict.
type Status int

// The verdicts.
const (
	Unknown    Status = iota // the solver gave up or ran out of budget
	Solved                   // here is a tiling
	Infeasible               // proved: there is no tiling
)

var statusNames = [...]string{"unknown", "solved", "infeasible"}

func (s Status) String() string {
	if s < 0 || int(s) >= len(statusNames) {
		return fmt.Sprintf("Status(%d)", int(s))
	}
	return statusNames[s]
}

// MarshalText returns the status's name.
func (s Status) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText is the inverse of MarshalText.
func (s *Status) UnmarshalText(text []byte) error {
	for status, name := range statusNames {
		if name == string(text) {
			*s = Status(status)
			return nil
		}
	}
	return fmt.Errorf("%q is none of solved, infeasible and unknown", text)
}

// Stats are a solver's counters, by name. "work" is the one that
// Options.MaxWork limits. None of them is a time.
type Stats map[string]int64

// Add adds more to the counters of the same names, and returns s, or a new map if s is nil.
func (s Stats) Add(more Stats) Stats {
	if s == nil {
		s = Stats{}
	}
	for name, n := range more {
		s[name] += n
	}
	return s
}

// A Mark gives one weight to each cell of a block.
type Mark struct {
	Rect
	Weight int64
}

// A Claim says how to read a witness. A set of cells weighs the sum of their marks.
type Claim struct {
	Relation Relation
	Holes    int64 // the weight of all cells that are to be covered
	Pieces   int64 // for AtMost and AtLeast, the bound on the weight that the pieces cover
	Modulus  int64 // for Incongruent
}

// A Relation is what holds however the pieces lie, and cannot hold in a tiling.
type Relation string

// The relations. Where waste is allowed, the pieces include one of 1 x 1 for each spare cell.
const (
	AtMost      Relation = "at most"     // they cover at most Pieces, which is less than Holes
	AtLeast     Relation = "at least"    // they cover at least Pieces, which is more than Holes
	Incongruent Relation = "incongruent" // what they cover differs from Holes, modulo Modulus
	Unfillable  Relation = "unfillable"  // no choice of them covers just the marked cells, which are a hole
)

// A Result is the outcome of one search.
type Result struct {
	Status   Status
	Solution Solution // the tiling, if Solved
	Reason   string   // explains any other status

	// Witness shows why an Infeasible puzzle is so, where a picture can: the
	// cells at fault, all of weight 1, or a colouring of cells by weight.
	Witness []Mark
	Claim   Claim // what the witness shows

	// Certificate proves an Infeasible result to package certificate. packlab.Solve
	// seeks one if it is asked to, and says in Uncertified why it has found none.
	Certificate []byte
	Uncertified string

	// Stop is the budget that ended an Unknown search, or nil if the solver gave
	// up. Match it with errors.Is against context.DeadlineExceeded,
	// context.Canceled, ErrWork and ErrMemory.
	Stop error

	Stats    Stats
	Encoding time.Duration // the part of Elapsed spent before the search began
	Elapsed  time.Duration // from puzzle to verified answer; set by packlab.Solve
}

// Budgets that can run out, beside the context's.
var (
	ErrWork   = work.ErrWork
	ErrMemory = work.ErrMemory
)

// Stopped returns the result of a search that ran out of budget.
func Stopped(cause error, stats Stats) Result {
	return Result{Reason: cause.Error(), Stop: cause, Stats: stats}
}

// Refuted returns the result of a search that proved that there is no tiling.
func Refuted(reason string, stats Stats) Result {
	return Result{Status: Infeasible, Reason: reason, Stats: stats}
}

// Tiled returns the result of a search that tiled p with rects.
func Tiled(p *Puzzle, rects []Rect, stats Stats) (Result, error) {
	solution, err := p.Assign(rects)
	if err != nil {
		return Result{}, err
	}
	return Result{Status: Solved, Solution: solution, Stats: stats}, nil
}
