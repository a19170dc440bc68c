package puzzle_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/packlab/packlab/puzzle"
)

// Random bytes seldom get past a header or a key. Random words of the forms do.
func TestWordSoupGivesValidPuzzlesOrErrors(t *testing.T) {
	starts := []string{
		"", "w,h,qty,note\n", "id\tlength\twidth\n", "w h\n", "2\n4 3\n", "pieces: ", "pieces = [[1,2]]\n",
	}
	words := strings.Split(`1|2|3|0|-1|1,5|1.000|,|,|;| | |"|#|# |//|/*|*/|w|h|qty|no|x|*|:|=|(|)|del|at|rotate|`+
		"\t|\n|\n|\n|\u00a0|board|width|total", "|")
	layouts := []string{"", "", "w h", "id w h copies", "n; W H; w h"}
	rng, read := rand.New(rand.NewPCG(1, 2)), 0
	for range 5000 {
		text := starts[rng.IntN(len(starts))]
		for range rng.IntN(12) {
			text += words[rng.IntN(len(words))]
		}
		options := puzzle.ReadOptions{Layout: layouts[rng.IntN(len(layouts))], Transpose: rng.IntN(4) == 0}
		got := readUnsized(t, text, options)
		if got == "" {
			t.Fatalf("%q gave neither a puzzle nor an error", text)
		}
		if got[0] == '{' {
			read++
		}
	}
	if read < 25 {
		t.Errorf("only %d texts were puzzles", read)
	}
}
