package bitcover

// A state is a subproblem, as the model lays it out, with the means to go back
// to the earlier ones.
type state struct {
	*model
	words []uint64
	trail []change

	front
}

// A front is what a search knows of a subproblem from its way there.
type front struct {
	done    int32 // so many words at the start have no open goal
	horizon int32 // no goal from here on has lost an option
	ways    int32 // the product of the numbers of branches on the way, or a little less than the largest int32
	shared  bool  // all shards search it, and each counts its own share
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

// noOption stands for the branch in which a counter gets no more options.
const noOption = -1

// fork prepares for the branches of b.
func (s *state) fork(b branching) {
	s.approach(int32(b.column))
	s.ways = int32(min(int64(s.ways)*int64(b.branches), 1<<30))
}

// pop returns the option of a column's next branch, and takes it out of the later ones.
// If a counter has no option left, it closes that.
func (s *state) pop(column int) (option int) {
	for _, span := range s.columns[column] {
		if live := s.words[span.word] & span.mask; live != 0 {
			s.clear(span.word, live&-live)
			return s.optionAt(span.word, live)
		}
	}
	c := &s.counters[column-s.goals]
	s.clear(c.word, c.mask<<c.shift)
	return noOption
}

// apply chooses an option, and returns the number of words that it looked at.
func (s *state) apply(option int) (looks int) {
	if option == noOption {
		return 0
	}
	for _, e := range s.effectsOf(option) {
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
