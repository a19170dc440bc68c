package work_test

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"testing"

	"github.com/packlab/packlab/puzzle/work"
)

func ExampleMeter() {
	meter := work.NewMeter(context.Background(), 5)
	nodes := 0
	for meter.Spend(100) {
		nodes++
	}
	fmt.Println(nodes, meter.Work(), meter.Err(), work.RanOut(meter.Err()))
	// Output: 51 5 work limit reached: 5 units true
}

func TestThreadsShareAPool(t *testing.T) {
	for _, c := range []struct {
		limit, want int64
		err         error
	}{{0, 3000, nil}, {700, 700, work.ErrWork}} {
		ctx, pool := work.NewPool(t.Context(), c.limit)
		var threads sync.WaitGroup
		for range 3 {
			threads.Go(func() {
				meter := work.NewMeter(ctx, 0)
				for i := 0; i < 1000 && meter.Spend(work.Unit); i++ {
				}
				if !errors.Is(meter.Err(), c.err) {
					t.Errorf("limit %d: stopped by %v", c.limit, meter.Err())
				}
			})
		}
		threads.Wait()
		if got := pool.Work(); got != c.want {
			t.Errorf("limit %d: %d units, want %d", c.limit, got, c.want)
		}
	}
}
