package main

import (
	"context"
	"fmt"
	"math/big"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"time"
)

// The columns of the table.
const (
	ourDefault = "auto"
	ourLinks   = "dlx"
	theirLinks = "dlx3"
)

// peers starts with the one whose time is wanted even if another is faster.
var peers = []string{theirLinks, "ssxcc", "ssmcc", "dlx6"}

// A program reads a problem on its standard input, and prints the count.
type program struct {
	name    string
	command []string
}

// A timing is the wall-clock time of a right count, or a note on why there is none.
type timing struct {
	elapsed time.Duration
	note    string
}

// The notes.
const (
	refused  = "n/a" // the program does not take multiplicities, or the problem is past its tables
	timedOut = "timeout"
	slower   = "slower"
	tooMany  = "too many"
	wrapped  = "wraps" // right modulo 2^64
)

// A row is what all programs made of one problem.
type row struct {
	name    string
	count   *big.Int
	timings map[string]timing
}

// measure runs the programs, of which the first must give the count.
func measure(ctx context.Context, p problem, programs []program, timeout time.Duration) (row, error) {
	r := row{name: p.name, timings: map[string]timing{}}
	fastestPeer := timeout
	for _, program := range programs {
		// All but these two visit each solution, which takes over a nanosecond.
		remembers := program.name == ourDefault || program.name == "dlx6"
		if !remembers && r.count.Cmp(big.NewInt(timeout.Nanoseconds())) > 0 {
			r.timings[program.name] = timing{note: tooMany}
			continue
		}
		// Only the fastest of the peers matters, so the others need not finish. The
		// margin keeps one slow start from ruling a program out.
		limit, isPeer := timeout, slices.Contains(peers, program.name)
		if isPeer {
			limit = min(limit, fastestPeer+100*time.Millisecond)
		}
		count, t, err := program.median(ctx, p, limit)
		if err != nil {
			return r, err
		}
		if t.note == timedOut && limit < timeout {
			t.note = slower
		}
		switch {
		case r.count == nil && count == nil:
			return r, fmt.Errorf("%s gave no count: %s", program.name, t.note)
		case r.count == nil:
			r.count = count
		case count == nil || count.Cmp(r.count) == 0:
		case isPeer && new(big.Int).Sub(r.count, count).TrailingZeroBits() >= 64:
			t.note = wrapped
		default:
			return r, fmt.Errorf("%s counts %v, and %s %v", program.name, count, programs[0].name, r.count)
		}
		if isPeer && t.note == "" {
			fastestPeer = min(fastestPeer, t.elapsed)
		}
		r.timings[program.name] = t
	}
	return r, nil
}

// median repeats runs that are short enough for noise to matter.
func (p program) median(ctx context.Context, input problem, timeout time.Duration) (count *big.Int, t timing, err error) {
	const maxRuns, enough = 9, 200 * time.Millisecond
	var times []time.Duration
	for total := time.Duration(0); total < enough && len(times) < maxRuns; total += t.elapsed {
		if count, t, err = p.once(ctx, input, timeout); count == nil {
			return nil, t, err
		}
		times = append(times, t.elapsed)
	}
	slices.Sort(times)
	return count, timing{elapsed: (times[len(times)/2] + times[(len(times)-1)/2]) / 2}, nil
}

var countPattern = regexp.MustCompile(`(?m)^(?:Altogether )?(\d+)(?: solution|$)`)

func (p program) once(ctx context.Context, input problem, timeout time.Duration) (*big.Int, timing, error) {
	limited, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	cmd := exec.CommandContext(limited, p.command[0], p.command[1:]...)
	cmd.Stdin = strings.NewReader(input.text)
	start := time.Now()
	output, err := cmd.CombinedOutput()
	elapsed := time.Since(start)
	match := countPattern.FindSubmatch(output)
	switch {
	case ctx.Err() != nil:
		return nil, timing{}, ctx.Err()
	case err != nil && limited.Err() != nil:
		return nil, timing{note: timedOut}, nil
	case match != nil:
		count, _ := new(big.Int).SetString(string(match[1]), 10)
		return count, timing{elapsed: elapsed}, nil
	case slices.Contains(peers, p.name):
		return nil, timing{note: refused}, nil
	}
	return nil, timing{}, fmt.Errorf("%s gave no count: %v: %s", p.command[0], err, output)
}
