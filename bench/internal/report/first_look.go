package report

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/packlab/packlab"
	"github.com/packlab/packlab/bench/internal/document"
)

// WriteFirstLook reports on a folder to someone who is new to packlab. It says on one
// screen what each strategy is and how it did, and saves the rest as a page in the folder.
func WriteFirstLook(w io.Writer, dir string) error {
	out, err := Make([]string{dir}, Options{Format: "html"})
	if err != nil {
		return err
	}
	page := filepath.Join(dir, "report.html")
	return out.Deliver(func(html []byte) error {
		if err := os.WriteFile(page, html, 0o666); err != nil {
			return err
		}
		if err := out.firstLook().WriteTerminal(w); err != nil {
			return err
		}
		_, err := fmt.Fprintln(w, "The full report, with plots:", page)
		return err
	})
}

func (r report) firstLook() document.Document {
	r.options.Format = "table"
	summaries := r.Overall.Summaries
	columns := slices.DeleteFunc(r.summaryColumns(summaries), func(c column) bool {
		return !slices.Contains([]string{"decided", "timeouts", "gave up", "median", "95th"}, c.heading)
	})
	table := summaryTable("strategy", labels(summaries), summaries, columns)
	results := document.Section{Tables: []document.Table{table}}
	builtIn := packlab.Strategies()
	for _, s := range summaries {
		if i := slices.IndexFunc(builtIn, func(b packlab.Strategy) bool { return b.Name == s.Label }); i >= 0 {
			results.Items = append(results.Items, s.Label+": "+builtIn[i].Summary)
		}
	}
	verdicts := document.Section{Items: verdicts(r.KeyPairs())}
	title := r.extent() + " Ranges are 95% intervals."
	return document.Document{Title: title, Sections: withContent(append(r.faults(), results, verdicts))}
}
