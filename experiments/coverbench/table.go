package main

import (
	"fmt"
	"io"
	"regexp"
	"strings"

	"gonum.org/v1/gonum/stat"
)

// speedup returns how many times faster one program was than the fastest of some
// others, or 0 if either side has no right count.
func (r row) speedup(ours string, others ...string) (ratio float64) {
	own := r.timings[ours]
	for _, other := range others {
		if t, ran := r.timings[other]; ran && t.note == "" && own.note == "" {
			if candidate := t.elapsed.Seconds() / own.elapsed.Seconds(); ratio == 0 || candidate < ratio {
				ratio = candidate
			}
		}
	}
	return ratio
}

var markup = regexp.MustCompile("[][\\\\`*_<>&|]")

func writeTable(w io.Writer, programs []program, rows []row) error {
	comparisons := []struct {
		title, ours string
		others      []string
		ratios      []float64
	}{
		{title: "best of Knuth's / auto", ours: ourDefault, others: peers},
		{title: "dlx3 / dlx", ours: ourLinks, others: []string{theirLinks}},
	}
	var out strings.Builder
	out.WriteString("| problem | count |")
	for _, p := range programs {
		fmt.Fprintf(&out, " %s |", p.name)
	}
	for _, c := range comparisons {
		fmt.Fprintf(&out, " %s |", c.title)
	}
	fmt.Fprintf(&out, "\n|---|%s\n", strings.Repeat("--:|", 1+len(programs)+len(comparisons)))
	for _, r := range rows {
		fmt.Fprintf(&out, "| %s | %v |", markup.ReplaceAllString(r.name, `\$0`), r.count)
		for _, p := range programs {
			if t := r.timings[p.name]; t.note != "" {
				fmt.Fprintf(&out, " %s |", t.note)
			} else {
				fmt.Fprintf(&out, " %.3f |", t.elapsed.Seconds())
			}
		}
		for i, c := range comparisons {
			if ratio := r.speedup(c.ours, c.others...); ratio > 0 {
				comparisons[i].ratios = append(c.ratios, ratio)
				fmt.Fprintf(&out, " %.2f", ratio)
			}
			out.WriteString(" |")
		}
		out.WriteString("\n")
	}
	fmt.Fprintf(&out, "\nWall-clock seconds, process start included. `auto` has all cores, and the rest one.\n"+
		"%q: the program refuses the problem. %q: not run, as it could not visit every solution in time.\n"+
		"%q: its count is right only modulo 2^64. %q: stopped once another of Knuth's had been faster.\n\n", refused, tooMany, wrapped, slower)
	for _, c := range comparisons {
		if len(c.ratios) > 0 {
			fmt.Fprintf(&out, "- %s: geometric mean %.2f, over the %d of %d problems that both sides counted.\n",
				c.title, stat.GeometricMean(c.ratios, nil), len(c.ratios), len(rows))
		}
	}
	_, err := io.WriteString(w, out.String())
	return err
}
