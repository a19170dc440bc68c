package puzzle_test

import (
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/packlab/packlab/puzzle"
)

func ExampleRead() {
	const batch = `{"name": "a", "board": [".00.", ".000"], "pieces": [[1,2], [1,3]]}
{"name": "b", "height": 2, "width": 2, "pieces": [[1,2], [0,2]]}`
	for p, err := range puzzle.Read(strings.NewReader(batch), puzzle.ReadOptions{File: "boards.jsonl"}) {
		if err != nil {
			fmt.Println(err)
			continue
		}
		fmt.Println(p.Name, p.Board.Area(), p.Pieces)
	}
	// Output:
	// a 5 [{1 2} {1 3}]
	// boards.jsonl:2: piece 2 has a side of 0
}

func ExampleWriteText() {
	board, err := puzzle.ParseBoard(".00.", ".000")
	if err != nil {
		log.Fatal(err)
	}
	picture := puzzle.Picture{
		Puzzle: &puzzle.Puzzle{Board: board, Pieces: []puzzle.Piece{{H: 1, W: 2}, {H: 1, W: 3}}},
		Result: puzzle.Result{Status: puzzle.Solved, Solution: puzzle.Solution{{Row: 0, Col: 1}, {Row: 1, Col: 1}}},
	}
	if err := puzzle.WriteText(os.Stdout, picture, puzzle.TextOptions{}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// ┌──┬─────┬──┐
	// │░░│  1  │░░│
	// │░░├─────┴──┤
	// │░░│    2   │
	// └──┴────────┘
}
