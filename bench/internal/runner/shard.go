package runner

import (
	"iter"

	"github.com/packlab/packlab/bench/internal/record"
)

// A Shard is share Index, from 1, of Count. The zero value is everything.
type Shard struct{ Index, Count int }

func (s Shard) file() string { return record.RunsFile(s.Index, s.Count) }

// disjoint reports whether two benches can work side by side.
func (s Shard) disjoint(other Shard) bool { return s.Count == other.Count && s.Index != other.Index }

// deal yields each of the experiment's runs with the Index of its shard among count. Whole
// boards are dealt if there are enough, so that the times that a report pairs come from one machine.
func (p *Plan) deal(count int) iter.Seq2[int, record.Key] {
	boards := map[string]int{}
	for i, instance := range p.Manifest.Instances {
		boards[instance.Name] = i
	}
	return func(yield func(int, record.Key) bool) {
		dealt := 0
		for key := range p.Manifest.EachKey {
			index := 0
			switch {
			case count == 0:
			case len(boards) >= count:
				index = boards[key.Instance]%count + 1
			default:
				index = dealt%count + 1
			}
			if !yield(index, key) {
				return
			}
			dealt++
		}
	}
}

// Missing yields each run that has no record, with the Index of its shard among count.
func (p *Plan) Missing(count int) iter.Seq2[int, record.Key] {
	done := make(map[record.Key]bool, len(p.runs))
	for _, run := range p.runs {
		done[run.Key] = true
	}
	return p.dealSome(count, func(key record.Key) bool { return !done[key] })
}

func (p *Plan) dealSome(count int, wanted func(record.Key) bool) iter.Seq2[int, record.Key] {
	return func(yield func(int, record.Key) bool) {
		for index, key := range p.deal(count) {
			if wanted(key) && !yield(index, key) {
				return
			}
		}
	}
}
