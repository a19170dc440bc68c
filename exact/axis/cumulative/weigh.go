package cumulative

// This file adds the linear program of package loads to the first stage. A node then takes
// many times as long, which pays where few pieces lie abreast: there the program sees the
// waste that is certain, and its shares are nearly a packing.

import (
	"context"
	"errors"
	"slices"

	"github.com/packlab/packlab/internal/bin/loads"
	"github.com/packlab/packlab/puzzle/work"
)

type weigher struct {
	*loads.Program
	saved   []loads.Node // by depth
	guess   []span       // scratch
	guessed int          // the program's pivots by the last guess
}

// weighing runs such a search across the shorter side. It needs the most memory, and
// leaves that to the other searches if there is too little.
func (d *decider) weighing(ctx context.Context) verdict {
	s := &search{decider: d, turned: d.h < d.w, weighs: true}
	if v := s.run(ctx); !errors.Is(v.stop, work.ErrMemory) {
		return v
	}
	d.held -= s.bytes
	return verdict{}
}

func (s *search) newWeigher() *weigher {
	width := int(s.cuts[len(s.free)])
	options, pieces := make([]loads.Option, len(s.options)), 0
	for i, o := range s.options {
		options[i] = loads.Option{Piece: pieces, H: int(o.h), W: int(o.w), Last: width - int(o.w), Starts: o.starts}
		if 0 <= o.other && o.other < i {
			options[i].Piece = options[o.other].Piece
		} else {
			pieces++
		}
	}
	program := loads.New(int(s.height), width, pieces, options, s.spend)
	s.afford(program.Bytes()) // if not, the next step stops the search
	return &weigher{Program: program, guess: make([]span, len(options)), guessed: -1}
}

// columnFrom returns the first column that begins at or after a cell.
func (a *axis) columnFrom(cell int) int32 {
	column, _ := slices.BinarySearch(a.cuts, int32(cell))
	return int32(column)
}

// weigh takes from each piece the starts at which it is too heavy, if the search weighs.
func (s *search) weigh() bool {
	if !s.weighs {
		return true
	}
	w := s.weigher
	for i, sp := range s.spans {
		o := &w.Options[i]
		o.First, o.Last = int(s.cuts[sp.first]), int(s.cuts[sp.last])
		if sp == (span{}) {
			o.Last = -1
		}
	}
	if !w.Solve() {
		return false
	}
	for i, o := range w.Options {
		if !s.spans[i].open {
			continue
		}
		first, last := w.Range(i)
		if (first > o.First || last < o.Last) && !s.narrow(i, s.columnFrom(first), s.columnFrom(last+1)-1) {
			return false
		}
	}
	return s.propagate() && s.hasRoom()
}

// follow returns the branch that the program calls for. If it has each piece in one place, that
// is worth a short second stage, and otherwise the usual branch goes there first.
func (s *search) follow(usual branch) (_ branch, packed bool) {
	w := s.weigher
	if b, found := w.Choose(); found {
		return branch{b, s.columnFrom(b.At)}, false
	}
	clear(w.guess)
	placed := 0
	for i, start := range w.Shares {
		c := s.columnFrom(start)
		w.guess[i], placed = span{first: c, last: c, coreEnd: s.options[i].at[c].end}, placed+1
	}
	sp := w.guess[usual.Option]
	usual.Second = sp == (span{}) || usual.Kind == loads.Split && sp.first >= usual.middle
	if placed != len(w.Reaches) || w.guessed == w.Pivots {
		return usual, false
	}
	w.guessed = w.Pivots
	s.secondStages++
	if packed = s.stackCores(w.guess, s.steps+int64(50*placed*placed)); packed {
		s.record()
	}
	return usual, packed
}

// saveWeigher is save's part for the program.
func (s *search) saveWeigher(depth int) {
	w := s.weigher
	if depth == len(w.saved) {
		s.afford(w.Bytes())
		w.saved = append(w.saved, loads.Node{})
	}
	w.Save(&w.saved[depth])
}
