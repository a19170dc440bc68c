//go:build unix

package bench_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/packlab/packlab/bench/internal/record"
)

// A lab is a folder with the experiment e.toml, whose records go to out.
type lab struct {
	*testing.T
	dir string
}

// tileable has a tiling, and does not say so.
const tileable = `{"name": "b", "board": ["000", "00 "], "pieces": [[2, 2], [1, 1]]}`

func newLab(t *testing.T, experiment string) lab {
	t.Parallel()
	l := lab{t, filepath.Join(t.TempDir(), "it's 50%a $HOME")}
	l.write("tmp/.keep", "")
	l.write("e.toml", experiment)
	l.write("b.json", tileable)
	return l
}

// outside returns the table of a solver that runs fake with args.
func outside(name, input string, args ...string) string {
	command, _ := json.Marshal(append([]string{"fake"}, args...))
	return fmt.Sprintf("\n[[external]]\nname = %q\ninput = %q\ncommand = %s\n", name, input, command)
}

// competitor takes a strategy's name, or the table of an outside solver called x. It skips
// the test if that is a SAT solver that is not installed.
func competitor(t *testing.T, solver string) (strategy, table string) {
	for _, program := range []string{"cadical", "minisat", "picosat"} {
		if _, err := exec.LookPath(program); err != nil && strings.Contains(solver, program) {
			t.Skip(err)
		}
	}
	if strings.Contains(solver, "[[external]]") {
		return "x", solver
	}
	return solver, ""
}

func (l lab) path(name string) string { return filepath.Join(l.dir, name) }

func (l lab) check(err error) {
	l.Helper()
	if err != nil {
		l.Fatal(err)
	}
}

func (l lab) write(name, content string) {
	l.Helper()
	l.check(os.MkdirAll(filepath.Dir(l.path(name)), 0o777))
	l.check(os.WriteFile(l.path(name), []byte(content), 0o777))
}

func (l lab) read(name string) string {
	l.Helper()
	data, err := os.ReadFile(l.path(name))
	l.check(err)
	return string(data)
}

// edit changes the experiment.
func (l lab) edit(old, new string) {
	l.Helper()
	if !strings.Contains(l.read("e.toml"), old) {
		l.Fatalf("the experiment has no %q", old)
	}
	l.write("e.toml", strings.Replace(l.read("e.toml"), old, new, 1))
}

// A job is a running command, in a process group of its own as a shell would have it.
type job struct {
	lab
	*exec.Cmd
	output bytes.Buffer
}

func (l lab) launch(command ...string) *job {
	l.Helper()
	j := &job{lab: l, Cmd: exec.Command(command[0], command[1:]...)}
	j.Dir, j.Stdout, j.Stderr, j.SysProcAttr = l.dir, &j.output, &j.output, &syscall.SysProcAttr{Setpgid: true}
	j.Env = append(j.Environ(), "TMPDIR="+l.path("tmp"))
	l.check(j.Start())
	l.Cleanup(func() { j.Process.Kill() })
	return j
}

func (l lab) start(args ...string) *job {
	return l.launch(append([]string{"mybench", "e.toml", "--out", "out"}, args...)...)
}

// ends waits for the job, and checks its exit status and that it printed each of phrases.
func (j *job) ends(status int, phrases ...string) {
	j.Helper()
	j.Wait()
	if got := j.ProcessState.ExitCode(); got != status {
		j.Fatalf("exit status %d, want %d:\n%s", got, status, &j.output)
	}
	for _, phrase := range phrases {
		if !strings.Contains(j.output.String(), phrase) {
			j.Fatalf("no %q in:\n%s", phrase, &j.output)
		}
	}
}

func (l lab) folder() *record.Folder {
	l.Helper()
	folder, err := record.Read(l.path("out"))
	l.check(err)
	return folder
}

// complete checks that out holds each of so many runs once, all solved, and nothing else.
func (l lab) complete(runs int) {
	l.Helper()
	folder, seen := l.folder(), map[record.Key]int{}
	for _, run := range folder.Runs {
		if seen[run.Key]++; run.Status != record.Solved {
			l.Errorf("%v: %s: %s", run.Key, run.Status, run.Reason)
		}
	}
	for _, key := range folder.Manifest.Keys() {
		if seen[key] != 1 {
			l.Errorf("%v has %d records", key, seen[key])
		}
	}
	if len(folder.Runs) != runs || len(folder.Damaged) > 0 {
		l.Errorf("%d runs and the damaged lines %q, want %d and none", len(folder.Runs), folder.Damaged, runs)
	}
}

func (l lab) await(what string, happened func() bool) {
	l.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !happened(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			l.Fatalf("still waiting until %s", what)
		}
	}
}

func (l lab) awaitGate() {
	l.Helper()
	l.await("a run waits at the gate", func() bool { return exists(l.path("waiting")) })
}

// nothingLeft checks that no process that a solver noted, and no scratch file, remains.
func (l lab) nothingLeft() {
	l.Helper()
	for _, word := range strings.Fields(l.read("pids")) {
		pid, err := strconv.Atoi(word)
		l.check(err)
		l.await("process "+word+" is gone", func() bool { return syscall.Kill(pid, 0) != nil })
	}
	l.await("the scratch folder is gone", func() bool {
		entries, _ := os.ReadDir(l.path("tmp"))
		return len(entries) == 1
	})
}
