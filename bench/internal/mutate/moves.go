package mutate

import (
	"math/rand/v2"
	"slices"

	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/puzzle"
)

// A move changes a draft around its i-th part, and keeps its tiling and its number of
// parts. If it fails, the draft is spoilt.
type move func(d *draft, i int, random *rand.Rand) bool

// moves has recut twice, as it alone works on a board that must stay as it is.
// With waste, and without a board, the pieces change and the room for them does not.
func (d draft) moves() []move {
	switch {
	case d.unsized():
		return []move{(*draft).reshape}
	case d.origin.Waste:
		return []move{(*draft).recut, (*draft).reshape}
	case d.large():
		return []move{(*draft).recut}
	}
	return []move{(*draft).recut, (*draft).recut, (*draft).stretch, (*draft).relocate}
}

// mutant returns d after one random move, or false if that does not fit.
func (d draft) mutant(random *rand.Rand) (draft, bool) {
	d, moves := d.clone(), d.moves()
	ok := moves[random.IntN(len(moves))](&d, random.IntN(len(d.parts)), random)
	return d, ok
}

// stretch moves one side of a part in or out by a cell.
func (d *draft) stretch(i int, random *rand.Rand) bool {
	return d.resize(i, side(random.IntN(int(sides))), 2*random.IntN(2)-1)
}

// reshape is stretch without the hole's edge. Whether there was room is for draft.problem to find.
func (d *draft) reshape(i int, random *rand.Rand) bool {
	part := &d.parts[i]
	step := max(1, min(part.H, part.W)/50) // a cell is nothing to a large piece
	part.Rect = side(random.IntN(int(sides))).moved(part.Rect, step*(2*random.IntN(2)-1))
	return min(part.H, part.W) > 0
}

// relocate lifts a part, and drops it or a copy of another on solid cells.
func (d *draft) relocate(i int, random *rand.Rand) bool {
	d.open.Clear(d.parts[i].Rect)
	r := d.parts[i].Rect
	if random.IntN(2) == 0 {
		r = d.parts[random.IntN(len(d.parts))].Rect
	}
	if !d.origin.NoRotate && random.IntN(2) == 0 {
		r = grid.Transposed(r)
	}
	const tries = 50
	for range tries {
		r.Row, r.Col = random.IntN(d.open.H), random.IntN(d.open.W)
		if d.put(i, r) {
			d.disguise(i, random)
			return true
		}
	}
	return false
}

// recut lifts a part and up to three of its neighbours, and cuts their cells into as
// many new parts. Each takes the first cell that is left, and often all the room there.
func (d *draft) recut(i int, random *rand.Rand) bool {
	lifted := d.neighbours(i)
	random.Shuffle(len(lifted), func(a, b int) { lifted[a], lifted[b] = lifted[b], lifted[a] })
	lifted = append(lifted[:min(len(lifted), 1+random.IntN(3))], i)
	random.Shuffle(len(lifted), func(a, b int) { lifted[a], lifted[b] = lifted[b], lifted[a] })
	rows, cols := d.lines(lifted, random)
	free := grid.New(len(rows)-1, len(cols)-1)
	for _, j := range lifted {
		r := d.parts[j].Rect
		top, left := slices.Index(rows, r.Row), slices.Index(cols, r.Col)
		bottom, right := slices.Index(rows, r.Row+r.H), slices.Index(cols, r.Col+r.W)
		free.Flip(puzzle.Rect{Row: top, Col: left, H: bottom - top, W: right - left})
	}
	for _, j := range lifted {
		row, col, ok := free.Next(0)
		if !ok {
			return false
		}
		r := puzzle.Rect{Row: row, Col: col, H: 1, W: 1}
		order := []side{right, bottom}
		if random.IntN(2) == 0 {
			slices.Reverse(order)
		}
		for _, s := range order {
			room := 0
			for free.Holds(s.moved(r, room+1)) {
				room++
			}
			if random.IntN(4) == 0 {
				room = random.IntN(room + 1)
			}
			r = s.moved(r, room)
		}
		free.Flip(r)
		top, left := rows[r.Row], cols[r.Col]
		d.parts[j].Rect = puzzle.Rect{Row: top, Col: left, H: rows[r.Row+r.H] - top, W: cols[r.Col+r.W] - left}
		d.disguise(j, random)
	}
	return free.Count() == 0
}

// lines returns the rows and the columns along which some parts may be cut anew: their edges, and
// all the lines that cross a small part, or some at random that cross a large one.
func (d draft) lines(lifted []int, random *rand.Rand) (rows, cols []int) {
	const most = 32 // across one part
	add := func(lines []int, start, length int) []int {
		for i := range min(length, most) {
			if length > most && i > 0 {
				i = random.IntN(length)
			}
			lines = append(lines, start+i)
		}
		lines = append(lines, start+length)
		slices.Sort(lines)
		return slices.Compact(lines)
	}
	for _, j := range lifted {
		rows, cols = add(rows, d.parts[j].Row, d.parts[j].H), add(cols, d.parts[j].Col, d.parts[j].W)
	}
	return rows, cols
}

// neighbours returns the parts that share an edge with the i-th.
func (d draft) neighbours(i int) (neighbours []int) {
	a := d.parts[i]
	for j, b := range d.parts {
		rows, cols := min(a.Row+a.H, b.Row+b.H)-max(a.Row, b.Row), min(a.Col+a.W, b.Col+b.W)-max(a.Col, b.Col)
		if min(rows, cols) == 0 && max(rows, cols) > 0 {
			neighbours = append(neighbours, j)
		}
	}
	return neighbours
}

// disguise turns a piece at random in the list, which then says nothing of how it lies.
func (d *draft) disguise(i int, random *rand.Rand) {
	d.parts[i].turned = !d.origin.NoRotate && random.IntN(2) == 0
}
