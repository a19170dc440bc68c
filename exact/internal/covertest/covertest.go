// Package covertest has the problems and the brute force that the tests of all
// exact-cover engines share.
package covertest

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/packlab/packlab/encode/cover"
)

// Parse reads a problem in the text format, with "/" for a new line.
func Parse(t testing.TB, text string) *cover.Problem {
	t.Helper()
	p, err := cover.Read(strings.NewReader(strings.ReplaceAll(text, "/", "\n")), cover.ReadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// Random returns the text of a problem with up to so many options. Seeds differ
// in which of multiplicities, ranges, secondary items and colours they use, since
// engines have special paths for problems that lack some.
func Random(seed uint64, options int) string {
	random := rand.New(rand.NewPCG(seed, 0))
	primary, secondary := 1+random.IntN(2+options/4), random.IntN(2)*random.IntN(5)
	plainShare, colours, density := random.IntN(4), random.IntN(4), 2+random.IntN(3)
	var text strings.Builder
	for item := range primary {
		if random.IntN(3) >= plainShare {
			least := random.IntN(3)
			fmt.Fprintf(&text, "%d:%d|", least, max(least+random.IntN(2)*random.IntN(5), 1))
		}
		fmt.Fprintf(&text, "p%d ", item)
	}
	text.WriteString("|")
	for item := range secondary {
		fmt.Fprintf(&text, " s%d", item)
	}
	common := random.IntN(4 * primary) // if it is an item, every option has it
	for range options - random.IntN(options/2+1) {
		text.WriteString("/")
		sure := random.IntN(primary)
		for _, item := range random.Perm(primary + secondary) {
			switch {
			case item < primary && (item == sure || item == common || random.IntN(density*primary) < 3):
				fmt.Fprintf(&text, "p%d ", item)
			case item >= primary && random.IntN(density) == 0:
				fmt.Fprintf(&text, "s%d%s ", item-primary, [...]string{"", ":a", ":b", ":c"}[random.IntN(colours+1)])
			}
		}
	}
	return text.String()
}

// Brute returns every set of options that Verify accepts.
func Brute(p *cover.Problem) (solutions [][]int) {
	for set := range 1 << p.Options() {
		options := []int{}
		for option := range p.Options() {
			if set>>option&1 != 0 {
				options = append(options, option)
			}
		}
		if p.Verify(options) == nil {
			solutions = append(solutions, options)
		}
	}
	return solutions
}

// Dominoes returns the text of the problem of tiling a board with dominoes.
// They are one item with a multiplicity.
func Dominoes(h, w int) string {
	var items, options strings.Builder
	for cell := range h * w {
		fmt.Fprintf(&items, " %d", cell)
		if cell%w+1 < w {
			fmt.Fprintf(&options, "/d %d %d", cell, cell+1)
		}
		if cell+w < h*w {
			fmt.Fprintf(&options, "/d %d %d", cell, cell+w)
		}
	}
	return fmt.Sprint(h*w/2, "|d", &items, &options)
}

// Pigeons returns the text of the problem of giving so many pigeons a hole each.
func Pigeons(pigeons, holes int) string {
	var text strings.Builder
	for pigeon := range pigeons {
		fmt.Fprintf(&text, "p%d ", pigeon)
	}
	text.WriteString("|")
	for hole := range holes {
		fmt.Fprintf(&text, " h%d", hole)
	}
	for i := range pigeons * holes {
		fmt.Fprintf(&text, "/p%d h%d", i/holes, i%holes)
	}
	return text.String()
}
