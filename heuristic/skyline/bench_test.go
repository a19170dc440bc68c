package skyline

import (
	"context"
	"math"
	"testing"

	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// BenchmarkIdeas takes each idea away on a kind of puzzle where it matters.
// Work is the geometric mean over eight puzzles, in which a run that is cut off
// counts its limit. ns/step shows how well the steps are weighted.
func BenchmarkIdeas(b *testing.B) {
	type variant struct {
		name   string
		solver Solver
		change func(*schedule) // for an idea that Solver has no field for
	}
	var (
		noBeam    = variant{name: "no-beam", solver: with("beam=off")}
		noGlue    = variant{name: "no-glue", solver: with("glue=off")}
		noRepair  = variant{name: "no-repair", change: func(t *schedule) { t.beams.repairs = false }}
		onlyMixed = variant{name: "only-mixed-glue", change: func(t *schedule) { t.kinds = []joins{{true, true}} }}
	)
	compare := func(kind string, build func(testing.TB, uint64) *puzzle.Puzzle, variants ...variant) {
		for _, v := range append([]variant{{name: "all"}}, variants...) {
			b.Run(kind+"/"+v.name, func(b *testing.B) {
				var boxes []*box
				for seed := range uint64(8) {
					boxes = append(boxes, boxOf(build(b, seed)))
				}
				var runs, decided, steps, logWork float64
				for b.Loop() {
					for seed, box := range boxes {
						meter := work.NewMeter(context.Background(), 500_000)
						t := newSchedule(v.solver, box, meter, puzzle.Options{Seed: uint64(seed)})
						if v.change != nil {
							v.change(t)
						}
						if t.run() != nil {
							decided++
						}
						runs, steps, logWork = runs+1, steps+float64(meter.Steps()), logWork+math.Log(float64(meter.Work()))
					}
				}
				b.ReportMetric(decided/runs, "decided")
				b.ReportMetric(math.Exp(logWork/runs), "work")
				b.ReportMetric(float64(b.Elapsed())/steps, "ns/step")
			})
		}
	}
	on := func(kind dissection, variants ...variant) { compare(kind.String(), kind.cut, variants...) }
	on(dissection{height: 24, width: 24, pieces: 20, wheels: 0.5}, noBeam)
	on(dissection{height: 2000, width: 2000, pieces: 5000}, noRepair)
	on(dissection{height: 4096, width: 4096, pieces: 60}, noGlue, onlyMixed)
	on(dissection{height: 200, width: 200, pieces: 41, wheels: 1}, noGlue, onlyMixed)
}
