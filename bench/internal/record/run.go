// Package record defines the folder that a bench writes and a report reads:
//
//	manifest.json      the resolved experiment, the build and the machine
//	boards.jsonl       the instances that are puzzles, one a line
//	covers/HASH.dlx    those that are exact-cover problems, one a file
//	runs.jsonl         one line a run, appended as the run ends
//	runs-I-of-N.jsonl  the same, for shard I of N
//	output/            what the runs printed that crashed or may be wrong
//	opinions/          the second opinions on claims, a file for each instance
//	replaced/N/        the runs that the Nth --rerun set aside, as a folder of their own
package record

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"

	"github.com/packlab/packlab/puzzle"
)

// Version is the format of the manifest and of each run.
const Version = 1

// Status is how a run ended.
type Status string

// The ways in which a run can end.
const (
	Solved     Status = "solved"     // with a verified tiling or exact cover, or a packing that is said to be optimal
	Infeasible Status = "infeasible" // with the claim that there is none
	Counted    Status = "counted"    // with a claim of how many there are
	Unknown    Status = "unknown"    // the solver gave up, or reached its work limit
	Timeout    Status = "timeout"
	Memout     Status = "memout"
	Crash      Status = "crash" // without a well-formed answer
	Wrong      Status = "wrong" // with an answer that is false
)

// Decided reports whether the run settled its board.
func (s Status) Decided() bool { return s == Solved || s == Infeasible || s == Counted }

// Failed reports whether the run shows a fault in its solver.
func (s Status) Failed() bool { return s == Crash || s == Wrong }

// Limits are what a run may spend. Zero is no limit, or one that is not known.
type Limits struct {
	Threads int     `json:"threads"`
	Timeout float64 `json:"timeout_seconds,omitempty"`
	Memory  int64   `json:"memory_limit_bytes,omitempty"`
	MaxWork int64   `json:"max_work,omitempty"`
}

// A Key identifies a run within a folder.
type Key struct {
	Instance string `json:"instance"`
	Strategy string `json:"strategy"`
	Seed     uint64 `json:"seed"`
}

// A Run is the record of one strategy on one instance with one seed.
type Run struct {
	Version int `json:"version"`
	Key
	Family string `json:"family,omitempty"`
	Status Status `json:"status"`
	Reason string `json:"reason,omitempty"` // explains any status but Solved and Counted
	// Count is what a Counted run claims, and a Wrong one if its count is the fault.
	// It is in decimal without leading zeros, so equal counts are equal text.
	Count string `json:"count,omitempty"`
	// Certified says that a certificate has been checked, and proves the run's Infeasible or its Bound.
	// The certificate itself, of perhaps megabytes, is in no record.
	Certified bool `json:"certified,omitempty"`
	// Uncertified says why a certificate that was asked for, or given, has come to nothing.
	Uncertified string `json:"uncertified,omitempty"`
	// Packing is the best that a run of Height or Area has found, whatever its status.
	Packing
	// Trace is how it came there. Its last point is the Packing. Earlier releases kept none.
	Trace Trace `json:"trace,omitempty"`
	// Below is the bound about which a second opinion was asked, if it was asked no more than that.
	Below int `json:"below,omitempty"`
	// Output is the file that holds what the solver printed, relative to the folder
	// and with forward slashes. It is kept, unless it is empty, for a Crash, for a
	// Wrong run, and for a claim that other runs may yet show to be wrong.
	Output string `json:"output,omitempty"`

	Seconds         float64      `json:"seconds"` // on the wall clock, encoding included
	CPUSeconds      float64      `json:"cpu_seconds,omitempty"`
	EncodingSeconds float64      `json:"encoding_seconds,omitempty"`
	SearchSeconds   float64      `json:"search_seconds,omitempty"`
	PeakMemory      int64        `json:"peak_memory_bytes,omitempty"` // resident, children included
	Stats           puzzle.Stats `json:"stats,omitempty"`

	Limits
	Build string `json:"build,omitempty"` // a Build's ID
	CPU   string `json:"cpu,omitempty"`   // the model: a cluster's nodes may differ

	// Solution is only for drawing, so one for each instance is enough. Every Packing has its own.
	Solution puzzle.Solution `json:"solution,omitempty"`
	// Options are the solution of an exact-cover problem, numbered from 0. One for each instance is kept.
	Options []int `json:"options,omitempty"`
}

// A Packing is a box that has been verified to hold the pieces, with a claim of
// how much smaller one could be. Either half may be absent, and the zero value is neither.
type Packing struct {
	Height int `json:"height,omitempty"`
	Width  int `json:"width,omitempty"`
	Value  int `json:"value,omitempty"` // its height or its area, as the task has it
	Bound  int `json:"bound,omitempty"` // no packing is said to have a lower value
}

func (p Packing) wellFormed() bool {
	if p == (Packing{Bound: p.Bound}) {
		return p.Bound >= 0
	}
	measured := p.Value == p.Height || p.Value == p.Height*p.Width
	return min(p.Height, p.Width) > 0 && measured && 0 <= p.Bound && p.Bound <= p.Value
}

// Claims reports whether the run says something of its instance that is not known to be false.
func (r *Run) Claims() bool { return r.Status.Decided() || r.Packing != Packing{} && r.Status != Wrong }

// check reports what makes r unusable.
func (r *Run) check() error {
	switch {
	case r.Instance == "" || r.Strategy == "":
		return errors.New("a run needs an instance and a strategy")
	case !slices.Contains([]Status{Solved, Infeasible, Counted, Unknown, Timeout, Memout, Crash, Wrong}, r.Status):
		return fmt.Errorf("%q is not a status", r.Status)
	case (r.Status == Counted || r.Count != "") && !decimal.MatchString(r.Count):
		return errors.New("a count is a string of digits, without leading zeros")
	case !r.wellFormed():
		return errors.New("a packing needs both sides, its height or area as its value, and no bound above that")
	case r.Seconds == noSeconds:
		return errors.New("a run needs its seconds")
	}
	return errors.Join(checkTimes(r.Seconds, r.Timeout), r.Trace.check())
}

var decimal = regexp.MustCompile(`^(0|[1-9][0-9]*)$`)

// noSeconds stands for an absent time, which must not pass for an instant one.
const noSeconds = -math.MaxFloat64

func checkTimes(seconds ...float64) error {
	if slices.Min(seconds) < 0 || slices.Max(seconds) > math.MaxInt64/1e9 { // what a time.Duration holds
		return errors.New("a time is negative, or too long to be true")
	}
	return nil
}
