package main

import (
	"bufio"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/packlab/packlab/exact/missing"
)

func missingCommand() *cobra.Command {
	var rows, cols int
	cmd := &cobra.Command{
		Use:   "missing [FILE] --rows R --cols C",
		Short: "Name the absent labels of a jigsaw",
		Long: `Print each label that the input lacks, one a line. Rows are lettered A to Z, then
AA, AB and so on, and columns are numbered from 1. White space or commas separate
the labels, which may be in either case, quoted and braced.`,
		Example: `echo 'A1 B1 C1 C2 C3 B3 A3 A2' | packlab missing --rows 3 --cols 3
echo '{"a1", "b2"}' | packlab missing --rows 2 --cols 2`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if !cmd.Flags().Changed("rows") || !cmd.Flags().Changed("cols") {
				return errors.New("missing needs both --rows and --cols")
			}
			file, name, err := openInput(cmd, args)
			if err != nil {
				return err
			}
			defer file.Close()
			absent, err := missing.Read(rows, cols, file, name)
			if err != nil {
				return err
			}
			out, complete := bufio.NewWriter(cmd.OutOrStdout()), true
			for label := range absent {
				out.WriteString(label)
				out.WriteByte('\n')
				complete = false
			}
			if complete {
				fmt.Fprintln(cmd.ErrOrStderr(), "packlab: no label is absent")
			}
			return out.Flush()
		},
	}
	cmd.Flags().IntVar(&rows, "rows", 0, "the puzzle's rows")
	cmd.Flags().IntVar(&cols, "cols", 0, "the puzzle's columns")
	return cmd
}
