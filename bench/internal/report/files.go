package report

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/packlab/packlab/bench/internal/document"
)

var unsafeInName = regexp.MustCompile(`[^a-z0-9]+`)

// slug returns a name that is safe in every file system, link and LaTeX label.
func slug(name string) string {
	return strings.Trim(fmt.Sprintf("%.80s", unsafeInName.ReplaceAllString(strings.ToLower(name), "-")), "-")
}

// A namer holds the slugs that are taken.
type namer map[string]bool

// unique returns a slug that it has not returned before.
func (taken namer) unique(name string) string {
	base := slug(name)
	name = base
	for n := 2; taken[name]; n++ {
		name = fmt.Sprint(base, "-", n)
	}
	taken[name] = true
	return name
}

// saveTables files each table of the report as LaTeX, if there is a folder for them.
func (r report) saveTables() {
	if r.options.Tables == "" {
		return
	}
	r.forFiles = true
	var tables []document.Table
	for _, section := range r.document(gallery{}).Sections {
		tables = append(tables, section.Tables...)
	}
	if !r.options.Brief && !r.lone() {
		tables = append(tables, r.familyTables()...)
	}
	// A paper may hold the tables of several experiments.
	prefix, names := "tab:"+slug(r.title())+":", namer{}
	for _, table := range tables {
		name := names.unique(table.Name)
		r.files[filepath.Join(r.options.Tables, name+".tex")] = table.LaTeXFloat(prefix + name)
	}
}
