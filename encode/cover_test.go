package encode_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"slices"
	"testing"

	"github.com/packlab/packlab/encode"
	"github.com/packlab/packlab/puzzle"
)

func ExampleToCover() {
	board, _ := puzzle.ParseBoard("00.", ".00")
	p := &puzzle.Puzzle{Board: board, Pieces: []puzzle.Piece{{H: 1, W: 2}, {H: 2, W: 1}}}
	encoded, err := encode.ToCover(context.Background(), p, encode.CoverOptions{})
	if err != nil {
		log.Fatal(err)
	}
	if err := encoded.Problem.Write(os.Stdout); err != nil {
		log.Fatal(err)
	}
	fmt.Println(p.Assign(encoded.Tiling([]int{0, 1})))
	// Output:
	// r0c0 r0c1 r1c1 r1c2 2|1x2
	// 1x2 r0c0 r0c1
	// 1x2 r1c1 r1c2
	// 1x2 r0c1 r1c1
	// [{0 0 false} {1 1 true}] <nil>
}

func TestToCoverObeysItsBudget(t *testing.T) {
	board, _ := puzzle.NewBoard(1024, 1024, nil)
	p := &puzzle.Puzzle{Board: board, Pieces: slices.Repeat([]puzzle.Piece{{H: 512, W: 512}}, 4)}
	if _, err := encode.ToCover(t.Context(), p, encode.CoverOptions{}); !errors.Is(err, puzzle.ErrMemory) {
		t.Errorf("too large: got %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := encode.ToCover(ctx, p, encode.CoverOptions{}); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: got %v", err)
	}
}
