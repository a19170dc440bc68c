package skyline

import (
	"slices"

	"github.com/packlab/packlab/heuristic/skyline/waste"
	"github.com/packlab/packlab/puzzle/setting"
)

// New returns the strategy with its default settings.
func New() Solver {
	return Solver{
		Beam: true, Glue: true, Exact: true, Waste: waste.New(),
		beam: beamSolver{repairs: true, factors: factors{
			load: 3.5, variety: 0.55, open: 1.4, room: 0.33, low: 0.22, flat: 0.06, unmatched: 2,
			tall: 0.08, slight: 0.19, narrow: 0.17, deep: 0.08, unfilled: 0.2,
		}},
		energies: energies{temperature: 1.5, slender: 0.2, unpaired: 0.3},
	}
}

// Settings implements setting.Configurable.
func (s *Solver) Settings() []setting.Setting {
	f, e := &s.beam.factors, &s.energies
	searches := []setting.Setting{
		setting.Switch("beam", &s.Beam, "run the beam search over skylines"),
		setting.Switch("glue", &s.Glue, "glue pieces whose sides agree into blocks"),
		setting.Switch("exact", &s.Exact, "run the exhaustive search of axis, which can prove there is no tiling"),
	}
	ofBeam := setting.When("beam=on",
		setting.Weight("load", &f.load, 0, 10, "the beam's cost for the size of the pieces left"),
		setting.Weight("variety", &f.variety, 0, 2, "for each different side among them, as equal sides fit together"),
		setting.Weight("open", &f.open, 0, 5, "for the width of the unfinished columns"),
		setting.Weight("room", &f.room, 0, 1.5, "for the square root of each segment's room"),
		setting.Weight("low", &f.low, 0, 1, "for a segment with little room"),
		setting.Weight("flat", &f.flat, 0, 0.5, "for the width of such a segment"),
		setting.Weight("unmatched", &f.unmatched, 0, 6, "for a room that few pieces have as a side"),
		setting.Weight("tall", &f.tall, 0, 0.5, "for the height of each step"),
		setting.Weight("slight", &f.slight, 0, 1, "for a step of little height"),
		setting.Weight("narrow", &f.narrow, 0, 1, "for a narrow valley"),
		setting.Weight("deep", &f.deep, 0, 0.5, "for the depth of such a valley"),
		setting.Weight("unfilled", &f.unfilled, 0, 1, "for a valley whose width few pieces have as a side"),
		setting.Switch("scarcity", &s.Waste.Scarcity, "with waste, have the beam save widths of gap that get scarce"),
	)
	ofGlue := setting.When("glue=on",
		setting.Weight("temperature", &e.temperature, 0.5, 4, "how readily the glue undoes a good join"),
		setting.Weight("slender", &e.slender, 0, 1, "the glue's cost for the squared log of a block's aspect ratio"),
		setting.Weight("unpaired", &e.unpaired, 0, 1, "for the log of a side that no other loose block has"),
	)
	return slices.Concat(searches, ofBeam, ofGlue)
}
