package dlx

// A learner is a search that learns a clause from each failure, and goes back to the
// first level at which that forces a move (Marques-Silva and Sakallah, "GRASP: a search
// algorithm for propositional satisfiability", 1999). It is a SAT solver that needs no
// formula: the matrix makes the moves that the items force, and says why when it is asked.
type learner struct {
	*search
	clauses clauses
	memory  int64 // the bytes that the clauses may take

	holds    []bool    // for each literal
	facts    []fact    // for each option that is not live
	known    []literal // those that hold, in the order in which they came to
	starts   []int     // for each level, the length of known before it
	noted    int       // the changes on the trail that are in known
	watched  int       // the literals in known that the clauses have seen
	conflict reason    // the item or clause that failed

	analysis analysis
	activity weights // of the options, by their part in failures
	active   bool    // it branches by activity
}

// A fact says how an option came to be taken or dropped.
type fact struct {
	place, level int32 // in learner.known, and the number of levels at the time
	why          reason
	rival        int32 // if why is byRival
}

// learnerBytes is what a learner needs for each option, beside its search and its clauses.
const learnerBytes = 120

func newLearner(s *search, active bool, memory int64) *learner {
	options := s.problem.Options()
	s.steps += 40 * options
	return &learner{
		search:   s,
		clauses:  clauses{watches: make([][]watch, 2*options), limit: firstLimit},
		memory:   memory,
		activity: newWeights(int32(options), 0),
		active:   active,
		known:    make([]literal, 0, options),
		holds:    make([]bool, 2*options),
		facts:    make([]fact, options),
		analysis: analysis{states: make([]state, options), levelSeen: make([]int64, options+1)},
	}
}

// run is search.run, but ends at the first solution. It also goes back to the root
// when it is time to forget.
func (l *learner) run(until int64, found func() bool) (again bool) {
	for ok := l.failed == none; l.pay(); {
		if !l.deduce(ok) {
			if len(l.levels) == 0 || l.meter.Err() != nil {
				return false
			}
			ok = l.learn()
			continue
		}
		if full := len(l.clauses.list) >= l.clauses.limit; full || l.failures >= until {
			l.jumpTo(0)
			if full {
				l.steps += 2*len(l.clauses.literals) + 200*len(l.clauses.list) + len(l.holds)
				l.clauses.forget(l.holds)
			}
			return true
		}
		l.nodes++
		item := l.chooseItem(l.rule)
		if item == none {
			found()
			return false
		}
		option := l.mostActive()
		if option == none {
			option = l.chooseOption(item)
		}
		l.levels, l.starts = append(l.levels, level{before: l.mark()}), append(l.starts, len(l.known))
		ok = l.force(in(option), chosen)
	}
	return false
}

// mostActive returns the live option with the most activity (Moskewicz, Madigan, Zhao, Zhang
// and Malik, "Chaff", 2001), or none if no option has any or that is not how it branches.
func (l *learner) mostActive() int32 {
	best, most := int32(none), float32(0)
	if !l.active || l.failures == 0 {
		return none
	}
	l.steps += len(l.live)
	for option := range members(l.live) {
		if l.steps += stepsPerItem; l.activity.of[option] > most {
			best, most = option, l.activity.of[option]
		}
	}
	return best
}

// learn goes back from a failure, and makes the move that its clause forces.
func (l *learner) learn() bool {
	l.failures++
	literals, depth, glue := l.analyse()
	l.weights.fade()
	l.activity.fade()
	l.jumpTo(depth)
	if len(literals) == 1 {
		return l.force(literals[0], chosen)
	}
	l.meter.Afford(l.clauses.bytes(), l.memory)
	return l.force(literals[0], l.clauses.add(literals, glue, l.failures))
}

// force makes a literal hold that does not yet, or else sets conflict and returns false.
func (l *learner) force(lit literal, why reason) bool {
	switch {
	case l.holds[lit.not()]:
		l.conflict = why
		return false
	case lit.isIn():
		return l.note(l.take(lit.option(), why))
	}
	return l.note(l.drop(lit.option(), why))
}

// deduce makes the moves that items and clauses force, if all has gone well so far.
func (l *learner) deduce(ok bool) bool {
	for ok = ok && l.note(l.propagate()); ok && l.watched < len(l.known); l.watched++ {
		if lost := l.known[l.watched].not(); len(l.clauses.watches[lost]) > 0 {
			var steps int
			steps, ok = l.clauses.rewatch(lost, l.holds, l.force)
			l.steps += steps
			ok = ok && l.note(l.propagate())
		}
	}
	return ok
}

// note turns the new changes on the trail into facts, and passes on how they went.
func (l *learner) note(ok bool) bool {
	f := fact{level: int32(len(l.levels))}
	add := func(lit literal) {
		f.place = int32(len(l.known))
		l.facts[lit.option()], l.holds[lit], l.known = f, true, append(l.known, lit)
		l.steps += 16
	}
	for _, c := range l.trail[l.noted:] {
		if f.why = c.why; c.dropped == 0 {
			f.rival = c.at
			add(in(c.at))
		}
		for rest := c.dropped; rest != 0; rest &= rest - 1 {
			add(out(lowest(c.at, rest)))
		}
	}
	l.noted, l.conflict = len(l.trail), reason(l.failed)
	return ok
}

// jumpTo keeps only so many levels.
func (l *learner) jumpTo(depth int) {
	if depth == len(l.levels) {
		return
	}
	l.backTo(depth)
	start := l.starts[depth]
	for _, lit := range l.known[start:] {
		l.holds[lit] = false
	}
	l.known, l.starts, l.watched, l.noted = l.known[:start], l.starts[:depth], start, len(l.trail)
}
