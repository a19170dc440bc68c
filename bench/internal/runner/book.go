package runner

import (
	"fmt"

	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/bench/internal/trial"
)

// A book completes records and appends them.
type book struct {
	*evidence
	log *record.Log
	cpu string

	runs   map[record.Key]record.Run
	shown  map[string]bool // the instances that have a solution on record
	warned map[string]bool // by family, as its other instances would say much the same
}

func newBook(plan *Plan, log *record.Log) *book {
	b := &book{evidence: plan.evidence(), log: log, cpu: cpuModel(),
		runs: map[record.Key]record.Run{}, shown: map[string]bool{}, warned: map[string]bool{}}
	for _, run := range plan.runs {
		b.note(run)
	}
	return b
}

func (b *book) note(run record.Run) {
	b.runs[run.Key] = run
	if run.Solution != nil || run.Options != nil {
		b.shown[run.Instance] = true
	}
}

func (b *book) addResult(result trial.Result) (err error) {
	run := result.Run
	run.Build, run.CPU = b.plan.Build.ID, b.cpu
	if result.Warning != "" && !b.warned[run.Family] {
		b.warned[run.Family] = true
		b.plan.Warn(fmt.Sprintf("%s: %s", run.Instance, result.Warning))
	}
	if result.Unconfirmed { // the report catches those that only a later run refutes
		if fault := b.dossiers[run.Instance].Fault(run); fault != nil {
			run.Status, run.Reason = record.Wrong, fault.Error()+", from another run"
		}
	}
	if b.shown[run.Instance] && run.Value == 0 {
		run.Solution, run.Options = nil, nil
	}
	if result.Printed != nil && (result.Unconfirmed || run.Status.Failed()) {
		if run.Output, err = record.WriteOutput(b.plan.Out, run.Key, result.Printed); err != nil {
			return err
		}
	}
	b.note(run)
	b.add(run)
	return b.log.Append(run)
}

func (b *book) addOpinion(instance record.Instance, opinion record.Run) error {
	opinion.Build, opinion.CPU = b.plan.Build.ID, b.cpu
	opinions, err := record.AddOpinion(b.plan.Out, instance, opinion)
	b.hear(instance, opinions)
	return err
}
