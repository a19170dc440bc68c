package experiment

import (
	"errors"

	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/puzzle"
)

// reading holds the keys of a [[boards]] table that say how to read its files.
type reading struct {
	Layout    string `toml:"layout"`
	Board     string `toml:"board"`
	Width     count  `toml:"width"`
	Transpose bool   `toml:"transpose"`
	Rotate    *bool  `toml:"rotate"`
	Waste     *bool  `toml:"waste"`
}

// options returns the keys as puzzle.Read takes them.
func (r reading) options(file string, task record.Task) (o puzzle.ReadOptions, err error) {
	o = puzzle.ReadOptions{File: file, Layout: r.Layout, Transpose: r.Transpose, Rotate: r.Rotate}
	o.Width, o.Waste, o.Unsized = int(r.Width), r.Waste != nil, task.Minimizes()
	switch {
	case r.Waste != nil && !*r.Waste:
		err = errors.New("waste can only be true; without it, each file says whether cells may stay empty")
	case r.Board != "" && r.Width != 0:
		err = errors.New("board has a width already, so give only one of board and width")
	case task == record.Area && (r.Board != "" || r.Width != 0):
		err = errors.New("the task area finds both sides, and so takes neither board nor width")
	case r.Board != "":
		o.Height, o.Width, err = puzzle.ParseSize(r.Board)
	}
	return o, err
}
