// Package shell writes commands for a POSIX shell.
package shell

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Quote returns the text that a shell reads as exactly these words. It holds only
// characters that can be shown and copied: printf supplies the others.
func Quote(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = quote(word)
	}
	return strings.Join(quoted, " ")
}

func quote(word string) string {
	// zsh expands a word that starts with =.
	if word != "" && word[0] != '=' && !strings.ContainsFunc(word, special) {
		return word
	}
	// $(...) would drop the newlines that end a word, so those stay as they are.
	body := strings.TrimRight(word, "\n")
	if utf8.ValidString(body) && !strings.ContainsFunc(body, invisible) {
		return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
	var format strings.Builder
	for _, b := range []byte(body) {
		if special(rune(b)) || b == '-' {
			fmt.Fprintf(&format, `\%03o`, b)
		} else {
			format.WriteByte(b)
		}
	}
	return `"$(printf '` + format.String() + `')` + word[len(body):] + `"`
}

func special(r rune) bool {
	return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-+./:,=", r)
}

func invisible(r rune) bool { return !unicode.IsGraphic(r) }
