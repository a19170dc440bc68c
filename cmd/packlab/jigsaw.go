package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/packlab/packlab/exact/jigsaw"
)

func jigsawCommand() *cobra.Command {
	var options jigsaw.Options
	format := "text"
	cmd := &cobra.Command{
		Use:   "jigsaw [FILE]",
		Short: "Assemble a jigsaw from each piece's neighbours",
		Long: `Assemble a jigsaw, and print its ids row by row. Each record is
"id north east south west", with N for no neighbour. Records come one a line, as
a JSON array, or as TopCoder's {"...", "..."}. Pieces that others mention but
that have no record are reported by id and place.`,
		Example: `echo '{"13 N N N 12", "12 N 13 N N"}' | packlab jigsaw
echo '["1 N 2 N N", "3 N N N 2"]' | packlab jigsaw --format json
echo '["12 N 13 N N", "13 12 N N N"]' | packlab jigsaw --rotated`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			file, name, err := openInput(cmd, args)
			if err != nil {
				return err
			}
			defer file.Close()
			pieces, err := jigsaw.Read(file, name)
			if err != nil {
				return err
			}
			grid, err := jigsaw.Solve(pieces, options)
			if err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
			for _, edge := range grid.OpenEdges {
				warner(cmd)("no record shows the " + edge + " edge, so more may be lost beyond it")
			}
			if format == "json" {
				return json.NewEncoder(cmd.OutOrStdout()).Encode(grid)
			}
			return writeJigsaw(cmd.OutOrStdout(), grid)
		},
	}
	cmd.Flags().BoolVar(&options.Rotated, "rotated", false,
		"each record lists its neighbours clockwise from an unknown side")
	addChoiceFlag(cmd, &format, "format", "how to write the answer", "text", "json")
	return cmd
}

func writeJigsaw(w io.Writer, grid jigsaw.Grid) error {
	out := bufio.NewWriter(w)
	writeCell := func(cell int, text string, known bool) {
		if !known {
			text = "?"
		}
		separator := byte(' ')
		if (cell+1)%grid.Cols == 0 {
			separator = '\n'
		}
		out.WriteString(text)
		out.WriteByte(separator)
	}
	for cell, id := range grid.Order {
		writeCell(cell, id.String(), id != jigsaw.None)
	}
	if grid.Turns != nil {
		out.WriteString("quarter turns clockwise:\n")
	}
	for cell, turn := range grid.Turns {
		writeCell(cell, strconv.Itoa(turn), turn >= 0)
	}
	for _, gap := range grid.Missing {
		fmt.Fprintln(out, gap)
	}
	return out.Flush()
}
