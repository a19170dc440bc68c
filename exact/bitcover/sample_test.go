package bitcover

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/packlab/packlab/exact/internal/covertest"
	"github.com/packlab/packlab/internal/brute"
)

func TestSamplesAreUniform(t *testing.T) {
	tested := 0
	for seed := range uint64(300) {
		text := covertest.Random(seed, 10)
		p := covertest.Parse(t, text)
		var all, drawn []string
		for _, solution := range covertest.Brute(p) {
			all = append(all, fmt.Sprint(solution))
		}
		tuning := tuning{kernelNodes: 4096 * int(seed%2), planFor: forced(int(seed / 2 % 8))}
		err := search(t.Context(), p, Options{Threads: 1}, tuning, func(s *searcher) {
			s.sample(rand.New(rand.NewPCG(seed, 0)), func(solution []int) bool {
				drawn = append(drawn, fmt.Sprint(solution))
				return len(drawn) < 30*len(all)
			})
		})
		if fault := brute.Uniform(all, drawn); err != nil || fault != nil {
			t.Fatalf("%s: %v, %v", text, err, fault)
		}
		if len(all) > 2 {
			tested++
		}
	}
	if tested < 60 {
		t.Errorf("only %d problems had three solutions", tested)
	}
}

// The count is past 64 bits, and the smaller budget cannot hold all subproblems.
func TestSamplesDependOnlyOnTheSeed(t *testing.T) {
	p := covertest.Parse(t, covertest.Dominoes(6, 60))
	modelBytes, searcherBytes := bytesFor(p)
	sample := func(options Options, seed uint64) (drawn []string) {
		err := Sample(t.Context(), p, options, rand.New(rand.NewPCG(seed, 0)), func(solution []int) bool {
			if err := p.Verify(solution); err != nil {
				t.Fatal(err)
			}
			drawn = append(drawn, fmt.Sprint(solution))
			return len(drawn) < 5
		})
		if err != nil {
			t.Fatal(err)
		}
		return drawn
	}
	first := sample(Options{Threads: 1}, 1)
	second := sample(Options{Threads: 3, Memory: modelBytes + searcherBytes + planningBytes(p)}, 1)
	if !slices.Equal(first, second) || slices.Equal(first, sample(Options{}, 2)) || first[0] == first[1] {
		t.Errorf("one seed gave\n%v\nand\n%v", first, second)
	}
}
