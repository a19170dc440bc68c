package process

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"sync"
	"time"
)

const (
	// sampleEvery bounds how far past its memory limit a program can grow: by some
	// tens of MiB, at the speed that a kernel hands out pages.
	sampleEvery = 10 * time.Millisecond
	// fewestSamples is how many it takes to stand for a peak. Fewer may have seen
	// only a program that was still being loaded.
	fewestSamples = 10
)

// watch runs one program until it exits or exceeds a limit, then kills whatever
// is left of it. A program that cannot start is an outcome, not an error.
func watch(ctx context.Context, request Request) (Outcome, error) {
	cmd, err := request.command()
	if err != nil {
		return Outcome{}, err
	}
	output, err := newOutput(request)
	if err != nil {
		return Outcome{}, err
	}
	drain, err := connect(cmd, request.Stdin, output.stdout, output.stderr)
	if err != nil {
		return Outcome{}, err
	}
	start := time.Now()
	tree, err := startTree(cmd)
	if err != nil {
		drain()
		return Outcome{Exit: err.Error()}, nil
	}
	exited := make(chan time.Duration, 1)
	go func() {
		cmd.Wait() // cmd.ProcessState says how it ended
		exited <- time.Since(start)
	}()

	var outcome Outcome
	deadline, samples := time.After(request.Timeout-time.Since(start)), 0
	for running := true; running; {
		select {
		case outcome.Wall = <-exited:
			running = false
		case <-ctx.Done():
			tree.kill()
			outcome.Wall, running = <-exited, false
		case <-deadline:
			outcome.Exceeded = TimeLimit
			tree.kill()
		case <-time.After(sampleEvery):
			samples++
			outcome.PeakMemory = max(outcome.PeakMemory, tree.sample(request.Memory))
			if outcome.PeakMemory > request.Memory {
				tree.kill()
			}
		}
	}
	cpu, peak := tree.finish()
	drain()
	outcome.CPU, outcome.PeakMemory = cpu, max(outcome.PeakMemory, peak)
	if outcome.PeakMemory > request.Memory {
		outcome.Exceeded = MemoryLimit
	} else if peak == 0 && samples < fewestSamples && !request.Self { // a worker adds its own peak
		outcome.PeakMemory = 0
	}
	outcome.Exit = cmd.ProcessState.String()
	output.fill(&outcome)
	return outcome, nil
}

func (r Request) command() (cmd *exec.Cmd, err error) {
	if r.Self {
		return copyOfSelf(RoleWorker, os.Args[1:])
	}
	cmd = exec.Command(r.Args[0], r.Args[1:]...)
	cmd.Dir = r.Dir
	return cmd, nil
}

// connect gives cmd pipes of our own, since cmd.Wait would wait on those of
// os/exec for as long as any child holds them. Call drain when all are dead.
func connect(cmd *exec.Cmd, stdin []byte, stdout, stderr io.Writer) (drain func(), err error) {
	inRead, inWrite, inErr := os.Pipe()
	outRead, outWrite, outErr := os.Pipe()
	errRead, errWrite, errErr := os.Pipe()
	if err := errors.Join(inErr, outErr, errErr); err != nil {
		return nil, err
	}
	cmd.Stdin, cmd.Stdout, cmd.Stderr = inRead, outWrite, errWrite
	var copies sync.WaitGroup
	copies.Go(func() { io.Copy(inWrite, bytes.NewReader(stdin)); inWrite.Close() })
	copies.Go(func() { io.Copy(stdout, outRead); outRead.Close() })
	copies.Go(func() { io.Copy(stderr, errRead); errRead.Close() })
	return func() {
		inRead.Close()
		outWrite.Close()
		errWrite.Close()
		// Outside Linux a child can escape us, and keep its ends open.
		giveUp := time.AfterFunc(5*time.Second, func() { inWrite.Close(); outRead.Close(); errRead.Close() })
		copies.Wait()
		giveUp.Stop()
	}, nil
}
