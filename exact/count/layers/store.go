package layers

import (
	"fmt"
	"math/bits"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/packlab/packlab/puzzle/work"
)

// A pool hands out pages and takes them back, so that a count makes next to no
// garbage and its budget is a bound on the live heap.
type pool struct {
	budget    int64
	pageWords int

	used      atomic.Int64 // bytes allocated and not in free
	exhausted atomic.Bool

	mu        sync.Mutex
	allocated int64
	free      [][]uint64
}

func (p *pool) err() error {
	if p.exhausted.Load() {
		return fmt.Errorf("%w: too little for the states of the count", work.ErrMemory)
	}
	return nil
}

// allocate returns room for so many words, or nil if there is no memory.
func (p *pool) allocate(words int) []uint64 {
	p.mu.Lock()
	bytes := int64(8 * words)
	if p.used.Load()+bytes > p.budget {
		p.exhausted.Store(true)
		p.mu.Unlock()
		return nil
	}
	p.used.Add(bytes)
	p.allocated += bytes
	if p.allocated > p.budget { // spare pages stand in the way
		p.allocated, p.free = p.used.Load(), nil
	}
	p.mu.Unlock()
	return make([]uint64, 0, words)
}

// get returns an empty page with room for words, or nil if there is no memory.
func (p *pool) get(words int) (page []uint64) {
	p.mu.Lock()
	if last := len(p.free) - 1; last >= 0 && cap(p.free[last]) >= words {
		page, p.free[last] = p.free[last], nil
		p.free = p.free[:last]
		p.used.Add(int64(8 * cap(page)))
		p.mu.Unlock()
		return page
	}
	// Counts can grow to any length, and pages must grow with them.
	for p.pageWords < words {
		p.pageWords, p.free = 2*p.pageWords, nil
	}
	words = p.pageWords
	p.mu.Unlock()
	return p.allocate(words)
}

func (p *pool) put(page []uint64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.used.Add(-int64(8 * cap(page)))
	if cap(page) == p.pageWords {
		p.free = append(p.free, page[:0])
	}
}

// A layer is a list of records on pages. A record is a header, a state, and its
// number of paths in limbs words, lowest first. The header has the state's hash
// in its high half and its length in the low.
type layer struct {
	moves    int // from the root
	limbs    int
	bits     int // in the largest number of paths
	states   int
	children int // that were made for it, before equal ones were merged
	estimate estimate

	mu    sync.Mutex
	pages [][]uint64 // those not yet expanded, oldest first, which keeps kin together
	taken int        // states expanded
}

// first splits the first record off a page.
func (l *layer) first(page []uint64) (state, paths, rest []uint64) {
	end := 1 + int(uint32(page[0]))
	return page[1:end], page[end : end+l.limbs], page[end+l.limbs:]
}

// A shard finds equal states in the layer that is being made, among those whose
// hash falls to it.
type shard struct {
	mu    sync.Mutex
	layer *layer
	pool  *pool

	pages  [][]uint64
	places []int // of the pages in layer.pages
	states int
	bits   int

	// index is a hash table with linear probing. A slot is 0, or the high half of
	// a header above a record's page<<offsetBits|offset, plus one.
	index []uint64
	sink  uint64
}

// Records start in the first 1<<offsetBits words of a page.
const offsetBits = 10

func (s *shard) begin(l *layer, p *pool, expected int) {
	s.layer, s.pool, s.pages, s.places, s.states, s.bits = l, p, s.pages[:0], s.places[:0], 0, 0
	s.index = s.index[:min(cap(s.index), 32<<bits.Len(uint(expected/16)))]
	clear(s.index)
}

func (s *shard) end() {
	for i, page := range s.pages {
		s.layer.pages[s.places[i]] = page
	}
	s.layer.states += s.states
	s.layer.bits = max(s.layer.bits, s.bits)
}

// merge adds records to the layer, unless memory runs out.
func (s *shard) merge(records []uint64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	// These loads do not wait for each other, so their cache misses overlap.
	for rest := records; len(rest) > 0 && len(s.index) > 0; _, _, rest = s.layer.first(rest) {
		s.sink += s.index[int(rest[0]>>32)&(len(s.index)-1)]
	}
	for len(records) > 0 {
		if 4*s.states >= 3*len(s.index) && !s.grow() {
			return
		}
		state, paths, rest := s.layer.first(records)
		slot, known := s.find(records[0], state)
		if known != nil {
			var carry uint64
			for i := range known {
				known[i], carry = bits.Add64(known[i], paths[i], carry)
			}
			paths = known
		} else if !s.store(slot, records[:len(records)-len(rest)]) {
			return
		}
		top := len(paths) - 1
		for top > 0 && paths[top] == 0 {
			top--
		}
		s.bits, records = max(s.bits, 64*top+bits.Len64(paths[top])), rest
	}
}

// find returns the paths of a state that is in the layer, or else the empty
// slot for it. The hash only saves time: states are compared in full.
func (s *shard) find(header uint64, state []uint64) (slot int, paths []uint64) {
	mask := len(s.index) - 1
	for slot = int(header>>32) & mask; s.index[slot] != 0; slot = (slot + 1) & mask {
		if entry := s.index[slot]; entry>>32 == header>>32 {
			place := uint32(entry) - 1
			record := s.pages[place>>offsetBits][place%(1<<offsetBits):]
			if other, paths, _ := s.layer.first(record); slices.Equal(other, state) {
				return slot, paths
			}
		}
	}
	return slot, nil
}

func (s *shard) store(slot int, record []uint64) bool {
	last := len(s.pages) - 1
	if last < 0 || len(s.pages[last])+len(record) > cap(s.pages[last]) || len(s.pages[last]) >= 1<<offsetBits {
		page := s.pool.get(len(record))
		if page == nil {
			return false
		}
		s.layer.mu.Lock()
		s.places, s.layer.pages = append(s.places, len(s.layer.pages)), append(s.layer.pages, nil)
		s.layer.mu.Unlock()
		s.pages, last = append(s.pages, page), last+1
	}
	s.index[slot] = entry(record[0], last, len(s.pages[last]))
	s.pages[last] = append(s.pages[last], record...)
	s.states++
	return true
}

func entry(header uint64, page, offset int) uint64 {
	return header>>32<<32 | uint64(page<<offsetBits+offset+1)
}

// grow doubles the index, unless memory runs out.
func (s *shard) grow() bool {
	size := max(2*len(s.index), 32)
	if size > cap(s.index) {
		index := s.pool.allocate(size)
		if index == nil {
			return false
		}
		s.index = index
	}
	s.index = s.index[:size]
	clear(s.index)
	for i, page := range s.pages {
		for rest := page; len(rest) > 0; _, _, rest = s.layer.first(rest) {
			slot := int(rest[0]>>32) & (size - 1)
			for s.index[slot] != 0 {
				slot = (slot + 1) & (size - 1)
			}
			s.index[slot] = entry(rest[0], i, len(page)-len(rest))
		}
	}
	return true
}
