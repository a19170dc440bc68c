package dive

import "cmp"

// parameters say how carefully one dive goes.
type parameters struct {
	minSweeps, maxSweeps int     // for each fit
	tolerance            float32 // the imbalance at which a fit is good enough
	batch                float32 // the share of the pieces left that may be guessed at once
	halfArea             float32 // the area of a piece whose share counts half
	noiseShare           float32 // the most that noise takes from a score
	endgamePieces        int     // the plain search is tried from so many pieces down,
	endgameDeadEnds      int     // for so many dead ends
}

// Most boards fall to a hasty dive. Those that do not differ in what they need:
// long thin pieces want a long endgame, since the relaxation cannot see that
// sides fail to add up; tight boards want exact fits; and where the fit is
// misleading, only noise helps.
var (
	hasty = parameters{
		minSweeps: 2, maxSweeps: 20, tolerance: 0.45, batch: 0.15, halfArea: 30, noiseShare: 0.3,
		endgamePieces: 32, endgameDeadEnds: 20,
	}
	searching = parameters{
		minSweeps: 5, maxSweeps: 30, tolerance: 0.3, batch: 0.15, halfArea: 50, noiseShare: 0.6,
		endgamePieces: 40, endgameDeadEnds: 100,
	}
	careful = parameters{
		minSweeps: 6, maxSweeps: 60, tolerance: 0.08, batch: 0.08, halfArea: 10, noiseShare: 0.3,
		endgamePieces: 20, endgameDeadEnds: 20,
	}
	wild = parameters{
		minSweeps: 3, maxSweeps: 20, tolerance: 0.4, batch: 0.3, halfArea: 100, noiseShare: 0.8,
		endgamePieces: 48, endgameDeadEnds: 100,
	}
)

// proving is the parameters of backtrack, whose tree is the smaller the better the fits.
var proving = parameters{minSweeps: 6, maxSweeps: 100, tolerance: 0.05, endgamePieces: 12, endgameDeadEnds: 20}

// parametersOf returns the parameters of a dive, counted from 1. The cycle's length is odd,
// so that every parameters meets the long dives of the Luby schedule.
func (s Solver) parametersOf(dive int) parameters {
	if dive == 1 {
		return *cmp.Or(s.first, &hasty)
	}
	return [...]parameters{wild, careful, searching}[dive%3]
}
