// Package quantity reads times and sizes, alike in flags and in experiment files.
package quantity

import (
	"math"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
)

// Duration reads "1m30s" or "500 ms", or a number of seconds.
func Duration(text string) (d time.Duration, ok bool) {
	text = strings.ToLower(strings.ReplaceAll(text, " ", ""))
	if strings.Trim(text, "-0123456789.") == "" {
		text += "s"
	}
	d, err := time.ParseDuration(text)
	return d, err == nil
}

// Bytes reads a size above 0, such as "512MiB" or "1.5 GB".
func Bytes(text string) (bytes int64, ok bool) {
	size, err := humanize.ParseBytes(text)
	// humanize drops commas, which would read "1,5GiB" as 15.
	return int64(size), err == nil && !strings.Contains(text, ",") && 0 < size && size <= math.MaxInt64
}
