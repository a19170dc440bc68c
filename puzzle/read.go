package puzzle

import (
	"encoding/json"
	"fmt"
	"io"
	"iter"
)

// ReadOptions say how to read puzzles. The zero value works.
type ReadOptions struct {
	File string       // the input's name, for messages
	Warn func(string) // told of anything that is ignored
}

// Read yields the puzzles in r, in order. A puzzle that cannot be read yields
// an error in its place.
func Read(r io.Reader, options ReadOptions) iter.Seq2[*Puzzle, error] {
	return func(yield func(*Puzzle, error) bool) {
		for decoder := json.NewDecoder(r); decoder.More(); {
			p := new(Puzzle)
			if err := decoder.Decode(p); err != nil {
				yield(nil, fmt.Errorf("%s: %w", options.File, err))
				return
			}
			if !yield(p, nil) {
				return
			}
		}
	}
}
