package dlx

// Two options are rivals if they share an item that only one of them may have: a
// primary item that is wanted at most once, or a secondary one that they do not give
// the same colour. A search takes the same options again and again, so it keeps
// their rivals, merged into one block a word.
type rivals struct {
	blocks []block
	spans  []span  // for each option, its part of blocks, or an empty one; nil until keep
	places []int32 // for each word, the last block that was made for it
}

type span struct{ start, end int32 }

// keep makes room for the rivals of many options. Whenever that is full, all are forgotten.
func (r *rivals) keep(x *index) {
	r.blocks, r.spans = make([]block, 0, x.rivalsLimit()), make([]span, x.problem.Options())
}

// rivalsLimit is a few megabytes at most, unless clearing the spans would take longer
// than filling that.
func (x *index) rivalsLimit() int {
	options, words := int64(x.problem.Options()), int64(x.words)
	return int(max(min(1<<18, options*words), options/4) + words)
}

// rivalsOf returns blocks that are good until the next call. They may hold the option itself.
func (m *matrix) rivalsOf(option int32) []block {
	r := &m.rivals
	if r.spans == nil {
		r.blocks = r.blocks[:0]
	} else if known := r.spans[option]; known.end > 0 {
		return r.blocks[known.start:known.end]
	} else if len(r.blocks)+int(m.words) > cap(r.blocks) {
		r.blocks = r.blocks[:0]
		clear(r.spans)
	}
	start, shades := len(r.blocks), m.shades.of(option)
	for _, entry := range m.problem.Option(int(option)) {
		var alike []block
		if entry.Colour != 0 {
			alike, shades = m.byItem.of(shades[0]), shades[1:]
		}
		if entry.Item >= m.primary || m.quotas[entry.Item].full == never {
			blocks := m.byItem.of(entry.Item)
			m.steps += stepsPerRival * len(blocks)
			r.merge(start, blocks, alike)
		}
	}
	if r.spans != nil {
		r.spans[option] = span{int32(start), int32(len(r.blocks))}
	}
	return r.blocks[start:]
}

// merge adds the options of blocks, but for those of alike, to r.blocks[start:].
func (r *rivals) merge(start int, blocks, alike []block) {
	for _, b := range blocks {
		if len(alike) > 0 && alike[0].word == b.word {
			b.options, alike = b.options&^alike[0].options, alike[1:]
		}
		if at := int(r.places[b.word]); start <= at && at < len(r.blocks) && r.blocks[at].word == b.word {
			r.blocks[at].options |= b.options
		} else {
			r.places[b.word] = int32(len(r.blocks))
			r.blocks = append(r.blocks, b)
		}
	}
}
