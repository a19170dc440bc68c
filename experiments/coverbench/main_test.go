package main

import (
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/packlab/packlab/encode/cover"
	"github.com/packlab/packlab/exact/bitcover"
)

func TestProblemsHaveTheirKnownCounts(t *testing.T) {
	for want, p := range map[int64]problem{
		92:       queens(8),
		2 * 26:   langford(7),
		4 * 2:    pentominoes(20, 3),
		12988816: dominoes(8, 8),
		246:      colourings(3, 3),
		4:        packing(2, 2, []rectangles{{1, 1, 2}, {2, 1, 1}}),
		4860:     domination(8, 5),
	} {
		parsed, err := cover.Read(strings.NewReader(p.text), cover.ReadOptions{})
		if err != nil {
			t.Fatal(err)
		}
		if got, err := bitcover.Count(t.Context(), parsed, bitcover.Options{}); err != nil || got.Int64() != want {
			t.Errorf("%s: got %v, %v; want %d", p.name, got, err, want)
		}
	}
}

func TestCountsAreCompared(t *testing.T) {
	if _, err := exec.LookPath("echo"); err != nil {
		t.Skip(err)
	}
	ours := program{ourDefault, []string{"echo", "18446744073709551619"}}
	for output, want := range map[string]string{
		"Altogether 18446744073709551619 solutions, 5 mems": "",
		"Altogether 3 solutions, 5 mems":                    wrapped,
		"Illegal character":                                 refused,
		"Altogether 1 solution, 5 mems":                     "an error",
	} {
		r, err := measure(t.Context(), problem{}, []program{ours, {"dlx6", []string{"echo", output}}}, time.Minute)
		got := r.timings["dlx6"].note
		if err != nil {
			got = "an error"
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", output, got, want)
		}
	}
}

func TestRatiosUseTheFastestRightCount(t *testing.T) {
	var table strings.Builder
	err := writeTable(&table, nil, []row{
		{name: "a|b", timings: map[string]timing{ourDefault: {elapsed: 2}, "dlx3": {elapsed: 10}, "ssxcc": {elapsed: 4}, "dlx6": {1, wrapped}}},
		{timings: map[string]timing{ourDefault: {elapsed: 1}, "dlx6": {elapsed: 8}}},
		{timings: map[string]timing{ourDefault: {elapsed: 1}, "dlx6": {note: timedOut}}},
	})
	for _, want := range []string{`| a\|b |`, "geometric mean 4.00, over the 2 of 3"} {
		if err != nil || !strings.Contains(table.String(), want) {
			t.Errorf("%q is not in\n%s", want, &table)
		}
	}
}
