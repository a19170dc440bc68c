// Packlab packs rectangles, solves exact covers, compares the ways of doing so, and
// assembles jigsaws. Run "packlab help" for its commands.
package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/packlab/packlab/bench"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// A second Ctrl-C kills the program, whatever it is waiting for.
	context.AfterFunc(ctx, stop)
	os.Exit(run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

func commands() []*cobra.Command {
	return []*cobra.Command{
		solveCommand(), minimizeCommand(), countCommand(), verifyCommand(), genCommand(), encodeCommand(),
		coverCommand(), jigsawCommand(), missingCommand(), strategiesCommand(),
		bench.Command(), bench.ReportCommand(), bench.TuneCommand(), bench.ShrinkCommand(), bench.HuntCommand(),
	}
}

// run is the whole program. It returns the exit status.
func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := &cobra.Command{
		Use:           "packlab",
		Short:         "Pack rectangles, solve exact covers, and compare the ways of doing so",
		Version:       version(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.AddCommand(commands()...)
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)

	err := root.ExecuteContext(ctx)
	status, said := err.(exitStatus)
	if err != nil && !said {
		fmt.Fprintln(stderr, "packlab:", err)
		status = exitForError(err)
	}
	return int(status)
}
