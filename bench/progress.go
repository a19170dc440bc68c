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

// progressBars show one stage after another, each as a bar on a terminal and as a
// line now and then in a log. Call end before printing anything else.
type progressBars struct {
	w             io.Writer
	bar           *progressbar.ProgressBar // nil in a log
	start, logged time.Time
}

// titled returns the progress of a stage, which begins whenever it is told that nothing is done.
func (p *progressBars) titled(title string) runner.Progress {
	return func(made, total int) {
		if made == 0 {
			p.begin(title, total)
			return
		}
		// The order is random, so the mean of all runs so far predicts the rest. The
		// bar's own estimate follows the last few, and swings with every timeout.
		each := time.Since(p.start) / time.Duration(made)
		left := fmt.Sprint((each * time.Duration(total-made)).Round(time.Second), " left")
		if p.bar != nil {
			p.bar.Describe(left)
			p.bar.Set(made)
		} else if time.Since(p.logged) >= max(10*time.Second, time.Since(p.start)/10) {
			p.logged = time.Now()
			fmt.Fprintf(p.w, "%d/%d runs, %s\n", made, total, left)
		}
	}
}

func (p *progressBars) begin(title string, total int) {
	p.end()
	p.start, p.logged = time.Now(), time.Now()
	fmt.Fprintf(p.w, "%s: %d\n", title, total)
	if file, _ := p.w.(*os.File); file != nil && term.IsTerminal(int(file.Fd())) && total > 0 {
		p.bar = progressbar.NewOptions(total, progressbar.OptionSetWriter(p.w), progressbar.OptionShowCount(),
			progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false),
			progressbar.OptionSetWidth(30),
			progressbar.OptionShowDescriptionAtLineEnd(), progressbar.OptionSetRenderBlankState(true),
			progressbar.OptionThrottle(100*time.Millisecond))
	}
}

func (p *progressBars) end() {
	if p.bar != nil {
		fmt.Fprintln(p.w)
	}
	p.bar = nil
}
