package skyline

import (
	"slices"

	"github.com/packlab/packlab/puzzle/setting"
)

// tuning holds the numbers that steer the beam and the glue. None affects a verdict.
type tuning struct {
	factors
	energies
}

// New returns the strategy with its default settings.
func New() Solver {
	return Solver{Beam: true, Glue: true, Exact: true, tuning: tuning{
		factors{
			load: 3.5, variety: 0.55, open: 1.4, room: 0.33, low: 0.22, flat: 0.06, unmatched: 2,
			tall: 0.08, slight: 0.19, narrow: 0.17, deep: 0.08, unfilled: 0.2,
		},
		energies{temperature: 1.5, slender: 0.2, unpaired: 0.3},
	}}
}

// Settings implements setting.Configurable.
func (s *Solver) Settings() []setting.Setting {
	t := &s.tuning
	searches := []setting.Setting{
		setting.Switch("beam", &s.Beam, "run the beam search over skylines"),
		setting.Switch("glue", &s.Glue, "glue pieces whose sides agree into blocks"),
		setting.Switch("exact", &s.Exact, "run the exhaustive search of axis, which can prove that there is no tiling"),
	}
	ofBeam := setting.When("beam=on",
		setting.Weight("load", &t.load, 0, 10, "the beam's cost for the size of the pieces left, as small ones finish best"),
		setting.Weight("variety", &t.variety, 0, 2, "for each different side among them, as equal sides fit together"),
		setting.Weight("open", &t.open, 0, 5, "for the width of the unfinished columns"),
		setting.Weight("room", &t.room, 0, 1.5, "for the square root of each segment's room"),
		setting.Weight("low", &t.low, 0, 1, "for a segment with little room"),
		setting.Weight("flat", &t.flat, 0, 0.5, "for the width of such a segment"),
		setting.Weight("unmatched", &t.unmatched, 0, 6, "for a room that few pieces have as a side"),
		setting.Weight("tall", &t.tall, 0, 0.5, "for the height of each step"),
		setting.Weight("slight", &t.slight, 0, 1, "for a step of little height"),
		setting.Weight("narrow", &t.narrow, 0, 1, "for a narrow valley"),
		setting.Weight("deep", &t.deep, 0, 0.5, "for the depth of such a valley"),
		setting.Weight("unfilled", &t.unfilled, 0, 1, "for a valley whose width few pieces have as a side"),
	)
	ofGlue := setting.When("glue=on",
		setting.Weight("temperature", &t.temperature, 0.5, 4, "how readily the glue undoes a good join"),
		setting.Weight("slender", &t.slender, 0, 1, "the glue's cost for the squared log of a block's aspect ratio"),
		setting.Weight("unpaired", &t.unpaired, 0, 1, "for the log of a side that no other loose block has"),
	)
	return slices.Concat(searches, ofBeam, ofGlue)
}
