package record

import (
	"bufio"
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/packlab/packlab/encode/cover"
	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/puzzle"
)

// An instance has two digests. Its hash is of the very input that a solver gets, and
// its identity is of the problem, however that is written down. Instances of one
// identity are copies: they have the same answers, and are one sample to a statistician.

// Hash identifies what a solver sees of p: its board, its pieces in order and its
// rules. It is 16 hex digits of a SHA-256. A rule that p does not use adds nothing,
// so published hashes outlive new rules.
func Hash(p *puzzle.Puzzle) string {
	digest := sha256.New()
	if p.Board.Vast() {
		fmt.Fprintln(digest, "open", p.Board.Height(), p.Board.Width())
	} else {
		for _, row := range p.Board.Rows() {
			fmt.Fprintln(digest, row)
		}
	}
	for _, piece := range p.Pieces {
		fmt.Fprintf(digest, "%dx%d\n", piece.H, piece.W)
	}
	fmt.Fprintln(digest, "rotate", !p.NoRotate)
	if p.Waste {
		fmt.Fprintln(digest, "waste")
	}
	if p.Width != 0 {
		fmt.Fprintln(digest, "width", p.Width)
	}
	for i := range p.Pieces {
		if p.Upright[i] {
			fmt.Fprintln(digest, "upright", i)
		}
		if at, placed := p.Placed[i]; placed {
			fmt.Fprintln(digest, "placed", i, at.Row, at.Col, at.Turned)
		}
	}
	return hex.EncodeToString(digest.Sum(nil)[:8])
}

// Identity is the same for puzzles that differ only in the order of their pieces, in
// how a piece that may turn is written, in a solid margin, or by a turn or a reflection
// of the whole. It is the least digest of the eight images.
func Identity(p *puzzle.Puzzle) string {
	var digests []string
	for _, transposed := range []bool{false, true} {
		if transposed && p.Width != 0 { // a strip has a direction
			break
		}
		open, placed, shapes := layout(p, transposed)
		box := puzzle.Rect{H: p.Board.Height(), W: p.Board.Width()}
		if transposed {
			box = grid.Transposed(box)
		}
		if open != nil {
			box = crop(open, placed)
		}
		if box.H*box.W == p.Board.Area() {
			open = nil // only the margin was solid
		}
		rules := fmt.Sprint(box, p.Board.Area(), shapes, p.Width, p.Waste && p.Spare() > 0)
		for corner := range 4 {
			digests = append(digests, digestOf(rules, mirrored(open, box, corner), mirrored(placed, box, corner)))
			if box.H == 0 { // there are no edges to mirror a placed piece in
				break
			}
		}
	}
	return slices.Min(digests)
}

// layout returns the open cells of p or of its transpose, its placed pieces, and the shapes of the others.
func layout(p *puzzle.Puzzle, transposed bool) (open, placed []puzzle.Rect, shapes []puzzle.Shape) {
	free := &puzzle.Puzzle{NoRotate: p.NoRotate, Upright: map[int]bool{}}
	for i, piece := range p.Pieces {
		at, isPlaced := p.Placed[i]
		r := piece.At(at)
		if transposed {
			r = grid.Transposed(r)
		}
		if isPlaced {
			placed = append(placed, r)
			continue
		}
		if p.Upright[i] {
			free.Upright[len(free.Pieces)] = true
		}
		free.Pieces = append(free.Pieces, puzzle.Piece{H: r.H, W: r.W})
	}
	return drawnCells(p.Board, transposed), placed, free.Shapes()
}

// drawnCells returns the runs of open cells in each row, or nil if all cells are open.
func drawnCells(b puzzle.Board, transposed bool) (rects []puzzle.Rect) {
	if b.Solid() == 0 {
		return nil
	}
	cells := grid.From(b)
	if transposed {
		cells = cells.Transposed()
	}
	for row := range cells.H {
		for col, width := range cells.Runs(row) {
			rects = append(rects, puzzle.Rect{Row: row, Col: col, H: 1, W: width})
		}
	}
	return rects
}

