package bitcover

import (
	"math/bits"
	"slices"
	"sync"
)

// A table remembers the counts of subproblems by their whole keys: a hash only
// says where to look. It starts empty and grows to its budget. After that, a
// shard that is full forgets all it knows, which suits a depth-first search,
// since what it met last is what it is most likely to meet again.
type table struct {
	shards      []shard
	shardBytes  int
	recordWords int // a key and a value
	chunkBits   int // a chunk holds 1<<chunkBits records
}

// A shard is a hash table with linear probing. Its records lie in chunks, so
// that growing copies only the slots.
type shard struct {
	sync.Mutex
	slots   []slot // at most half are taken
	chunks  [][]uint64
	records int
	large   []tally // the counts that a value cannot hold
	bytes   int
}

type slot struct {
	hash   uint32
	record uint32 // from 1; 0 marks a free slot
}

const (
	maxShards = 64
	isLarge   = 1 << 63 // marks a value that is an index into shard.large
	// A record has up to four slots, and old tables await the garbage collector.
	slotBytes = 2 * 4 * 8
)

func newMemo(keyWords int, bytes int64) *table {
	m := &table{recordWords: keyWords + 1}
	m.chunkBits = bits.Len(uint(128 / m.recordWords))
	chunkBytes := int64(m.recordWords*8+slotBytes) << m.chunkBits
	m.shards = make([]shard, max(min(bytes/chunkBytes/16, maxShards), 1))
	m.shardBytes = int(min(bytes/int64(len(m.shards)), 1<<34))
	return m
}

func (m *table) lock(hash uint64) *shard {
	s := &m.shards[hash>>32*uint64(len(m.shards))>>32]
	s.Lock()
	return s
}

func (m *table) record(s *shard, i int) []uint64 {
	return s.chunks[i>>m.chunkBits][i&(1<<m.chunkBits-1)*m.recordWords:][:m.recordWords]
}

func (m *table) get(key []uint64, hash uint64) (tally, bool) {
	s := m.lock(hash)
	defer s.Unlock()
	if s.records == 0 {
		return tally{}, false
	}
	last := len(s.slots) - 1
	for i := int(uint32(hash)) & last; s.slots[i].record != 0; i = (i + 1) & last {
		if s.slots[i].hash != uint32(hash) {
			continue
		}
		if record := m.record(s, int(s.slots[i].record-1)); slices.Equal(record[:len(key)], key) {
			value := record[len(key)]
			if value&isLarge != 0 {
				return s.large[value&^isLarge], true
			}
			return tally{small: value}, true
		}
	}
	return tally{}, false
}

// put does not look for the key first. Two searchers seldom finish the same
// subproblem, and then they agree.
func (m *table) put(key []uint64, hash uint64, count tally) {
	bytes, large := m.recordWords*8+slotBytes, count.high != nil || count.small&isLarge != 0
	if large {
		bytes += 128
		if count.high != nil {
			bytes += 8 * cap(count.high.Bits())
		}
	}
	if bytes > m.shardBytes {
		return
	}
	s := m.lock(hash)
	defer s.Unlock()
	if s.bytes+bytes > m.shardBytes {
		clear(s.slots)
		s.records, s.bytes, s.large = 0, 0, nil
	}
	if s.records>>m.chunkBits == len(s.chunks) {
		s.chunks = append(s.chunks, make([]uint64, m.recordWords<<m.chunkBits))
	}
	if 2*s.records >= len(s.slots) {
		s.grow()
	}
	record := m.record(s, s.records)
	copy(record, key)
	record[len(key)] = count.small
	if large {
		record[len(key)] = isLarge | uint64(len(s.large))
		s.large = append(s.large, count)
	}
	s.records++
	s.bytes += bytes
	s.insert(slot{uint32(hash), uint32(s.records)})
}

func (s *shard) grow() {
	old := s.slots
	s.slots = make([]slot, max(2*len(old), 32))
	for _, slot := range old {
		if slot.record != 0 {
			s.insert(slot)
		}
	}
}

func (s *shard) insert(new slot) {
	last := len(s.slots) - 1
	i := int(new.hash) & last
	for s.slots[i].record != 0 {
		i = (i + 1) & last
	}
	s.slots[i] = new
}
