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
		setting.Switch("prune", &s.Prune, "cut hopeless branches"),
		setting.Choice("rule", &s.Rule, []string{"a", "b", "c"}, "which move goes first"),
		setting.Number("noise", &s.Noise, 0, 0.7, "how often to move at random"),
		setting.Number("width", &s.Width, 1, 64, "states in the beam"),
	}
}

func ExampleApply() {
	mine := solver{Prune: true, Rule: "b", Noise: 0.1, Width: 1}
	for _, s := range setting.Of(mine) {
		fmt.Println(s.Name, s.Values)
	}
	fmt.Println(setting.Apply(mine, "noise=0.7, prune=off, rule=c, width=8"))
	// Output:
	// prune [on off]
	// rule [b a c]
	// noise [0.1 0 0.7]
	// width [1 64]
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
		"size=1":          "it has prune, rule, noise, width",
		"prune=sometimes": "it is one of off, on",
	} {
		if _, err := setting.Apply(solver{}, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
	if _, err := setting.Apply(struct{}{}, "a=b"); err == nil || !strings.Contains(err.Error(), "it has none") {
		t.Errorf("a solver without settings: got %v", err)
	}
}

// A team runs a solver, whose width matters only while it prunes.
type team struct {
	On     bool
	Member solver
}

func (t *team) Settings() []setting.Setting {
	own := t.Member.Settings()
	own = append(own[:3], setting.When("prune=on", own[3])...)
	passed := setting.When("member=on", setting.Within("member", own...)...)
	return append(passed, setting.Switch("member", &t.On, "run it"))
}

func TestASettingWithoutEffectIsRefused(t *testing.T) {
	base := team{On: true, Member: solver{Width: 1}}
	got, err := setting.Apply(base, "member.width=3,member.prune=on")
	if err != nil || got != (team{true, solver{Prune: true, Width: 3}}) {
		t.Errorf("got %v, %v", got, err)
	}
	for text, want := range map[string]string{
		"member.width=3":           "member.width has an effect only with member.prune=on",
		"member=off,member.rule=b": "member.rule has an effect only with member=on",
		"member.size=1":            "it has member.prune, member.rule, member.noise, member.width",
		"size=1":                   "it has member",
	} {
		if _, err := setting.Apply(base, text); err == nil || !strings.HasSuffix(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
	kept, err := setting.Effective(setting.Of(base), "member.width=3,member.rule=b")
	if want := map[string]string{"member.rule": "b"}; err != nil || !maps.Equal(kept, want) {
		t.Errorf("got %v, %v", kept, err)
	}
}
