package bench

import (
	"io"

	"github.com/packlab/packlab/bench/internal/report"
)

// ReportOptions choose what a report shows. The zero value is the full report, for a terminal.
type ReportOptions struct {
	// Format is "table", the default, or "markdown", "csv", "latex", "json" or "html".
	Format string
	// Baseline is a folder of earlier runs. Each strategy is compared with its namesake there.
	Baseline string
	// Brief keeps to what fits on a screen, as at the end of a bench.
	Brief bool
	// List adds every one of the "pairs", "instances" or "runs", or the "families"
	// by their numbers of pieces. In CSV, which
	// holds one table, it replaces the summary.
	List string
	// NoBoards leaves out the drawings of boards, which may not be ours to publish.
	NoBoards bool
	// Plots is a folder to save the pictures in, as SVG and PDF. Markdown and
	// LaTeX then link to them. An HTML page holds its own in any case.
	Plots string
	// Home is the folder that the report will be saved in, where those links
	// start. The default is the current one.
	Home string
	// Warn, if not nil, is given the warnings that CSV has no place for.
	Warn func(message string)

	// Only, if not empty, keeps to these strategies. Each is a name with its
	// settings, or a bare name for all its variants. The runs of the others can
	// still show an answer to be wrong.
	Only []string
	// Reference is the strategy that all others are compared with.
	Reference string
	// Metric is what strategies are ranked and compared by: "time", the default,
	// "cpu", "memory", "value", "primal_integral", or the name of a counter, such as "work".
	Metric string
	// Names maps strategies to the names that the report shows for them.
	Names map[string]string
	// Tables is a folder to save each table in, as a LaTeX float with a caption and a label.
	Tables string
	// Target is the gap to the best known packing whose time a report gives, as a share: 0.01 is 1%.
	Target float64
	// Against names columns of the CSV of runs, such as "pieces". The report shows who wins as each varies.
	Against []string
}

// ErrWrongRun is what Report returns, after the whole report, if a run gave a
// wrong answer, or if runs contradict each other.
var ErrWrongRun = report.ErrWrong

// Report merges the runs in the folders dirs and writes what they show. The
// same records and options always give the same bytes.
func Report(w io.Writer, dirs []string, options ReportOptions) error {
	return report.Write(w, dirs, report.Options(options))
}
