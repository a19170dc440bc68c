package mutate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/bench/internal/study"
	"github.com/packlab/packlab/bench/internal/trial"
	"github.com/packlab/packlab/puzzle"
)

// Hunting is hill climbing. A quarter of the runs survey the experiment's boards. From
// each of the hardest, a climb makes a few random moves on its planted tiling, and
// keeps the result unless it is easier. Keeping ties lets it cross plateaus.

// HuntOptions say what to look for, and with how much.
type HuntOptions struct {
	Runs   int    // the most to make of the strategy
	Count  int    // the most boards to return
	Metric string // as study.ChooseMetric takes it
	Seed   uint64
	Made   func() // is called after each run
}

// A Hardness is how a strategy did on one board, over some seeds.
type Hardness struct {
	Runs, Undecided int
	Spent           float64 // the geometric mean
}

// compare takes a board that is decided less often to be harder, whatever was spent.
func (h Hardness) compare(other Hardness) int {
	return cmp.Or(h.Undecided-other.Undecided, cmp.Compare(h.Spent, other.Spent))
}

// A Climb is the hardest board that one of the experiment's has led to.
type Climb struct {
	record.Problem
	Start, End Hardness
	// Fresh is with seeds that the climb has not seen, and so shows whether it has
	// found a hard board or only bad luck. It has no Runs if there were too few.
	Fresh Hardness

	draft  draft
	admits func(*puzzle.Puzzle) bool
	stuck  bool // no move keeps to its limits
}

// A Catch is what a hunt has found.
type Catch struct {
	Metric study.Metric
	Climbs []*Climb // the hardest first
	Faults []Fault  // the first wrong run and the first crash, if there were any
}

type hunter struct {
	Bench
	Catch
	options HuntOptions
	left    int // runs
	random  *rand.Rand
}

// Hunt looks for boards that cost the strategy most. With an error, it still returns what it has found.
func (b Bench) Hunt(ctx context.Context, options HuntOptions) (Catch, error) {
	h := hunter{Bench: b, options: options, left: options.Runs, random: rand.New(rand.NewPCG(options.Seed, 3))}
	err := h.survey(ctx)
	last := slices.Max(b.Manifest.Seeds)
	fresh := []uint64{last + 1, last + 2, last + 3}
	if reserve := len(fresh) * len(h.Climbs); 5*reserve <= h.left {
		h.left -= reserve
	} else {
		fresh = nil
	}
	for climbed := true; climbed && err == nil; {
		climbed, err = h.step(ctx)
	}
	slices.SortStableFunc(h.Climbs, func(a, b *Climb) int { return b.End.compare(a.End) })
	if err == nil && fresh != nil {
		err = h.confirm(ctx, fresh)
	}
	return h.Catch, err
}

// confirm runs each climb's board with fresh seeds.
func (h *hunter) confirm(ctx context.Context, seeds []uint64) error {
	for _, climb := range h.Climbs {
		runs, err := h.run(ctx, []record.Problem{climb.Problem}, seeds)
		if err != nil {
			return err
		}
		climb.Fresh = h.hardness(runs[0])
	}
	return nil
}

// survey starts a climb from each of the hardest boards that it can tile.
func (h *hunter) survey(ctx context.Context) error {
	seeds := h.Manifest.Seeds
	if h.left < len(seeds) {
		return fmt.Errorf("one board takes %d runs, one for each seed", len(seeds))
	}
	boards := slices.DeleteFunc(slices.Clone(h.Problems), func(p record.Problem) bool {
		ruledPieces := slices.Contains(p.Rules, record.Upright) || slices.Contains(p.Rules, record.Placed)
		return p.Kind != record.Puzzle || ruledPieces || p.Pieces == 0 || p.Expect == puzzle.Infeasible
	})
	if len(boards) == 0 {
		return errNoStart
	}
	h.random.Shuffle(len(boards), func(i, j int) { boards[i], boards[j] = boards[j], boards[i] })
	boards = boards[:min(len(boards), max(h.left/4/len(seeds), 1))]
	runs, err := h.run(ctx, boards, seeds)
	if err != nil {
		return err
	}
	if h.Metric, err = study.ChooseMetric(h.options.Metric, slices.Concat(runs...)); err != nil {
		return err
	}
	var starts []*Climb
	for i, board := range boards {
		if slices.ContainsFunc(runs[i], failed) {
			continue
		}
		hardness := h.hardness(runs[i])
		starts = append(starts, &Climb{
			Problem: board, Start: hardness, End: hardness,
			draft: newDraft(board.Puzzle, runs[i][0].Solution), admits: h.limitsOf(board),
		})
	}
	slices.SortStableFunc(starts, func(a, b *Climb) int { return b.End.compare(a.End) })
	for _, climb := range starts {
		if len(h.Climbs) == h.options.Count {
			break
		}
		if !climb.draft.tiled {
			if climb.draft, err = h.draftOf(ctx, climb.Problem); err != nil {
				return err
			}
		}
		if climb.draft.tiled || climb.draft.unsized() {
			climb.Problem = climb.draft.problem(climb.Name + "-hunted")
			h.Climbs = append(h.Climbs, climb)
		}
	}
	if h.Climbs == nil && h.Faults == nil {
		return errNoStart
	}
	return nil
}

