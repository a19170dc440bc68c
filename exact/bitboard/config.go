package bitboard

import (
	"cmp"

	"github.com/packlab/packlab/puzzle/setting"
)

// Config switches the search's ideas. The zero value has them all on.
type Config struct {
	FirstCell, NoOrder, NoShapes, NoGaps, NoMemory bool // see Switches

	NoLearn bool    // do not favour the shapes that earlier runs were left with
	Scores  *Scores // nil for the defaults
}

// Switches declares the settings for the first five fields of a Config, bound to
// a strategy's own copies of them.
func Switches(firstCell, noOrder, noShapes, noGaps, noMemory *bool) []setting.Setting {
	return []setting.Setting{
		setting.Bool("branch", firstCell, "corner", "first", "branch on the tightest corner, or on the first open cell"),
		setting.Bool("order", noOrder, "outline", "none", "try first the large pieces that smooth the outline"),
		setting.Bool("shapes", noShapes, "on", "off", "count the places of scarce shapes, and branch on them"),
		setting.Bool("gaps", noGaps, "on", "off", "leave only gaps that are sums of sides"),
		setting.Bool("memory", noMemory, "on", "off", "remember dead states"),
	}
}

// Scores are the terms of a move's score. They decide only the order in which
// moves are tried.
type Scores struct{ area, length, corner, harm, noise, learn int }

var defaultScores = Scores{area: 320, length: 64, corner: 128, harm: 800, noise: 32, learn: 100}

// Tune points *scores at a copy of its own, and declares the settings that change that.
func Tune(scores **Scores) []setting.Setting {
	s := *cmp.Or(*scores, &defaultScores)
	*scores = &s
	return []setting.Setting{
		setting.Number("area", &s.area, 0, 1000, "a move's score for each doubling of its piece's area"),
		setting.Number("length", &s.length, 0, 400, "its score for each doubling of the longer side"),
		setting.Number("corner", &s.corner, 0, 400, "its score for each corner that the outline loses"),
		setting.Number("harm", &s.harm, 0, 3000, "its penalty for taking all the places of a scarce piece"),
		setting.Number("noise", &s.noise, 0, 200, "the mean of the noise in its score"),
		setting.Number("leftover", &s.learn, 0, 400, "the score that a shape gains when a run leaves it unplaced"),
	}
}
