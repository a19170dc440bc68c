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
	// List adds every one of the "pairs", "instances" or "runs". In CSV, which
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
}

// ErrWrongRun is what Report returns, after the whole report, if a run gave a wrong answer.
var ErrWrongRun = report.ErrWrong

// Report merges the runs in the folders dirs and writes what they show. The
// same records and options always give the same bytes.
func Report(w io.Writer, dirs []string, options ReportOptions) error {
	return report.Write(w, dirs, report.Options(options))
}
