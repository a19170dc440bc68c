package runner

import (
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/bench/internal/task"
	"github.com/packlab/packlab/bench/internal/trial"
)

// evidence is what a folder's runs and second opinions say about a plan's instances.
type evidence struct {
	plan     *Plan
	dossiers map[string]*task.Dossier   // by the instance's name
	opinions map[string][]record.Run    // by its hash
	setups   map[string]record.Strategy // by name
}

func (p *Plan) evidence() *evidence {
	e := &evidence{p, map[string]*task.Dossier{}, map[string][]record.Run{}, map[string]record.Strategy{}}
	for _, s := range p.after.Strategies {
		e.setups[s.Name] = s
	}
	for _, instance := range p.Manifest.Instances {
		e.dossiers[instance.Name] = task.NewDossier(p.Task, instance)
		e.hear(instance, p.opinions[instance.Hash])
	}
	for _, run := range p.runs {
		e.add(run)
	}
	return e
}

func (e *evidence) add(run record.Run) {
	setup, listed := e.setups[run.Strategy]
	if !listed { // a variant that tune has tried
		setup.Base, _ = record.SplitName(run.Strategy)
	}
	if dossier := e.dossiers[run.Instance]; dossier != nil {
		dossier.Add(run, setup)
	}
}

// hear takes in all the opinions on an instance.
func (e *evidence) hear(instance record.Instance, opinions []record.Run) {
	if opinions != nil {
		e.opinions[instance.Hash] = opinions
		e.dossiers[instance.Name].AddOpinions(opinions...)
	}
}

// A query is the next second opinion to get about a claim.
type query struct {
	trial.Trial
	claim record.Key
}

// queries returns one for each of some problems that has an unconfirmed claim and a referee left.
func (e *evidence) queries(problems []record.Problem) (queries []query) {
	asked := map[string]bool{}
	for _, p := range problems {
		e.hear(p.Instance, e.opinions[p.Hash]) // a copy of the board may have got them
		claim, solver, doubtful := e.dossiers[p.Name].Doubt()
		if !doubtful || asked[p.Hash] {
			continue
		}
		if next, ok := e.plan.NextOpinion(p, solver, e.opinions[p.Hash]); ok {
			queries, asked[p.Hash] = append(queries, query{next, claim}), true
		}
	}
	return queries
}
