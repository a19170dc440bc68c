package dive

// A style is how carefully one dive goes.
type style struct {
	minSweeps, maxSweeps int     // for each fit
	tolerance            float32 // the imbalance at which a fit is good enough
	batch                float32 // the share of the pieces left that may be guessed at once
	halfAppeal           float32 // the area of a piece whose share counts half
	jitter               float32 // the most that noise takes from a score
	endgamePieces        int     // the plain search is tried from so many pieces down,
	endgameDeadEnds      int     // for so many dead ends
}

// Most boards fall to a hasty dive. Those that do not differ in what they need:
// long thin pieces want a long endgame, since the relaxation cannot see that
// sides fail to add up; tight boards want exact fits; and where the fit is
// misleading, only noise helps.
var (
	hasty = style{
		minSweeps: 2, maxSweeps: 20, tolerance: 0.45, batch: 0.15, halfAppeal: 30, jitter: 0.3,
		endgamePieces: 32, endgameDeadEnds: 20,
	}
	searching = style{
		minSweeps: 5, maxSweeps: 30, tolerance: 0.3, batch: 0.15, halfAppeal: 50, jitter: 0.6,
		endgamePieces: 40, endgameDeadEnds: 100,
	}
	careful = style{
		minSweeps: 6, maxSweeps: 60, tolerance: 0.08, batch: 0.08, halfAppeal: 10, jitter: 0.3,
		endgamePieces: 20, endgameDeadEnds: 20,
	}
	wild = style{
		minSweeps: 3, maxSweeps: 20, tolerance: 0.4, batch: 0.3, halfAppeal: 100, jitter: 0.8,
		endgamePieces: 48, endgameDeadEnds: 100,
	}
)

// proving is the style of backtrack, whose tree is the smaller the better the fits.
var proving = style{minSweeps: 6, maxSweeps: 100, tolerance: 0.05, endgamePieces: 12, endgameDeadEnds: 20}

// styleOf returns the style of a dive, counted from 1. The cycle's length is odd,
// so that every style meets the long dives of the Luby schedule.
func styleOf(dive int) style {
	if dive == 1 {
		return hasty
	}
	return [...]style{wild, careful, searching}[dive%3]
}
