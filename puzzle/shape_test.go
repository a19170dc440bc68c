package puzzle

import (
	"slices"
	"testing"
)

// Callers write these without keys. A conversion compiles only if the fields are the same.
func TestReleasedTypesKeepTheirFields(t *testing.T) {
	_ = Rect(struct{ Row, Col, H, W int }{})
	_ = Piece(struct{ H, W int }{})
	_ = Placement(struct {
		Row, Col int
		Turned   bool
	}{})
	shape := Shape(struct {
		H, W, Count int
		Turns       bool
	}{2, 3, 1, true})
	if shape.Area() != 6 || !slices.Equal(shape.Orientations(), [][2]int{{2, 3}, {3, 2}}) {
		t.Errorf("%v has the area %d and the orientations %v", shape, shape.Area(), shape.Orientations())
	}
}

func TestRectsIsTheInverseOfAssign(t *testing.T) {
	p := &Puzzle{Pieces: []Piece{{1, 2}, {3, 1}}}
	want := []Rect{{0, 0, 2, 1}, {2, 0, 3, 1}}
	solution, err := p.Assign([]Rect{want[1], want[0]})
	if got := p.Rects(solution); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v and error %v", got, err)
	}
}
