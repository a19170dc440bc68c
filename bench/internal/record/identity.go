package record

import (
	"bufio"
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"github.com/packlab/packlab/encode/cover"
	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/puzzle"
)

// An instance has two digests. Its hash is of the very input that a solver gets, and
// its identity is of the problem, however that is written down. Instances of one
// identity are copies: they have the same answers, and are one sample to a statistician.

// longestDrawn is the longest side of an open rectangle that Hash writes cell by cell.
// It is part of the format of version 1.
const longestDrawn = 4096

// Hash identifies what a solver sees of p: its board, its pieces in order and its
// rules. It is 16 hex digits of a SHA-256. A rule that p does not use adds nothing,
// so published hashes outlive new rules.
func Hash(p *puzzle.Puzzle) string {
	digest := sha256.New()
	if height, width := p.Board.Height(), p.Board.Width(); isOpen(p.Board) && max(height, width) > longestDrawn {
		fmt.Fprintln(digest, "open", height, width)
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

// isOpen reports whether a board has no solid cell.
func isOpen(b puzzle.Board) bool { return b.Area() == b.Height()*b.Width() }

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
		rules := fmt.Sprint(shapes, p.Width, p.Waste && p.Spare() > 0)
		if open == nil { // there are no edges to mirror a placed piece in
			digests = append(digests, digestOf(rules, placed))
			continue
		}
		box := grid.Bounds(open)
		for mirror := range 4 {
			digests = append(digests, digestOf(rules, mirrored(open, box, mirror), mirrored(placed, box, mirror)))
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
	return openCells(p.Board, transposed), placed, free.Shapes()
}

// openCells returns one rectangle if the open cells form one, and else the runs of each row.
func openCells(b puzzle.Board, transposed bool) (rects []puzzle.Rect) {
	switch {
	case b.Area() == 0:
		return nil
	case isOpen(b) && transposed:
		return []puzzle.Rect{{H: b.Width(), W: b.Height()}}
	case isOpen(b):
		return []puzzle.Rect{{H: b.Height(), W: b.Width()}}
	}
	cells := grid.From(b)
	if transposed {
		cells = cells.Transposed()
	}
	if whole, ok := cells.Rectangle(); ok {
		return []puzzle.Rect{whole}
	}
	for row := range cells.H {
		for col, width := range cells.Runs(row) {
			rects = append(rects, puzzle.Rect{Row: row, Col: col, H: 1, W: width})
		}
	}
	return rects
}

// mirrored returns rects as seen from one of the four corners of box.
func mirrored(rects []puzzle.Rect, box puzzle.Rect, corner int) []puzzle.Rect {
	images := make([]puzzle.Rect, len(rects))
	for i, r := range rects {
		r.Row, r.Col = r.Row-box.Row, r.Col-box.Col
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
