package tally

import (
	"math/bits"
	"slices"
	"sync"
)

// A Table remembers the counts of subproblems by their whole keys: a hash only
// says where to look. It starts empty and grows to its budget. After that, a
// segment that is full forgets all it knows, which suits a depth-first search,
// since what it met last is what it is most likely to meet again. Goroutines may share it.
type Table struct {
	segments     []segment
	segmentBytes int
	chunkBits    int // a chunk has 1<<chunkBits words
}

// A segment is a hash table with linear probing. Its records lie in chunks, so
// that growing copies only the slots. A record is a key's length, the key and a value.
type segment struct {
	sync.Mutex
	slots   []slot // at most half are taken
	chunks  [][]uint64
	end     int // the first free word of the chunks
	records int
	large   []Number // the counts that a value cannot hold
	bytes   int      // in all but the chunks
	forgot  bool
}

type slot struct {
	hash uint32
	key  uint32 // its first word in the chunks; 0 marks a free slot
}

const (
	maxSegments = 64
	isLarge     = 1 << 63 // marks a value that is an index into segment.large
	// A record has up to four slots, and old tables await the garbage collector.
	slotBytes = 2 * 4 * 8
)

// NewTable returns a table of at most so many bytes, for keys of at most so many words.
func NewTable(keyWords int, bytes int64) *Table {
	t := &Table{chunkBits: max(7, bits.Len(uint(4*(keyWords+2))))}
	t.segments = make([]segment, max(min(bytes/(8<<t.chunkBits)/64, maxSegments), 1))
	t.segmentBytes = int(min(bytes/int64(len(t.segments)), 1<<34))
	return t
}

func (t *Table) lock(hash uint64) *segment {
	s := &t.segments[hash>>32*uint64(len(t.segments))>>32]
	s.Lock()
	return s
}

// from returns the words of a chunk from one on.
func (t *Table) from(s *segment, word int) []uint64 {
	return s.chunks[word>>t.chunkBits][word&(1<<t.chunkBits-1):]
}

// Get returns the count that was put under key, unless it is forgotten.
func (t *Table) Get(key []uint64, hash uint64) (count Number, known bool) {
	s := t.lock(hash)
	defer s.Unlock()
	if s.records == 0 {
		return Number{}, false
	}
	last := len(s.slots) - 1
	for i := int(uint32(hash)) & last; s.slots[i].key != 0; i = (i + 1) & last {
		if s.slots[i].hash != uint32(hash) {
			continue
		}
		record := t.from(s, int(s.slots[i].key-1))
		if !slices.Equal(record[1:1+record[0]], key) {
			continue
		}
		value := record[1+len(key)]
		if value&isLarge != 0 {
			return s.large[value&^isLarge], true
		}
		return Of(value), true
	}
	return Number{}, false
}

// Put does not look for the key first. Two searchers seldom finish the same
// subproblem, and then they agree.
func (t *Table) Put(key []uint64, hash uint64, count Number) {
	words, bytes := len(key)+2, slotBytes
	large := count.high != nil || count.small&isLarge != 0
	if large {
		bytes += 128
	}
	if count.high != nil {
		bytes += 8 * cap(count.high.Bits())
	}
	s := t.lock(hash)
	defer s.Unlock()
	if last := s.end + words - 1; last>>t.chunkBits != s.end>>t.chunkBits {
		s.end = last >> t.chunkBits << t.chunkBits
	}
	if 8*(s.end+words)+s.bytes+bytes > t.segmentBytes {
		clear(s.slots)
		s.end, s.records, s.bytes, s.large, s.forgot = 0, 0, 0, nil, true
		return
	}
	if s.end>>t.chunkBits == len(s.chunks) {
		s.chunks = append(s.chunks, make([]uint64, 1<<t.chunkBits))
	}
	if 2*s.records >= len(s.slots) {
		s.grow()
	}
	value := count.small
	if large {
		value = isLarge | uint64(len(s.large))
		s.large = append(s.large, count)
	}
	record := t.from(s, s.end)
	record[0], record[1+len(key)] = uint64(len(key)), value
	copy(record[1:], key)
	s.insert(slot{uint32(hash), uint32(s.end + 1)})
	s.end += words
	s.records++
	s.bytes += bytes
}

// Len returns the number of counts in the table.
func (t *Table) Len() (records int) {
	for i := range t.segments {
		s := &t.segments[i]
		s.Lock()
		records += s.records
		s.Unlock()
	}
	return records
}

// MayHaveForgotten reports whether a key with this hash may have been put, though Get does not know it.
func (t *Table) MayHaveForgotten(hash uint64) bool {
	s := t.lock(hash)
	defer s.Unlock()
	return s.forgot
}

func (s *segment) grow() {
	old := s.slots
	s.slots = make([]slot, max(2*len(old), 32))
	for _, slot := range old {
		if slot.key != 0 {
			s.insert(slot)
		}
	}
}

func (s *segment) insert(new slot) {
	last := len(s.slots) - 1
	i := int(new.hash) & last
	for s.slots[i].key != 0 {
		i = (i + 1) & last
	}
	s.slots[i] = new
}
