package bitcover_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/packlab/packlab/encode/cover"
	"github.com/packlab/packlab/exact/bitcover"
)

// The ways to choose 50 options out of 100 are far too many to visit.
func ExampleCount() {
	problem, err := cover.Read(strings.NewReader("50|a"+strings.Repeat("\na", 100)), cover.ReadOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(bitcover.Count(context.Background(), problem, bitcover.Options{}))
	// Output: 100891344545564193334812497256 <nil>
}
