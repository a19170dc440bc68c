package main

import (
	"fmt"
	"io"
	"sync"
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
