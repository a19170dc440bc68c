package puzzle

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/packlab/packlab/internal/input/scan"
)

// MarshalJSON writes [h,w].
func (p Piece) MarshalJSON() ([]byte, error) { return fmt.Appendf(nil, "[%d,%d]", p.H, p.W), nil }

// UnmarshalJSON reads [h,w].
func (p *Piece) UnmarshalJSON(data []byte) error {
	var sides []int
	if err := json.Unmarshal(data, &sides); err != nil || len(sides) != 2 {
		return errors.New("a piece is [h, w] in whole numbers")
	}
	*p = Piece{sides[0], sides[1]}
	return nil
}

// MarshalJSON writes [row,col,turned].
func (p Placement) MarshalJSON() ([]byte, error) {
	turned := 0
	if p.Turned {
		turned = 1
	}
	return fmt.Appendf(nil, "[%d,%d,%d]", p.Row, p.Col, turned), nil
}

// UnmarshalJSON reads [row,col,turned].
func (p *Placement) UnmarshalJSON(data []byte) error {
	var v []int
	if err := json.Unmarshal(data, &v); err != nil || len(v) != 3 || v[2]&^1 != 0 {
		return errors.New("a placement is [row, col, turned] in whole numbers, with turned 0 or 1")
	}
	*p = Placement{v[0], v[1], v[2] == 1}
	return nil
}

type puzzleJSON struct {
	Name    string   `json:"name,omitempty"`
	Board   []string `json:"board,omitempty"`
	Height  int      `json:"height,omitempty"`
	Width   int      `json:"width,omitempty"`
	Pieces  []Piece  `json:"pieces"`
	Rotate  *bool    `json:"rotate,omitempty"`
	Expect  Status   `json:"expect,omitempty"`
	Tilings string   `json:"tilings,omitempty"`
}

// MarshalJSON writes the puzzle as one object, with height and width in place
// of a board that is fully open.
func (p Puzzle) MarshalJSON() ([]byte, error) {
	out := puzzleJSON{Name: p.Name, Pieces: append([]Piece{}, p.Pieces...), Expect: p.Expect}
	if b := p.Board; b.Area() == b.Height()*b.Width() {
		out.Height, out.Width = b.Height(), b.Width()
	} else {
		out.Board = b.Rows()
	}
	if p.NoRotate {
		out.Rotate = new(bool)
	}
	if p.Tilings != nil {
		out.Tilings = p.Tilings.String()
	}
	return json.Marshal(out)
}

// UnmarshalJSON reads one puzzle object as [Read] does, but warns of nothing.
func (p *Puzzle) UnmarshalJSON(data []byte) error {
	in := reader{Scanner: scan.New(bytes.NewReader(data), maxInput)}
	if in.Peek().Is("null") {
		return nil
	}
	d := draft{reader: &in}
	if err := cmp.Or(d.readObject(), d.fault); err != nil {
		return errors.Unwrap(err) // its line counts from the object, not from the caller's file
	}
	*p = d.Puzzle
	return nil
}
