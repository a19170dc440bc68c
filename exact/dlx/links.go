package dlx

import (
	"github.com/packlab/packlab/encode/cover"
	"github.com/packlab/packlab/puzzle/work"
)

// A node is one entry of an option, in two circular lists: its item's, by up
// and down, and its option's, by right. Node i, for each item i, heads that
// item's list, and keeps the list's length in place of an item.
type node struct{ up, down, right, item int32 }

// An item is a primary item. It is in the active list, by prev and next, for as
// long as the search may branch on it.
type item struct {
	prev, next int32
	room       int32 // how many more options may cover it
	slack      int32 // Max - Min; so room - slack more options must
}

// links is the matrix that dances. Every change is undone in the reverse order.
type links struct {
	nodes   []node  // the nodes of one option are adjacent
	items   []item  // the last one heads the active list
	option  []int32 // for each node, its option
	colour  []int32 // for each node, its colour
	holders []int32 // for each secondary item, the chosen options that colour it
	updates int     // nodes unlinked so far
}

// Costs in steps of a work.Meter.
const (
	stepsPerLink   = 10
	stepsPerUpdate = 5 // to unlink a node and put it back
	stepsPerItem   = 2 // to look at an active item
	stepsPerNode   = 30
)

// bytesFor returns the memory that one search of p needs at its deepest.
func bytesFor(p *cover.Problem) int64 {
	const nodeBytes, itemBytes, optionBytes, levelBytes = 24, 20, 16, 2 * 32
	levels := p.Primary()
	for item := range p.Primary() {
		_, most := p.Bounds(item)
		levels += most
	}
	levels = min(levels, p.Primary()+p.Options())
	return int64((p.Items()+p.Entries())*nodeBytes + p.Items()*itemBytes + p.Options()*optionBytes + levels*levelBytes)
}

func newLinks(p *cover.Problem) links {
	nodes := p.Items() + p.Entries()
	return links{
		nodes:   make([]node, nodes),
		items:   make([]item, p.Primary()+1),
		option:  make([]int32, nodes),
		colour:  make([]int32, nodes),
		holders: make([]int32, p.Items()),
	}
}

// link sets the matrix up afresh, with the options in the given order, or in
// their own if that is nil. It reports whether the meter let it finish.
func (l *links) link(p *cover.Problem, order []int32, meter *work.Meter) bool {
	clear(l.holders)
	for i := range int32(p.Items()) {
		l.nodes[i] = node{up: i, down: i}
	}
	count := int32(len(l.items))
	for i := range count {
		l.items[i] = item{prev: (i + count - 1) % count, next: (i + 1) % count}
		if i < l.root() {
			least, most := p.Bounds(int(i))
			l.items[i].room, l.items[i].slack = int32(most), int32(most-least)
		}
	}
	x := int32(p.Items())
	for option := range int32(p.Options()) {
		if order != nil {
			option = order[option]
		}
		first := x
		for _, entry := range p.Option(int(option)) {
			head := &l.nodes[entry.Item]
			l.nodes[x] = node{up: head.up, down: entry.Item, right: x + 1, item: entry.Item}
			l.nodes[head.up].down = x
			head.up = x
			head.item++
			l.option[x], l.colour[x] = option, entry.Colour
			x++
		}
		l.nodes[x-1].right = first
		if !meter.Spend(stepsPerLink * int(x-first)) {
			return false
		}
	}
	return true
}

// root is the head of the active list. Items below it are primary.
func (l *links) root() int32 { return int32(len(l.items) - 1) }

// length returns the number of options in an item's list.
func (l *links) length(i int32) int32 { return l.nodes[i].item }

// hide takes the option of node x out of all lists but that of x.
func hide(nodes []node, x int32) (updates int) {
	for q := nodes[x].right; q != x; updates++ {
		n := nodes[q]
		nodes[n.up].down, nodes[n.down].up = n.down, n.up
		nodes[n.item].item--
		q = n.right
	}
	return updates
}

// unhide need not go leftward, as the nodes of an option are in different lists.
func unhide(nodes []node, x int32) {
	for q := nodes[x].right; q != x; {
		n := nodes[q]
		nodes[n.up].down, nodes[n.down].up = q, q
		nodes[n.item].item++
		q = n.right
	}
}

func (l *links) deactivate(i int32) {
	it := l.items[i]
	l.items[it.prev].next, l.items[it.next].prev = it.next, it.prev
}

func (l *links) reactivate(i int32) {
	it := l.items[i]
	l.items[it.prev].next, l.items[it.next].prev = i, i
}

// cover hides every option that has item i.
func (l *links) cover(i int32) {
	if i < l.root() {
		l.deactivate(i)
	}
	nodes, updates := l.nodes, 0
	for x := nodes[i].down; x != i; x = nodes[x].down {
		updates += hide(nodes, x)
	}
	l.updates += updates
}

func (l *links) uncover(i int32) {
	nodes := l.nodes
	for x := nodes[i].up; x != i; x = nodes[x].up {
		unhide(nodes, x)
	}
	if i < l.root() {
		l.reactivate(i)
	}
}

// purify hides every option that has item i in another colour, unless an
// earlier choice has done so.
func (l *links) purify(i, colour int32) {
	l.holders[i]++
	if l.holders[i] > 1 {
		return
	}
	for x := l.nodes[i].down; x != i; x = l.nodes[x].down {
		if l.colour[x] != colour {
			l.updates += hide(l.nodes, x)
		}
	}
}

func (l *links) unpurify(i, colour int32) {
	l.holders[i]--
	if l.holders[i] > 0 {
		return
	}
	for x := l.nodes[i].up; x != i; x = l.nodes[x].up {
		if l.colour[x] != colour {
			unhide(l.nodes, x)
		}
	}
}

// commit lets the hidden option of node x use its other items.
func (l *links) commit(x int32) {
	for q := l.nodes[x].right; q != x; q = l.nodes[q].right {
		switch i := l.nodes[q].item; {
		case i < l.root():
			l.items[i].room--
			if l.items[i].room == 0 {
				l.cover(i)
			}
		case l.colour[q] == 0:
			l.cover(i)
		default:
			l.purify(i, l.colour[q])
		}
	}
}

func (l *links) uncommit(x int32) {
	for q := l.left(x); q != x; q = l.left(q) {
		switch i := l.nodes[q].item; {
		case i < l.root():
			l.items[i].room++
			if l.items[i].room == 1 {
				l.uncover(i)
			}
		case l.colour[q] == 0:
			l.uncover(i)
		default:
			l.unpurify(i, l.colour[q])
		}
	}
}

// left is the inverse of right. Only the first node of an option has to look for it.
func (l *links) left(x int32) int32 {
	if l.nodes[x-1].right == x {
		return x - 1
	}
	last := x
	for l.nodes[last].right != x {
		last++
	}
	return last
}

// tweak takes the option of node x, the first in its list, out of all lists.
func (l *links) tweak(x int32) {
	l.updates += 1 + hide(l.nodes, x)
	n := l.nodes[x]
	l.nodes[n.item].down, l.nodes[n.down].up = n.down, n.item
	l.nodes[n.item].item--
}

func (l *links) untweak(x int32) {
	n := l.nodes[x]
	l.nodes[n.item].down, l.nodes[n.down].up = x, x
	l.nodes[n.item].item++
	unhide(l.nodes, x)
}
