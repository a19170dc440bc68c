// Package quantity reads times, sizes and shards, alike in flags and in experiment files.
package quantity

import (
	"fmt"
	"math"
	"strconv"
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

// Shard reads "I/N": share I, from 1, of N.
func Shard(text string) (index, count int, err error) {
	first, second, _ := strings.Cut(text, "/")
	index, indexErr := strconv.Atoi(first)
	count, countErr := strconv.Atoi(second)
	if indexErr != nil || countErr != nil || index < 1 || index > count {
		return 0, 0, fmt.Errorf("a shard is I/N with I from 1 to N, not %q", text)
	}
	return index, count, nil
}
