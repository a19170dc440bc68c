package cover

import (
	"fmt"
	"math"
)

// The limits of Knuth's DLX3 as he publishes it. Of his programs, it is the one
// that takes both multiplicities and colours.
const (
	dlx3Items = 10_000
	dlx3Line  = 9*dlx3Items + 1 // bytes
	dlx3Nodes = 100_000_000     // one for each item, option and entry
	dlx3Bound = 9_999_999       // a bound is read as a name is, and is shorter than 8 bytes
	dlx3Depth = 499             // options in a solution
)

// CheckDLX3 returns the first limit of Knuth's DLX3 that p is past, as Write
// writes it, or nil. Of the limit on a solution's size, it finds the cases that counting shows.
func (p *Problem) CheckDLX3() error {
	past := func(what string, have, limit int) error {
		return fmt.Errorf("%s is %d, past the limit of %d in Knuth's DLX3", what, have, limit)
	}
	if p.Items() > dlx3Items {
		return past("the number of items", p.Items(), dlx3Items)
	}
	if nodes := p.Items() + p.Options() + p.Entries() + 1; nodes >= dlx3Nodes {
		return past("the number of nodes", nodes, dlx3Nodes-1)
	}
	for _, item := range p.primary {
		if item.Max > dlx3Bound {
			return past("a multiplicity", item.Max, dlx3Bound)
		}
	}
	if colours := p.mostColours(); colours > len(alphabet) {
		return fmt.Errorf("an item has %d colours, and only %d can be written as the single characters of Knuth's DLX3",
			colours, len(alphabet))
	}
	if line := p.longestLine(); line > dlx3Line {
		return past("the length of a line", line, dlx3Line)
	}
	if depth := max(p.separateDemand(), p.sharedDemand()); depth > dlx3Depth {
		return past("the least number of options in a solution", depth, dlx3Depth)
	}
	return nil
}

func (p *Problem) mostColours() (most int) {
	seen, colours := map[Entry]bool{}, make([]int, p.Items())
	for _, entry := range p.entries {
		if entry.Colour != 0 && !seen[entry] {
			seen[entry] = true
			colours[entry.Item]++
			most = max(most, colours[entry.Item])
		}
	}
	return most
}

// longestLine takes each colour for one character.
func (p *Problem) longestLine() int {
	names := p.shortNames()
	line := p.appendItems(nil, names)
	longest := len(line)
	name := func(item int) string { return names[item] }
	colour := func(Entry) string { return "c" }
	for option := range p.Options() {
		line = appendEntries(line[:0], p.Option(option), name, colour)
		longest = max(longest, len(line))
	}
	return longest
}

// separateDemand is a lower bound on the size of a solution: the demand of some
// items of which no option has two. Of each option's, it keeps the most wanted.
func (p *Problem) separateDemand() (least int) {
	demand := make([]int, p.Items())
	for item := range p.primary {
		demand[item] = p.primary[item].Min
	}
	for option := range p.Options() {
		entries := p.Option(option)
		kept := entries[0].Item
		for _, entry := range entries[1:] {
			dropped := entry.Item
			if demand[dropped] > demand[kept] {
				kept, dropped = dropped, kept
			}
			demand[dropped] = 0
		}
	}
	for _, n := range demand {
		least += n
	}
	return least
}

// sharedDemand is another such bound: 1,600 cells take 800 dominoes. Each use of an
// item costs 1/k, where k is the most wanted items that any of its options has. No
// option then costs more than 1, and a solution must pay for every item.
func (p *Problem) sharedDemand() int {
	wanted := func(item int32) bool { return int(item) < len(p.primary) && p.primary[item].Min > 0 }
	widest := make([]int, p.Items())
	for option := range p.Options() {
		width := 0
		for _, entry := range p.Option(option) {
			if wanted(entry.Item) {
				width++
			}
		}
		for _, entry := range p.Option(option) {
			widest[entry.Item] = max(widest[entry.Item], width)
		}
	}
	cost := 0.0
	for item, primary := range p.primary {
		if widest[item] > 0 {
			cost += float64(primary.Min) / float64(widest[item])
		}
	}
	const rounding = 1e-9 // relative, and far more than the sum can have gathered
	return int(math.Ceil(min(cost*(1-rounding), math.MaxInt32)))
}
