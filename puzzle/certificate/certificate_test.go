package certificate_test

import (
	"testing"

	"github.com/packlab/packlab/internal/brute"
	"github.com/packlab/packlab/puzzle/certificate"
)

func TestArea(t *testing.T) {
	for board, proved := range map[string]bool{"0": true, "00": false, "000": true} {
		p := brute.Puzzle{Board: []string{board}, Pieces: [][2]int{{1, 2}}}.Model()
		if err := certificate.Check(t.Context(), p, []byte(`{"version":1,"steps":[{"rule":"area"}]}`)); (err == nil) != proved {
			t.Errorf("%s: %v", board, err)
		}
	}
}
