package gen

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"testing"

	"github.com/packlab/packlab/internal/brute"
	"github.com/packlab/packlab/puzzle"
)

// If this fails, published experiments no longer reproduce. Undo the change.
func TestPuzzlesWithWasteNeverChange(t *testing.T) {
	want := map[string]string{
		"crowded":   "805530785641e7df",
		"gappy":     "c4aa25a53f0d4d71",
		"strip":     "a5357e216fc5874d",
		"cut-strip": "0f072a8998aa4097",
		"box":       "bb3a9b12711be520",
		"squares":   "a8041e354fa3a947",
	}
	for _, family := range WasteFamilies()[:len(wasteFamilies)-len(classFamilies)] {
		hash := sha256.New()
		for _, size := range []int{0, 10, 40} {
			for _, p := range boards(t, Spec{Family: family.Name, Size: size, Count: 4, Seed: 7}) {
				fmt.Fprintln(hash, p.Name, p.Board.Rows(), p.Pieces, p.Waste, p.Expect, p.Width, p.Optimum)
				if _, err := json.Marshal(p); err != nil {
					t.Error(err)
				}
			}
		}
		if got := fmt.Sprintf("%.8x", hash.Sum(nil)); got != want[family.Name] {
			t.Errorf("%q: %q, want %q", family.Name, got, want[family.Name])
		}
	}
}

func TestVerdictsWithWasteAreAsClaimed(t *testing.T) {
	fitting := 0
	for _, p := range boards(t, Spec{Family: "crowded", Size: 7, Count: 100}) {
		if brute.Fits(p) {
			fitting++
		}
	}
	if fitting < 10 || fitting > 90 {
		t.Errorf("%d of 100 crowded boards have a packing", fitting)
	}
	for _, p := range boards(t, Spec{Family: "gappy", Size: 6, Fill: 0.85, Count: 30}) {
		if p.Expect != puzzle.Solved || !brute.Fits(p) {
			t.Errorf("%s has no packing", p.Name)
		}
	}
	for _, p := range boards(t, Spec{Family: "cut-strip", Size: 6, Count: 30}) {
		if box, _ := p.In(p.Optimum, p.Width); box.Spare() != 0 || !brute.Fits(box) {
			t.Errorf("%s does not have the optimum %d", p.Name, p.Optimum)
		}
	}
}

func TestParametersWithWasteAreMet(t *testing.T) {
	for _, spec := range []Spec{
		{Family: "crowded", Size: 100, Fill: 0.8, Pieces: 30, MinSide: 5, MaxSide: 40},
		{Family: "crowded", Size: 4096, Fill: 0.9, Pieces: 100_000, MinSide: 1, MaxSide: 30},
		{Family: "strip", Size: 1000, Pieces: 10_000, MinSide: 10, MaxSide: 100},
	} {
		p := boards(t, spec)[0]
		cells := p.Board.Area()
		if len(p.Pieces) != spec.Pieces || cells > 0 && abs(cells-p.Spare()-covered(spec, cells)) > cells/50 {
			t.Errorf("%s has %d pieces and %d spare cells", p.Name, len(p.Pieces), p.Spare())
		}
		for _, piece := range p.Pieces {
			if min(piece.H, piece.W) < spec.MinSide || max(piece.H, piece.W) > spec.MaxSide {
				t.Fatalf("%s has a piece of %v", p.Name, piece)
			}
		}
	}
	for _, spec := range []Spec{{Family: "crowded", Pieces: 3, MaxSide: 2}, {Family: "crowded", Pieces: 600},
		{Family: "box", MinSide: 30}, {Family: "strip", Fill: 0.5}} {
		for p, err := range Generate(spec) {
			if err == nil {
				t.Errorf("%+v gave %s", spec, p.Name)
			}
		}
	}
}
