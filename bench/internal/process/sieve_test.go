package process

import (
	"cmp"
	"io"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

const solved = `{"status":"solved"}`

// sift writes output in pieces, and returns the last answer, or "none".
func sift(s *sieve, output string, piece int) string {
	for ; output != ""; output = output[min(piece, len(output)):] {
		io.WriteString(s, output[:min(piece, len(output))])
	}
	last := "none"
	for _, answer := range s.finish() {
		last = cmp.Or(string(answer.Text), last)
	}
	return last
}

func small(s *sieve) *sieve {
	s.longest, s.batch = 64, 16
	return s
}

func TestObjects(t *testing.T) {
	const spread = "{\r\n \"Status\": \"solved\",\r\n \"a\": [\r\n {}]\r\n}"
	for name, c := range map[string]struct{ output, want string }{
		"after a progress line":     {"10%\r20%\r" + solved, solved},
		"after an erased one":       {"10%\r\x1b[2K\x1b[0;32m " + solved + "\x1b[0m", solved},
		"after backspaces":          {"10%\b\b\b" + solved, solved},
		"after a byte-order mark":   {"\ufeff" + solved, solved},
		"after an open brace":       {"{\"a\":\n" + solved, solved},
		"before a log":              {solved + "\n" + strings.Repeat("y", 1000), solved},
		"before a log in JSON":      {solved + strings.Repeat("\n{\"step\":{\"status\":1}}", 2000), solved},
		"before a log of sets":      {solved + strings.Repeat("\n{1, 2}", 2000) + ` "status"`, solved},
		"the later of two":          {`{"status":"unknown"}` + "\r" + solved, solved},
		"on several lines":          {"log\r\n" + spread + "\r\nbye", spread},
		"quoted in a log":           {strings.Repeat("sent "+solved+"\n", 100), "none"},
		"cut short":                 {solved[:len(solved)-1], "none"},
		"among objects left open":   {strings.Repeat("{\"status\":\n", 300), "none"},
		"with a status that is not": {`{"status":7}`, "none"},
	} {
		if got := sift(objectSieve(), c.output, 4096); got != c.want {
			t.Errorf("%s: got %q", name, got)
		}
		if got := sift(small(objectSieve()), c.output, 1); got != c.want {
			t.Errorf("%s, with little memory: got %q", name, got)
		}
	}
}

func TestMatchesAreNeverCut(t *testing.T) {
	for _, c := range []struct{ pattern, output, want string }{
		{`(\d+) solutions`, "7 solutions\n12345 solutions", "12345"},
		{`total (\d+)`, "total 12345", "12345"},
		{`(?m)^(\d+)$`, "1%\r12345\r\n", "12345"},
		{`(\d+)\r\n`, "12345\r\n", "12345"},
		{`(\d+)$`, "12345", "none"},
		{`^(\d+)`, "12345", "none"},
	} {
		for before := 1; before < 100; before++ {
			output := strings.Repeat("-", before) + c.output + strings.Repeat("-", 200)
			if got := sift(small(matchSieve(regexp.MustCompile(c.pattern))), output, 1); got != c.want {
				t.Fatalf("%s after %d bytes: got %q, want %q", c.pattern, before, got, c.want)
			}
		}
	}
}

func TestAnswerKeepsItsTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := small(objectSieve())
		log := strings.Split(strings.Repeat("log\n", 100), "")
		for _, text := range append([]string{"log\n", solved[:5], solved[5:]}, log...) {
			time.Sleep(time.Second)
			io.WriteString(s, text)
		}
		if got := s.finish()[0].After; got != 3*time.Second {
			t.Errorf("the answer came after %v, want 3s", got)
		}
	})
}

func TestAFloodOfAnswersIsThinned(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const flood = 20_000
		s := objectSieve()
		for range flood {
			time.Sleep(time.Second)
			io.WriteString(s, solved+"\n")
		}
		answers := s.finish()
		if n := len(answers); n > 2000 || answers[n-1].After != flood*time.Second {
			t.Fatalf("%d answers, up to %v", n, answers[n-1].After)
		}
		for i, a := range answers[1:] {
			if gap := a.After - answers[i].After; gap > max(time.Second, a.After/50) {
				t.Fatalf("no answer in the %v before %v", gap, a.After)
			}
		}
	})
}

// An answer on a line of its own is found after any log, whatever is forgotten.
func FuzzObjects(f *testing.F) {
	f.Add("{\"status\":\n{\"a\":[\r\x1b[", uint8(3), uint8(200))
	f.Fuzz(func(t *testing.T, log string, piece, after uint8) {
		output := log + "\n" + solved + strings.Repeat("\n.", int(after))
		if got := sift(small(objectSieve()), output, int(piece)+1); got != solved {
			t.Errorf("got %q", got)
		}
	})
}
