package encode

import (
	"bufio"
	"context"
	_ "embed"
	"fmt"
	"io"

	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

//go:embed packing.mzn
var miniZincModel string

// WriteMiniZinc writes a puzzle as a MiniZinc model with its data. For a strip or a box, as
// puzzle.Unsized returns it, the objective is the height or the area, and it fails as
// NewBracket does. For a puzzle with a board, any solution is a tiling.
func WriteMiniZinc(ctx context.Context, w io.Writer, p *puzzle.Puzzle) error {
	least, most := Box{p.Board.Height(), p.Board.Width()}, Box{p.Board.Height(), p.Board.Width()}
	goal := "solve :: search satisfy;"
	if p.Board.Height() == 0 {
		bracket, err := NewBracket(p)
		if err != nil {
			return err
		}
		least, most = bracket.Least, bracket.Most(bracket.Upper)
		goal = "solve :: search minimize height;"
		if p.Width == 0 {
			const areaGoal = "var %d..%d: area = height * width;\nsolve :: search minimize area;"
			goal = fmt.Sprintf(areaGoal, bracket.Lower, bracket.Upper)
		}
	} else if !p.Waste {
		goal = "constraint height * width = sum (i in RECT) (h[i] * w[i]); % no cell stays empty\n" + goal
	}
	l, err := newLayout(p, least, most, work.NewMeter(ctx, 0))
	if err != nil {
		return err
	}
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, "%s\n%s\n\n%% The data\n", miniZincModel, goal)
	fmt.Fprintf(out, "HEIGHT = %d..%d;\nWIDTH = %d..%d;\n", least.H, most.H, least.W, most.W)
	solid := l.blocks[len(l.placed):]
	fmt.Fprintf(out, "pieces = %d;\nblocks = %d;\ngiven = array2d(RECT, 1..5, [\n", len(p.Pieces), len(solid))
	for i, piece := range p.Pieces {
		at, placed := p.Placed[i]
		if !placed {
			at = puzzle.Placement{Row: -1, Col: -1}
		}
		turned := 0
		if at.Turned {
			turned = 1
		} else if !placed && p.MayTurn(i) && piece.H != piece.W {
			turned = -1
		}
		fmt.Fprintf(out, "  %d, %d, %d, %d, %d,\n", piece.H, piece.W, at.Row, at.Col, turned)
	}
	for _, b := range solid {
		fmt.Fprintf(out, "  %d, %d, %d, %d, 0,\n", b.length(down), b.length(across), b.start[down], b.start[across])
	}
	fmt.Fprintf(out, "]);\nloose = %d;\norder = array2d(1..loose, 1..2, [\n", len(l.pieces))
	for _, piece := range l.pieces {
		fmt.Fprintf(out, "  %d, %d,\n", piece.index+1, map[bool]int{true: 1}[piece.twin])
	}
	fmt.Fprint(out, "]);\n")
	return out.Flush()
}
