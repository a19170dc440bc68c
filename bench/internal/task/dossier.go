package task

import (
	"slices"
	"sync"

	"github.com/packlab/packlab"
	"github.com/packlab/packlab/bench/internal/record"
)

// A Dossier gathers what runs have shown and claimed about one instance. It holds the
// one rule of confirmation, by which a bench decides to get a second opinion and a
// report decides what counts:
//
// A claim stands if what is known or proved confirms it, or if another solver makes
// it too and at least one of the two is built in. Two strangers may agree by always
// saying the same. Variants of one solver share its faults, and so speak as one.
type Dossier struct {
	Known record.Instance // with what the runs have proved

	task      Task
	witnesses []witness
	claims    []claim // those that were doubtful when they came
}

// A witness is a solver, with what would be known if its word were enough.
type witness struct {
	name    string
	builtIn bool
	says    record.Instance
}

type claim struct {
	run record.Run
	by  record.Strategy
}

// NewDossier returns the dossier of an instance that has had no runs.
func NewDossier(task Task, instance record.Instance) *Dossier {
	return &Dossier{Known: instance, task: task}
}

// Add notes a run of a strategy.
func (d *Dossier) Add(run record.Run, by record.Strategy) {
	d.hear(run, by)
	if d.Unconfirmed(run, by) {
		d.claims = append(d.claims, claim{run, by})
	}
}

// AddOpinions notes second opinions, whose own claims need no confirming.
func (d *Dossier) AddOpinions(opinions ...record.Run) {
	for _, opinion := range opinions {
		d.hear(opinion, record.Strategy{Base: opinion.Strategy})
	}
}

func (d *Dossier) hear(run record.Run, by record.Strategy) {
	if !run.Claims() {
		return
	}
	d.task.Learn(&d.Known, run, false)
	if !d.task.Doubts(d.Known) {
		return
	}
	i := slices.IndexFunc(d.witnesses, func(w witness) bool { return w.name == by.Base })
	if i < 0 {
		i, d.witnesses = len(d.witnesses), append(d.witnesses, witness{name: by.Base, builtIn: builtIn(by)})
	}
	d.task.Learn(&d.witnesses[i].says, run, true)
}

// Fault returns what shows a run's claim to be false, if anything does.
func (d *Dossier) Fault(run record.Run) error {
	if !run.Claims() {
		return nil
	}
	_, fault := d.task.Judge(d.Known, run)
	return fault
}

// Unconfirmed reports whether a run is decided by a claim that is neither false nor confirmed.
func (d *Dossier) Unconfirmed(run record.Run, by record.Strategy) bool {
	if !run.Status.Decided() || !d.task.Doubts(d.Known) {
		return false
	}
	if confirmed, fault := d.task.Judge(d.Known, run); confirmed || fault != nil {
		return false
	}
	return !slices.ContainsFunc(d.witnesses, func(w witness) bool {
		seconds, _ := d.task.Judge(w.says, run)
		return seconds && w.name != by.Base && (w.builtIn || builtIn(by))
	})
}

// Doubt returns a run that is still unconfirmed, and its solver. ok is false if there is none.
func (d *Dossier) Doubt() (run record.Key, solver string, ok bool) {
	for _, c := range d.claims {
		if d.Unconfirmed(c.run, c.by) {
			return c.run.Key, c.by.Base, true
		}
	}
	return run, "", false
}

var strategies = sync.OnceValue(packlab.Strategies)

// builtIn looks past the name, which was free for anyone's solver before a strategy of ours took it.
func builtIn(s record.Strategy) bool {
	return s.Command == nil && s.Program == "" && slices.ContainsFunc(strategies(), func(ours packlab.Strategy) bool { return ours.Name == s.Base })
}
