package experiment

import (
	"fmt"
	"strings"
	"testing"
)

func TestNoFileIsLeftOut(t *testing.T) {
	var files []string
	for i, name := range []string{"a/misc/p.json", "a/misc/q.json", "a/misc/hard/p.json", "b/misc/p.json",
		"b/misc/q.json"} {
		files = append(files, name, fmt.Sprintf(`{"height": 1, "width": %d, "pieces": [[1, %[1]d]]}`, i+1))
	}
	files = append(files, "a/misc/.hidden/p.json", "?", "a/misc/out/manifest.json", `{"strategies": []}`)
	const (
		a    = "a/misc p-1 a/misc/p.json; a/misc q-1 a/misc/q.json; "
		hard = "hard a/misc/hard/p-1 a/misc/hard/p.json; "
		b    = "b/misc b/misc/p-1 b/misc/p.json; b/misc b/misc/q-1 b/misc/q.json; "
	)
	for written, want := range map[string]string{
		`"a/misc"`:             "misc p-1 a/misc/p.json; misc q-1 a/misc/q.json; " + hard,
		`["a/misc", "b/misc"]`: a + hard + b,
		`"[ab]"`:               a + hard + b,
		`"*/misc/*.json"`:      a + b,
		`"?/m*/**/?.json"`:     a + hard + b,
		`"*/*/hard/p.json"`:    "p p-1 a/misc/hard/p.json; ",
	} {
		var got strings.Builder
		for _, board := range mustLoad(t, "boards = [{file = "+written+"}]", files...).Instances {
			fmt.Fprintf(&got, "%s %s %s; ", board.Family, board.Name, board.Origin)
		}
		if got.String() != want {
			t.Errorf("%s gives\n%s, not\n%s", written, &got, want)
		}
	}
}

func TestAVariableStaysInTheFileOnRecord(t *testing.T) {
	e, err := load(t, someBoards, "set/p.json", domino)
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("SETS", e.Dir)
	if got := mustLoad(t, `boards = [{file = "${SETS}/set"}]`).Instances[0].Origin; got != "${SETS}/set/p.json" {
		t.Errorf("the file is on record as %s", got)
	}
}
