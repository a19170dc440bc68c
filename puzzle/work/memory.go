package work

import (
	"errors"
	"fmt"

	"github.com/dustin/go-humanize"
)

// DefaultMemory is the budget, in bytes, of a caller that names none.
const DefaultMemory = 2 << 30

// Budget returns memory, or the default in place of 0.
func Budget(memory int64) int64 {
	if memory == 0 {
		return DefaultMemory
	}
	return memory
}

// Afford returns a MemoryError if need bytes exceed the budget. Call it before allocating.
func Afford(need, memory int64) error {
	if budget := Budget(memory); need > budget {
		return MemoryError{need, budget}
	}
	return nil
}

// A MemoryError is ErrMemory with its figures, in bytes. Need is what the step that was refused
// asked for, and later steps may ask for more. It is 0 if it is not known.
type MemoryError struct{ Need, Budget int64 }

func (e MemoryError) Unwrap() error { return ErrMemory }

func (e MemoryError) Error() string {
	need, budget := humanize.IBytes(uint64(e.Need)), humanize.IBytes(uint64(e.Budget))
	if e.Need == 0 {
		return fmt.Sprintf("%v: needs more than %s", ErrMemory, budget)
	}
	return fmt.Sprintf("%v: needs at least %s and may use %s", ErrMemory, need, budget)
}

// Restate puts a MemoryError about a part of a budget in terms of the whole, which is all
// that the user has set: the need is the whole of which that part would be enough. It
// returns any other error as it is.
func Restate(err error, whole int64) error {
	part, ok := errors.AsType[MemoryError](err)
	if !ok {
		return err
	}
	whole = Budget(whole)
	need := float64(part.Need) / float64(part.Budget) * float64(whole)
	return MemoryError{int64(min(need, 1<<62)), whole}
}
