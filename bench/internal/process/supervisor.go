// Package process runs programs under limits on time and memory that cover
// their children too.
//
// A program is not started by the caller but by a supervisor, a second copy of the
// caller's executable that watches one program at a time. That buys three things.
// Whatever descends from a supervisor belongs to its current run, so nothing hides by
// changing session or parent. A supervisor outlives a caller that is killed, and
// then clears up. And it is in a process group of its own, so that Ctrl-C reaches
// the caller alone and no program's death of it is mistaken for a crash.
package process

import (
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"time"
)

// roleVariable tells a copy of this executable what it was started for.
const roleVariable = "PACKLAB_BENCH_ROLE"

// The roles of a copy.
const (
	RoleSupervisor = "supervisor" // must call Serve
	RoleWorker     = "worker"     // was started by a Request with Self set
)

// TakeRole returns this process's role, or "" if it is no copy. Its children
// will not inherit the role.
func TakeRole() string {
	role := os.Getenv(roleVariable)
	os.Unsetenv(roleVariable)
	return role
}

// A Request describes one program to run.
type Request struct {
	Args    []string // the program and its arguments; no shell reads them
	Self    bool     // run a copy of this executable as RoleWorker, in place of Args
	Dir     string
	Stdin   []byte
	Timeout time.Duration
	Memory  int64 // resident bytes of all its processes together
	// Pattern is a regular expression whose group is the answer, in standard output or
	// else in standard error. Without one, the answer is a JSON object with a status.
	Pattern string
}

// A Limit is what a supervisor stopped a program for.
type Limit int

// The limits.
const (
	NoLimit Limit = iota
	TimeLimit
	MemoryLimit
)

// An Outcome is what became of a program and its children, all of which are dead.
type Outcome struct {
	Exceeded   Limit
	Exit       string   // such as "exit status 1", or why it could not start
	Stdout     []byte   // its end
	Stderr     string   // shortened to its start and end
	StderrTail []byte   // its end, as it was written
	Answers    []Answer // in order, and of a flood only some and the last; a worker's are not looked for
	Wall, CPU  time.Duration
	PeakMemory int64 // 0 if it was too small and too brief to measure
}

// A Supervisor runs one program at a time.
type Supervisor struct {
	// Scratch is a folder for a program's files. It is emptied after each run,
	// and goes when the supervisor does.
	Scratch string

	cmd      *exec.Cmd
	lifeline io.Closer // the supervisor kills its program and exits when this closes
	requests *gob.Encoder
	outcomes *gob.Decoder
}

// StartSupervisor starts a copy of this executable with args, which must lead it to
// call TakeRole and act on it.
func StartSupervisor(args []string) (*Supervisor, error) {
	if os.Getenv(roleVariable) != "" { // or copies would start copies for ever
		return nil, errors.New("this program was started again as a worker, but did not reach bench.Main")
	}
	cmd, err := copyOfSelf(RoleSupervisor, args)
	if err != nil {
		return nil, err
	}
	cmd.SysProcAttr = ownGroup()
	cmd.Stderr = os.Stderr
	in, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	out, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	s := &Supervisor{cmd: cmd, lifeline: in}
	s.requests, s.outcomes = gob.NewEncoder(in), gob.NewDecoder(afterGreeting(out))
	if err := s.outcomes.Decode(&s.Scratch); err != nil {
		s.Close()
		return nil, fmt.Errorf("the process that watches the runs did not start: %w", err)
	}
	return s, nil
}

// Run runs one program to its end. After an error, which is never the
// program's fault, the supervisor is of no more use.
func (s *Supervisor) Run(ctx context.Context, request Request) (Outcome, error) {
	defer context.AfterFunc(ctx, func() { s.lifeline.Close() })()
	var outcome Outcome
	err := s.requests.Encode(request)
	if err == nil {
		err = s.outcomes.Decode(&outcome)
	}
	if ctx.Err() != nil {
		return Outcome{}, context.Cause(ctx)
	}
	if err != nil {
		return Outcome{}, fmt.Errorf("the process that watches the runs has gone: %w", err)
	}
	return outcome, nil
}

// Close ends the supervisor and waits until nothing that it started is left.
func (s *Supervisor) Close() {
	s.lifeline.Close()
	s.cmd.Wait() // Run has reported any failure
}

// Serve is the supervisor's side of Run. It returns when ctx or its input ends.
func Serve(ctx context.Context, in io.Reader, out io.Writer) error {
	runtime.LockOSThread() // Linux kills a child when the thread that started it ends
	if err := adoptOrphans(); err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	requests := make(chan Request, 1)
	go func() {
		defer cancel()
		for decoder := gob.NewDecoder(in); ; {
			var request Request
			if decoder.Decode(&request) != nil {
				return
			}
			requests <- request
		}
	}()
	scratch, err := os.MkdirTemp("", "packlab-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	outcomes := gob.NewEncoder(out)
	io.WriteString(out, greeting) // an error comes again at the next write
	if err := outcomes.Encode(scratch); err != nil {
		return err
	}
	for {
		select {
		case <-ctx.Done():
			return nil
		case request := <-requests:
			outcome, err := watch(ctx, request)
			if ctx.Err() != nil {
				return nil
			}
			if err := errors.Join(err, empty(scratch)); err != nil {
				return err
			}
			if err := outcomes.Encode(outcome); err != nil {
				return err
			}
		}
	}
}

func empty(dir string) error {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		err = errors.Join(err, os.RemoveAll(filepath.Join(dir, entry.Name())))
	}
	return err
}

// Executable returns a path to the running executable. On Linux it still leads
// there after the file is rebuilt, so that no run is made by another build.
func Executable() (string, error) {
	if runtime.GOOS == "linux" {
		return "/proc/self/exe", nil
	}
	return os.Executable()
}

func copyOfSelf(role string, args []string) (*exec.Cmd, error) {
	path, err := Executable()
	if err != nil {
		return nil, err
	}
	return &exec.Cmd{
		Path: path,
		Args: append([]string{os.Args[0]}, args...),
		Env:  append(os.Environ(), roleVariable+"="+role),
	}, nil
}
