package bench_test

import (
	"fmt"
	"log"
	"os"
	"path/filepath"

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

	if err := bench.Report(os.Stdout, []string{dir}, bench.ReportOptions{Format: "csv"}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// family,strategy,boards,runs,decided,solved,infeasible,unknown,timeouts,memouts,crashes,wrong,cutoff_seconds,par2_seconds,median_seconds,p95_seconds,median_memory_bytes,peak_memory_bytes,only_decided
	// ,mine,3,3,3,3,0,0,0,0,0,0,10,1.25,0.5,3,,,0
	// ,virtual best,3,3,3,3,0,0,0,0,0,0,10,1.25,0.5,3,,,0
	// other,mine,3,3,3,3,0,0,0,0,0,0,10,1.25,0.5,3,,,0
	// other,virtual best,3,3,3,3,0,0,0,0,0,0,10,1.25,0.5,3,,,0
}
