package bench

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"
	"time"

	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/bench/internal/runner"
	"github.com/packlab/packlab/bench/internal/study"
	"github.com/packlab/packlab/puzzle"
)

// A Lab runs experiments for a Go program. Make it with [NewLab].
type Lab struct{ extra []Strategy }

// NewLab returns a lab with extra strategies beside the built-in ones.
//
// Call it first thing in main, or in TestMain. The program is started again, with
// the same arguments, for every run. In such a copy NewLab makes the run and exits.
func NewLab(extra ...Strategy) *Lab {
	p := program{extra: extra, stdin: os.Stdin, stdout: os.Stdout}
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()
	switch isCopy, err := p.serve(ctx); {
	case err != nil:
		fmt.Fprintln(os.Stderr, err)
		os.Exit(2)
	case isCopy:
		os.Exit(0)
	}
	return &Lab{extra}
}

// RunOptions are the flags of "packlab bench" that a Lab has. The zero value works.
type RunOptions struct {
	Out       string   // the folder for the records; the default is packlab-runs/NAME
	Jobs      int      // runs to make at once; 0 is 1
	Quick     bool     // take the experiment's small version
	Rerun     []string // strategies whose runs are to be set aside and made again
	MixBuilds bool     // add to records that another build made

	Warn     func(message string)  // if not nil, is given the warnings
	Progress func(done, total int) // if not nil, is called before the first new run and after each
}

// A Record is one run of one strategy on one instance.
type Record struct {
	Instance, Family, Strategy string
	Seed                       uint64

	// Status is "solved", "infeasible", "counted", "unknown", "timeout", "memout",
	// "crash" or "wrong". As in a report, it is "wrong" also if only other runs show that.
	Status   string
	Reason   string
	Count    *big.Int // what the run claimed, if it counted
	Disputed bool     // another run contradicts it, and nothing says which is right
	// Unconfirmed says that nothing confirms its claim, so a report takes it for undecided.
	Unconfirmed bool

	// In the tasks height and area: the value of its best packing, whatever its status, and
	// its claim that none is below Bound. Both are 0 if it has no packing.
	Value, Bound int

	Elapsed, CPU time.Duration
	PeakMemory   int64 // in bytes; 0 if it was too small to measure
	Stats        puzzle.Stats
	Output       string // the path of what it printed, if that was kept
}

// Run makes the runs that the experiment file asks for and its folder lacks. It
// returns the folder's records, by instance, then strategy, then seed. If one is wrong
// or disputed, it also returns [ErrWrongRun].
// After any other error, a second call goes on from there.
func (l *Lab) Run(ctx context.Context, experimentFile string, options RunOptions) ([]Record, error) {
	p := program{extra: l.extra, file: experimentFile, quick: options.Quick, stdin: os.Stdin}
	p.Options = runner.Options{
		Out: options.Out, Jobs: cmp.Or(options.Jobs, 1), Rerun: options.Rerun, MixBuilds: options.MixBuilds,
		SelfArgs: os.Args[1:], Warn: options.Warn,
	}
	if p.Warn == nil {
		p.Warn = func(string) {}
	}
	if options.Progress == nil {
		options.Progress = func(int, int) {}
	}
	e, err := p.load(ctx, "")
	if err != nil {
		return nil, err
	}
	if err := p.chooseFolder(e, ""); err != nil {
		return nil, err
	}
	if err := runner.Run(ctx, e, p.Options, options.Progress, nil); err != nil {
		return nil, err
	}
	folder, err := record.Read(p.Out)
	if err != nil {
		return nil, err
	}
	return recordsIn(folder)
}

// recordsIn judges a folder's runs as a report does.
func recordsIn(folder *record.Folder) (records []Record, err error) {
	s, err := study.New([]*study.Source{{Folder: folder}}, study.Options{})
	if err != nil {
		return nil, err
	}
	for _, board := range s.Boards {
		for _, competitor := range s.Competitors {
			for _, run := range board.Runs(competitor) {
				records = append(records, recordOf(run))
			}
		}
	}
	if s.Faulty() {
		err = ErrWrongRun
	}
	return records, err
}

func recordOf(run *study.Run) Record {
	r := Record{
		Instance: run.Instance, Family: run.Family, Strategy: run.Strategy, Seed: run.Seed,
		Status: string(run.Status), Reason: run.Reason, Disputed: run.Disputed, Unconfirmed: run.Unconfirmed,
		Value: run.Value, Bound: run.Bound, PeakMemory: run.PeakMemory, Stats: run.Stats,
		Elapsed: time.Duration(run.Seconds * 1e9), CPU: time.Duration(run.CPUSeconds * 1e9),
	}
	r.Count, _ = new(big.Int).SetString(run.Count, 10) // nil if there is none
	if run.Output != "" {
		r.Output = filepath.Join(run.Source.Path, run.Output)
	}
	return r
}
