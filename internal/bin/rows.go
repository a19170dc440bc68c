package bin

// This file finds the best weights for the bound in bound.go. Cut every piece into
// bars one cell high, and ask how few rows hold the bars, fractions of rows allowed.
// That is the linear program of Gilmore and Gomory ("A linear programming approach
// to the cutting-stock problem", 1961), and its prices are the weights. The simplex
// method solves it, with a knapsack to find each new way to fill a row.
//
// Rounding cannot make the bound false: prices become integers, and the capacity is
// the weight of the heaviest row by those, which the knapsack finds exactly.

import (
	"math"
	"slices"

	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// A group is pieces with the same choice of widths, which share one price for each
// cell of their area.
type group struct {
	widths      [2]int // equal if there is no choice
	count, area int
}

// Past these sizes the program is too slow to be worth solving.
const (
	mostGroups = 256
	mostTable  = 1 << 20
)

// rowBound returns the program's bound and its weights, or known and nil if that is no lower.
func rowBound(items []Item, width, known int, meter *work.Meter) (bound int, weights Weights) {
	k := newKnapsack(items, width)
	if k == nil {
		return known, nil
	}
	m, area := len(k.groups), 0
	for _, g := range k.groups {
		area += g.area
	}
	unit := float64(min(1<<20, math.MaxInt/2/area)) // the highest price, at which no weight overflows
	// At first each group has rows to itself, with one bar in each. inverse is that of
	// the basis, and uses[i] says how many rows are filled in the basis's i-th way.
	inverse, uses := make([][]float64, m), make([]float64, m)
	for i, g := range k.groups {
		inverse[i] = make([]float64, m)
		inverse[i][i], uses[i] = 1/float64(g.widths[0]), float64(g.area)/float64(g.widths[0])
	}
	prices, whole, direction := make([]float64, m), make([]int, m), make([]float64, m)
	for pivots := 0; pivots < 30*m && meter.Spend(2*m*m+len(k.taken)); pivots++ {
		clear(prices)
		rows := 0.0
		for i, line := range inverse {
			rows += uses[i]
			for j, x := range line {
				prices[j] += x
			}
		}
		if rows < float64(known)+1e-6 {
			break // the optimum is no higher than this
		}
		scale, total := unit/slices.Max(prices), 0
		for i, price := range prices {
			whole[i] = int(min(max(float64(price*scale), 0), unit))
			total += whole[i] * k.groups[i].area
		}
		row, capacity := k.heaviest(whole)
		if capacity == 0 {
			break
		}
		if bound := ceilDiv(total, capacity); bound > known {
			known, weights = bound, k.weights(slices.Clone(whole))
		}

		clear(direction)
		gain := -1.0
		for j, cells := range row {
			for i := 0; cells > 0 && i < m; i++ {
				direction[i] += float64(inverse[i][j] * float64(cells)) // the conversion forbids a fused multiply-add
			}
			gain += float64(prices[j] * float64(cells))
		}
		if gain < 1e-9 || !pivot(inverse, uses, direction) {
			break
		}
	}
	return known, weights
}

// weights returns those of a price for each group.
func (k *knapsack) weights(prices []int) Weights {
	return func(item Item, size puzzle.Piece) int { return prices[k.index[item.widths()]] * size.W }
}

// widths returns those of the item's group.
func (item Item) widths() [2]int {
	a, b := item.Sizes[0].W, item.Sizes[len(item.Sizes)-1].W
	return [2]int{min(a, b), max(a, b)}
}

// pivot brings a way to fill a row into the basis, in place of the first whose use
// falls to 0 as it moves in the given direction. It reports whether there is one.
func pivot(inverse [][]float64, uses, direction []float64) bool {
	leaving, step := -1, math.Inf(1)
	for i, d := range direction {
		if d > 1e-9 && uses[i]/d < step {
			leaving, step = i, uses[i]/d
		}
	}
	if leaving < 0 {
		return false
	}
	line := inverse[leaving]
	for j := range line {
		line[j] /= direction[leaving]
	}
	for i, d := range direction {
		if i == leaving || d == 0 {
			continue
		}
		uses[i] = max(uses[i]-float64(step*d), 0)
		for j, x := range line {
			inverse[i][j] -= float64(d * x)
		}
	}
	uses[leaving] = step
	return true
}

// A knapsack finds the heaviest row by dynamic programming.
type knapsack struct {
	groups []group
	index  map[[2]int]int // of each group, by its widths
	stages []stage
	best   []int   // the heaviest row of each width
	taken  []uint8 // by stage and width: 0 for no bar, or 1 + which of its widths
	row    []int
}

// A stage adds one bar of a group, or any number if the group cannot run out.
type stage struct {
	group     int
	unlimited bool
}

// newKnapsack returns nil if the program is too large.
func newKnapsack(items []Item, width int) *knapsack {
	k := &knapsack{index: map[[2]int]int{}}
	for _, item := range items {
		a, b := item.Sizes[0], item.Sizes[len(item.Sizes)-1]
		widths := item.widths()
		i, seen := k.index[widths]
		if !seen {
			if len(k.groups) == mostGroups {
				return nil
			}
			i, k.index[widths], k.groups = len(k.groups), len(k.groups), append(k.groups, group{widths: widths})
		}
		k.groups[i].count += item.Count
		k.groups[i].area += item.Count * min(a.H*a.W, b.H*b.W)
	}
	for i, g := range k.groups {
		if g.count >= width/g.widths[0] {
			k.stages = append(k.stages, stage{i, true})
		} else {
			k.stages = append(k.stages, slices.Repeat([]stage{{group: i}}, g.count)...)
		}
	}
	if len(k.stages) == 0 || len(k.stages)*(width+1) > mostTable {
		return nil
	}
	k.best, k.taken, k.row = make([]int, width+1), make([]uint8, len(k.stages)*(width+1)), make([]int, len(k.groups))
	return k
}

// heaviest returns the cells that each group has in the heaviest row, and its weight.
func (k *knapsack) heaviest(prices []int) (row []int, weight int) {
	best, n := k.best, len(k.best)
	clear(best)
	clear(k.taken)
	for i, s := range k.stages {
		price, widths, taken := prices[s.group], k.groups[s.group].widths, k.taken[i*n:][:n]
		if price == 0 {
			continue
		}
		w, step := n-1, -1
		if s.unlimited {
			w, step = widths[0], 1
		}
		for ; widths[0] <= w && w < n; w += step {
			if more := best[w-widths[0]] + price*widths[0]; more > best[w] {
				best[w], taken[w] = more, 1
			}
			if widths[1] > widths[0] && widths[1] <= w && best[w-widths[1]]+price*widths[1] > best[w] {
				best[w], taken[w] = best[w-widths[1]]+price*widths[1], 2
			}
		}
	}
	clear(k.row)
	for i, w := len(k.stages)-1, n-1; i >= 0; {
		s, choice := k.stages[i], k.taken[i*n+w]
		if choice > 0 {
			bar := k.groups[s.group].widths[choice-1]
			k.row[s.group] += bar
			w -= bar
		}
		if choice == 0 || !s.unlimited {
			i--
		}
	}
	return k.row, best[n-1]
}
