package experiment

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/BurntSushi/toml"

	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/puzzle/scan"
	"github.com/packlab/packlab/puzzle/work"
)

const maxFileSize = 1 << 20

// A file is an experiment as it is written.
type file struct {
	Name           string       `toml:"name"`
	Question       string       `toml:"question"`
	Task           string       `toml:"task"`
	Timeout        duration     `toml:"timeout"`
	OpinionTimeout duration     `toml:"opinion_timeout"`
	Memory         byteSize     `toml:"memory"`
	Threads        count        `toml:"threads"`
	MaxWork        count        `toml:"max_work"`
	Seeds          seeds        `toml:"seeds"`
	Strategies     list[string] `toml:"strategies"`
	Boards         []boards     `toml:"boards"`
	External       []external   `toml:"external"`
	Quick          quick        `toml:"quick"`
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
	f.Name, f.Seeds.list = f.Name+"-quick", f.Seeds.list[:1]
	f.Timeout = cmp.Or(f.Quick.Timeout, min(f.Timeout, duration(500*time.Millisecond)))
	f.OpinionTimeout = min(f.OpinionTimeout, duration(leastOpinionTime))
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
	f := file{
		Task: string(record.Solve), Seeds: seeds{list: list[int64]{1}},
		Timeout: duration(10 * time.Second), Memory: work.DefaultMemory, Threads: 1,
	}
	data, err := io.ReadAll(io.LimitReader(scan.Decode(r), maxFileSize+1))
	if err != nil {
		return f, err
	}
	if len(data) > maxFileSize {
		return f, errors.New("an experiment file is at most 1 MiB")
	}
	meta, err := toml.Decode(string(data), &f)
	if err != nil {
		return f, plainError(err)
	}
	if unknown := meta.Undecoded(); len(unknown) > 0 {
		return f, unknownKey(unknown[0])
	}
	return f, nil
}

// mismatch finds the two ways in which the TOML library names Go's types.
var mismatch = regexp.MustCompile(`incompatible types: .*destination has type (\S+)` +
	`|type mismatch for .*expected (table).*`)

// plainError words the TOML library's error for someone who does not know Go.
func plainError(err error) error {
	text := strings.TrimPrefix(err.Error(), "toml: ")
	if match := mismatch.FindStringSubmatch(text); match != nil {
		wanted := map[string]string{
			"string":  "text in quotes",
			"boolean": "true or false",
			"slice":   "a list of tables, as [[...]] makes",
		}
		text = strings.Replace(text, match[0], "the value must be "+cmp.Or(wanted[match[1]], "a table"), 1)
	}
	return errors.New(text)
}

func unknownKey(key toml.Key) error {
	name, top := key[len(key)-1], keysOf[file]()
	if len(key) == 1 {
		return fmt.Errorf("unknown key %q; there are %s", name, strings.Join(top, ", "))
	}
	table, known := "[[boards]]", keysOf[boards]()
	switch parent := strings.ToLower(key[len(key)-2]); {
	case len(key) > 3 && strings.EqualFold(key[1], "settings"):
		known = keysOf[declaration]()
		return fmt.Errorf("unknown key %q in the setting %s; there are %s", name, key[2], strings.Join(known, ", "))
	case parent == "external":
		table, known = "[[external]]", keysOf[external]()
	case parent == "quick":
		table, known = "[quick]", keysOf[quick]()
	}
	if slices.Contains(top, name) {
		return fmt.Errorf("%q cannot be under %s; move it above the first table", name, table)
	}
	return fmt.Errorf("unknown key %q under %s; there are %s", name, table, strings.Join(known, ", "))
}

func keysOf[T any]() (keys []string) {
	for _, field := range reflect.VisibleFields(reflect.TypeFor[T]()) {
		if !field.Anonymous {
			keys = append(keys, field.Tag.Get("toml"))
		}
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
