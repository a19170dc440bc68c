package packlab

import (
	"github.com/packlab/packlab/heuristic/skyline"
	"github.com/packlab/packlab/puzzle"
)

func init() {
	strategies = append(strategies, Strategy{
		Name:    "skyline",
		Summary: "for open rectangles of any scale: searches on the outline of the placed pieces, and glues pieces into blocks",
		Settings: []Setting{
			toggle("beam", "run the beam search over outlines"),
			toggle("learn", "place sooner the pieces that a beam left over"),
			toggle("glue", "glue pieces whose sides agree into blocks"),
			toggle("exact", "run the exhaustive search, which can prove that there is no tiling"),
			toggle("prune", "cut the exhaustive search by sums of sides, areas and symmetry"),
		},
		build: func(c chosen) puzzle.Solver {
			return skyline.Solver{
				NoBeam: c.off("beam"), NoLearn: c.off("learn"), NoGlue: c.off("glue"),
				NoExact: c.off("exact"), NoPrune: c.off("prune"),
			}
		},
	})
}
