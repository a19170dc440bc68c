package main

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/packlab/packlab/bench/gen"
)

func genCommand() *cobra.Command {
	var spec gen.Spec
	var list strings.Builder
	var completions []cobra.Completion
	for _, family := range gen.Families() {
		fmt.Fprintf(&list, "\n  %-12s %s", family.Name, family.Summary)
		completions = append(completions, cobra.CompletionWithDesc(family.Name, family.Summary))
	}
	cmd := &cobra.Command{
		Use:   "gen",
		Short: "Make seeded boards, one JSON object a line",
		Long: `Make seeded boards, one JSON object a line. The same flags give the same boards
on every machine and in every release.

Families:` + list.String(),
		Example: `packlab gen --family ragged --size 12 --count 3 --seed 7
packlab gen --family holed --size 10 --fill 0.8 --pieces 12 --max-side 6
packlab gen --family aztec --size 3`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              func(cmd *cobra.Command, _ []string) error { return generate(cmd, spec) },
	}
	flags := cmd.Flags()
	flags.StringVar(&spec.Family, "family", "ragged", "the kind of board")
	flags.IntVar(&spec.Size, "size", 0, "the board's side, or the order of partridge and aztec (default 24; classics 8)")
	flags.IntVar(&spec.Count, "count", 1, "how many boards")
	flags.Uint64Var(&spec.Seed, "seed", 1, "source of random choices")
	flags.Float64Var(&spec.Fill, "fill", 0, "share of the cells that are open, such as 0.7 (default by family)")
	flags.IntVar(&spec.Pieces, "pieces", 0, "number of pieces (default by family and size)")
	flags.IntVar(&spec.MinSide, "min-side", 0, "shortest side of a piece (default 1; fat 3)")
	flags.IntVar(&spec.MaxSide, "max-side", 0, "longest side of a piece (default 12, or more if pieces must be large)")
	completeFlag(cmd, "family", cobra.FixedCompletions(completions, cobra.ShellCompDirectiveNoFileComp))
	return cmd
}

func generate(cmd *cobra.Command, spec gen.Spec) error {
	// In a Spec, 0 asks for the default. Someone who types it means 0.
	for _, name := range []string{"size", "count", "fill", "pieces", "min-side", "max-side"} {
		if flag := cmd.Flag(name); flag.Changed && flag.Value.String() == "0" {
			return fmt.Errorf("--%s cannot be 0", name)
		}
	}
	spec.Family = strings.ToLower(spec.Family)
	out, made := json.NewEncoder(cmd.OutOrStdout()), 0
	for p, err := range gen.Generate(spec) {
		if err != nil {
			return err
		}
		if err := out.Encode(p); err != nil {
			return err
		}
		if made++; made < spec.Count && cmd.Context().Err() != nil {
			return errInterrupted
		}
	}
	if made < spec.Count {
		warner(cmd)(fmt.Sprintf("%s has one board of each size", spec.Family))
	}
	return nil
}
