package dlx_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/packlab/packlab/encode/cover"
	"github.com/packlab/packlab/exact/dlx"
)

func ExampleEngine_Solutions() {
	problem, err := cover.Read(strings.NewReader(`
		2|shift | lamp
		shift lamp:on
		shift lamp:off
		shift lamp:on
		shift`), cover.ReadOptions{})
	if err != nil {
		log.Fatal(err)
	}
	for options, err := range dlx.New(problem, dlx.Options{}).Solutions(context.Background()) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(options)
	}
	// Output:
	// [0 2]
	// [0 3]
	// [1 3]
	// [2 3]
}
