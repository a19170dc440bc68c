package packlab

import (
	"github.com/packlab/packlab/heuristic/restart"
	"github.com/packlab/packlab/puzzle"
)

func init() {
	build := func(c chosen) puzzle.Solver {
		return restart.Solver{FirstCell: c["branch"] == "first", NoShapes: c["shapes"] == "off", NoOrder: c["order"] == "none"}
	}
	settings := []Setting{{"branch", []string{"corner", "first"}, ""}, {"shapes", []string{"on", "off"}, ""}, {"order", []string{"outline", "none"}, ""}}
	strategies = append(strategies,
		Strategy{Name: "auto", Complete: true, build: build},
		Strategy{Name: "restart", Settings: settings, build: build})
}
