package experiment

// An outside SAT solver has the settings of the strategy sat, which encodes for it.

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/bench/internal/trial"
	"github.com/packlab/packlab/encode"
	"github.com/packlab/packlab/puzzle/setting"
)

// settings returns those that a table declares, and for a SAT solver those of sat whose names are free.
func (x external) settings() ([]setting.Setting, error) {
	own, err := declare(x.Settings)
	if err != nil || !strings.EqualFold(x.Input, "cnf") {
		return own, err
	}
	encoder, err := trial.Encoder(x.Encoding)
	taken := func(s setting.Setting) bool { return x.declares(s.Name) }
	return append(own, slices.DeleteFunc(setting.Of(encoder), taken)...), err
}

func (x external) declares(name string) bool {
	_, ok := x.Settings[name]
	return ok
}

// encoding returns the record.Strategy's Encoding for a variant with the given settings.
// They overrule the table's key.
func (x external) encoding(given map[string]string) string {
	given = maps.Clone(given)
	maps.DeleteFunc(given, func(name, _ string) bool { return x.declares(name) })
	if len(given) == 0 {
		return x.Encoding
	}
	_, all := record.SplitName(":encoding=" + cmp.Or(x.Encoding, string(encode.Auto)))
	maps.Copy(all, given)
	encoding := all["encoding"]
	delete(all, "encoding")
	return strings.Replace(record.JoinName(encoding, all), ":", ",", 1)
}
