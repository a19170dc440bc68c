package tune

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/c-bata/goptuna/cmaes"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/packlab/packlab/bench/internal/record"
)

// A sampler proposes settings, and learns from how they rank.
//
// Numbers come from CMA-ES (Hansen, "The CMA Evolution Strategy: A Tutorial", 2016), on
// their ranges scaled to [0, 1]. It starts at the defaults and needs only ranks, which
// is all that a race gives. Words have no order for it to use, so each has a chance
// of its own, which moves toward the words of the better half.
//
// goptuna's other sampler, TPE, draws from the global random source. It could not
// make the same proposals again, which is how tuning resumes.
type sampler struct {
	size    int // of a generation
	numbers []record.Setting
	choices []record.Setting

	optimizer *cmaes.Optimizer // nil without numbers
	centre    []float64
	chances   [][]float64 // of each choice's values
	random    *rand.Rand
}

// A sample is one proposal.
type sample struct {
	point []float64 // a coordinate for each number
	words []int     // a value's index for each choice
}

func newSampler(settings []record.Setting, seed uint64) (s *sampler, err error) {
	s = &sampler{size: 8, random: rand.New(rand.NewPCG(seed, 1))}
	if len(settings) > 6 {
		s.size = 12
	}
	var bounds []float64
	for _, setting := range settings {
		if setting.Range != nil {
			s.numbers, s.centre = append(s.numbers, setting), append(s.centre, coordinateOfDefault(setting))
			bounds = append(bounds, 0, 1)
			continue
		}
		chances := slices.Repeat([]float64{0.5 / float64(len(setting.Values))}, len(setting.Values))
		chances[slices.Index(setting.Values, setting.Default)] += 0.5
		s.choices, s.chances = append(s.choices, setting), append(s.chances, chances)
	}
	if n := len(s.numbers); n > 0 {
		// A sample starts about as far from the defaults with many numbers as with three.
		spread := 0.3 / math.Sqrt(max(float64(n)/3, 1))
		s.optimizer, err = cmaes.NewOptimizer(slices.Clone(s.centre), spread, cmaes.OptimizerOptionSeed(int64(seed)),
			cmaes.OptimizerOptionPopulationSize(s.size), cmaes.OptimizerOptionBounds(mat.NewDense(n, 2, bounds)))
	}
	return s, err
}

// propose returns a generation.
func (s *sampler) propose() (samples []sample, err error) {
	samples = make([]sample, s.size)
	for i := range samples {
		if s.optimizer != nil {
			if samples[i].point, err = s.optimizer.Ask(); err != nil {
				return nil, err
			}
		}
		for _, chances := range s.chances {
			word := 0
			for left := s.random.Float64() - chances[0]; left > 0 && word+1 < len(chances); left -= chances[word] {
				word++
			}
			samples[i].words = append(samples[i].words, word)
		}
	}
	return samples, nil
}

// learn takes a generation, the best first.
func (s *sampler) learn(ranked []sample) error {
	// A twentieth of each chance is spread evenly, so that no word is ruled out for good.
	const kept, earned, even = 0.55, 0.4, 0.05
	better := ranked[:len(ranked)/2]
	for i, chances := range s.chances {
		floats.Scale(kept, chances)
		floats.AddConst(even/float64(len(chances)), chances)
		for _, sample := range better {
			chances[sample.words[i]] += earned / float64(len(better))
		}
	}
	if s.optimizer == nil {
		return nil
	}
	clear(s.centre)
	for _, sample := range better {
		floats.AddScaled(s.centre, 1/float64(len(better)), sample.point)
	}
	solutions := make([]*cmaes.Solution, len(ranked))
	for rank, sample := range ranked {
		solutions[rank] = &cmaes.Solution{Params: sample.point, Value: float64(rank)}
	}
	return s.optimizer.Tell(solutions)
}

// middle returns the middle of the last better half, in which the luck of its members cancels out.
func (s *sampler) middle() sample {
	middle := sample{point: s.centre}
	for _, chances := range s.chances {
		middle.words = append(middle.words, floats.MaxIdx(chances))
	}
	return middle
}

// settings returns those of a sample that are not at their defaults.
func (s *sampler) settings(x sample) map[string]string {
	settings := map[string]string{}
	set := func(setting record.Setting, value string) {
		if value != setting.Default {
			settings[setting.Name] = value
		}
	}
	for i, setting := range s.numbers {
		set(setting, numberAt(setting, x.point[i]))
	}
	for i, setting := range s.choices {
		set(setting, setting.Values[x.words[i]])
	}
	return settings
}

// geometric reports whether a range spans so many powers of ten that only ratios matter in it.
func geometric(r record.Range) bool { return r.Min > 0 && r.Max >= 100*r.Min }

func coordinateOfDefault(setting record.Setting) float64 {
	value, _ := strconv.ParseFloat(setting.Default, 64) // package setting wrote it
	r := *setting.Range
	if geometric(r) {
		return math.Log(max(value, r.Min)/r.Min) / math.Log(r.Max/r.Min)
	}
	return min(max((value-r.Min)/(r.Max-r.Min), 0), 1)
}

// numberAt returns the value at a coordinate, with no more digits than a search can tell apart.
func numberAt(setting record.Setting, coordinate float64) string {
	if math.IsNaN(coordinate) { // the optimizer's matrix has collapsed
		return setting.Default
	}
	r := *setting.Range
	value, scale := r.Min+coordinate*(r.Max-r.Min), r.Max-r.Min
	if geometric(r) {
		value = r.Min * math.Pow(r.Max/r.Min, coordinate)
		scale = value
	}
	decimals := max(0, 2-int(math.Floor(math.Log10(scale))))
	if r.Whole {
		decimals = 0
	}
	value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'f', decimals, 64), 64)
	return strconv.FormatFloat(min(max(value, r.Min), r.Max)+0, 'f', -1, 64)
}