// crop moves the runs of open cells, and the placed pieces with them, into the top left
// corner. It returns the least box around the runs.
func crop(open, placed []puzzle.Rect) puzzle.Rect {
	box := grid.Bounds(open)
	for _, rects := range [][]puzzle.Rect{open, placed} {
		for i := range rects {
			rects[i].Row -= box.Row
			rects[i].Col -= box.Col
		}
	}
	return puzzle.Rect{H: box.H, W: box.W}
}

// mirrored returns rects as seen from one of the four corners of box.
func mirrored(rects []puzzle.Rect, box puzzle.Rect, corner int) []puzzle.Rect {
	images := make([]puzzle.Rect, len(rects))
	for i, r := range rects {
		if corner&1 != 0 {
			r.Row = box.H - r.H - r.Row
		}
		if corner&2 != 0 {
			r.Col = box.W - r.W - r.Col
		}
		images[i] = r
	}
	return images
}

// digestOf sorts some sets of rectangles, and hashes them after a text.
func digestOf(text string, sets ...[]puzzle.Rect) string {
	data := []byte(text)
	for _, rects := range sets {
		slices.SortFunc(rects, func(a, b puzzle.Rect) int { return cmp.Or(a.Row-b.Row, a.Col-b.Col) })
		data = binary.AppendVarint(data, int64(len(rects)))
		for _, r := range rects {
			for _, n := range [...]int{r.Row, r.Col, r.H, r.W} {
				data = binary.AppendVarint(data, int64(n))
			}
		}
	}
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:8])
}

// coverDigests returns the hash and the identity of an exact-cover problem. Both leave out the
// names of items and number the colours as they appear, since storing a problem may rename
// those. The identity also leaves out the order of the options, and the order within each.
func coverDigests(p *cover.Problem) (hash, identity string) {
	head := fmt.Appendln(nil, "items", p.Items())
	for item := range p.Primary() {
		least, most := p.Bounds(item)
		head = fmt.Appendln(head, least, most)
	}
	digest := sha256.New()
	text := bufio.NewWriter(digest)
	text.Write(head)
	colours := map[cover.Entry]int{}
	var unordered uint64 // a sum, in which order counts for nothing
	for option := range p.Options() {
		var entries []string
		for _, entry := range p.Option(option) {
			if entry.Colour != 0 && colours[entry] == 0 {
				colours[entry] = len(colours) + 1
			}
			entries = append(entries, fmt.Sprintf("%d:%d ", entry.Item, colours[entry]))
		}
		text.WriteString(strings.Join(entries, "") + "\n")
		slices.Sort(entries)
		sum := sha256.Sum256([]byte(strings.Join(entries, "")))
		unordered += binary.BigEndian.Uint64(sum[:])
	}
	text.Flush() // a hash takes every write
	return hex.EncodeToString(digest.Sum(nil)[:8]), digestOf(fmt.Sprint(string(head), unordered))
}

// Identified returns the instances of a folder, each with its Identity where that can be had. Earlier
// releases stored none, so it is worked out for those puzzles that no generator made and that are
// as large as another. Without the folder's boards, only their hashes can show copies.
func Identified(dir string, instances []Instance) []Instance {
	bySize := map[[2]int][]int{}
	for i, instance := range instances {
		if instance.Identity == "" && instance.Kind == Puzzle && instance.Parameters == nil {
			size := [2]int{instance.Cells, instance.Pieces}
			bySize[size] = append(bySize[size], i)
		}
	}
	maps.DeleteFunc(bySize, func(_ [2]int, alike []int) bool { return len(alike) == 1 })
	if len(bySize) == 0 {
		return instances
	}
	boards, _ := ReadBoards(dir)
	instances = slices.Clone(instances)
	for _, i := range slices.Concat(slices.Collect(maps.Values(bySize))...) {
		if p := boards[instances[i].Name]; p != nil {
			instances[i].Identity = Identity(p)
		}
	}
	return instances
}
