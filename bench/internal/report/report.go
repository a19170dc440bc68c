// Package report presents a study: it chooses the tables, sentences and
// pictures, and has package document write them.
package report

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/packlab/packlab/bench/internal/document"
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/bench/internal/study"
)

// Options are those of bench.ReportOptions, which documents them.
type Options struct {
	Format   string
	Baseline string
	Brief    bool
	List     string
	NoBoards bool
	Plots    string
	Home     string
	Warn     func(string)
}

// ErrWrong is returned, after the whole report is written, if a run was wrong.
var ErrWrong = errors.New("a run gave a wrong answer")

// A report is a study and the way to show it.
type report struct {
	*study.Study
	Options
}

// Write reports on the runs in dirs.
func Write(w io.Writer, dirs []string, options Options) error {
	options.Format = cmp.Or(options.Format, "table")
	if err := cmp.Or(
		oneOf("format", options.Format, "table", "markdown", "csv", "latex", "json", "html"),
		oneOf("list", cmp.Or(options.List, "runs"), "pairs", "instances", "runs"),
	); err != nil {
		return err
	}
	s, err := load(dirs, options.Baseline)
	if err != nil {
		return err
	}
	if err := (report{s, options}).write(w); err != nil {
		return err
	}
	if len(s.Wrong) > 0 {
		return ErrWrong
	}
	return nil
}

func oneOf(what, word string, words ...string) error {
	if !slices.Contains(words, word) {
		return fmt.Errorf("the %s cannot be %q; it is one of %s", what, word, strings.Join(words, ", "))
	}
	return nil
}

func load(dirs []string, baseline string) (*study.Study, error) {
	if len(dirs) == 0 {
		return nil, errors.New("a report needs a folder of runs")
	}
	paths := slices.Clone(dirs)
	if baseline != "" {
		paths = append(paths, baseline)
	}
	var sources []*study.Source
	for i, path := range paths {
		folder, err := record.Read(path)
		if err != nil {
			return nil, err
		}
		sources = append(sources, &study.Source{Folder: folder, Baseline: i == len(dirs)})
	}
	return study.New(sources)
}

func (r report) write(w io.Writer) error {
	pictures, err := r.pictures()
	if err != nil {
		return err
	}
	switch r.Format {
	case "table":
		return r.document(gallery{}).WriteTerminal(w)
	case "markdown":
		return r.document(pictures).WriteMarkdown(w)
	case "latex":
		return r.document(pictures).WriteLaTeX(w)
	case "html":
		return r.document(pictures).WriteHTML(w)
	case "json":
		return r.writeJSON(w)
	}
	// A CSV file has no place for remarks.
	if r.Warn != nil {
		for _, run := range r.Wrong {
			r.Warn(document.Visible(describeRun(run)))
		}
		for _, warning := range r.Warnings {
			r.Warn(document.Visible(warning))
		}
	}
	return r.dataTable().WriteCSV(w)
}
