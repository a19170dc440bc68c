package gen_test

import (
	"fmt"
	"log"

	"github.com/packlab/packlab/bench/gen"
)

func ExampleGenerate() {
	for p, err := range gen.Generate(gen.Spec{Family: "holed", Size: 12, Pieces: 15, Count: 2, Seed: 1}) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(p.Name, len(p.Pieces), p.Expect)
	}
	// Output:
	// holed-12-pieces15-s1-000 15 solved
	// holed-12-pieces15-s1-001 15 solved
}
