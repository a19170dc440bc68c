package experiment

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/puzzle/setting"
)

// A declaration is one of an outside solver's settings: a number from Min to Max, or one of Values.
type declaration struct {
	Default any `toml:"default"`
	Min     any `toml:"min"`
	Max     any `toml:"max"`
	Values  any `toml:"values"`
}

var settingName = regexp.MustCompile(`^[\pL_][\pL\pN_-]*$`)

// declare returns the settings by name, as TOML's tables have no order.
func declare(declarations map[string]declaration) (settings []setting.Setting, err error) {
	for _, name := range slices.Sorted(maps.Keys(declarations)) {
		var s setting.Setting
		switch d := declarations[name]; {
		case !settingName.MatchString(name):
			err = errors.New("a name is letters, digits, _ and -")
		case slices.Contains(record.Placeholders, name):
			err = errors.New("packlab fills that in itself")
		case d.Values != nil && d.Min == nil && d.Max == nil:
			s, err = d.choice(name)
		case d.Values == nil && d.Default != nil && d.Min != nil && d.Max != nil:
			s, err = d.number(name)
		default:
			const number, choice = "{default = 0.5, min = 0.0, max = 1.0}", `{values = ["a", "b"]}`
			err = fmt.Errorf("write %s for a number, or %s for a choice", number, choice)
		}
		if err != nil {
			return nil, fmt.Errorf("setting %q: %w", name, err)
		}
		settings = append(settings, s)
	}
	return settings, nil
}

// number declares a range, which has only whole numbers if none of its three has a decimal point.
func (d declaration) number(name string) (setting.Setting, error) {
	const largest = 1 << 53 // past this a float64 skips whole numbers
	var numbers []float64
	whole := true
	for _, value := range []any{d.Min, d.Default, d.Max} {
		number, isFloat := value.(float64)
		integer, isWhole := value.(int64)
		if isWhole {
			number = float64(integer)
		}
		if !isFloat && !isWhole || !(math.Abs(number) < largest) {
			return setting.Setting{}, fmt.Errorf("%s is not a number between -2^53 and 2^53", show(value))
		}
		numbers, whole = append(numbers, number), whole && isWhole
	}
	if !slices.IsSorted(numbers) {
		return setting.Setting{}, errors.New("min, default and max must be in that order")
	}
	s := setting.Number(name, &numbers[1], numbers[0], numbers[2], "")
	s.Range.Whole = whole
	return s, nil
}

// choice declares a choice of words. The first is the default, unless another is named.
func (d declaration) choice(name string) (setting.Setting, error) {
	values, _ := d.Values.([]any)
	if len(values) == 0 {
		return setting.Setting{}, errors.New("values is a list of one or more words or numbers")
	}
	var words []string
	identities := map[string]bool{}
	for _, value := range values {
		word := wordOf(value)
		identity := record.Canonical(":=" + word)
		if word == "" || identities[identity] {
			const fault = "%s is listed twice, or is not a word without any of ,:{}"
			return setting.Setting{}, fmt.Errorf(fault, show(value))
		}
		words, identities[identity] = append(words, word), true
	}
	usual := words[0]
	if d.Default != nil {
		usual = wordOf(d.Default)
	}
	if !slices.Contains(words, usual) {
		return setting.Setting{}, fmt.Errorf("the default, %s, is not among the values", show(d.Default))
	}
	return setting.Choice(name, &usual, words, ""), nil
}

// wordOf returns a value as it is written in a strategy's name, or "" if it cannot be.
func wordOf(value any) string {
	switch value := value.(type) {
	case int64, bool:
		return fmt.Sprint(value)
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64)
	case string:
		if checkName(value) == nil && value == strings.TrimSpace(value) && !strings.ContainsAny(value, ",:{}") {
			return value
		}
	}
	return ""
}

// describe returns the settings that have an effect, for the manifest.
func describe(settings []setting.Setting) (declared []record.Setting) {
	for _, s := range settings {
		described := record.Setting{Name: s.Name, Default: s.Values[0], Range: (*record.Range)(s.Range)}
		if s.Range == nil {
			described.Values = s.Values
		}
		declared = append(declared, described)
	}
	return declared
}

// braces matches one list of alternatives.
var braces = regexp.MustCompile(`\{([^{}]*)\}`)

// expand returns every combination of the words in braces, with the last varying fastest.
func expand(written string) ([]string, error) {
	const longest = 2000 // bytes; the work is this times the combinations
	if len(written) > longest {
		return nil, fmt.Errorf("the strategy %.40q... is past the limit of %d bytes", written, longest)
	}
	between := braces.Split(written, -1)
	if strings.ContainsAny(strings.Join(between, ""), "{}") {
		return nil, fmt.Errorf("the braces in %q must come in pairs, with none inside another", written)
	}
	names := between[:1]
	for i, list := range braces.FindAllStringSubmatch(written, -1) {
		words := strings.Split(list[1], ",")
		if len(names)*len(words) > maxStrategies {
			return nil, errTooManyStrategies
		}
		var longer []string
		for _, name := range names {
			for _, word := range words {
				longer = append(longer, name+strings.TrimSpace(word)+between[i+1])
			}
		}
		names = longer
	}
	return names, nil
}

var errTooManyStrategies = fmt.Errorf("the experiment is past the limit of %d strategies", maxStrategies)
