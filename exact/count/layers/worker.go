package layers

import (
	"math/big"
	"math/bits"

	"github.com/packlab/packlab/internal/memo"
	"github.com/packlab/packlab/puzzle/work"
)

// A worker expands states on one goroutine at a time.
type worker struct {
	*counter
	meter  *work.Meter
	expand Expander
	total  big.Int // paths that have reached the goal
	addend big.Int

	children int // that it has made for the next layer, equal or not

	next    *layer
	paths   []uint64   // to the state that is being expanded
	pending [][]uint64 // records for each shard, gathered so that it is seldom locked
}

// run expands states of parent into next, until the pool has limit bytes in use.
func (w *worker) run(parent, next *layer, limit int64) {
	w.next = next
	emit := w.emit
	for room := true; room; {
		page := parent.take()
		if page == nil {
			break
		}
		rest, taken := page, 0
		for ; room && len(rest) > 0; taken++ {
			var state []uint64
			state, w.paths, rest = parent.first(rest)
			if parent.moves != w.shareDepth || w.share.has(state) {
				w.expand(state, emit)
			}
			if !w.meter.Spend(10) {
				w.stopped.Store(true)
			}
			room = w.pool.used.Load() < limit && !w.pool.exhausted.Load() && !w.stopped.Load()
		}
		if len(rest) == 0 {
			w.pool.put(page)
		}
		parent.giveBack(page[:copy(page, rest)], taken)
	}
	for shard := range w.pending {
		w.flush(shard)
	}
}

func (l *layer) take() (page []uint64) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.pages) > 0 {
		page, l.pages[0] = l.pages[0], nil
		l.pages = l.pages[1:]
	}
	return page
}

// giveBack records that so many states of a page are expanded, and rest are not.
func (l *layer) giveBack(rest []uint64, expanded int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.taken += expanded
	if len(rest) > 0 {
		l.pages = append([][]uint64{rest}, l.pages...)
	}
}

func (w *worker) emit(child []uint64, times uint64) {
	if len(child) == 0 {
		w.reachGoal(times)
		return
	}
	w.meter.Spend(40 + 4*(len(child)+w.next.limbs))
	w.children++
	hash := memo.Hash(child)
	shard := int(uint64(uint32(hash)) * uint64(len(w.shards)) >> 32)
	records := append(append(w.pending[shard], hash>>32<<32|uint64(len(child))), child...)
	var carry uint64
	for i := range w.next.limbs {
		var high, low, overflow uint64
		if i < len(w.paths) {
			high, low = bits.Mul64(w.paths[i], times)
		}
		low, overflow = bits.Add64(low, carry, 0)
		records, carry = append(records, low), high+overflow
	}
	const batchWords = 256
	w.pending[shard] = records
	if len(records) >= batchWords {
		w.flush(shard)
	}
}

func (w *worker) flush(shard int) {
	if len(w.pending[shard]) > 0 {
		w.shards[shard].merge(w.pending[shard])
		w.pending[shard] = w.pending[shard][:0]
	}
}

func (w *worker) reachGoal(times uint64) {
	w.meter.Spend(100)
	words := w.addend.Bits()[:0]
	for _, limb := range w.paths {
		for shift := 0; shift < 64; shift += bits.UintSize {
			words = append(words, big.Word(limb>>shift))
		}
	}
	w.addend.SetBits(words)
	for range times {
		w.total.Add(&w.total, &w.addend)
	}
}
