package experiment

import (
	"time"

	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/bench/internal/task"
	"github.com/packlab/packlab/bench/internal/trial"
)

// A referee gets at least this much by default, however little the experiment's runs do.
const (
	leastOpinionTime   = 2 * time.Second
	leastOpinionMemory = 256 << 20
)

// NextOpinion returns the run to make next about the doubted ones among the judged
// runs on p. It returns false if nobody is left to ask.
func (e *Experiment) NextOpinion(p record.Problem, runs, doubted []*task.Witness) (trial.Trial, bool) {
	referee, ok := e.Task.NextReferee(p.Instance, runs, doubted, e.OpinionTimeout.Seconds())
	t := e.Opinion(p, referee)
	if referee.Narrow {
		t.Below = task.HighestBound(doubted)
	}
	return t, ok
}

// Opinion returns a referee's run on p. It runs apart like any strategy, since it may crash or hang as well.
func (e *Experiment) Opinion(p record.Problem, referee task.Referee) trial.Trial {
	t := e.Trial(p, referee.Setup(), 1)
	t.Certify, t.Limits.Timeout = referee.Certify, e.OpinionTimeout.Seconds()
	t.Limits.Memory, t.Limits.MaxWork = max(t.Limits.Memory, leastOpinionMemory), 0
	return t
}
