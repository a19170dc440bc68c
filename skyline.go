package packlab

import (
	"github.com/packlab/packlab/heuristic/skyline"
	"github.com/packlab/packlab/puzzle"
)

func init() {
	onOff := []string{"on", "off"}
	strategies = append(strategies, Strategy{
		Name:    "skyline",
		Summary: "for open rectangles of any scale: beam and exhaustive searches on the outline of the placed pieces",
		Settings: []Setting{
			{Name: "beam", Values: onOff, Summary: "the beam search over outlines"},
			{Name: "learn", Values: onOff, Summary: "place sooner the pieces that a beam left over"},
			{Name: "exact", Values: onOff, Summary: "the exhaustive search, which can prove that there is no tiling"},
			{Name: "prune", Values: onOff, Summary: "cut the exhaustive search by sums of sides, areas and symmetry"},
		},
		build: func(c chosen) puzzle.Solver {
			return skyline.Solver{
				NoBeam: c["beam"] == "off", NoLearn: c["learn"] == "off",
				NoExact: c["exact"] == "off", NoPrune: c["prune"] == "off",
			}
		},
	})
}
