package waste

import (
	"context"
	"flag"
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/packlab/packlab/bench/gen"
	"github.com/packlab/packlab/heuristic/bestfit/stairs"
	"github.com/packlab/packlab/internal/bin"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

var (
	generations = flag.Int("generations", 0, "of TestFit, which is skipped without any")
	fitWidth    = flag.Int("width", 12, "of the beam that TestFit runs")
)

// A lesson is a strip, at a height at which the beam fails more often than not.
type lesson struct {
	bin.Problem
	height, least float64
}

func lessons(t *testing.T, rng *rand.Rand) (all []*lesson) {
	for i := range 120 {
		family := []string{"class3", "class4", "class5", "class6", "class8", "class10"}[i%10%6]
		spec := gen.Spec{Family: family, Pieces: 25 + rng.IntN(45), Seed: rng.Uint64() >> 12}
		switch i % 10 {
		case 6, 8: // of like sizes
			spec.Family, spec.Size, spec.MinSide, spec.MaxSide = "strip", 300, 20, 100
		case 9:
			spec.Family, spec.Size, spec.MaxSide = "strip", 1000, 400
		}
		for p, err := range gen.Generate(spec) {
			if err != nil {
				t.Fatal(err)
			}
			p.NoRotate = rng.IntN(3) > 0
			b, _ := bin.From(p, 0)
			b.H, b.W = longestSide, p.Width
			if s := stairs.Build(b, work.NewMeter(t.Context(), 0), 0); s.Height > 0 && len(s.Rest) >= 20 {
				b.Shapes = s.Rest
			}
			items, _ := b.Items()
			least := float64(bin.Height(items, b.W, 0, work.NewMeter(t.Context(), 0)))
			all = append(all, &lesson{b, 1.02 * least, least})
		}
	}
	return all
}

// loss runs the beam, and grows with the area that it leaves out. It also moves the height
// for the next run, up after a failure and down after a success.
func (l *lesson) loss(w weights, seed uint64) float64 {
	s := New().Search(puzzle.Options{Seed: seed})
	s.weights, s.width = w, *fitWidth
	left := l.Area()
	for _, r := range s.run(l.Problem, 0, work.NewMeter(context.Background(), 0)) {
		left -= r.H * r.W
	}
	if left > 0 {
		l.height *= 1.001
	} else {
		l.height = max(l.height*0.9985, l.least)
	}
	return math.Log(1 + 10*float64(left*l.Pieces())/float64(l.Area()))
}

// scaled returns w with each weight multiplied by the exponential of its entry in a direction.
func scaled(w weights, direction []float64, by float64) weights {
	for i, x := range direction {
		field := reflect.ValueOf(&w).Elem().Field(i)
		field.SetFloat(field.Float() * math.Exp(by*x))
	}
	return w
}

// TestFit refits the weights on generated strips, by an evolution strategy with mirrored
// samples, and prints them:
//
//	go test ./heuristic/skyline/waste -run Fit -v -generations 140 -width 24
func TestFit(t *testing.T) {
	if *generations == 0 {
		t.Skip("give -generations")
	}
	rng, w := rand.New(rand.NewPCG(1, 0)), fitted
	all, size := lessons(t, rng), reflect.TypeOf(w).NumField()
	for generation := range *generations {
		gradient, gap := make([]float64, size), 0.0
		for _, l := range all {
			direction, seed := make([]float64, size), rng.Uint64()
			for i := range direction {
				direction[i] = rng.NormFloat64()
			}
			l.H = int(l.height)
			slope := l.loss(scaled(w, direction, 0.3), seed) - l.loss(scaled(w, direction, -0.3), seed)
			for i, x := range direction {
				gradient[i] += slope * x / float64(len(all))
			}
			gap += 100 * (l.height/l.least - 1) / float64(len(all))
		}
		w = scaled(w, gradient, -0.5*(1.05-float64(generation)/float64(*generations)))
		if (generation+1)%20 == 0 {
			t.Logf("generation %d: %.2f%% above the bounds", generation+1, gap)
		}
	}
	t.Logf("%+.2v", w)
}
