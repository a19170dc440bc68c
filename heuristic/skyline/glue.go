package skyline

import (
	"context"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/packlab/packlab/internal/beam"
	"github.com/packlab/packlab/internal/memo"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// This file is the glue search. It works from the inside out: it joins pieces
// whose sides agree into blocks, and splits blocks again, by the Metropolis rule,
// until one block is left. That block has the box's area and fits in it, so it
// is the box. A move takes constant time. Building blocks from the bottom up is
// Wang's idea ("Two algorithms for constrained two-dimensional cutting stock
// problems", 1983); he keeps them all, and we sample.
//
// A state's energy is minus the log of its likelihood, were the pieces made by
// cutting a rectangle at random again and again. So a join is the more welcome
// the less likely its coincidence of sides is to be an accident.

// energies are the factors of a state's energy, which settings.go describes.
type energies struct{ temperature, slender, unpaired float32 }

const (
	wheelTries   = 6       // pinwheels tried for each pair, as most tries fail at once
	episodeSteps = 200_000 // for each piece, in the shortest episode
	maxReward    = -1.2    // a forest can jam above its target, and more reward would freeze it
	steerEvery   = 256     // moves between two corrections of the reward
	steerRate    = 0.015   // the size of a correction
)

// joins says which blocks a glue search makes. Pieces agree in pairs by accident
// far more often than in pinwheels, so a mixed search is no match for a pure one
// on a puzzle that needs only one kind.
type joins struct {
	name          string
	pairs, wheels bool
}

// joinsFor returns the kinds of search that could make one block of so many pieces.
func joinsFor(pieces int) []joins {
	kinds := []joins{{"pairs", true, false}, {"pairs_and_wheels", true, true}}
	if pieces%4 == 1 { // each pinwheel leaves four blocks fewer
		kinds = append(kinds, joins{"wheels", false, true})
	}
	return kinds
}

// A glueSolver runs one glue search.
type glueSolver struct {
	energies
	joins
}

type glue struct {
	glueSolver
	*box
	*forest
	rng   *rand.Rand
	log   []float32
	nodes int64

	// reward is the energy released for each loose block fewer. It is steered to
	// keep a part of the blocks loose, where wrong joins still come apart.
	reward float32

	episodes   uint
	remaining  int64   // steps in this episode
	target     float32 // loose blocks a piece
	wheelBonus float32
}

// Solve implements puzzle.Solver. It runs until it has a tiling or is stopped.
func (s glueSolver) Solve(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options) (puzzle.Result, error) {
	meter, b := work.NewMeter(ctx, options.MaxWork), newBox(p)
	side := b.longestSide()
	if !meter.Afford(int64(200*b.pieces+100*side), options.Memory) || !meter.Spend(20*side+100*b.pieces) {
		return puzzle.Stopped(meter.Err(), puzzle.Stats{"work": meter.Work()}), nil
	}
	g := &glue{glueSolver: s, box: b, forest: newForest(b), log: beam.Logs(side), reward: -2}
	g.rng = rand.New(rand.NewPCG(options.Seed, 5))
	for len(g.loose) > 1 && meter.Spend(g.round()) {
	}
	stats := puzzle.Stats{"work": meter.Work(), "nodes": g.nodes}
	if len(g.loose) > 1 {
		return puzzle.Stopped(meter.Err(), stats), nil
	}
	return puzzle.Tiled(p, g.appendPieces(nil, g.loose[0], puzzle.Rect{H: b.height, W: b.width}), stats)
}

// round makes some moves and corrects the reward. It returns the steps that it took.
func (g *glue) round() (steps int) {
	if g.remaining <= 0 {
		g.beginEpisode()
	}
	draw := g.rng.Uint64()
	for i := 0; i < steerEvery && len(g.loose) > 1; i++ {
		draw += 1 + wheelTries
		steps += g.move(draw)
		g.nodes++
	}
	g.remaining -= int64(steps)
	g.reward += float32(steerRate * (float32(len(g.loose))/float32(g.pieces) - g.target))
	g.reward = min(g.reward, maxReward)
	return steps
}

// beginEpisode draws new aims. Half the episodes are short, a quarter twice as
// long, and so on, as no one length suits all puzzles.
func (g *glue) beginEpisode() {
	g.episodes++
	g.remaining = episodeSteps * int64(g.pieces) << bits.TrailingZeros(g.episodes)
	if g.rng.IntN(2) == 0 { // a forest may have frozen round a wrong join
		g.splitAll()
	}
	g.target, g.wheelBonus = 0.2+float32(0.25*g.rng.Float32()), 4
	if g.pairs {
		g.wheelBonus += float32(6 * g.rng.Float32())
	} else {
		g.target += 0.2
	}
}

// move tries to split a random loose block or to join it to others, and returns
// the steps that it took. Its random bits are memo.Mix(draw) to memo.Mix(draw+wheelTries).
func (g *glue) move(draw uint64) (steps int) {
	const tryCost, partCost = 35, 60
	random := memo.Mix(draw)
	i := pick(g.loose, random)
	// A move is made if it costs less than heat, which is exponentially distributed.
	heat := float32(g.temperature * (g.log[1024] - g.log[1+random>>16&1023]))
	if random>>26&3 == 0 {
		if b := &g.blocks[i]; b.count > 0 && g.splitCost(b) < heat {
			g.split(i)
			return tryCost + partCost*int(b.count)
		}
		return tryCost
	}
	if g.pairs && g.tryPair(i, int(random>>28&1), random>>32, heat) {
		return tryCost + 2*partCost
	}
	if !g.wheels {
		return tryCost
	}
	for try := range uint64(wheelTries) {
		if g.tryWheel(i, memo.Mix(draw+1+try), heat) {
			return 2*tryCost + 5*partCost
		}
	}
	return 4 * tryCost
}

// pick returns an element of list, chosen by the low 16 of the random bits.
func pick(list []int32, random uint64) int32 { return list[random&0xffff*uint64(len(list))>>16] }

func (g *glue) splitCost(b *block) float32 {
	cost := b.gain + float32(g.reward*float32(b.count-1))
	if b.count == 2 {
		axis := 0 // along which the parts follow each other
		if b.first[0] == b.size[0] {
			axis = 1
		}
		whole, first := b.size[axis], b.first[axis]
		cost += g.unpaired(axis, first, 0) + g.unpaired(axis, whole-first, 0) - g.unpaired(axis, whole, 1)
	}
	return cost
}

// tryPair may put a random block that is as broad as block i after it along the axis.
func (g *glue) tryPair(i int32, axis int, random uint64, heat float32) bool {
	first := g.blocks[i].size
	shared := first[1-axis]
	j := pick(g.with[1-axis][shared], random)
	if j == i {
		return false
	}
	whole, second := first, g.otherSide(j, shared)
	whole[axis] += second
	if !g.fits(whole) {
		return false
	}
	gain := g.energy(first) + g.energy(g.blocks[j].size) - g.energy(whole) - g.log[whole[axis]]
	unpaired := g.unpaired(axis, whole[axis], 0) - g.unpaired(axis, first[axis], 1) - g.unpaired(axis, second, 1)
	if unpaired-gain-g.reward >= heat {
		return false
	}
	g.join(block{size: whole, first: first, parts: [5]int32{i, j}, count: 2, gain: gain})
	return true
}

// tryWheel may build a pinwheel round a block. With a random first arm, the hub
// fixes one side of the second arm, that one a side of the third, and those
// both sides of the fourth.
func (g *glue) tryWheel(center int32, random uint64, heat float32) bool {
	parts := [5]int32{0: pick(g.loose, random), 4: center}
	first, hub := g.blocks[parts[0]].size, g.blocks[center].size
	if g.turns && random>>63 == 1 {
		first = first.turned()
	}
	left, bottom := first[0]-hub[0], first[1]+hub[1]
	if left <= 0 || len(g.with[0][left]) == 0 || len(g.with[1][bottom]) == 0 {
		return false
	}
	parts[1] = pick(g.with[1][bottom], random>>16)
	secondW := g.otherSide(parts[1], bottom)
	thirdW := secondW + hub[0]
	if len(g.with[0][thirdW]) == 0 {
		return false
	}
	parts[2] = pick(g.with[0][thirdW], random>>32)
	fourthH := g.otherSide(parts[2], thirdW) + hub[1]
	fourth := slices.IndexFunc(g.with[0][left], func(i int32) bool { return g.otherSide(i, left) == fourthH })
	whole := size{first[0] + secondW, first[1] + fourthH}
	if fourth < 0 || !g.fits(whole) {
		return false
	}
	parts[3] = g.with[0][left][fourth]
	gain := g.wheelBonus - g.energy(whole) - float32(2*(g.log[whole[0]]+g.log[whole[1]]))
	for k, part := range parts {
		if slices.Contains(parts[:k], part) {
			return false
		}
		gain += g.energy(g.blocks[part].size)
	}
	if -gain-float32(4*g.reward) >= heat {
		return false
	}
	g.join(block{size: whole, first: first, hub: hub, parts: parts, count: 5, gain: gain})
	return true
}

func (g *glue) fits(s size) bool {
	w, h := int(s[0]), int(s[1])
	return w <= g.width && h <= g.height || g.turns && h <= g.width && w <= g.height
}

// energy takes all scales of a block to be equally likely, and slender blocks less so.
func (g *glue) energy(s size) float32 {
	w, h := g.log[s[0]], g.log[s[1]]
	return w + h + float32(g.slender*(w-h)*(w-h))
}

// unpaired is the energy of a side if just so many loose blocks have it: 0 before
// its block enters, 1 after. Such a block has no partner along that side.
func (g *glue) unpaired(axis int, side int32, blocks int) float32 {
	if len(g.with[axis][side]) != blocks || int(side) == g.width || int(side) == g.height {
		return 0
	}
	return float32(g.energies.unpaired * max(0, g.log[side]-1))
}
