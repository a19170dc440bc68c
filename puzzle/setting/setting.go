// Package setting lets a solver offer choices by name, as in
// "restart:order=none,noise=40". The command line, experiments, sweeps and the
// tuner all work from one declaration, which is bound to the field that it sets:
//
//	func (s *Solver) Settings() []setting.Setting {
//		return []setting.Setting{
//			setting.Switch("prune", &s.Prune, "cut hopeless branches"),
//			setting.Number("noise", &s.Noise, 0, 1, "how often to move at random"),
//		}
//	}
//
// A setting's default is the value that its field holds when it is declared. So the
// fields are plain values, and each built-in strategy has a New that fills them in.
package setting

import (
	"cmp"
	"fmt"
	"maps"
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
	Weight  bool   // it is a weight in a cost function, for a tuner to set and not for a person

	// Needs has the values, as "name=value", without which it would have no effect.
	Needs []string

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
	set := func(value string) { *field = value == ifTrue }
	return Setting{Name: name, Values: values, Summary: summary, set: set}
}

// Switch declares an idea that is on or off.
func Switch(name string, field *bool, summary string) Setting {
	return Bool(name, field, "off", "on", summary)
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

type number interface {
	int | int32 | int64 | float32 | float64
}

// Number declares a number from least to most.
func Number[T number](name string, field *T, least, most T, summary string) Setting {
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

// Weight is Number for a weight in a cost function.
func Weight[T number](name string, field *T, least, most T, summary string) Setting {
	s := Number(name, field, least, most, summary)
	s.Weight = true
	return s
}

// When marks settings as having an effect only while another has some value, as
// in "glue=on", one of several, as in "order=size|area", or any but one, as in
// "probes!=0". To give them at any other time is an error.
func When(need string, settings ...Setting) []Setting {
	for i := range settings {
		settings[i].Needs = append([]string{need}, settings[i].Needs...)
	}
	return settings
}

// Within offers the settings of a member as those of the solver that runs it, with
// names such as "dive.batch".
func Within(member string, settings ...Setting) []Setting {
	for i := range settings {
		s := &settings[i]
		s.Name = member + "." + s.Name
		for j, need := range s.Needs {
			s.Needs[j] = member + "." + need
		}
	}
	return settings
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
		if value, ok := given[s.Name]; ok {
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
// number in its shortest form, so that equal choices are equal text. It refuses a
// setting that would have no effect beside the others.
func Parse(settings []Setting, text string) (map[string]string, error) {
	given, err := parse(settings, text)
	if err != nil {
		return nil, err
	}
	for _, s := range settings {
		if _, ok := given[s.Name]; !ok {
			continue
		}
		if need := s.unmet(settings, given); need != "" {
			return nil, fmt.Errorf("%s has an effect only with %s", s.Name, need)
		}
	}
	return given, nil
}

// Effective is Parse for a sweep or a tuner, which combine values freely. It leaves
// out the settings that would have no effect.
func Effective(settings []Setting, text string) (map[string]string, error) {
	given, err := parse(settings, text)
	effective := maps.Clone(given)
	for _, s := range settings {
		if s.unmet(settings, given) != "" {
			delete(effective, s.Name)
		}
	}
	return effective, err
}

// unmet returns the first of s's needs that the given values and the defaults do not meet, or "".
func (s Setting) unmet(settings []Setting, given map[string]string) string {
	for _, need := range s.Needs {
		name, values, _ := strings.Cut(need, "=")
		name, negated := strings.CutSuffix(name, "!")
		i := index(settings, name)
		if i < 0 || slices.Contains(strings.Split(values, "|"), cmp.Or(given[name], settings[i].Values[0])) == negated {
			return need
		}
	}
	return ""
}

func index(settings []Setting, name string) int {
	return slices.IndexFunc(settings, func(s Setting) bool { return s.Name == name })
}

func parse(settings []Setting, text string) (map[string]string, error) {
	given := map[string]string{}
	for _, pair := range strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == ':' }) {
		name, value, _ := strings.Cut(pair, "=")
		name = strings.TrimSpace(name)
		i := index(settings, name)
		if i < 0 {
			return nil, fmt.Errorf("no setting is called %q; it has %s", name, namesBeside(settings, name))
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
	least, most := format(r.Min), format(r.Max)
	return "", fmt.Errorf("%s cannot be %q; it is a %s from %s to %s", s.Name, value, kind, least, most)
}

// Member returns the member whose setting s is, or "" if it is the solver's own.
func (s Setting) Member() string { return s.Name[:max(strings.Index(s.Name, "."), 0)] }

// namesBeside lists the settings of the member that a name points to, or else the solver's own.
func namesBeside(settings []Setting, name string) string {
	byMember := map[string][]string{}
	for _, s := range settings {
		byMember[s.Member()] = append(byMember[s.Member()], s.Name)
	}
	list := func(member string) string { return strings.Join(byMember[member], ", ") }
	return cmp.Or(list(Setting{Name: name}.Member()), list(""), "none")
}
