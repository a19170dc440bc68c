// Package cover is the exact-cover problem with multiplicities and colours
// (Knuth, The Art of Computer Programming, section 7.2.2.1), and its text format.
//
// A problem has items and options, and an option is a set of items. A solution
// is a set of options in which
//
//   - each primary item occurs between its Min and Max times, and
//   - each secondary item occurs at most once, or else always with one colour.
//
// Equal options are distinct, and no option is used twice.
package cover

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// MaxSize is the limit on a problem's items, options and entries, all counted
// together. It lets engines link them with 32-bit indices.
const MaxSize = math.MaxInt32 / 2

// An Item is a primary item, which a solution covers from Min to Max times.
type Item struct {
	Name     string
	Min, Max int
}

// An Entry is one item of an option. Colour is 0 for none; only a secondary
// item may have one.
type Entry struct{ Item, Colour int32 }

// A Problem is valid by construction. Its items are numbered from 0, the
// primary ones first, and its options from 0 in the order of their adding.
// Names are labels for people, and no engine reads them.
type Problem struct {
	primary   []Item
	secondary []string
	colours   []string // the names of colours 1, 2, ..., if they were read from text

	entries []Entry // option i is entries[starts[i]:starts[i+1]]
	starts  []int32

	seenIn []int // for each item, the last call of Add that named it
	adds   int
}

// New returns a problem with the given items and no options yet.
func New(primary []Item, secondary []string) (*Problem, error) {
	items := len(primary) + len(secondary)
	if items > MaxSize {
		return nil, errTooLarge
	}
	for _, item := range primary {
		if item.Min < 0 || item.Max < max(item.Min, 1) || item.Max > MaxSize {
			return nil, fmt.Errorf("item %q is wanted %d to %d times: "+
				"the bounds must be in order, from 0 to %d, and not both 0", item.Name, item.Min, item.Max, MaxSize)
		}
	}
	return &Problem{
		primary:   slices.Clone(primary),
		secondary: slices.Clone(secondary),
		starts:    []int32{0},
		seenIn:    make([]int, items),
	}, nil
}

var (
	errTooLarge  = fmt.Errorf("the problem is past the limit of %d items, options and entries", MaxSize)
	errNoPrimary = errors.New("the option has no primary item")
)

// Grow makes room for so many more options, with so many entries in all. It
// copies the problem, so call it once.
func (p *Problem) Grow(options, entries int) {
	// slices.Grow would write to every new page, which nothing could cancel.
	p.starts = append(make([]int32, 0, len(p.starts)+options), p.starts...)
	p.entries = append(make([]Entry, 0, len(p.entries)+entries), p.entries...)
}

// Add appends an option, which must have a primary item and no item twice.
// After an error the problem is as it was.
func (p *Problem) Add(option ...Entry) error {
	if p.Items()+len(p.starts)+len(p.entries)+len(option) > MaxSize {
		return errTooLarge
	}
	p.adds++
	hasPrimary := false
	for _, entry := range option {
		item := int(entry.Item)
		switch {
		case item < 0 || item >= p.Items():
			return fmt.Errorf("there is no item %d among %d", item, p.Items())
		case p.seenIn[item] == p.adds:
			return fmt.Errorf("item %q is in the option twice", p.Name(item))
		case entry.Colour < 0:
			return fmt.Errorf("item %q has the negative colour %d", p.Name(item), entry.Colour)
		case entry.Colour > 0 && item < p.Primary():
			return fmt.Errorf("item %q is primary, so it cannot have a colour", p.Name(item))
		}
		p.seenIn[item] = p.adds
		hasPrimary = hasPrimary || item < p.Primary()
	}
	if !hasPrimary {
		return errNoPrimary
	}
	p.entries = append(p.entries, option...)
	p.starts = append(p.starts, int32(len(p.entries)))
	return nil
}

// Items returns the number of items, primary and secondary.
func (p *Problem) Items() int { return len(p.primary) + len(p.secondary) }

// Primary returns the number of primary items.
func (p *Problem) Primary() int { return len(p.primary) }

// Options returns the number of options.
func (p *Problem) Options() int { return max(len(p.starts)-1, 0) }

// Entries returns the total length of the options.
func (p *Problem) Entries() int { return len(p.entries) }

// Name returns an item's name.
func (p *Problem) Name(item int) string {
	if item < len(p.primary) {
		return p.primary[item].Name
	}
	return p.secondary[item-len(p.primary)]
}

// Bounds returns the least and the most times that a solution covers a primary item.
func (p *Problem) Bounds(item int) (least, most int) {
	return p.primary[item].Min, p.primary[item].Max
}

// Option returns the entries of an option. They are not a copy: do not change them.
func (p *Problem) Option(option int) []Entry {
	start, end := p.starts[option], p.starts[option+1]
	return p.entries[start:end:end]
}

// Verify returns nil if the options, in any order, are a solution, and
// otherwise a reason why they are not. It shares no code with any engine.
func (p *Problem) Verify(options []int) error {
	uses, colours := make([]int, p.Items()), make([]int32, p.Items())
	sorted := slices.Sorted(slices.Values(options))
	for i, option := range sorted {
		if option < 0 || option >= p.Options() {
			return fmt.Errorf("there is no option %d among %d", option, p.Options())
		}
		if i > 0 && option == sorted[i-1] {
			return fmt.Errorf("option %d is used twice", option)
		}
		for _, entry := range p.Option(option) {
			item := int(entry.Item)
			if item >= p.Primary() && uses[item] > 0 && (entry.Colour == 0 || entry.Colour != colours[item]) {
				return fmt.Errorf("options clash on item %q", p.Name(item))
			}
			uses[item]++
			colours[item] = entry.Colour
		}
	}
	for i, item := range p.primary {
		if uses[i] < item.Min || uses[i] > item.Max {
			return fmt.Errorf("item %q is covered %d times, not %d to %d", item.Name, uses[i], item.Min, item.Max)
		}
	}
	return nil
}
