package work

import "math/bits"

// Luby returns the i-th term, from 1, of 1 1 2 1 1 2 4 1 1 2 ...: the restart
// schedule of Luby, Sinclair and Zuckerman (1993), which is within a logarithmic
// factor of the best for any distribution of run times.
func Luby(i int) int {
	for i&(i+1) != 0 {
		i -= 1<<(bits.Len(uint(i))-1) - 1
	}
	return (i + 1) / 2
}
