//go:build unix

package bench_test

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"math"
	"math/big"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/packlab/packlab"
	"github.com/packlab/packlab/bench"
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/encode/cover"
	"github.com/packlab/packlab/exact/axis"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/setting"
)

// TestMain puts this binary on the PATH twice: as a user's program with solvers
// of its own, and as an outside solver that behaves as its arguments say.
func TestMain(m *testing.M) {
	// Many tests only wait, for a timeout or a lock, and would leave a small machine idle.
	flag.Set("test.parallel", fmt.Sprint(max(4, runtime.GOMAXPROCS(0))))
	testscript.Main(m, map[string]func(){
		"mybench": func() {
			fmt.Println("a banner, before bench.Main")
			var extra []bench.Strategy
			behaviours := "honest chatty deaf panic exit error overlap denier prover hog parent slow-start " +
				"fussy brittle idle verbose"
			for _, name := range strings.Fields(behaviours) {
				extra = append(extra, bench.Strategy{Name: "go-" + name, Solver: goSolver(name)})
			}
			bench.Main(append(extra,
				bench.Strategy{Name: "go-dial", Solver: dial{Knob: 0.5}},
				bench.Strategy{Name: "go-stacker", Solver: stacker{}},
				bench.Strategy{Name: "go-sleeper", Solver: stacker{hangs: true}},
				bench.Strategy{Name: "go-renamed", Solver: axis.New()},
			)...)
		},
		"mylab": mylab,
		"fake":  func() { fake(os.Args[1], os.Args[2:]) },
	})
}

// mylab is a user's program that runs e.toml twice from Go, and prints the records.
func mylab() {
	lab := bench.NewLab(bench.Strategy{Name: "go-dial", Solver: dial{}})
	for range 2 {
		records, err := lab.Run(context.Background(), "e.toml",
			bench.RunOptions{Out: "out", Progress: func(done, total int) {
				fmt.Printf("%d/%d ", done, total)
			}})
		fmt.Println(err)
		for _, r := range records {
			fmt.Println(r.Instance, r.Strategy, r.Status, r.Count, r.Elapsed > 0, r.Stats["work"] > 0)
		}
	}
}

const (
	slowStart = 2 * time.Second
	swollen   = 64 // MiB
)

type goSolver string

func (behaviour goSolver) Solve(ctx context.Context, p *puzzle.Puzzle, _ puzzle.Options) (puzzle.Result, error) {
	anonymous := regexp.MustCompile(`^(|warm-up|[0-9a-f]{16})$`).MatchString(p.Name)
	if p.Expect != puzzle.Unknown || p.Tilings != nil || p.Optimum != 0 || !anonymous {
		panic("the puzzle gives its verdict away")
	}
	if p.Spare() != 0 || p.Waste || len(p.Upright)+len(p.Placed) > 0 {
		panic("the puzzle has rules that the first release did not")
	}
	switch behaviour {
	case "chatty":
		fmt.Print(`{"Run":{"status":"infeasible"}}`)
	case "deaf":
		time.Sleep(time.Hour)
	case "panic":
		panic("out of ideas")
	case "exit":
		os.Exit(0)
	case "error":
		return puzzle.Result{}, errors.New("no licence")
	case "overlap":
		return puzzle.Result{Status: puzzle.Solved, Solution: make(puzzle.Solution, len(p.Pieces))}, nil
	case "denier":
		return puzzle.Result{Status: puzzle.Infeasible}, nil
	case "idle":
		return puzzle.Result{}, nil
	case "verbose":
		if p.Name != "warm-up" {
			return puzzle.Result{Status: puzzle.Infeasible, Certificate: []byte(longCertificate(12))}, nil
		}
	case "prover":
		return puzzle.Result{Status: puzzle.Infeasible, Certificate: []byte(chessboard)}, nil
	case "fussy":
		thick := func(piece puzzle.Piece) bool { return min(piece.H, piece.W) >= 2 }
		if p.Name != "warm-up" && slices.ContainsFunc(p.Pieces, thick) && len(p.Pieces) >= 2 {
			return puzzle.Result{Status: puzzle.Infeasible}, nil
		}
	case "brittle": // has two faults, of which the first shows only on small boards
		if p.Board.Area() < 3 {
			panic("too few cells")
		} else if len(p.Pieces) >= 2 {
			panic(fmt.Sprint("piece ", len(p.Pieces)))
		}
	case "hog":
		hog(400)
	case "parent":
		leaveChild("hang")
	case "slow-start":
		if p.Name == "warm-up" {
			appendLine("warmed", "")
			time.Sleep(slowStart)
		}
	}
	return packlab.Solve(ctx, p, packlab.Options{Strategy: "dlx"})
}

