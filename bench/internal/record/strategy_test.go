package record

import (
	"maps"
	"testing"
)

func TestCanonicalNames(t *testing.T) {
	for name, want := range map[string]string{
		"dlx":                                "dlx",
		"restart:order=none,branch=first":    "restart:branch=first,order=none",
		"restart: order = none:branch=first": "restart:branch=first,order=none",
		"mine:noise=.50,depth=1e2,bias=-0":   "mine:bias=0,depth=100,noise=0.5",
		"mine:v2":                            "mine:v2",
		"mine:v2:b=1,a=2":                    "mine:v2:a=2,b=1",
	} {
		if got := Canonical(name); got != want {
			t.Errorf("%q is %q, want %q", name, got, want)
		}
	}
}

func TestMatches(t *testing.T) {
	const name = "mine:rule=a,noise=0.5"
	for argument, want := range map[string]bool{
		"mine": true, name: true, "mine:noise=0.50,rule=a": true,
		"min": false, "mine:rule=a": false, "mine:rule=b,noise=0.5": false, "": false,
	} {
		if got := Matches(argument, name); got != want {
			t.Errorf("%q: got %v", argument, got)
		}
	}
}

func TestReleasedManifestGainsTaskAndSettings(t *testing.T) {
	m := read(t, folderWith(t, ManifestFile, `{"version":1,"strategies":[{"name":"dlx:branch=first"}]}`)).Manifest
	if s := m.Strategies[0]; m.Task != Solve || s.Base != "dlx" ||
		!maps.Equal(s.Settings, map[string]string{"branch": "first"}) {
		t.Errorf("got %+v", m)
	}
}

func FuzzCanonical(f *testing.F) {
	f.Add("mine:v2:b=1.0,a=x")
	f.Fuzz(func(t *testing.T, name string) {
		if canonical := Canonical(name); Canonical(canonical) != canonical || !Matches(canonical, name) {
			t.Errorf("%q is %q, and that is %q", name, canonical, Canonical(canonical))
		}
	})
}
