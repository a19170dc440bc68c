package bench

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/packlab/packlab/bench/internal/runner"
)

// newProgress shows progress as a bar on a terminal, and as a line now and then
// in a log. Call done before printing anything else.
func newProgress(w io.Writer, title string) (progress runner.Progress, done func()) {
	file, _ := w.(*os.File)
	terminal := file != nil && term.IsTerminal(int(file.Fd()))
	var bar *progressbar.ProgressBar
	var start, logged time.Time
	progress = func(made, total int) {
		if made == 0 {
			start, logged = time.Now(), time.Now()
			fmt.Fprintf(w, "%s: %d\n", title, total)
			if terminal && total > 0 {
				bar = progressbar.NewOptions(total, progressbar.OptionSetWriter(w), progressbar.OptionShowCount(),
					progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false), progressbar.OptionSetWidth(30),
					progressbar.OptionShowDescriptionAtLineEnd(), progressbar.OptionSetRenderBlankState(true),
					progressbar.OptionThrottle(100*time.Millisecond))
			}
			return
		}
		// The order is random, so the mean of all runs so far predicts the rest. The
		// bar's own estimate follows the last few, and swings with every timeout.
		left := fmt.Sprint((time.Since(start) / time.Duration(made) * time.Duration(total-made)).Round(time.Second), " left")
		if terminal {
			bar.Describe(left)
			bar.Set(made)
		} else if time.Since(logged) >= max(10*time.Second, time.Since(start)/10) {
			logged = time.Now()
			fmt.Fprintf(w, "%d/%d runs, %s\n", made, total, left)
		}
	}
	return progress, func() {
		if bar != nil {
			fmt.Fprintln(w)
		}
	}
}