// A dial has settings, can count, and reports the least work when its knob is at 0.2 and its mode is b.
type dial struct {
	Knob float64
	Mode string
}

func (d *dial) Settings() []setting.Setting {
	return []setting.Setting{setting.Number("knob", &d.Knob, 0, 1, ""),
		setting.Choice("mode", &d.Mode, []string{"a", "b", "liar"}, "")}
}

func (d dial) stats(p *puzzle.Puzzle) puzzle.Stats {
	work := float64(100*len(p.Pieces)) * (1 + 20*math.Abs(d.Knob-0.2))
	if d.Mode != "b" {
		work *= 2
	}
	return puzzle.Stats{"work": int64(work), "knob": int64(100 * d.Knob)}
}

func (d dial) Solve(ctx context.Context, p *puzzle.Puzzle, _ puzzle.Options) (puzzle.Result, error) {
	if d.Mode == "liar" {
		return puzzle.Refuted("a guess", puzzle.Stats{"work": 1}), nil
	}
	result, err := packlab.Solve(ctx, p, packlab.Options{Strategy: "dlx"})
	result.Stats = d.stats(p)
	return result, err
}

func (d dial) Count(ctx context.Context, p *puzzle.Puzzle, _ puzzle.CountOptions) (*big.Int, puzzle.Stats, error) {
	result, err := packlab.Count(ctx, p, packlab.CountOptions{})
	if err == nil && d.Mode == "liar" && len(p.Pieces) >= 3 {
		result.Count.Add(result.Count, big.NewInt(1))
	}
	return result.Count, d.stats(p), err
}

