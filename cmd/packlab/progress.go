package main

import (
	"fmt"
	"io"
	"math"
	"sync"
	"sync/atomic"
	"time"
)

// showProgress prints what describe says after the time spent, until stop is
// called: on a terminal in place, and elsewhere in lines that come ever more rarely.
func showProgress(stderr io.Writer, name string, describe func(spent time.Duration) string) (stop func()) {
	const clearLine = "\r\x1b[K"
	var showing sync.WaitGroup
	start, done, width := time.Now(), make(chan struct{}), terminalWidth(stderr)
	showing.Go(func() {
		for wait, shown := time.Second, false; ; shown = true {
			select {
			case <-done:
				if shown && width > 0 {
					fmt.Fprint(stderr, clearLine)
				}
				return
			case <-time.After(wait):
			}
			line := labelled(name, describe(time.Since(start)))
			if width > 0 {
				fmt.Fprintf(stderr, "%s%.*s", clearLine, width-1, line)
			} else {
				fmt.Fprintln(stderr, line)
				wait = min(2*wait, time.Minute)
			}
		}
	})
	return func() { close(done); showing.Wait() }
}

// showCountProgress shows the last estimate given to report, until stop is called.
func showCountProgress(stderr io.Writer, name string) (report func(float64), stop func()) {
	var fraction atomic.Uint64
	stop = showProgress(stderr, name, func(spent time.Duration) string {
		return describeProgress(math.Float64frombits(fraction.Load()), spent)
	})
	return func(f float64) { fraction.Store(math.Float64bits(f)) }, stop
}

func describeProgress(fraction float64, spent time.Duration) string {
	text := fmt.Sprintf("counting for %v, ", spent.Round(time.Second))
	switch percent := 100 * fraction; {
	case percent == 0:
		return text + "no estimate of progress yet"
	case percent < 1:
		return text + fmt.Sprintf("an estimated %.1g%% done", percent)
	default:
		return text + fmt.Sprintf("an estimated %d%% done", min(int(percent), 99))
	}
}
