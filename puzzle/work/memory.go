package work

import (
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

// Afford returns an error that wraps ErrMemory if need bytes exceed the budget.
// Call it before allocating.
func Afford(need, memory int64) error {
	if budget := Budget(memory); need > budget {
		return fmt.Errorf("%w: needs about %s and may use %s", ErrMemory, humanize.IBytes(uint64(need)), humanize.IBytes(uint64(budget)))
	}
	return nil
}
