package mutate

import (
	"slices"

	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/encode/cover"
)

// A matrix is an exact-cover problem that is being shrunk.
type matrix struct{ *cover.Problem }

func (m matrix) problem(name string) record.Problem {
	return record.Problem{Instance: record.DescribeCover(m.Problem, name, "", nil), Cover: m.Problem}
}

func (m matrix) cuts() []func() []cut {
	return []func() []cut{m.dropOptions, m.dropItems}
}

func (m matrix) dropOptions() (cuts []cut) {
	spans(m.Options(), func(from, to int) {
		cuts = append(cuts, func() subject { return m.without(span{}, span{from, to}) })
	})
	return cuts
}

func (m matrix) dropItems() (cuts []cut) {
	spans(m.Items(), func(from, to int) {
		cuts = append(cuts, func() subject { return m.without(span{from, to}, span{}) })
	})
	return cuts
}

// A span is the numbers from one up to, but not including, another.
type span struct{ from, to int }

func (s span) has(n int) bool { return s.from <= n && n < s.to }

// without returns m less some items and options, and less the options that are left
// with no primary item. It is nil if no option is left.
func (m matrix) without(items, options span) subject {
	var primary []cover.Item
	var secondary []string
	for item := range m.Items() {
		switch {
		case items.has(item):
		case item < m.Primary():
			least, most := m.Bounds(item)
			primary = append(primary, cover.Item{Name: m.Name(item), Min: least, Max: most})
		default:
			secondary = append(secondary, m.Name(item))
		}
	}
	smaller, err := cover.New(primary, secondary)
	if err != nil {
		return nil
	}
	for option := range m.Options() {
		dropped := func(e cover.Entry) bool { return items.has(int(e.Item)) }
		entries := slices.DeleteFunc(slices.Clone(m.Option(option)), dropped)
		for i, entry := range entries {
			if int(entry.Item) >= items.to {
				entries[i].Item -= int32(items.to - items.from)
			}
		}
		if !options.has(option) {
			smaller.Add(entries...) // refuses only an option with no primary item
		}
	}
	if smaller.Options() == 0 {
		return nil
	}
	return matrix{smaller}
}
