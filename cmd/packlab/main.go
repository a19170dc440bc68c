// Packlab tiles boards with rectangles, compares the ways of doing so, and
// assembles jigsaws. Run "packlab help" for its commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// A second Ctrl-C kills the program, whatever it is waiting for.
	context.AfterFunc(ctx, stop)
	os.Exit(run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

var commands = []func() *cobra.Command{
	solveCommand, minimizeCommand, countCommand, verifyCommand, genCommand, encodeCommand, coverCommand,
	jigsawCommand, missingCommand, benchCommand, reportCommand, tuneCommand, shrinkCommand, huntCommand,
	strategiesCommand,
}

// run is the whole program. It returns the exit status.
func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := &cobra.Command{
		Use:           "packlab",
		Short:         "Tile boards with rectangles, and compare the ways of doing so",
		Version:       version(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	for _, command := range commands {
		root.AddCommand(command())
	}
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)

	err := root.ExecuteContext(ctx)
	if err == nil {
		return int(exitDone)
	}
	status := exitBadInput
	if errors.As(err, &status) && err == error(status) {
		return int(status)
	}
	fmt.Fprintln(stderr, "packlab:", err)
	return int(status)
}
