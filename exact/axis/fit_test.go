package axis

// This file fits the table of weights.go. It runs the beam on seeded boards, and notes at each
// level which of the states that were kept led to a tiling. If a state's chance of
// that goes with e to the minus its cost, the likeliest weights follow by logistic regression.
// The weights are printed in the order of the terms. docs/searching.md has the commands.

import (
	"flag"
	"fmt"
	"iter"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/packlab/packlab/bench/gen"
	"github.com/packlab/packlab/internal/beam"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

var (
	fitBoards  = flag.Int("boards", 0, "fit the beam's weights on so many boards")
	withStacks = flag.Bool("stacks", false, "fit those that go with stacks")
)

func TestFitWeights(t *testing.T) {
	if *fitBoards == 0 {
		t.Skip("give -boards to fit the weights")
	}
	rng := rand.New(rand.NewPCG(9001, 0))
	var levels []level
	var start weights
	for i := range *fitBoards {
		meter, turning := work.NewMeter(t.Context(), 0), !*withStacks && i%6 > 0
		projections := projectAll(trainingBoard(rng, turning), meter, 0)
		s := newScheme(projections[rng.IntN(len(projections))], new(store), *withStacks, meter)
		s.varied, start = s.fitted(), s.fitted()
		levels = slices.AppendSeq(levels, observe(s, meter, rng))
	}
	w := make([]float64, terms)
	for term := range w {
		w[term] = float64(start[term])
	}
	before, _, _ := surprise(levels, w)
	after := regress(levels, w)
	fmt.Printf("%d levels, surprise from %.3f to %.3f: %.2f\n", len(levels), before, after, w)
}

// trainingBoard returns a board that a narrow beam has a fair chance to tile.
func trainingBoard(rng *rand.Rand, turning bool) *puzzle.Puzzle {
	between := func(least, most int) int { return least + rng.IntN(most-least+1) }
	for family := rng.IntN(4); ; {
		var p *puzzle.Puzzle
		switch {
		case family == 0 && turning:
			p = generated(gen.Spec{Family: "full", Size: between(30, 120), Pieces: between(18, 26)}, rng)
		case family < 3 && turning:
			p = randomPieces(between(17, 21), between(11, 20), rng)
		case family == 0:
			p = randomPieces(between(20, 27), between(8, 12), rng)
		case turning:
			p = nearEqualAreas(between(19, 26), between(26, 50), rng)
		default:
			p = generated(gen.Spec{Family: "near-cuts", Size: between(22, 30), Pieces: between(24, 30)}, rng)
		}
		if p != nil {
			p.NoRotate = !turning
			return p
		}
	}
}

func generated(spec gen.Spec, rng *rand.Rand) *puzzle.Puzzle {
	spec.Seed = rng.Uint64()
	for p, err := range gen.Generate(spec) {
		if err == nil {
			return p
		}
	}
	return nil
}

// randomPieces draws different pieces, and returns them with a rectangle of their area, if it draws one.
func randomPieces(count, longest int, rng *rand.Rand) *puzzle.Puzzle {
	p, area := new(puzzle.Puzzle), 0
	for _, i := range rng.Perm(longest * longest)[:count] {
		piece := puzzle.Piece{H: 1 + i/longest, W: 1 + i%longest}
		p.Pieces, area = append(p.Pieces, piece), area+piece.H*piece.W
	}
	height := longest + rng.IntN(2*longest)
	if area%height != 0 || area/height < height || area/height > longestStack {
		return nil
	}
	p.Board, _ = puzzle.NewBoard(height, area/height, nil)
	return p
}

// nearEqualAreas draws different pieces of about one area, and returns them if they add up to a square.
func nearEqualAreas(count, side int, rng *rand.Rand) *puzzle.Puzzle {
	p, spread, oriented := new(puzzle.Puzzle), 3+rng.IntN(8), rng.IntN(3) == 0
	for _, i := range rng.Perm(side * side) {
		h, w := 1+i/side, 1+i%side
		if off := h*w - side*side/count; max(off, -off) <= spread && (h <= w || oriented) && len(p.Pieces) < count {
			p.Pieces = append(p.Pieces, puzzle.Piece{H: h, W: w})
		}
	}
	p.Board, _ = puzzle.NewBoard(side, side, nil)
	if p.Spare() != 0 {
		return nil
	}
	return p
}

// A recorder is a scheme that remembers how each state of a run came about.
type recorder struct {
	*scheme
	parents map[*state]state // of the level at hand, as they were before their prices moved
	levels  [][]origin
}

type origin struct {
	parent, child state
	number        int32
}

func (r *recorder) Enter(sample *state, left int) int {
	r.levels, r.stored = append(r.levels, nil), new(store) // so that no state is overwritten
	clear(r.parents)
	return r.scheme.Enter(sample, left)
}

func (r *recorder) Expand(parent *state, children *beam.List) int {
	r.parents[parent] = *parent
	return r.scheme.Expand(parent, children)
}

func (r *recorder) Build(parent *state, number int32) (beam.Child[state, started], int) {
	child, steps := r.scheme.Build(parent, number)
	last := &r.levels[len(r.levels)-1]
	*last = append(*last, origin{r.parents[parent], child.State, number})
	return child, steps
}

// A level has a sample of the states that led to the end, and one of those that did not.
type level [2]struct {
	terms  [][terms]float32
	weight float64 // the states for which each stands
}

// observe runs a beam, and if that gets to the end, yields the levels where few states did.
func observe(s *scheme, meter *work.Meter, rng *rand.Rand) iter.Seq[level] {
	const width, rarity = 1500, 20
	return func(yield func(level) bool) {
		r := &recorder{scheme: s, parents: map[*state]state{}}
		search, pieces := newBeam(len(s.sides), meter), len(s.sides)
		search.Scheme = r
		if len(search.Run(s.root(), pieces, width, 0)) < pieces {
			return
		}
		good := map[uint64]bool{}
		for i, stage := range slices.Collect(search.Paths) {
			if s.finish(stage) != nil {
				good[r.levels[pieces-1][i].parent.hash] = true
			}
		}
		for _, origins := range slices.Backward(r.levels[:pieces-1]) {
			var classes [2][]origin
			for _, o := range origins {
				if good[o.child.hash] || s.leadsTo(o.child, good) {
					classes[0], good[o.child.hash] = append(classes[0], o), true
				} else {
					classes[1] = append(classes[1], o)
				}
			}
			if len(good) == 0 || len(classes[1]) > rarity*len(classes[0]) && !yield(s.sample(classes, rng)) {
				return
			}
		}
	}
}

func (s *scheme) leadsTo(from state, good map[uint64]bool) bool {
	for left := from.left; left != 0; left &= left - 1 {
		for turn := range s.moves {
			if good[from.hash+s.moves[turn][bits.TrailingZeros64(left)].hash(from.events[0].at)] {
				return true
			}
		}
	}
	return false
}

func (s *scheme) sample(classes [2][]origin, rng *rand.Rand) (l level) {
	for class, most := range [...]int{4, 24} {
		origins := classes[class]
		for _, i := range rng.Perm(len(origins))[:min(most, len(origins))] {
			l[class].terms = append(l[class].terms, s.termsOf(origins[i]))
		}
		l[class].weight = float64(len(origins)) / float64(len(l[class].terms))
	}
	return l
}

// termsOf prices a move with each weight alone, as the cost is linear in them.
func (s *scheme) termsOf(o origin) (values [terms]float32) {
	m := s.moves[o.number&1][o.number>>1]
	s.prepare(&o.parent)
	for term := range values {
		var unit weights
		unit[term] = 1
		s.weigh(&unit, bits.OnesCount64(o.parent.left))
		s.enter(o.parent.events, o.parent.left)
		ofStacks, _ := s.ofStacks(m)
		rest, _, _ := s.after(m, o.child.left)
		values[term] = ofStacks + rest
	}
	return values
}

// surprise is minus the log of the chance that the weights give the good states of a level, on
// average, with a small penalty on large weights. It comes with its gradient, and with the
// estimate of its curvature by Berndt, Hall, Hall and Hausman (1974).
func surprise(levels []level, w []float64) (mean float64, gradient *mat.VecDense, curvature *mat.SymDense) {
	const penalty = 0.002
	gradient, curvature = mat.NewVecDense(terms, nil), mat.NewSymDense(terms, nil)
	gradient.ScaleVec(penalty, mat.NewVecDense(terms, w))
	for term := range terms {
		curvature.SetSym(term, term, penalty)
	}
	part := 1 / float64(len(levels))
	for _, l := range levels {
		var mass [2]float64
		var sums [2][terms]float64
		for class, states := range l {
			for _, values := range states.terms {
				cost := 0.0
				for term, value := range values {
					cost += w[term] * float64(value)
				}
				chance := states.weight * math.Exp(-cost)
				mass[class] += chance
				for term, value := range values {
					sums[class][term] += chance * float64(value)
				}
			}
		}
		slope := mat.NewVecDense(terms, nil)
		for term := range terms {
			slope.SetVec(term, sums[0][term]/mass[0]-(sums[0][term]+sums[1][term])/(mass[0]+mass[1]))
		}
		mean += part * math.Log(1+mass[1]/mass[0])
		gradient.AddScaledVec(gradient, part, slope)
		curvature.SymRankOne(curvature, part, slope)
	}
	return mean + penalty/2*floats.Dot(w, w), gradient, curvature
}

// regress moves w to the least surprise by damped Newton steps, and returns that.
func regress(levels []level, w []float64) float64 {
	least, gradient, curvature := surprise(levels, w)
	for stride, tries := 1.0, 0; tries < 20; tries++ {
		var step mat.VecDense
		if step.SolveVec(curvature, gradient) != nil {
			break
		}
		tried := floats.AddScaledTo(make([]float64, terms), w, -stride, step.RawVector().Data)
		if mean, g, c := surprise(levels, tried); mean < least {
			least, gradient, curvature = mean, g, c
			copy(w, tried)
		} else {
			stride /= 2
		}
	}
	return least
}
