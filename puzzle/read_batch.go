package puzzle

import (
	"cmp"

	"github.com/packlab/packlab/puzzle/scan"
)

// readBatch reads JSON objects, alone or in arrays. Each line that came before them
// was a bad line of the batch, and keeps its place among the answers.
func (in *reader) readBatch(bad []textLine) {
	for _, l := range bad {
		in.fail(scan.Errorf(l.number, "expected a puzzle in braces, found %v", l))
	}
	b := batch{reader: in}
	for more := true; more && !in.stopped; {
		more = b.step()
	}
}

// A batch is the text around and between the objects.
type batch struct {
	*reader
	inArray  bool // an array of puzzles is open
	oneALine bool // the last puzzle had a line to itself, so the others probably do
}

// step reads one object or one mark, and reports whether there is more.
func (b *batch) step() bool {
	switch t := b.Peek(); {
	case t.Kind == scan.End:
		if b.Err() != nil || b.inArray {
			b.fail(b.Expected("']' to close the array of puzzles"))
		}
		return false
	case t.Kind == ',' || t.Kind == ';':
		b.Take()
	case t.Kind == ']' && b.inArray:
		b.Take()
		b.inArray = false
	case t.Kind == '[' && !b.inArray:
		line := b.Take().Line
		if next := b.Peek(); next.Kind == '{' || next.Kind == ']' || next.Line > line {
			b.inArray = true
			return true
		}
		b.fail(b.Expected("a puzzle in braces"))
		return b.resume(line, 0)
	default:
		return b.readPuzzle()
	}
	return true
}

func (b *batch) readPuzzle() bool {
	d := b.newDraft(0)
	strayItem := b.inArray && b.Peek().Kind != '{'
	lost := d.readObject()
	if strayItem {
		lost = d.reject("a puzzle in braces")
	}
	if lost == nil {
		b.emit(d, d.fault)
		b.oneALine = !b.inArray && b.Line() == d.start
		b.Mark()
		return true
	}
	// A puzzle that was cut off is at fault, not the line that follows it.
	if t := b.Peek(); t.Line > d.start && b.Err() == nil && b.startsAnew(t, d.indent) {
		lost = scan.Errorf(d.start, "the puzzle that begins here is cut off")
	}
	b.emit(d, cmp.Or(d.fault, lost))
	return !b.stopped && b.resume(d.start, d.indent)
}

// startsAnew reports whether t is no part of a broken puzzle that had the given indent.
func (b *batch) startsAnew(t *scan.Token, indent int) bool {
	switch {
	case t.Indent < 0:
		return false
	case b.oneALine:
		return true
	case b.inArray:
		return t.Kind == '{' && t.Indent <= indent
	}
	return (t.Kind == '{' || t.Kind == scan.Word) && t.Indent <= indent
}

// resume skips the rest of a broken puzzle that began on the given line. The
// limit on input starts anew once, so an endless line still comes to an end.
func (b *batch) resume(line, indent int) bool {
	b.Mark()
	for t := b.Peek(); t.Kind != scan.End; t = b.Peek() {
		if t.Line > line && b.startsAnew(t, indent) {
			b.Mark()
			return true
		}
		b.SkipLine()
	}
	if b.Err() != nil {
		b.fail(scan.Errorf(line, "nothing after this line was read: %w", b.Err()))
	}
	return false
}
