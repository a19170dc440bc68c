package portfolio

import (
	"context"
	"errors"
	"testing"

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
	for first, err := range Race(t.Context(), members) {
		if first != 0 || err != nil {
			t.Errorf("member %d finished first, with %v", first, err)
		}
		break
	}
	for i, want := range [...]int64{10_000, 2000, 500, 0} {
		if did[i] < want-100 || did[i] > want+100 {
			t.Errorf("member %d did %d units, want about %d", i, did[i], want)
		}
	}
}

func TestMembersAnswerToAPool(t *testing.T) {
	var did [2]int64
	ctx, pool := work.NewPool(t.Context(), 1000)
	for _, err := range Race(ctx, []Member[error]{{Run: spender(1e9, &did[0]), Share: 1}, {Run: spender(1e9, &did[1]), Share: 1}}) {
		if !errors.Is(err, work.ErrWork) {
			t.Errorf("a member ended with %v", err)
		}
	}
	if total := did[0] + did[1]; pool.Work() != 1000 || total < 1000 || total > 1200 {
		t.Errorf("the members did %v units, and the pool shows %d", did, pool.Work())
	}
}
