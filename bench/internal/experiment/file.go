package experiment

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/BurntSushi/toml"

	"github.com/packlab/packlab/internal/input/quantity"
	"github.com/packlab/packlab/internal/input/text"
	"github.com/packlab/packlab/puzzle/work"
)

const maxFileSize = 1 << 20

// A file is an experiment as it is written.
type file struct {
	Name       string       `toml:"name"`
	Question   string       `toml:"question"`
	Timeout    duration     `toml:"timeout"`
	Memory     byteSize     `toml:"memory"`
	Threads    count        `toml:"threads"`
	MaxWork    count        `toml:"max_work"`
	Seeds      list[int64]  `toml:"seeds"`
	Strategies list[string] `toml:"strategies"`
	Boards     []boards     `toml:"boards"`
	External   []external   `toml:"external"`
	Quick      quick        `toml:"quick"`
}

// quick is the [quick] table: what differs in the experiment's small version.
type quick struct {
	Timeout    duration     `toml:"timeout"`
	Count      count        `toml:"count"`
	Strategies list[string] `toml:"strategies"`
	Boards     []boards     `toml:"boards"`
}

// shrink makes f its small version. Unless [quick] says otherwise, that has the
// first seed, a short timeout, and the first board of each file and each point of a sweep.
func (f *file) shrink() {
	f.Name, f.Seeds = f.Name+"-quick", f.Seeds[:1]
	f.Timeout = cmp.Or(f.Quick.Timeout, min(f.Timeout, duration(500*time.Millisecond)))
	if f.Quick.Strategies != nil {
		f.Strategies = f.Quick.Strategies
	}
	most := cmp.Or(f.Quick.Count, 1)
	for i := range f.Boards {
		if b := &f.Boards[i]; b.Count > most || b.Count == 0 && b.File != nil {
			b.Count = most
		}
	}
	if f.Quick.Boards != nil {
		f.Boards = f.Quick.Boards
	}
}

// parse reads a file and fills in its defaults.
func parse(r io.Reader) (file, error) {
	f := file{Timeout: duration(10 * time.Second), Memory: work.DefaultMemory, Threads: 1, Seeds: list[int64]{1}}
	data, err := io.ReadAll(io.LimitReader(text.NewReader(r), maxFileSize+1))
	if err != nil {
		return f, err
	}
	if len(data) > maxFileSize {
		return f, errors.New("an experiment file is at most 1 MiB")
	}
	meta, err := toml.Decode(string(data), &f)
	if err != nil {
		return f, errors.New(strings.TrimPrefix(err.Error(), "toml: "))
	}
	if unknown := meta.Undecoded(); len(unknown) > 0 {
		return f, unknownKey(unknown[0])
	}
	return f, nil
}

func unknownKey(key toml.Key) error {
	name, top := key[len(key)-1], keysOf[file]()
	if len(key) == 1 {
		return fmt.Errorf("unknown key %q; there are %s", name, strings.Join(top, ", "))
	}
	table, known := "[[boards]]", keysOf[boards]()
	switch strings.ToLower(key[len(key)-2]) {
	case "external":
		table, known = "[[external]]", keysOf[external]()
	case "quick":
		table, known = "[quick]", keysOf[quick]()
	}
	if slices.Contains(top, name) {
		return fmt.Errorf("%q cannot be under %s; move it above the first table", name, table)
	}
	return fmt.Errorf("unknown key %q under %s; there are %s", name, table, strings.Join(known, ", "))
}

func keysOf[T any]() (keys []string) {
	for field := range reflect.TypeFor[T]().Fields() {
		keys = append(keys, field.Tag.Get("toml"))
	}
	return keys
}

// checkName refuses a name that JSON or a terminal would not give back as it is.
func checkName(name string) error {
	if strings.TrimSpace(name) == "" || !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl) {
		return fmt.Errorf("the name %q must be one line of text", name)
	}
	return nil
}

// A list is written as one value or as an array, without repeats.
type list[T int64 | float64 | string] []T

func (l *list[T]) UnmarshalTOML(data any) error {
	values, isArray := data.([]any)
	if !isArray {
		values = []any{data}
	}
	if *l = nil; len(values) == 0 {
		return errors.New("the list is empty")
	}
	seen := map[T]bool{}
	for _, value := range values {
		if whole, ok := value.(int64); ok && reflect.TypeFor[T]().Kind() == reflect.Float64 {
			value = float64(whole)
		}
		var zero T
		element, ok := value.(T)
		switch {
		case !ok:
			kinds := map[reflect.Kind]string{reflect.Int64: "a whole number", reflect.Float64: "a number", reflect.String: "text in quotes"}
			return fmt.Errorf("%#v is not %s", value, kinds[reflect.TypeFor[T]().Kind()])
		case !(element >= zero): // NaN too
			return fmt.Errorf("%v is not 0 or more", value)
		case seen[element]:
			return fmt.Errorf("%#v is listed twice", value)
		}
		*l, seen[element] = append(*l, element), true
	}
	return nil
}

// A count is a positive whole number, so 0 means that it was not given.
type count int64

func (c *count) UnmarshalTOML(data any) error {
	n, _ := data.(int64)
	if *c = count(n); n < 1 {
		return fmt.Errorf("%#v is not a whole number of 1 or more", data)
	}
	return nil
}

// A duration is written "1m30s", or as a number of seconds.
type duration time.Duration

func (d *duration) UnmarshalTOML(data any) error {
	value, ok := quantity.Duration(fmt.Sprint(data))
	if *d = duration(value); !ok || value <= 0 || value > 365*24*time.Hour {
		return fmt.Errorf(`%#v is not a time above 0 and up to a year, such as "500ms", "2s" or "1h"`, data)
	}
	return nil
}

// A byteSize is written "512MiB". A bare number could mean any unit.
type byteSize int64

func (s *byteSize) UnmarshalTOML(data any) error {
	written, _ := data.(string)
	size, ok := quantity.Bytes(written)
	if *s = byteSize(size); !ok || size < 1<<20 {
		return fmt.Errorf(`%#v is not a size of 1 MiB or more with its unit, such as "512MiB" or "1.5GiB"`, data)
	}
	return nil
}