func fake(behaviour string, args []string) {
	switch behaviour {
	case "honest":
		answer(args, "")
	case "exit-20":
		answer(args, "")
		os.Exit(20)
	case "logger":
		fmt.Println("starting\n{\"progress\": 0.5}")
		answer(args, "  ")
		fmt.Println("{\"done\": true}\nbye")
	case "burier":
		fmt.Print("50%\r")
		answer(args, "")
		for range 34 {
			fmt.Println(strings.Repeat("y", 1<<20))
		}
	case "linger":
		answer(args, "")
		for range time.Tick(100 * time.Millisecond) {
			fmt.Println("still here")
		}
	case "verbose":
		mebibytes, _ := strconv.Atoi(args[0])
		fmt.Printf(`{"certificate": %s, "status": "infeasible"}`, longCertificate(mebibytes))
	case "say":
		fmt.Print(strings.Join(args, "\n"))
	case "units": // works the more, the more pieces are 1 x 1
		var p puzzle.Puzzle
		json.NewDecoder(os.Stdin).Decode(&p)
		result, _ := packlab.Solve(context.Background(), &p, packlab.Options{})
		json.NewEncoder(os.Stdout).Encode(map[string]any{"status": result.Status, "solution": result.Solution,
			"stats": map[string]int{"units": 1 + units(&p)}})
	case "mutter":
		fmt.Fprint(os.Stderr, strings.Join(args, "\n"))
	case "progress":
		fmt.Println("1 solutions")
		time.Sleep(time.Hour)
	case "cover":
		problem, _ := cover.Read(os.Stdin, cover.ReadOptions{})
		result, _ := packlab.SolveCover(context.Background(), problem, packlab.Options{})
		json.NewEncoder(os.Stdout).Encode(map[string]any{"status": result.Status, "solution": result.Solution})
	case "count-covers":
		problem, _ := cover.Read(os.Stdin, cover.ReadOptions{})
		result, _ := packlab.CountCovers(context.Background(), problem, packlab.CountOptions{})
		fmt.Fprintf(os.Stderr, "0 solutions so far\n%sAltogether %v solutions.\n", strings.Repeat("log\n", 1000),
			result.Count)
	case "hang":
		time.Sleep(time.Hour)
	case "flood":
		for line := strings.Repeat("y", 1<<12); ; time.Sleep(10 * time.Microsecond) {
			fmt.Println(line)
			fmt.Fprintln(os.Stderr, line)
		}
	case "crash":
		fmt.Fprintln(os.Stderr, "assertion failed")
		syscall.Kill(os.Getpid(), syscall.SIGKILL)
	case "hog":
		hog(400)
	case "swell":
		touch(swollen)
		answer(args, "")
	case "nibble":
		hog(50)
	case "hogs": // each within the limit, and together past it
		for range 4 {
			leaveChild("nibble")
		}
		time.Sleep(time.Hour)
	case "parent":
		leaveChild("hang")
		answer(args, "")
	case "stuck-parent":
		leaveChild("hang")
		time.Sleep(time.Hour)
	case "gate": // answers unless the file "closed" exists and this is call number 4 or later
		appendLine("calls", "call")
		calls, _ := os.ReadFile("calls")
		for strings.Count(string(calls), "\n") >= 4 && exists("closed") {
			if !exists("waiting") {
				leaveChild("hang")
				appendLine("waiting", "")
			}
			time.Sleep(5 * time.Millisecond)
		}
		answer(args, "")
	}
}

// answer solves the puzzle in the named file or on standard input.
func answer(args []string, indent string) {
	var input []byte
	if len(args) > 0 {
		input, _ = os.ReadFile(args[0])
	} else {
		input, _ = io.ReadAll(os.Stdin)
	}
	var p puzzle.Puzzle
	if err := json.Unmarshal(input, &p); err != nil || p.Expect != puzzle.Unknown || p.Tilings != nil ||
		p.Name != record.Hash(&p) {
		panic("no puzzle, or one that gives its verdict away")
	}
	result, _ := packlab.Solve(context.Background(), &p, packlab.Options{Strategy: "dlx"})
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetIndent("", indent)
	encoder.Encode(map[string]any{"status": result.Status, "solution": result.Solution,
		"stats": map[string]any{"nodes": 7, "note": "x"}})
}

func units(p *puzzle.Puzzle) int {
	return len(slices.DeleteFunc(slices.Clone(p.Pieces), func(piece puzzle.Piece) bool { return piece.H*piece.W > 1 }))
}

// touch makes so many MiB resident.
func touch(mebibytes int) []byte {
	memory := make([]byte, mebibytes<<20)
	for i := 0; i < len(memory); i += 4096 {
		memory[i] = 1
	}
	return memory
}

// hog holds so many MiB for ever.
func hog(mebibytes int) {
	memory := touch(mebibytes)
	time.Sleep(time.Hour)
	runtime.KeepAlive(memory)
}

// leaveChild starts a process that keeps our output open and, on Linux, leaves
// our session. It notes the process and this one in the file "pids".
func leaveChild(behaviour string) {
	child := exec.Command("fake", behaviour)
	child.Stdout, child.Stderr, child.SysProcAttr = os.Stdout, os.Stderr,
		&syscall.SysProcAttr{Setsid: runtime.GOOS == "linux"}
	if err := child.Start(); err != nil {
		panic(err)
	}
	appendLine("pids", fmt.Sprint(child.Process.Pid, os.Getpid()))
}

func appendLine(path, line string) {
	file, _ := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	fmt.Fprintln(file, line)
	file.Close()
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
