package portfolio

import (
	"context"
	"errors"
	"testing"

	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// spender spends so many units of work, or as many as it may, and notes them.
func spender(units int64, did *int64) func(context.Context) error {
	return func(ctx context.Context) error {
		meter := work.NewMeter(ctx, 0)
		for meter.Work() < units && meter.Spend(work.Unit) {
		}
		*did = meter.Work()
		return meter.Err()
	}
}

func TestTurnsFollowSharesAndLeads(t *testing.T) {
	var did [4]int64
	members := []Member[error]{
		{Run: spender(10_000, &did[0]), Share: 3, Lead: 4000 * work.Unit},
		{Run: spender(1e9, &did[1]), Share: 1},
		{Run: spender(1e9, &did[2]), Share: 1, Lead: -1500 * work.Unit},
		{Run: spender(1e9, &did[3]), Share: 1, Lead: -5000 * work.Unit},
	}
	Race(t.Context(), members, 1, func(first int, err error) bool {
		if first != 0 || err != nil {
			t.Errorf("member %d finished first, with %v", first, err)
		}
		return true
	})
	for i, want := range [...]int64{10_000, 2000, 500, 0} {
		if did[i] < want-100 || did[i] > want+100 {
			t.Errorf("member %d did %d units, want about %d", i, did[i], want)
		}
	}
}

func TestMembersAnswerToAPool(t *testing.T) {
	var did [2]int64
	ctx, pool := work.NewPool(t.Context(), 1000)
	members := []Member[error]{{Run: spender(1e9, &did[0]), Share: 1}, {Run: spender(1e9, &did[1]), Share: 1}}
	Race(ctx, members, 1, func(_ int, err error) bool {
		if !errors.Is(err, work.ErrWork) {
			t.Errorf("a member ended with %v", err)
		}
		return false
	})
	if total := did[0] + did[1]; pool.Work() != 1000 || total < 1000 || total > 1200 {
		t.Errorf("the members did %v units, and the pool shows %d", did, pool.Work())
	}
}

// Each of these waits for the other in mid-turn, so on one core they would hang.
func TestThreadsRunMembersAtOnce(t *testing.T) {
	meet := make(chan int)
	member := func(greet func()) Member[error] {
		return Member[error]{Share: 1, Run: func(ctx context.Context) error {
			err := spender(5000, new(int64))(ctx)
			greet()
			return err
		}}
	}
	members, finished := []Member[error]{member(func() { meet <- 1 }), member(func() { <-meet })}, 0
	members[1].Extra = true
	Race(t.Context(), members, 2, func(int, error) bool { finished++; return false })
	if finished != 2 {
		t.Errorf("%d members finished", finished)
	}
}

// A glutton refutes any puzzle, given so many bytes.
type glutton int64

func (g glutton) Solve(_ context.Context, _ *puzzle.Puzzle, options puzzle.Options) (puzzle.Result, error) {
	if stop := work.Afford(int64(g), options.Memory); stop != nil {
		return puzzle.Stopped(stop, nil), nil
	}
	return puzzle.Refuted("it had room", nil), nil
}

func TestAMethodThatFitsAloneGetsItsTurn(t *testing.T) {
	s := Solver{
		{Name: "a", Solver: glutton(900), Share: 1, Memory: 1},
		{Name: "b", Solver: glutton(5000), Share: 1, Memory: 9},
	}
	result, err := s.Solve(t.Context(), new(puzzle.Puzzle), puzzle.Options{Memory: 1000})
	if err != nil || result.Stats["by_a"] != 1 {
		t.Errorf("in 1000 bytes: %+v and error %v", result, err)
	}
	result, err = s.Solve(t.Context(), new(puzzle.Puzzle), puzzle.Options{Memory: 800})
	if err != nil || !errors.Is(result.Stop, work.ErrMemory) {
		t.Errorf("in 800 bytes: %+v and error %v", result, err)
	}
}

// A plodder needs no memory, and never ends.
type plodder struct{}

func (plodder) Solve(ctx context.Context, _ *puzzle.Puzzle, _ puzzle.Options) (puzzle.Result, error) {
	meter := work.NewMeter(ctx, 0)
	for meter.Spend(100) {
	}
	return puzzle.Stopped(meter.Err(), nil), nil
}

func TestMemoryDoesNotPickTheMethod(t *testing.T) {
	s := Solver{
		{Name: "leader", Solver: glutton(800), Share: 1, Lead: 10, Memory: 1},
		{Name: "plodder", Solver: plodder{}, Share: 1, Memory: 9},
	}
	result, err := s.Solve(t.Context(), new(puzzle.Puzzle), puzzle.Options{Memory: 1000, MaxWork: 1000})
	if err != nil || result.Stats["by_leader"] != 1 {
		t.Errorf("%+v and error %v", result, err)
	}
}

func TestAShareFadesToAQuarter(t *testing.T) {
	for units, want := range map[int64]int64{10_000: 9500, 400_000: 200_000, 4_000_000: 1_000_000} {
		var did [2]int64
		members := []Member[error]{
			{Run: spender(units, &did[0]), Share: 1},
			{Run: spender(1e9, &did[1]), Share: 1, Fades: true},
		}
		Race(t.Context(), members, 1, func(int, error) bool { return true })
		if did[1] < want-200 || did[1] > want+200 {
			t.Errorf("beside %d units it did %d, want about %d", units, did[1], want)
		}
	}
}
