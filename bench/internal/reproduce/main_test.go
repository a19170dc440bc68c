package main

import (
	"fmt"
	"os"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/spf13/cobra"

	"github.com/packlab/packlab/bench"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"reproduce": main,
		"packlab": func() {
			root := &cobra.Command{Use: "packlab"}
			root.AddCommand(bench.Command())
			if err := root.Execute(); err != nil {
				fmt.Fprintln(os.Stderr, err)
				os.Exit(2)
			}
		},
	})
}

func TestScript(t *testing.T) { testscript.Run(t, testscript.Params{Dir: "testdata"}) }
