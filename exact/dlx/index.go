package dlx

import (
	"math/bits"

	"github.com/packlab/packlab/encode/cover"
	"github.com/packlab/packlab/puzzle/work"
)

// none stands for no item, option or literal.
const none = -1

// A table is a list of lists, in one slice.
type table[T any] struct {
	all    []T
	starts []int32 // list i is all[starts[i]:starts[i+1]]
}

func (t *table[T]) of(i int32) []T { return t.all[t.starts[i]:t.starts[i+1]] }

// A block is those options of an item that lie in one word of a bit set.
type block struct {
	options    uint64
	word, item int32
}

const blockBytes = 16

// lowest returns the least number in a word of a bit set.
func lowest(word int32, set uint64) int32 { return word<<6 | int32(bits.TrailingZeros64(set)) }

// An index is the part of a matrix that never changes, so that threads may share it.
// A shade is a secondary item in one colour. Shades are numbered after the items.
type index struct {
	problem *cover.Problem
	primary int32 // the items below it are primary
	words   int32 // in a bit set of options
	bytes   int64

	primaries table[int32] // of each option
	shades    table[int32] // of each option, in the order of its coloured entries
	byItem    table[block] // of each item and shade, in the order of their words
	byWord    table[block] // those of the primary items again, for each word
}

// newIndex returns nil if the meter stops it, as it does if memory bytes are too few.
func newIndex(p *cover.Problem, meter *work.Meter, memory int64) *index {
	const itemBytes, optionBytes, entryBytes = 16, 8, 4
	x := &index{problem: p, primary: int32(p.Primary()), words: int32(p.Options()+63) / 64}
	x.bytes = int64(p.Items())*itemBytes + int64(p.Options())*optionBytes + int64(p.Entries())*entryBytes
	if !meter.Afford(x.bytes, memory) {
		return nil
	}
	columns := p.Items() + x.listEntries(meter, memory)
	if meter.Err() != nil || !x.listBlocks(columns, meter, memory) {
		return nil
	}
	return x
}

// listEntries fills in primaries and shades, and returns the number of shades.
func (x *index) listEntries(meter *work.Meter, memory int64) int {
	const shadeBytes = 64
	p := x.problem
	x.primaries = table[int32]{make([]int32, 0, p.Entries()), make([]int32, p.Options()+1)}
	x.shades.starts = make([]int32, p.Options()+1)
	numbers := map[cover.Entry]int32{}
	for option := 0; option < p.Options() && meter.Spend(stepsPerEntry*len(p.Option(option))); option++ {
		for _, entry := range p.Option(option) {
			if entry.Item < x.primary {
				x.primaries.all = append(x.primaries.all, entry.Item)
			} else if entry.Colour != 0 {
				shade, known := numbers[entry]
				if !known {
					shade = int32(p.Items() + len(numbers))
					numbers[entry] = shade
					x.bytes += shadeBytes
					meter.Afford(x.bytes, memory)
				}
				x.shades.all = append(x.shades.all, shade)
			}
		}
		x.primaries.starts[option+1], x.shades.starts[option+1] = int32(len(x.primaries.all)), int32(len(x.shades.all))
	}
	x.bytes += 4 * int64(cap(x.shades.all))
	return len(numbers)
}

// listBlocks fills in byItem and byWord, for so many items and shades.
func (x *index) listBlocks(columns int, meter *work.Meter, memory int64) bool {
	// This is a counting sort: starts first holds the ends, and filling moves each back.
	starts, masks := make([]int32, columns+1), make([]uint64, columns)
	var blocks []block
	for word := int32(0); word < x.words && meter.Spend(stepsPerEntry*len(blocks)); word++ {
		blocks = x.blocksIn(word, masks, blocks)
		for _, b := range blocks {
			starts[b.item]++
		}
	}
	for column := range columns {
		starts[column+1] += starts[column]
	}
	total, ofPrimaries := starts[columns], starts[max(x.primary-1, 0)]
	x.bytes += blockBytes * (int64(total) + int64(ofPrimaries))
	if !meter.Afford(x.bytes, memory) {
		return false
	}
	x.byItem = table[block]{make([]block, total), starts}
	x.byWord = table[block]{make([]block, ofPrimaries), make([]int32, x.words+1)}
	x.byWord.starts[x.words] = ofPrimaries
	for word := x.words - 1; word >= 0 && meter.Spend(2*stepsPerEntry*len(blocks)); word-- {
		blocks = x.blocksIn(word, masks, blocks)
		for _, b := range blocks {
			starts[b.item]--
			x.byItem.all[starts[b.item]] = b
			if b.item < x.primary {
				ofPrimaries--
				x.byWord.all[ofPrimaries] = b
			}
		}
		x.byWord.starts[word] = ofPrimaries
	}
	return meter.Err() == nil
}

// deepest returns a bound on the number of options in a solution.
func (x *index) deepest() (depth int64) {
	for item := range x.problem.Primary() {
		_, most := x.problem.Bounds(item)
		depth += int64(most)
	}
	return min(depth, int64(x.problem.Options()))
}

// blocksIn returns the blocks of one word, in the space of reuse. masks has a 0 for
// each item and shade, before and after.
func (x *index) blocksIn(word int32, masks []uint64, reuse []block) []block {
	blocks := reuse[:0]
	add := func(column, option int32) {
		if masks[column] == 0 {
			blocks = append(blocks, block{word: word, item: column})
		}
		masks[column] |= 1 << (option & 63)
	}
	for option := word * 64; option < min(int32(x.problem.Options()), word*64+64); option++ {
		for _, entry := range x.problem.Option(int(option)) {
			add(entry.Item, option)
		}
		for _, shade := range x.shades.of(option) {
			add(shade, option)
		}
	}
	for i, b := range blocks {
		blocks[i].options, masks[b.item] = masks[b.item], 0
	}
	return blocks
}
