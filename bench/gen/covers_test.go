package gen

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"testing"

	"github.com/packlab/packlab/exact/bitcover"
	"github.com/packlab/packlab/puzzle"
)

func generateCover(t *testing.T, family string, size int) Cover {
	t.Helper()
	c, err := GenerateCover(Spec{Family: family, Size: size})
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// If this fails, published experiments no longer reproduce. Undo the change.
func TestCoversNeverChange(t *testing.T) {
	want := map[string]string{
		"queens":      "f6aebc099e3cf693",
		"langford":    "4e876ba00a0ad9fd",
		"pentominoes": "8ec4c6eb8bb261cc",
		"dominoes":    "54f096a831b055d5",
		"colourings":  "40874ae75d597f33",
		"rectangles":  "7daa3f98f0458163",
		"domination":  "937a5f7387cb6ca0",
		"sudoku":      "02cc2e746c80ee3b",
		"latin":       "abc03debfe1182ec",
	}
	for _, family := range CoverFamilies() {
		hash := sha256.New()
		sizes := []int{0, 4, 5}
		if family.Name == "sudoku" {
			sizes[2] = 16
		}
		for _, size := range sizes {
			p := generateCover(t, family.Name, size).Problem
			for item := range p.Primary() {
				least, most := p.Bounds(item)
				fmt.Fprintln(hash, p.Name(item), least, most)
			}
			for option := range p.Options() {
				fmt.Fprintln(hash, p.Option(option))
			}
		}
		if got := fmt.Sprintf("%.8x", hash.Sum(nil)); got != want[family.Name] {
			t.Errorf("%q: %q, want %q", family.Name, got, want[family.Name])
		}
	}
}

func TestWhatIsKnownOfCoversIsTrue(t *testing.T) {
	largest := map[string]int{"queens": 12, "langford": 11, "pentominoes": 4, "dominoes": 12, "colourings": 6,
		"rectangles": 6, "domination": 8, "sudoku": 4, "latin": 12}
	for _, f := range coverFamilies {
		for size := f.least; size <= largest[f.name]; size++ {
			c := generateCover(t, f.name, size)
			count, err := bitcover.Count(t.Context(), c.Problem, bitcover.Options{})
			if err != nil {
				t.Fatal(err)
			}
			if c.Count != nil && c.Count.Cmp(count) != 0 ||
				c.Expect != puzzle.Unknown && (c.Expect == puzzle.Solved) != (count.Sign() > 0) {
				t.Errorf("%s has %v solutions, and is said to have %v and be %v", c.Name, count, c.Count, c.Expect)
			}
		}
	}
}

func TestCoverErrors(t *testing.T) {
	for spec, want := range map[Spec]string{
		{Family: "pentominoes", Size: 7}: "size is from 3 to 6, not 7",
		{Family: "queens", Size: -1}:     "size is from 1 to 256",
		{Family: "queens", Fill: 0.5}:    "it has no fill, only size",
		{Family: "sudoku", Size: 10}:     "a square number",
		{Family: "latin", Count: 2}:      "give each its own seed",
		{Family: "latin", Pieces: 2}:     "it has no pieces, only size, fill",
		{Family: "ragged"}:               "no family of exact-cover problems",
	} {
		if _, err := GenerateCover(spec); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", spec, err, want)
		}
	}
}
