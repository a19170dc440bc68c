package work

import "math/bits"

// Luby returns the i-th term, from 1, of 1 1 2 1 1 2 4 1 1 2 ... That is the restart
// schedule of Luby, Sinclair and Zuckerman ("Optimal speedup of Las Vegas algorithms",
// 1993). Whatever the distribution of a search's run times, it is within a
// logarithmic factor of the best schedule.
func Luby(i int) int {
	for i&(i+1) != 0 {
		i -= 1<<(bits.Len(uint(i))-1) - 1
	}
	return (i + 1) / 2
}
