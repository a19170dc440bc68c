package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/packlab/packlab/bench/gen"
)

func readPage(t *testing.T, name string) string {
	t.Helper()
	page, err := os.ReadFile(filepath.Join("..", "..", "docs", name))
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(page), "\r", "")
}

// blocksOf returns the fenced blocks of a page whose language matches a pattern.
func blocksOf(t *testing.T, name, language string) []string {
	t.Helper()
	var blocks []string
	fenced := regexp.MustCompile("(?s)```(?:" + language + ")\n(.*?)```")
	for _, match := range fenced.FindAllStringSubmatch(readPage(t, name), -1) {
		blocks = append(blocks, match[1])
	}
	if blocks == nil {
		t.Fatalf("%s has no %s block", name, language)
	}
	return blocks
}

func TestManualSessionsPrintWhatTheyShow(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("the sessions need sh")
	}
	dir := withSamples(t)
	for _, name := range []string{
		"../README.md", "formats.md", "solving.md", "certificates.md", "waste.md", "jigsaw.md", "exact-cover.md",
		"strategies.md", "beams.md", "axis.md",
	} {
		for _, block := range blocksOf(t, name, "console") {
			for _, session := range strings.Split("\n"+strings.TrimSuffix(block, "\n"), "\n$ ")[1:] {
				line, want, _ := strings.Cut(session+"\n", "\n")
				shell := exec.CommandContext(t.Context(), "sh", "-c", line)
				shell.Dir = dir
				if got, err := shell.Output(); err != nil || string(got) != want {
					t.Errorf("%s: %s ended with %v and printed\n%s", name, line, err, got)
				}
			}
		}
	}
}

func TestManualPuzzlesAreRead(t *testing.T) {
	for _, block := range blocksOf(t, "formats.md", "json|js|text") {
		want := `"count":"4"`
		if strings.Contains(block, "waste") {
			want = `"count":"18"`
		}
		var out strings.Builder
		run(t.Context(), []string{"count", "--format", "json"}, strings.NewReader(block), &out, &out)
		if !strings.Contains(out.String(), want) {
			t.Errorf("%sgave %s", block, &out)
		}
	}
}

func TestManualHasEveryFamily(t *testing.T) {
	page := readPage(t, "boards.md")
	for _, family := range slices.Concat(gen.Families(), gen.WasteFamilies(), gen.CoverFamilies()) {
		if !strings.Contains(page, "\n| `"+family.Name+"` |") {
			t.Errorf("boards.md has no row for %s", family.Name)
		}
	}
}

// anchorsOf returns the names that GitHub gives to the headings of a page.
func anchorsOf(page string) (anchors []string) {
	punctuation := regexp.MustCompile(`[^\w -]`)
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)$`).FindAllStringSubmatch(strings.ToLower(page), -1) {
		anchors = append(anchors, strings.ReplaceAll(punctuation.ReplaceAllString(heading[1], ""), " ", "-"))
	}
	return anchors
}

func TestManualLinksLeadSomewhere(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*.md")
	link := regexp.MustCompile(`\]\(([^):#]*)#?([^):]*)\)`)
	for _, page := range append(pages, "../../README.md") {
		name, _ := filepath.Rel("../../docs", page)
		for _, match := range link.FindAllStringSubmatch(readPage(t, name), -1) {
			target, anchor := name, match[2]
			if match[1] != "" {
				target = filepath.Join(filepath.Dir(name), match[1])
			}
			_, err := os.Stat(filepath.Join("../../docs", target))
			if err != nil || anchor != "" && !slices.Contains(anchorsOf(readPage(t, target)), anchor) {
				t.Errorf("%s: %s leads nowhere", name, match[0])
			}
		}
	}
}
