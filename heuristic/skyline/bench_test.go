package skyline

import (
	"math"
	"slices"
	"testing"

	"github.com/packlab/packlab/internal/portfolio"
	"github.com/packlab/packlab/puzzle"
)

// BenchmarkIdeas takes each idea away on a kind of puzzle where it matters. Work is the geometric
// mean over eight puzzles, in which a run that is cut off counts its limit.
func BenchmarkIdeas(b *testing.B) {
	compare := func(kind dissection, name string, s Solver, without ...string) {
		b.Run(kind.String()+"/"+name, func(b *testing.B) {
			var runs, decided, logWork float64
			for b.Loop() {
				for seed := range uint64(8) {
					p := kind.cut(b, seed)
					methods := slices.DeleteFunc(s.methods(p), func(m portfolio.Method) bool {
						return slices.Contains(without, m.Name)
					})
					result, _ := methods.Solve(b.Context(), p, puzzle.Options{Seed: seed, Threads: 1, MaxWork: 500_000})
					if result.Status == puzzle.Solved {
						decided++
					}
					runs, logWork = runs+1, logWork+math.Log(float64(result.Stats["work"]))
				}
			}
			b.ReportMetric(decided/runs, "decided")
			b.ReportMetric(math.Exp(logWork/runs), "work")
		})
	}
	many, noRepair := dissection{height: 2000, width: 2000, pieces: 5000}, New()
	noRepair.beam.repairs = false
	compare(many, "all", New())
	compare(many, "no-repair", noRepair)
	for _, kind := range []dissection{
		{height: 4096, width: 4096, pieces: 60},
		{height: 200, width: 200, pieces: 41, wheels: 1},
	} {
		compare(kind, "all", New())
		compare(kind, "only-mixed-glue", New(), "pairs", "wheels")
	}
}
