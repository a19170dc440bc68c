package runner

import (
	"fmt"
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

// Missing deals the experiment's runs to count shards, and returns for each
// Index those that have no record. Whole boards are dealt if there are enough, so
// that the times that a report pairs come from one machine.
func (p *Plan) Missing(count int) map[int][]record.Key {
	done := make(map[record.Key]bool, len(p.runs))
	for _, run := range p.runs {
		done[run.Key] = true
	}
	keys, boards, hand := p.Manifest.Keys(), len(p.Manifest.Instances), 1
	if boards >= count {
		hand = len(keys) / boards
	}
	missing := map[int][]record.Key{}
	for i, key := range keys {
		index := 0
		if count > 0 {
			index = i/hand%count + 1
		}
		if !done[key] {
			missing[index] = append(missing[index], key)
		}
	}
	return missing
}
