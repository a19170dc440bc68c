package record

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/packlab/packlab/encode/cover"
	"github.com/packlab/packlab/puzzle"
)

func TestOnlyCopiesShareAnIdentity(t *testing.T) {
	// Each group is one problem, and no two groups are.
	groups := [][]string{{
		`{"board": ["000", "00."], "pieces": [[1, 2], [1, 3]]}`,
		`{"board": ["000", "00."], "pieces": [[3, 1], [1, 2]], "name": "other"}`,
		`{"board": [".00", "000"], "pieces": [[1, 2], [1, 3]]}`,
		`{"board": ["00", "00", "0."], "pieces": [[1, 2], [1, 3]]}`,
		`{"board": ["..000", "..00.", "....."], "pieces": [[1, 2], [1, 3]]}`,
	}, {
		`{"board": ["000", "00."], "pieces": [[1, 2], [1, 3]], "rotate": false}`,
		`{"board": ["00", "00", "0."], "pieces": [[3, 1], [2, 1]], "rotate": false}`,
	}, {
		`{"board": ["00", "00", "0."], "pieces": [[1, 2], [1, 3]], "rotate": false}`,
	}, {
		`{"board": ["000", "0.0"], "pieces": [[1, 2], [1, 3]]}`,
	}, {
		`{"height": 2, "width": 3, "pieces": [[1, 3], [1, 3]]}`,
		`{"board": ["00", "00", "00"], "pieces": [[1, 3], [1, 3]]}`,
		`{"board": [".....", ".000.", ".000."], "pieces": [[1, 3], [1, 3]]}`,
	}, {
		`{"board": ["000"], "pieces": [{"size": [1, 1], "at": [0, 0]}, [1, 2]]}`,
		`{"board": [".....", "..000"], "pieces": [{"size": [1, 1], "at": [1, 4]}, [1, 2]]}`,
	}, {
		`{"board": [".000"], "pieces": [{"size": [1, 1], "at": [0, 2]}, [1, 2]]}`,
	}, {
		`{"height": 2, "width": 3, "pieces": [[1, 3]]}`,
	}, {
		`{"height": 2, "width": 3, "pieces": [[1, 3]], "waste": true}`,
	}, {
		`{"width": 3, "pieces": [[1, 2], [1, 3]], "rotate": false}`,
		`{"width": 3, "pieces": [[1, 3], [1, 2]], "rotate": false}`,
	}, {
		`{"width": 3, "pieces": [[2, 1], [3, 1]], "rotate": false}`,
	}, {
		`{"width": 4, "pieces": [[1, 2], [1, 3]], "rotate": false}`,
	}}
	owners := map[string]int{}
	for i, group := range groups {
		for _, text := range group {
			for p, err := range puzzle.Read(strings.NewReader(text), puzzle.ReadOptions{Unsized: true}) {
				if err != nil {
					t.Fatal(err)
				}
				owners[Identity(p)] |= 1 << i
			}
		}
	}
	for _, set := range owners {
		if set&(set-1) != 0 || len(owners) != len(groups) {
			t.Fatalf("the groups of each identity, as bits, are %v", owners)
		}
	}
}

func TestReorderedOptionsAreACopy(t *testing.T) {
	describe := func(text string) Instance {
		p, err := cover.Read(strings.NewReader(text), cover.ReadOptions{})
		if err != nil {
			t.Fatal(err)
		}
		return DescribeCover(p, "", "", nil)
	}
	first, reordered, other := describe("a b c\na b\nc\n"), describe("x y z\nz\ny x\n"), describe("a b c\na b\nb\nc\n")
	if first.Identity != reordered.Identity || first.Hash == reordered.Hash || first.Identity == other.Identity {
		t.Errorf("got %+v, %+v and %+v", first, reordered, other)
	}
}

func TestALongTraceIsThinnedAndNeverFlatters(t *testing.T) {
	const start, steps = 100_000, 10_000
	var trace Trace
	for i := range steps {
		trace = trace.Add(Point{Seconds: float64(i), Value: start - i})
		trace = trace.Add(Point{Seconds: float64(i), Value: start}) // no improvement
	}
	data, _ := json.Marshal(trace)
	var stored Trace
	if err := json.Unmarshal(data, &stored); err != nil {
		t.Fatal(err)
	}
	if len(stored) != longestTrace || stored[0].Value != start || stored[longestTrace-1].Value != start-steps+1 {
		t.Fatalf("got %s", data)
	}
	for i, p := range stored[1:] {
		if p.Value != start-int(p.Seconds) || p.Seconds > 1.1*stored[i].Seconds+1 {
			t.Errorf("%v follows %v", p, stored[i])
		}
	}
}
