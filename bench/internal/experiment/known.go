package experiment

import (
	"fmt"
	"math/big"

	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/puzzle"
)

// known is what a [[boards]] table says of every problem in its files, over what those say.
type known struct {
	Expect    puzzle.Status `toml:"expect"`
	Solutions solutions     `toml:"solutions"`
	Best      count         `toml:"best"` // the height or the area of some packing
}

// solutions is a count: a number, or its digits in quotes, as TOML's numbers end at 2^63.
type solutions struct{ n *big.Int }

func (s *solutions) UnmarshalTOML(data any) error {
	n, ok := new(big.Int).SetString(fmt.Sprint(data), 10)
	if _, rounded := data.(float64); !ok || rounded || n.Sign() < 0 {
		return fmt.Errorf("%s is not a whole number of 0 or more", show(data))
	}
	s.n = n
	return nil
}

func (k known) tell(p *record.Problem) {
	p.Best = int(k.Best)
	if k.Expect != puzzle.Unknown {
		p.Expect = k.Expect
	}
	if k.Solutions.n != nil {
		p.Count = k.Solutions.n.String()
	}
}
