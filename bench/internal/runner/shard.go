package runner

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/packlab/packlab/bench/internal/record"
)

// A Shard is share Index, from 1, of Count. The zero value is everything.
type Shard struct{ Index, Count int }

// ParseShard reads "I/N".
func ParseShard(text string) (Shard, error) {
	first, second, _ := strings.Cut(text, "/")
	index, indexErr := strconv.Atoi(first)
	count, countErr := strconv.Atoi(second)
	if indexErr != nil || countErr != nil || index < 1 || index > count {
		return Shard{}, fmt.Errorf("a shard is I/N with I from 1 to N, not %q", text)
	}
	return Shard{index, count}, nil
}

func (s Shard) file() string { return record.RunsFile(s.Index, s.Count) }

// disjoint reports whether two benches can work side by side.
func (s Shard) disjoint(other Shard) bool { return s.Count == other.Count && s.Index != other.Index }

// deal divides the experiment's runs among count shards, by Index. Whole boards
// are dealt if there are enough, so that the times that a report pairs come from one machine.
func (p *Plan) deal(count int) map[int][]record.Key {
	boards := map[string]int{}
	for i, instance := range p.Manifest.Instances {
		boards[instance.Name] = i
	}
	hands := map[int][]record.Key{}
	for i, key := range p.Manifest.Keys() {
		index := 0
		switch {
		case count == 0:
		case len(boards) >= count:
			index = boards[key.Instance]%count + 1
		default:
			index = i%count + 1
		}
		hands[index] = append(hands[index], key)
	}
	return hands
}

// Missing returns, for the Index of each of count shards that has any, its runs that have no record.
func (p *Plan) Missing(count int) map[int][]record.Key {
	done := make(map[record.Key]bool, len(p.runs))
	for _, run := range p.runs {
		done[run.Key] = true
	}
	missing := map[int][]record.Key{}
	for index, keys := range p.deal(count) {
		if keys = slices.DeleteFunc(keys, func(key record.Key) bool { return done[key] }); len(keys) > 0 {
			missing[index] = keys
		}
	}
	return missing
}