var errNoStart = errors.New("a hunt starts from a puzzle without rules for single pieces, " +
	"whose tiling can be found, and the experiment has none")

// limitsOf returns the test that a board's mutants must pass. A board of a seeded
// family has that family's limits. Any other keeps its sides within their present
// range, and its open area to within 2% of the board, or whole if it is.
func (h *hunter) limitsOf(board record.Problem) func(*puzzle.Puzzle) bool {
	if spec := h.Specs[board.Name]; board.Height > 0 && spec.Admits(board.Puzzle) {
		return spec.Admits
	}
	shortest, longest := sideRange(board.Puzzle)
	slack := board.Height * board.Width / 50
	if board.Cells == board.Height*board.Width {
		slack = 0
	}
	return func(p *puzzle.Puzzle) bool {
		short, long := sideRange(p)
		growth := p.Board.Area() - board.Cells
		return shortest <= short && long <= longest && max(growth, -growth) <= slack
	}
}

func sideRange(p *puzzle.Puzzle) (shortest, longest int) {
	shortest = puzzle.MaxSide
	for _, piece := range p.Pieces {
		shortest, longest = min(shortest, piece.H, piece.W), max(longest, piece.H, piece.W)
	}
	return shortest, longest
}

// step tries a mutant for each climb that can go on. One whose board is never decided has reached the top.
func (h *hunter) step(ctx context.Context) (climbed bool, err error) {
	var climbs []*Climb
	var drafts []draft
	var mutants []record.Problem
	for _, climb := range h.Climbs {
		if climb.stuck || climb.End.Undecided == climb.End.Runs || (len(climbs)+1)*len(h.Manifest.Seeds) > h.left {
			continue
		}
		d, mutant := h.mutate(ctx, climb)
		climb.stuck = mutant.Hash == climb.Hash
		if !climb.stuck {
			climbs, drafts, mutants = append(climbs, climb), append(drafts, d), append(mutants, mutant)
		}
	}
	runs, err := h.run(ctx, mutants, h.Manifest.Seeds)
	if err != nil {
		return false, err
	}
	for i, climb := range climbs {
		if hardness := h.hardness(runs[i]); hardness.compare(climb.End) >= 0 && !slices.ContainsFunc(runs[i], failed) {
			climb.draft, climb.Problem, climb.End = drafts[i], mutants[i], hardness
		}
	}
	return climbs != nil, nil
}

// mutate returns a climb's board after one to three moves, or as it is if none keeps to its limits.
func (h *hunter) mutate(ctx context.Context, climb *Climb) (draft, record.Problem) {
	const tries = 2000
	d, p, wanted := climb.draft, climb.Problem, 1+h.random.IntN(3)
	for try := 0; try < tries && wanted > 0 && ctx.Err() == nil; try++ {
		next, ok := d.mutant(h.random)
		if !ok {
			continue
		}
		q, posed := h.pose(next, climb.Name)
		fresh := q.Identity != p.Identity && q.Identity != climb.Identity
		if posed && fresh && (q.Expect == puzzle.Solved || next.unsized()) && climb.admits(q.Puzzle) {
			d, p, wanted = next, q, wanted-1
		}
	}
	return d, p
}

// run returns the runs on each board, and notes the faults among them.
func (h *hunter) run(ctx context.Context, boards []record.Problem, seeds []uint64) ([][]record.Run, error) {
	var trials []trial.Trial
	for _, board := range boards {
		for _, seed := range seeds {
			trials = append(trials, h.Trial(board, h.strategy(), seed))
		}
	}
	h.left -= len(trials)
	runs := make([]record.Run, len(trials))
	err := h.Pool.Run(ctx, trials, func(i int, result trial.Result) error {
		runs[i] = result.Run
		h.options.Made()
		return nil
	})
	for i, run := range runs {
		if failed(run) && !slices.ContainsFunc(h.Faults, func(f Fault) bool { return f.Run.Status == run.Status }) {
			h.Faults = append(h.Faults, Fault{Problem: trials[i].Problem, Run: run})
		}
	}
	return slices.Collect(slices.Chunk(runs, len(seeds))), err
}

func failed(run record.Run) bool { return run.Status.Failed() }

func (h *hunter) hardness(runs []record.Run) Hardness {
	undecided := slices.DeleteFunc(slices.Clone(runs), func(run record.Run) bool { return run.Status.Decided() })
	return Hardness{Runs: len(runs), Undecided: len(undecided), Spent: h.Metric.Spent(runs)}
}
