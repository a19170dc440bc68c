// Package setting lets a solver offer choices by name, as in
// "restart:order=none,noise=40". The command line, experiments, sweeps and the
// tuner all work from one declaration, which is bound to the field that it sets:
//
//	func (s *Solver) Settings() []setting.Setting {
//		return []setting.Setting{
//			setting.Bool("prune", &s.Prune, "off", "on", "cut hopeless branches"),
//			setting.Number("noise", &s.Noise, 0, 1, "how often to move at random"),
//		}
//	}
//
// A setting's default is the value that its field holds when it is declared.
package setting

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// A Setting is one choice that a solver offers.
type Setting struct {
	Name    string
	Values  []string // the first is the default; for a number, the others are the ends of its range
	Summary string
	Range   *Range // nil unless it is a number
	Retired bool   // it is accepted, and has no effect

	set func(value string) // given only what Parse returns
}

// A Range is the numbers from Min to Max.
type Range struct {
	Min, Max float64
	Whole    bool // only whole numbers
}

// Configurable is a solver with settings. The method needs a pointer receiver, so
// that the settings can be bound to its fields.
type Configurable interface{ Settings() []Setting }

// Bool declares a choice between two words, which stand for false and true.
func Bool(name string, field *bool, ifFalse, ifTrue, summary string) Setting {
	values := []string{ifFalse, ifTrue}
	if *field {
		slices.Reverse(values)
	}
	return Setting{Name: name, Values: values, Summary: summary, set: func(value string) { *field = value == ifTrue }}
}

// Choice declares a choice among words. An empty field stands for the first.
func Choice[T ~string](name string, field *T, words []T, summary string) Setting {
	values := []string{string(cmp.Or(*field, words[0]))}
	for _, word := range words {
		if string(word) != values[0] {
			values = append(values, string(word))
		}
	}
	return Setting{Name: name, Values: values, Summary: summary, set: func(value string) { *field = T(value) }}
}

// Number declares a number from least to most.
func Number[T int | int32 | int64 | float32 | float64](name string, field *T, least, most T, summary string) Setting {
	var values []string
	var numbers [3]float64
	for i, number := range [...]T{*field, least, most} {
		// By way of text, a float32 keeps the digits that it was written with.
		numbers[i], _ = strconv.ParseFloat(fmt.Sprint(number), 64)
		if value := format(numbers[i]); !slices.Contains(values, value) {
			values = append(values, value)
		}
	}
	span := &Range{Min: numbers[1], Max: numbers[2], Whole: T(1)/2 == 0}
	return Setting{Name: name, Values: values, Summary: summary, Range: span, set: func(value string) {
		number, _ := strconv.ParseFloat(value, 64)
		*field = T(number)
	}}
}

// Retired declares a setting whose idea is gone, so that scripts which name it still run.
func Retired(name string, values ...string) Setting {
	return Setting{Name: name, Values: values, Summary: "has no effect", Retired: true}
}

func format(number float64) string { return strconv.FormatFloat(number+0, 'f', -1, 64) }

// Of returns the settings of a solver, which may be a struct or a pointer to
// one. They are bound to a copy.
func Of(solver any) []Setting {
	settings, _ := bindCopy(solver)
	return settings
}

// Apply returns a shallow copy of a solver with the settings in text made.
func Apply[S any](solver S, text string) (S, error) {
	if text == "" {
		return solver, nil
	}
	settings, configured := bindCopy(solver)
	given, err := Parse(settings, text)
	if err != nil {
		return solver, err
	}
	for _, s := range settings {
		if value, ok := given[s.Name]; ok && s.set != nil {
			s.set(value)
		}
	}
	return configured.Interface().(S), nil
}

// bindCopy returns a copy of solver, of the same type, and the settings that change it.
func bindCopy(solver any) ([]Setting, reflect.Value) {
	original := reflect.ValueOf(solver)
	fields := reflect.Indirect(original)
	if !fields.IsValid() {
		return nil, original
	}
	pointer := reflect.New(fields.Type())
	pointer.Elem().Set(fields)
	configurable, ok := pointer.Interface().(Configurable)
	switch {
	case !ok:
		return nil, original
	case original.Kind() == reflect.Pointer:
		return configurable.Settings(), pointer
	}
	return configurable.Settings(), pointer.Elem()
}

// Parse reads "name=value,name=value". It returns the values by name, with each
// number in its shortest form, so that equal choices are equal text.
func Parse(settings []Setting, text string) (map[string]string, error) {
	given := map[string]string{}
	for _, pair := range strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == ':' }) {
		name, value, _ := strings.Cut(pair, "=")
		name = strings.TrimSpace(name)
		i := slices.IndexFunc(settings, func(s Setting) bool { return s.Name == name })
		if i < 0 {
			return nil, fmt.Errorf("no setting is called %q; it has %s", name, names(settings))
		}
		if _, twice := given[name]; twice {
			return nil, fmt.Errorf("%s is set twice", name)
		}
		var err error
		if given[name], err = settings[i].check(strings.TrimSpace(value)); err != nil {
			return nil, err
		}
	}
	return given, nil
}

func (s Setting) check(value string) (string, error) {
	r := s.Range
	if r == nil {
		if !slices.Contains(s.Values, value) {
			return "", fmt.Errorf("%s cannot be %q; it is one of %s", s.Name, value, strings.Join(s.Values, ", "))
		}
		return value, nil
	}
	number, err := strconv.ParseFloat(value, 64)
	if err == nil && r.Min <= number && number <= r.Max && (!r.Whole || number == math.Trunc(number)) {
		return format(number), nil
	}
	kind := "number"
	if r.Whole {
		kind = "whole number"
	}
	return "", fmt.Errorf("%s cannot be %q; it is a %s from %s to %s", s.Name, value, kind, format(r.Min), format(r.Max))
}

func names(settings []Setting) string {
	var list []string
	for _, s := range settings {
		list = append(list, s.Name)
	}
	return cmp.Or(strings.Join(list, ", "), "none")
}
