package shell

import (
	"os/exec"
	"strings"
	"testing"
)

func TestTheShellReadsTheSameWords(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip(err)
	}
	words := []string{"plain", "", "a b", "it's", `"$(false)" \&*`, "=x", "50%d", "-\x1b[2J\nü\u202e", "\xff", "end\n",
		"\tend\n\n"}
	line := `printf '%s|' ` + Quote(words...)
	got, err := exec.Command("sh", "-c", line).Output()
	if want := strings.Join(words, "|") + "|"; err != nil || string(got) != want {
		t.Errorf("%s printed %q (%v), want %q", line, got, err, want)
	}
}
