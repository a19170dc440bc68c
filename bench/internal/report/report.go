// Package report presents a study: it chooses the tables, sentences and
// pictures, and has package document write them.
package report

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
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

	Only      []string
	Reference string
	Metric    string
	Names     map[string]string
	Tables    string
	Target    float64
	Against   []string
}

// ErrWrong is returned, after the whole report is written, if a run was wrong or is disputed.
var ErrWrong = errors.New("a run gave a wrong answer")

// The values of Options.Format, the default first, and of Options.List.
var (
	Formats = []string{"table", "markdown", "csv", "latex", "json", "html"}
	Lists   = []string{"pairs", "instances", "families", "runs"}
)

// A report is a study and the way to show it.
type report struct {
	*study.Study
	options Options
	files   map[string][]byte // to be saved, by path

	sweeps   []study.Sweep
	grids    []study.Grid
	wins     []study.Wins // against each of Options.Against
	forFiles bool         // its tables are being saved, each as a file
}

// An Output is a finished report that is still in memory. Making one changes
// nothing, so a report that fails or is abandoned leaves the last one whole.
type Output struct {
	report
	text bytes.Buffer
}

// Make reports on the runs in dirs.
func Make(dirs []string, options Options) (*Output, error) {
	options.Format = cmp.Or(options.Format, Formats[0])
	list := cmp.Or(options.List, Lists[0])
	if err := cmp.Or(oneOf("format", options.Format, Formats), oneOf("list", list, Lists)); err != nil {
		return nil, err
	}
	s, err := load(dirs, options)
	if err != nil {
		return nil, err
	}
	if !(options.Target >= 0) || options.Target > 0 && !s.Packs() {
		return nil, errors.New("a target is a gap of 0 or more, in the task height or area")
	}
	out := &Output{report: report{Study: s, options: options, files: map[string][]byte{}}}
	for _, factor := range options.Against {
		wins, err := s.Wins(factor)
		if err != nil {
			return nil, err
		}
		out.wins = append(out.wins, wins)
	}
	return out, out.write(&out.text)
}

// Deliver saves the report's files, and hands its text to write.
func (o *Output) Deliver(write func(text []byte) error) error {
	for _, path := range slices.Sorted(maps.Keys(o.files)) {
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(path, o.files[path], 0o666); err != nil {
			return err
		}
	}
	// A CSV file has no place for remarks.
	if o.options.Format == "csv" && o.options.Warn != nil {
		for _, remark := range o.remarks() {
			o.options.Warn(document.Visible(remark))
		}
	}
	if err := write(o.text.Bytes()); err != nil {
		return err
	}
	if o.Faulty() {
		return ErrWrong
	}
	return nil
}

// Write makes a report and delivers it to w.
func Write(w io.Writer, dirs []string, options Options) error {
	out, err := Make(dirs, options)
	if err != nil {
		return err
	}
	return out.Deliver(func(text []byte) error {
		_, err := w.Write(text)
		return err
	})
}

func oneOf(what, word string, words []string) error {
	if !slices.Contains(words, word) {
		return fmt.Errorf("the %s cannot be %q; it is one of %s", what, word, strings.Join(words, ", "))
	}
	return nil
}

func load(dirs []string, options Options) (*study.Study, error) {
	if len(dirs) == 0 {
		return nil, errors.New("a report needs a folder of runs")
	}
	paths := slices.Clone(dirs)
	if options.Baseline != "" {
		paths = append(paths, options.Baseline)
	}
	var sources []*study.Source
	for i, path := range paths {
		folder, err := record.Read(path)
		if err != nil {
			return nil, err
		}
		sources = append(sources, &study.Source{Folder: folder, Baseline: i == len(dirs)})
	}
	return study.New(sources, study.Options{
		Only: options.Only, Reference: options.Reference, Metric: options.Metric,
		Names: options.Names, Target: options.Target,
	})
}

func (r report) write(w io.Writer) error {
	forPeople := r.options.Format != "csv" && r.options.Format != "json"
	if forPeople && !r.options.Brief || r.drawsPictures() || r.options.Tables != "" {
		r.sweeps, r.grids = r.Sweeps(), r.Grids()
	}
	pictures, err := r.pictures()
	if err != nil {
		return err
	}
	r.saveTables()
	switch r.options.Format {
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
	return r.writeCSV(w)
}
