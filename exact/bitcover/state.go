package bitcover

// A state is a subproblem, as the model lays it out, with the means to go back
// to the earlier ones.
type state struct {
	*model
	words []uint64
	trail []change

	front
}

// A front is the part of the goals that a search has to look at.
type front struct {
	done    int32 // so many words at the start have no open goal
	horizon int32 // no goal from here on has lost an option
}

// A change is the value that a word had.
type change struct {
	word int
	was  uint64
}

func (s *state) set(word int, value uint64) {
	if was := s.words[word]; was != value {
		s.trail = append(s.trail, change{word, was})
		s.words[word] = value
	}
}

func (s *state) clear(word int, mask uint64) { s.set(word, s.words[word]&^mask) }

// A mark is a moment to go back to.
type mark struct {
	changes int
	front   front
}

func (s *state) mark() mark { return mark{len(s.trail), s.front} }

func (s *state) undo(to mark) {
	words, changes := s.words, s.trail[to.changes:]
	for i := len(changes) - 1; i >= 0; i-- {
		words[changes[i].word] = changes[i].was
	}
	s.trail, s.front = s.trail[:to.changes], to.front
}

// apply chooses an option, and returns the number of words that it looked at.
func (s *state) apply(effects []effect) (looks int) {
	for _, e := range effects {
		looks += len(s.columns[e.column])
		switch e.role {
		case exactGoal:
			s.clear(int(e.column>>6), 1<<(e.column&63))
			s.kill(e.column)
		case looseGoal:
			s.clear(int(e.column>>6), 1<<(e.column&63))
		case counted:
			c := &s.counters[int(e.column)-s.goals]
			left := c.left(s.words)
			if left > 1 || c.capped {
				s.set(c.word, s.words[c.word]-1<<c.shift)
			}
			if left == 1 && c.capped {
				s.kill(e.column)
			}
		case exclusive:
			s.kill(e.column)
		case coloured:
			s.killAllBut(e.column, s.columns[e.spared])
		}
	}
	return looks
}

// approach moves the horizon past the goals of a column's options.
func (s *state) approach(column int32) { s.horizon = max(s.horizon, s.reach[column]) }

func (s *state) kill(victims int32) {
	s.approach(victims)
	for _, v := range s.columns[victims] {
		s.clear(v.word, v.mask)
	}
}

// killAllBut needs spared to be a subset of victims.
func (s *state) killAllBut(victims int32, spared column) {
	s.approach(victims)
	for _, v := range s.columns[victims] {
		if len(spared) > 0 && spared[0].word == v.word {
			v.mask &^= spared[0].mask
			spared = spared[1:]
		}
		s.clear(v.word, v.mask)
	}
}
