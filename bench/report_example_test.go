package bench_test

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/packlab/packlab/bench"
)

// A report needs only run records, so another tool's runs can be compared too.
func ExampleReport() {
	dir, err := os.MkdirTemp("", "runs")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	var runs []byte
	for board, seconds := range []float64{0.25, 0.5, 3} {
		runs = fmt.Appendf(runs, `{"version":1,"instance":"board-%d","strategy":"mine","seed":1,"threads":1,`+
			`"timeout_seconds":10,"status":"solved","seconds":%g}`+"\n", board, seconds)
	}
	if err := os.WriteFile(filepath.Join(dir, "runs.jsonl"), runs, 0o666); err != nil {
		log.Fatal(err)
	}

	var report strings.Builder
	if err := bench.Report(&report, []string{dir}, bench.ReportOptions{Format: "json"}); err != nil {
		log.Fatal(err)
	}
	var figures struct {
		Overall struct{ Strategies []map[string]any }
	}
	if err := json.Unmarshal([]byte(report.String()), &figures); err != nil {
		log.Fatal(err)
	}
	mine := figures.Overall.Strategies[0]
	fmt.Println(mine["decided"], mine["median_seconds"], mine["par2_seconds"])
	// Output: 3 0.5 1.25
}
