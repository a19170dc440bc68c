package setting_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/packlab/packlab/puzzle/setting"
)

type solver struct {
	Prune bool
	Rule  string
	Noise float32
	Width int
}

func (s *solver) Settings() []setting.Setting {
	return []setting.Setting{
		setting.Bool("prune", &s.Prune, "off", "on", "cut hopeless branches"),
		setting.Choice("rule", &s.Rule, []string{"a", "b", "c"}, "which move goes first"),
		setting.Number("noise", &s.Noise, 0, 0.7, "how often to move at random"),
		setting.Number("width", &s.Width, 1, 64, "states in the beam"),
		setting.Retired("magic", "on", "off"),
	}
}

func ExampleApply() {
	mine := solver{Prune: true, Rule: "b", Noise: 0.1, Width: 1}
	for _, s := range setting.Of(mine) {
		fmt.Println(s.Name, s.Values)
	}
	fmt.Println(setting.Apply(mine, "noise=0.7, prune=off, rule=c, width=8, magic=off"))
	// Output:
	// prune [on off]
	// rule [b a c]
	// noise [0.1 0 0.7]
	// width [1 64]
	// magic [on off]
	// {false c 0.7 8} <nil>
}

func TestAPointerIsCopiedToo(t *testing.T) {
	mine := &solver{Width: 1}
	got, err := setting.Apply[any](mine, "width=2")
	if err != nil || *got.(*solver) != (solver{Width: 2}) || mine.Width != 1 {
		t.Errorf("got %v, %v, and the original is %v", got, err, mine)
	}
}

func TestEqualChoicesAreEqualText(t *testing.T) {
	got, err := setting.Parse(setting.Of(solver{}), "width=1e1:noise=-0.00")
	if want := map[string]string{"width": "10", "noise": "0"}; err != nil || !maps.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"noise=0.8":       "it is a number from 0 to 0.7",
		"noise=NaN":       "it is a number from 0 to 0.7",
		"width=1.5":       "it is a whole number from 1 to 64",
		"rule":            "it is one of a, b, c",
		"rule=a,rule=a":   "rule is set twice",
		"size=1":          "it has prune, rule, noise, width, magic",
		"magic=sometimes": "it is one of on, off",
	} {
		if _, err := setting.Apply(solver{}, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
	if _, err := setting.Apply(struct{}{}, "a=b"); err == nil || !strings.Contains(err.Error(), "it has none") {
		t.Errorf("a solver without settings: got %v", err)
	}
}
