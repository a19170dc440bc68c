package cover

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"
)

// numbered repeats format n times, with the numbers from 0.
func numbered(format string, n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

// Each problem is tried at a limit and just past it. If DLX3 is installed, it must
// take the first; people often build it with higher limits, so it may take both.
func TestCheckDLX3(t *testing.T) {
	dlx3, _ := exec.LookPath("dlx3")
	for want, problem := range map[string]func(past int) string{
		"number of items": func(past int) string { return "a |" + numbered(" x%d", dlx3Items-1+past) + "\na" },
		"multiplicity":    func(past int) string { return fmt.Sprintf("0:%d|a\na", dlx3Bound+past) },
		"colours":         func(past int) string { return "a | x" + numbered("\na x:%d", len(alphabet)+past) },
		"length of a line": func(past int) string {
			const items = 8181 // of 11 bytes each in the option, which leaves 10
			primary := "aaaaaaaa b" + strings.Repeat("b", past)
			return primary + " |" + numbered(" %08d", items) + "\n" + primary + numbered(" %08d:r", items)
		},
		"least number of options": func(past int) string { // three items to an option, all around a ring
			n := 3 * (dlx3Depth + past)
			text := numbered(" x%d", n)
			for i := range n {
				text += fmt.Sprintf("\nx%d x%d x%d", i, (i+1)%n, (i+2)%n)
			}
			return text
		},
		"options in a solution": func(past int) string {
			n := dlx3Depth + past
			return fmt.Sprint(n, "|a", numbered(" x%d", n), numbered("\nx%d a", n))
		},
	} {
		for past := range 2 {
			p, err := read(problem(past))
			if err != nil {
				t.Fatal(err)
			}
			err = p.CheckDLX3()
			if (err != nil) != (past == 1) || err != nil && !strings.Contains(err.Error(), want) {
				t.Errorf("%s, %d past the limit: got %v", want, past, err)
			}
			if dlx3 == "" || past == 1 {
				continue
			}
			cmd := exec.CommandContext(t.Context(), dlx3, "t1")
			cmd.Stdin = strings.NewReader(written(t, p))
			if output, _ := cmd.CombinedOutput(); !strings.Contains(string(output), "Altogether") {
				t.Errorf("%s: DLX3 said %.200s", want, output)
			}
		}
	}
}

func TestDominoesAreTooDeepForDLX3(t *testing.T) {
	const side = 40
	var text strings.Builder
	text.WriteString(numbered(" c%d", side*side))
	for cell := range side * side {
		if cell%side > 0 {
			fmt.Fprintf(&text, "\nc%d c%d", cell, cell-1)
		}
		if cell >= side {
			fmt.Fprintf(&text, "\nc%d c%d", cell, cell-side)
		}
	}
	p, err := read(text.String())
	if err == nil {
		err = p.CheckDLX3()
	}
	if err == nil || !strings.Contains(err.Error(), "solution is 800") {
		t.Errorf("got %v", err)
	}
}
