package experiment

import (
	"slices"
	"time"

	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/bench/internal/trial"
)

// Referees are the strategies that give second opinions, in the order in which they are asked.
var Referees = []string{"auto", "dlx"}

// A referee gets at least this much by default, however little the experiment's runs do.
const (
	leastOpinionTime   = 2 * time.Second
	leastOpinionMemory = 256 << 20
)

// NextOpinion returns the run to make next about a solver's claim on p, after the
// opinions that were given. It returns false if nobody is left to ask. A referee runs
// apart like any strategy, since it may crash or hang as well.
func (e *Experiment) NextOpinion(p record.Problem, solver string, given []record.Run) (trial.Trial, bool) {
	limits := record.Limits{Threads: e.Manifest.Threads, Timeout: e.OpinionTimeout.Seconds(), Memory: max(e.Manifest.Memory, leastOpinionMemory)}
	for _, name := range Referees {
		i := slices.IndexFunc(given, func(run record.Run) bool { return run.Strategy == name })
		// A solver cannot second itself, but anyone's certificate is proof.
		certify := name == solver && name == Referees[0] && e.Manifest.Task == record.Solve && p.Kind == record.Puzzle
		switch {
		case name == solver && !certify:
		case i < 0, given[i].Status == record.Timeout && given[i].Timeout < limits.Timeout:
			t := e.Trial(p, record.Strategy{Name: name, Base: name}, 1)
			t.Limits, t.Certify = limits, certify
			return t, true
		case given[i].Status == record.Timeout && !certify: // and the later referees are slower
			return trial.Trial{}, false
		}
	}
	return trial.Trial{}, false
}
