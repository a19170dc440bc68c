package experiments_test

import (
	"encoding/json"
	"os/exec"
	"strings"
	"testing"

	"github.com/packlab/packlab/puzzle"
)

func TestCPSAT(t *testing.T) {
	if err := exec.Command("python3", "-c", "import ortools").Run(); err != nil {
		t.Skip("python3 has no OR-Tools: ", err)
	}
	for _, model := range []string{"placement", "no-overlap"} {
		for _, text := range []string{
			`{"board": ["000 0", "000 0", "00   "], "pieces": [[2, 1], [1, 2], [2, 2], [1, 2]], "expect": "solved"}`,
			`{"board": [" 0 ", "000"], "pieces": [[1, 2], [1, 2]], "expect": "infeasible"}`,
			`{"height": 2, "width": 2, "pieces": [[1, 2], [2, 1]], "rotate": false, "expect": "infeasible"}`,
			`{"height": 2, "width": 2, "pieces": [[1, 4]], "expect": "infeasible"}`,
			`{"height": 2, "width": 2, "pieces": [[1, 2]], "expect": "infeasible"}`,
		} {
			var p puzzle.Puzzle
			var answer struct {
				Status   puzzle.Status
				Solution puzzle.Solution
			}
			if err := json.Unmarshal([]byte(text), &p); err != nil {
				t.Fatal(err)
			}
			cmd := exec.Command("python3", "cpsat.py", "--model", model)
			cmd.Stdin, cmd.Stderr = strings.NewReader(text), t.Output()
			output, err := cmd.Output()
			if err == nil {
				err = json.Unmarshal(output, &answer)
			}
			if err == nil && answer.Status == puzzle.Solved {
				err = puzzle.Verify(&p, answer.Solution)
			}
			if err != nil || answer.Status != p.Expect {
				t.Errorf("%s on %s: got %s, %v", model, text, output, err)
			}
		}
	}
}
