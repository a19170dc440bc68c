package work

import "fmt"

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
		const mebibyte = 1 << 20
		return fmt.Errorf("%w: needs about %.1f MiB and may use %.1f MiB",
			ErrMemory, float64(need)/mebibyte, float64(budget)/mebibyte)
	}
	return nil
}
