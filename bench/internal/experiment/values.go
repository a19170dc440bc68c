package experiment

import (
	"errors"
	"fmt"
	"reflect"
	"time"

	"github.com/packlab/packlab/internal/quantity"
)

// show names a value in a message.
func show(value any) string {
	switch value := value.(type) {
	case string:
		return fmt.Sprintf("%.60q", value)
	case []any, []map[string]any:
		return "a list"
	case map[string]any:
		return "a table"
	case time.Time:
		return "a date or a time of day"
	}
	return fmt.Sprint(value)
}

// A list is written as one value or as an array, without repeats.
type list[T int64 | float64 | string] []T

func (l *list[T]) UnmarshalTOML(data any) error {
	values, isArray := data.([]any)
	if !isArray {
		values = []any{data}
	}
	*l = nil
	if len(values) == 0 {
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
			kinds := map[reflect.Kind]string{
				reflect.Int64: "a whole number", reflect.Float64: "a number", reflect.String: "text in quotes",
			}
			return fmt.Errorf("%s is not %s", show(value), kinds[reflect.TypeFor[T]().Kind()])
		case !(element >= zero): // NaN too
			return fmt.Errorf("%v is not 0 or more", value)
		case seen[element]:
			return fmt.Errorf("%s is listed twice", show(value))
		}
		*l, seen[element] = append(*l, element), true
	}
	return nil
}

// seeds is a list that knows whether it was written without brackets, as
// "seeds = 10" may be meant to ask for ten.
type seeds struct {
	list[int64]
	bare bool
}

func (s *seeds) UnmarshalTOML(data any) error {
	_, s.bare = data.(int64)
	return s.list.UnmarshalTOML(data)
}

// A count is a positive whole number, so 0 means that it was not given.
type count int64

func (c *count) UnmarshalTOML(data any) error {
	n, _ := data.(int64)
	*c = count(n)
	if n < 1 {
		return fmt.Errorf("%s is not a whole number of 1 or more", show(data))
	}
	return nil
}

// A duration is written "1m30s", or as a number of seconds.
type duration time.Duration

func (d *duration) UnmarshalTOML(data any) error {
	value, ok := quantity.Duration(fmt.Sprint(data))
	*d = duration(value)
	if !ok || value <= 0 || value > 365*24*time.Hour {
		return fmt.Errorf(`%s is not a time above 0 and up to a year, such as "500ms", "2s" or "1h"`, show(data))
	}
	return nil
}

// A byteSize is written "512MiB". A bare number could mean any unit.
type byteSize int64

func (s *byteSize) UnmarshalTOML(data any) error {
	written, _ := data.(string)
	size, ok := quantity.Bytes(written)
	*s = byteSize(size)
	if !ok || size < 1<<20 {
		return fmt.Errorf(`%s is not a size of 1 MiB or more with its unit, such as "512MiB" or "1.5GiB"`, show(data))
	}
	return nil
}
