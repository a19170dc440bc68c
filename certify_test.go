package packlab_test

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/packlab/packlab"
	"github.com/packlab/packlab/bench/gen"
	"github.com/packlab/packlab/exact/branch"
	"github.com/packlab/packlab/internal/brute"
	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/certificate"
	"github.com/packlab/packlab/puzzle/work"
)

// claim is a solver that says infeasible of any puzzle, and gives no reason that could help.
type claim struct{}

func (claim) Takes() puzzle.Rules { return puzzle.Rules{Waste: true, Upright: true} }

func (claim) Solve(context.Context, *puzzle.Puzzle, puzzle.Options) (puzzle.Result, error) {
	return puzzle.Refuted("it says so", nil), nil
}

// hasTiling asks the brute force, which may not know.
func hasTiling(p *puzzle.Puzzle) (tiled, known bool) {
	if p.Waste || len(p.Upright)+len(p.Placed) > 0 || p.Spare() != 0 {
		found, known := brute.Packings(p, 3000)
		return len(found) > 0, known
	}
	plain := brute.Puzzle{Board: p.Board.Rows(), Rotate: !p.NoRotate}
	for _, piece := range p.Pieces {
		plain.Pieces = append(plain.Pieces, [2]int{piece.H, piece.W})
	}
	return plain.Count(1) > 0, true
}

// smallPuzzle takes turns at plain puzzles, those with rules, and near misses.
func smallPuzzle(seed uint64) *puzzle.Puzzle {
	switch seed % 4 {
	case 0:
		return brute.Random(seed, 5).Model()
	case 1:
		return brute.WithRules(seed, 4)
	}
	return brute.NearMiss(seed, 3+int(seed%4)).Model()
}

// neighbour returns p with one small change, which keeps the areas equal.
func neighbour(p *puzzle.Puzzle, rng *rand.Rand) *puzzle.Puzzle {
	q := *p
	q.Pieces, q.Placed, q.Upright = slices.Clone(p.Pieces), nil, nil
	i := rng.IntN(len(q.Pieces))
	switch piece := &q.Pieces[i]; rng.IntN(5) {
	case 0:
		q.NoRotate = false
	case 1:
		piece.H, piece.W = piece.W, piece.H
	case 2:
		q.Pieces, q.Waste = slices.Delete(q.Pieces, i, i+1), true
	case 3:
		q.Board, _ = puzzle.NewBoard(p.Board.Height(), p.Board.Width(), nil)
		q.Waste = true
	default:
		if cut := rng.IntN(piece.W); cut > 0 {
			piece.W -= cut
			q.Pieces = append(q.Pieces, puzzle.Piece{H: piece.H, W: cut})
		}
	}
	return &q
}

var numberInJSON = regexp.MustCompile(`-?\d+`)

// mutant returns a certificate with some numbers changed, or a step dropped, doubled or moved.
func mutant(text []byte, rng *rand.Rand) []byte {
	if rng.IntN(3) > 0 {
		rarity, first := 1+rng.IntN(len(text)/4), true
		return numberInJSON.ReplaceAllFunc(text, func(digits []byte) []byte {
			n, _ := strconv.Atoi(string(digits))
			if !first && rng.IntN(rarity) == 0 {
				n = [...]int{n + 1, n - 1, -n, 0, 2 * n, 100_000_000_000, -100_000_000_000}[rng.IntN(7)]
			}
			first = false // the version
			return strconv.AppendInt(nil, int64(n), 10)
		})
	}
	var parsed struct {
		Version int               `json:"version"`
		Steps   []json.RawMessage `json:"steps"`
	}
	if err := json.Unmarshal(text, &parsed); err != nil {
		panic(err)
	}
	i, k := rng.IntN(len(parsed.Steps)), rng.IntN(len(parsed.Steps))
	step := parsed.Steps[i]
	if rng.IntN(3) > 0 {
		parsed.Steps = slices.Delete(parsed.Steps, i, i+1)
	}
	if rng.IntN(3) > 0 {
		parsed.Steps = slices.Insert(parsed.Steps, k, step)
	}
	changed, _ := json.Marshal(parsed)
	return changed
}

