package dlx

import "slices"

// analysis is the space in which a learner works out a clause.
type analysis struct {
	clause    []literal
	causes    []literal // a stack
	states    []state   // for each option
	touched   []int32   // the options whose state is not unseen
	levelSeen []int64   // for each level, the last failure whose clause had it
}

type state uint8

const (
	unseen      state = iota
	covered           // its fact is in the clause, or follows from those that are
	independent       // its fact does not follow from them
)

func (a *analysis) set(option int32, to state) {
	a.states[option], a.touched = to, append(a.touched, option)
}

// analyse returns the clause of a failure, the number of levels that are to be kept, and
// the clause's glue. Its first literal is the one that it then forces, and its second is of
// the last level that is kept, which makes them the two to watch.
func (l *learner) analyse() (clause []literal, depth int, glue int32) {
	a := &l.analysis
	l.resolve()
	rest := slices.DeleteFunc(a.clause[1:], func(lit literal) bool { return l.follows(lit.not(), 0) })
	clause = a.clause[:1+len(rest)]
	for _, option := range a.touched {
		a.states[option] = unseen
	}
	a.touched = a.touched[:0]

	for i, lit := range rest {
		level := l.facts[lit.option()].level
		if a.levelSeen[level] == l.failures {
			a.levelSeen[level] = 0
			glue++
		}
		if int(level) > depth {
			depth, rest[0], rest[i] = int(level), lit, rest[0]
		}
	}
	return clause, depth, glue
}

// resolve starts from the causes of the conflict, and replaces those of the last level by
// their own causes, latest first, until only one is left. The clause denies what remains.
// Each item that it meets on the way gains weight.
func (l *learner) resolve() {
	a := &l.analysis
	a.clause = append(a.clause[:0], none)
	effect, why := literal(none), l.conflict
	for open, place := 0, len(l.known); ; {
		if why <= firstClause {
			l.clauses.at(why).used = l.failures
		} else if why >= 0 {
			l.weights.blame(int32(why))
		}
		l.pushCauses(effect, why)
		for _, cause := range a.causes {
			level := l.facts[cause.option()].level
			if level == 0 || a.states[cause.option()] != unseen {
				continue
			}
			a.set(cause.option(), covered)
			l.activity.blame(cause.option())
			if int(level) == len(l.levels) {
				open++
			} else {
				a.clause, a.levelSeen[level] = append(a.clause, cause.not()), l.failures
			}
		}
		a.causes = a.causes[:0]

		for place--; a.states[l.known[place].option()] == unseen; {
			place--
		}
		effect = l.known[place]
		if open--; open == 0 {
			a.clause[0] = effect.not()
			return
		}
		why = l.facts[effect.option()].why
	}
}

// follows reports whether a fact follows from the others that the clause denies, so that
// the clause is as true without it (Sörensson and Biere, "Minimizing learned clauses", 2009).
func (l *learner) follows(effect literal, depth int) bool {
	const deepest = 30
	a, why := &l.analysis, l.facts[effect.option()].why
	if why == chosen || depth > deepest {
		return false
	}
	start, all := len(a.causes), true
	l.pushCauses(effect, why)
	for i := start; all && i < len(a.causes); i++ {
		cause := a.causes[i]
		option, level := cause.option(), l.facts[cause.option()].level
		if level > 0 && a.states[option] == unseen {
			a.set(option, independent)
			if a.levelSeen[level] == l.failures && l.follows(cause, depth+1) {
				a.states[option] = covered
			}
		}
		all = a.states[option] != independent
	}
	a.causes = a.causes[:start]
	return all
}

// pushCauses adds to the stack the earlier facts that forced an effect, or for none, the conflict.
func (l *learner) pushCauses(effect literal, why reason) {
	causes := l.analysis.causes
	switch {
	case why == byRival:
		causes = append(causes, in(l.facts[effect.option()].rival))
	case why <= firstClause:
		for _, lit := range l.clauses.literalsOf(why) {
			if lit != effect {
				causes = append(causes, lit.not())
			}
		}
	default:
		causes = l.appendItemCauses(causes, effect, int32(why))
	}
	l.steps += 30 + 12*(len(causes)-len(l.analysis.causes))
	l.analysis.causes = causes
}

// appendItemCauses is for what an item forced. It drops an option because of those that
// are taken. It takes one, or fails, because of those that are dropped.
func (l *learner) appendItemCauses(causes []literal, effect literal, item int32) []literal {
	before, dropping := int32(len(l.known)), false
	if effect != none {
		before, dropping = l.facts[effect.option()].place, !effect.isIn()
	}
	for _, b := range l.byItem.of(item) {
		for rest := b.options &^ l.live[b.word]; rest != 0; rest &= rest - 1 {
			cause := out(lowest(b.word, rest))
			if dropping {
				cause = cause.not()
			}
			if l.steps += 2; l.holds[cause] && l.facts[cause.option()].place < before {
				causes = append(causes, cause)
			}
		}
	}
	return causes
}
