package puzzle

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/packlab/packlab/puzzle/scan"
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

// Run folders keep a hash of this JSON, so a key that a puzzle does not need is left out.
type puzzleJSON struct {
	Name    string   `json:"name,omitempty"`
	Board   []string `json:"board,omitempty"`
	Height  int      `json:"height,omitempty"`
	Width   int      `json:"width,omitempty"`
	Pieces  []any    `json:"pieces"` // each a Piece or a pieceJSON
	Rotate  *bool    `json:"rotate,omitempty"`
	Expect  Status   `json:"expect,omitempty"`
	Tilings string   `json:"tilings,omitempty"`
	Waste   bool     `json:"waste,omitempty"`
	Optimum int      `json:"optimum,omitempty"`
}

// A pieceJSON is a piece that has rules of its own.
type pieceJSON struct {
	Size   Piece      `json:"size"`
	Rotate *bool      `json:"rotate,omitempty"`
	At     *Placement `json:"at,omitempty"`
}

// MarshalJSON writes the puzzle as one object, with height and width in place
// of a board that is fully open.
func (p Puzzle) MarshalJSON() ([]byte, error) {
	out := puzzleJSON{Name: p.Name, Expect: p.Expect, Waste: p.Waste, Optimum: p.Optimum}
	out.Pieces = make([]any, len(p.Pieces))
	switch b := p.Board; {
	case b.Height() == 0:
		out.Width = p.Width
	case b.Solid() == 0:
		out.Height, out.Width = b.Height(), b.Width()
	default:
		out.Board = b.Rows()
	}
	for i, piece := range p.Pieces {
		ruled := pieceJSON{Size: piece}
		if p.Upright[i] && !p.NoRotate {
			ruled.Rotate = new(false)
		}
		if at, placed := p.Placed[i]; placed {
			ruled.At = new(at)
		}
		out.Pieces[i] = piece
		if ruled.Rotate != nil || ruled.At != nil {
			out.Pieces[i] = ruled
		}
	}
	if p.NoRotate {
		out.Rotate = new(false)
	}
	if p.Tilings != nil {
		out.Tilings = p.Tilings.String()
	}
	return json.Marshal(out)
}

// UnmarshalJSON reads one puzzle object as [Read] does with Unsized.
func (p *Puzzle) UnmarshalJSON(data []byte) error {
	if string(bytes.TrimSpace(data)) == "null" {
		return nil
	}
	in := reader{Scanner: scan.New(bytes.NewReader(data), maxInput), options: ReadOptions{Unsized: true}}
	d := in.newDraft(0)
	lost := d.readObject()
	if err := cmp.Or(lost, d.fault); err != nil {
		return errors.Unwrap(err) // its line counts from the object, not from the caller's file
	}
	built, err := d.build()
	if err == nil {
		*p = *built
	}
	return err
}
