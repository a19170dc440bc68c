package scan

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// ErrFraction is wrapped by the error for a number that is not whole.
var ErrFraction = errors.New("a fraction")

var number = regexp.MustCompile(`^[-+]?(\d+([.,]\d+)*\.?|\.\d+)([eE][-+]?\d+)?$`)

// IsNumber reports whether text is a number of any kind, such as -1, 60,5 or 1.200.000.
func IsNumber(text string) bool { return number.MatchString(text) }

// Whole reads a whole number, which a spreadsheet or NumPy may have written as 3.0,
// 3,0 or 3.0e+00. Its errors follow the name of what was read.
func Whole(text string) (int, error) {
	if n, err := strconv.Atoi(text); err == nil {
		return n, nil
	}
	plain := strings.Replace(text, ",", ".", 1)
	value, err := strconv.ParseFloat(plain, 64)
	if !IsNumber(text) || errors.Is(err, strconv.ErrSyntax) {
		return 0, fmt.Errorf("%s, which is not a whole number in digits", Quote(text))
	}
	if strings.ContainsAny(text, "eE") {
		plain = strconv.FormatFloat(value, 'f', -1, 64)
	}
	digits, fraction, _ := strings.Cut(plain, ".")
	if strings.Trim(fraction, "0") != "" {
		return 0, fmt.Errorf("%s, which is %w", Quote(text), ErrFraction)
	}
	n, err := strconv.Atoi(digits)
	if err != nil {
		return 0, fmt.Errorf("%s, which is past every limit", Quote(text))
	}
	return n, nil
}
