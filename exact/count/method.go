package count

import (
	"errors"
	"fmt"

	"github.com/packlab/packlab/exact/count/positions"
	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// looseSpare is the number of spare cells from which it is too slow to treat each as a piece.
const looseSpare = 1 << 12

// errOutOfReach refuses at once what no budget would be enough for.
var errOutOfReach = outOfReach{}

type outOfReach struct{}

func (outOfReach) Unwrap() error { return work.ErrWork }

func (outOfReach) Error() string {
	return fmt.Sprintf("out of reach: on a board past %d cells a side with %d spare cells or with placed pieces, "+
		"packings are counted by positions, which takes up to %d free pieces, and fewer beside placed ones",
		puzzle.MaxGrid, looseSpare, positions.MaxPieces)
}

// needsPositions reports whether no skyline can take p.
func needsPositions(p *puzzle.Puzzle) bool {
	return p.Board.Vast() && (p.Spare() >= looseSpare || len(p.Placed) > 0)
}

// cellsOf returns the open cells of a board. If that is vast, it has only their sides, and no words.
func cellsOf(board puzzle.Board) grid.Grid {
	if board.Vast() {
		return grid.Grid{H: board.Height(), W: board.Width()}
	}
	return grid.From(board)
}

// byPositions returns the counter of p if it is to be counted by positions, or else nil.
//
// What that costs is known beforehand, and what the skylines cost is not. So where both can take p,
// trySkylines is called with a share of that work, and says if that was enough. Shards must all
// choose alike whatever their budgets, so for them it is nil, and the puzzle alone decides.
func byPositions(p *puzzle.Puzzle, memory int64, meter *work.Meter,
	trySkylines func(maxWork int64) error,
) (*positions.Counter, error) {
	const brief, bearable, endless = 1e7, 1e9, 1e13 // steps
	if p.Spare() == 0 && len(p.Placed) == 0 {
		return nil, nil
	}
	c := positions.New(p, meter)
	affordable := work.Afford(c.Bytes, memory)
	switch {
	case needsPositions(p) && c.Steps > endless:
		return nil, errOutOfReach
	case needsPositions(p):
		return c, affordable
	case c.Steps > endless:
		return nil, nil
	case trySkylines == nil && c.Steps > bearable && p.Spare() < looseSpare:
		return nil, nil
	case trySkylines == nil:
		return c, affordable
	case affordable != nil:
		return nil, nil
	case c.Steps < brief:
		return c, nil
	}
	share := 1.0 / 4
	if p.Spare() >= looseSpare {
		share /= 8 // only on a narrow board could they be the quicker
	}
	err := trySkylines(int64(share * c.Steps / work.Unit))
	if errors.Is(err, work.ErrWork) || errors.Is(err, work.ErrMemory) {
		return c, nil
	}
	return nil, err
}
