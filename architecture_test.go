package packlab_test

import (
	"go/build"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/packlab/packlab"
)

const module = "github.com/packlab/packlab"

// imports returns, for the folder of each package, those that it imports outside its tests.
func imports(t *testing.T) map[string][]string {
	all := map[string][]string{}
	err := fs.WalkDir(os.DirFS("."), ".", func(folder string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		if entry.Name() == "testdata" || folder != "." && strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		}
		if p, _ := build.ImportDir(folder, 0); p.GoFiles != nil {
			all[folder] = []string{}
			for _, imported := range p.Imports {
				if rest, ours := strings.CutPrefix(imported, module); ours {
					all[folder] = append(all[folder], path.Clean("."+rest))
				}
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func architecture(t *testing.T) string {
	page, err := os.ReadFile("docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	return string(page)
}

func TestImportsPointDownTheMap(t *testing.T) {
	theMap, _, _ := strings.Cut(architecture(t), "\n## The way")
	var rows []string
	for _, row := range regexp.MustCompile("(?m)^\\| `([a-z.]+)` \\|").FindAllStringSubmatch(theMap, -1) {
		rows = append(rows, row[1])
	}
	rowOf := func(folder string) int {
		top, _, _ := strings.Cut(folder, "/")
		return slices.Index(rows, top)
	}
	for folder, imported := range imports(t) {
		if rowOf(folder) < 0 {
			t.Errorf("%s is not on the map", folder)
		}
		for _, other := range imported {
			if rowOf(other) < rowOf(folder) {
				t.Errorf("%s imports %s, which is above it", folder, other)
			}
		}
	}
}

func TestTheMapNamesEveryPackage(t *testing.T) {
	page := architecture(t)
	for folder := range imports(t) {
		if !regexp.MustCompile("[`/]" + regexp.QuoteMeta(path.Base(folder)) + "`").MatchString(page) {
			t.Errorf("architecture.md does not name %s", folder)
		}
	}
}

// A strategy that guesses can give up on a puzzle that has a tiling. One that never
// guesses is either complete or looks for no tiling at all.
func TestEachStrategyIsWhereItsKindSays(t *testing.T) {
	packages := imports(t)
	for _, s := range packlab.Strategies()[1:] {
		folder := "heuristic/" + s.Name
		if s.Complete || !s.Finds {
			folder = "exact/" + s.Name
		}
		if packages[folder] == nil {
			t.Errorf("there is no package %s", folder)
		}
	}
}

func TestTheJudgesShareNoCodeWithASolver(t *testing.T) {
	for folder, imported := range imports(t) {
		if !strings.HasPrefix(folder, "puzzle/certificate") && folder != "puzzle/judge" {
			continue
		}
		for _, other := range imported {
			if other != "puzzle" && !strings.HasPrefix(other, "puzzle/certificate") {
				t.Errorf("%s imports %s", folder, other)
			}
		}
	}
}