// The prover is told that no puzzle has a tiling. It must certify each that has none, and
// expose the lie for the others. Then its certificates attack the puzzles next door.
func TestCertificatesProveAllThatIsTrueAndNothingElse(t *testing.T) {
	t.Parallel()
	rules, attacked := map[string]int{}, 0
	for seed := range uint64(2000) {
		p := smallPuzzle(seed)
		tiled, known := hasTiling(p)
		if !known || tiled && seed%5 > 0 {
			continue
		}
		options := packlab.Options{Solver: claim{}, Certify: true, Threads: 1}
		if !tiled && seed%3 == 0 {
			options.Solver = nil // auto's witness becomes the certificate
		}
		result, err := packlab.Solve(t.Context(), p, options)
		if tiled {
			if !errors.Is(err, packlab.ErrWrong) {
				t.Fatalf("%s has a tiling, and got %s, %q, %v", asJSON(p), result.Certificate, result.Uncertified, err)
			}
			continue
		}
		if err != nil || certificate.Check(t.Context(), p, result.Certificate) != nil {
			t.Fatalf("%s is uncertified: %s, %v", asJSON(p), result.Uncertified, err)
		}
		for _, rule := range []string{"clash", "nowhere", "colouring", "sums", "split"} {
			rules[rule] += min(1, strings.Count(string(result.Certificate), `"`+rule+`"`))
		}
		rng := rand.New(rand.NewPCG(seed, 2))
		for range 2 * min(5, len(p.Pieces)) {
			q := neighbour(p, rng)
			// With waste, most sums would only run into the checker's limit.
			if q.Waste && strings.Contains(string(result.Certificate), "]],[[") {
				continue
			}
			if solved(t, q, packlab.Options{Strategy: "restart", MaxWork: 100}).Status != puzzle.Solved {
				continue
			}
			attacked++
			for i, text := 0, result.Certificate; i < 5; i, text = i+1, mutant(result.Certificate, rng) {
				if certificate.Check(t.Context(), q, text) == nil {
					t.Fatalf("%s has a tiling, and %s passes", asJSON(q), text)
				}
			}
		}
	}
	t.Log(rules, attacked)
	if attacked < 1500 || slices.Min(slices.Collect(maps.Values(rules))) < 15 {
		t.Errorf("the sample is too thin: %d puzzles were attacked, with the rules %v", attacked, rules)
	}
}

func TestEveryStrategyCanBeCertified(t *testing.T) {
	p := generated(t, gen.Spec{Family: "mutilated", Size: 4})[0]
	eachStrategy(t, func(t *testing.T, s packlab.Strategy) {
		plain := solved(t, p, bounded(s, packlab.Options{Strategy: s.Name}))
		result := solved(t, p, bounded(s, packlab.Options{Strategy: s.Name, Certify: true}))
		valid := certificate.Check(t.Context(), p, result.Certificate) == nil
		if plain.Certificate != nil || result.Uncertified != "" || valid != (result.Status == puzzle.Infeasible) {
			t.Errorf("%v with the certificate %s; %s", result.Status, result.Certificate, result.Uncertified)
		}
	})
}

func TestAVerdictOutlivesTheSearchForItsCertificate(t *testing.T) {
	p := generated(t, gen.Spec{Family: "partridge", Size: 7})[0]
	budgets := map[string]packlab.Options{"work limit": {MaxWork: 3000}, "memory limit": {Memory: 1000}}
	for want, options := range budgets {
		options.Solver, options.Certify = claim{}, true
		result := solved(t, p, options)
		explained := result.Certificate == nil && strings.Contains(result.Uncertified, want)
		if result.Status != puzzle.Infeasible || !explained {
			t.Errorf("%v, and uncertified because of %q, not %q", result.Status, result.Uncertified, want)
		}
	}
	meter := work.NewMeter(t.Context(), 0)
	branch.Certifying(10_000).Search(grid.From(p.Board), p.Shapes(), meter, 0).Run(1)
	if meter.Err() != branch.ErrTooLong {
		t.Errorf("a proof without room ends with %v", meter.Err())
	}
}
