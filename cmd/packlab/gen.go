package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/packlab/packlab/bench/gen"
)

func genCommand() *cobra.Command {
	var spec gen.Spec
	var completions []cobra.Completion
	list := func(families []gen.Family) (text string) {
		for _, family := range families {
			text += fmt.Sprintf("\n  %-12s %s", family.Name, family.Summary)
			completions = append(completions, cobra.CompletionWithDesc(family.Name, family.Summary))
		}
		return text
	}
	cmd := &cobra.Command{
		Use:   "gen",
		Short: "Make seeded boards, or a classic exact-cover problem",
		Long: `Make seeded boards, one JSON object a line. The same flags give the same boards
on every machine and in every release.

Families:` + list(gen.Families()) + `

With waste, for solve and for minimize:` + list(gen.WasteFamilies()) + `

These give one exact-cover problem, in Knuth's format:` + list(gen.CoverFamilies()),
		Example: `packlab gen --family ragged --size 12 --count 3 --seed 7
packlab gen --family holed --size 10 --fill 0.8 --pieces 12 --max-side 6
packlab gen --family aztec --size 3
packlab gen --family queens --size 8 | packlab cover --count`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              func(cmd *cobra.Command, _ []string) error { return generate(cmd, spec) },
	}
	flags := cmd.Flags()
	flags.StringVar(&spec.Family, "family", "ragged", "the kind of board")
	flags.IntVar(&spec.Size, "size", 0,
		"the board's side, or the order of partridge and aztec (default 24; classics have their own)")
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
	// A large board takes many seconds, and the generator does not look up from it. So
	// it works apart, and is abandoned at Ctrl-C.
	ctx, cancel := context.WithCancel(cmd.Context())
	defer cancel()
	texts, ended := make(chan []byte), make(chan error, 1)
	go func() { ended <- sendProblems(ctx, spec, texts) }()
	for made := 0; ; made++ {
		select {
		case <-ctx.Done():
			return errInterrupted
		case text := <-texts:
			if _, err := cmd.OutOrStdout().Write(text); err != nil {
				return err
			}
		case err := <-ended:
			if err == nil && made < spec.Count {
				warner(cmd)(fmt.Sprintf("%s has one board of each size", spec.Family))
			}
			return err
		}
	}
}

// sendProblems sends the text of each problem that spec asks for, until ctx ends.
func sendProblems(ctx context.Context, spec gen.Spec, texts chan<- []byte) error {
	send := func(write func(io.Writer) error) error {
		var text bytes.Buffer
		if err := write(&text); err != nil {
			return err
		}
		select {
		case texts <- text.Bytes():
			return nil
		case <-ctx.Done():
			return errInterrupted
		}
	}
	if spec.IsCover() {
		c, err := gen.GenerateCover(spec)
		if err != nil {
			return err
		}
		return send(c.Write)
	}
	for p, err := range gen.Generate(spec) {
		if err == nil {
			err = send(func(w io.Writer) error { return json.NewEncoder(w).Encode(p) })
		}
		if err != nil {
			return err
		}
	}
	return nil
}
