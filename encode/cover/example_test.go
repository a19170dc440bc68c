package cover_test

import (
	"fmt"
	"log"
	"os"

	"github.com/packlab/packlab/encode/cover"
)

func Example() {
	const shift, lamp, on, off = 0, 1, 1, 2
	problem, err := cover.New([]cover.Item{{Name: "shift", Min: 1, Max: 2}}, []string{"lamp"})
	if err != nil {
		log.Fatal(err)
	}
	for _, colour := range []int32{on, off, on} {
		if err := problem.Add(cover.Entry{Item: shift}, cover.Entry{Item: lamp, Colour: colour}); err != nil {
			log.Fatal(err)
		}
	}
	if err := problem.Write(os.Stdout); err != nil {
		log.Fatal(err)
	}
	fmt.Println(problem.Verify([]int{0, 2}))
	fmt.Println(problem.Verify([]int{0, 1}))
	// Output:
	// 1:2|shift | lamp
	// shift lamp:a
	// shift lamp:b
	// shift lamp:a
	// <nil>
	// options clash on item "lamp"
}
