//go:build unix

package bench_test

import (
	"encoding/json"
	"os"
	"testing"

	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/bench/internal/tune"
)

// replayWrong runs the replay command of the first wrong run in out, with mybench in place of packlab.
func (l lab) replayWrong() *job {
	l.Helper()
	l.launch("mybench", "report", "out", "--format", "json", "--out", "report.json").ends(1)
	var report struct{ Wrong []struct{ Replay string } }
	l.check(json.Unmarshal([]byte(l.read("report.json")), &report))
	return l.launch("sh", "-c", `packlab() { mybench "$@"; }; cd out && `+report.Wrong[0].Replay)
}

func TestSecondOpinionsAreGotOnceAndKept(t *testing.T) {
	l := newLab(t, "strategies = 'x'\nopinion_timeout = '1m'\nboards = [{file = ['none.json', 'none.dlx']}]"+
		outside("x", "dlx", "say", `{"status":"infeasible"}`))
	l.write("none.json", `{"board": [" 0 ", "000"], "pieces": [[1, 2], [1, 2]]}`)
	l.write("none.dlx", "a b c\na b\nb c\n")
	l.start("--dry-run").ends(0, "worst-case time: 20s\nsecond opinions may add: 8m0s")
	l.start("--shard", "1/2").ends(0, "off the clock: 1")
	l.start("--shard", "2/2", "--out", "apart").ends(0, "off the clock: 1")
	l.launch("mybench", "report", "out", "apart", "--format", "csv").ends(0, "\n,x,2,2,2,0,2,")

	// As in a folder of the first release, or after an interruption.
	l.check(os.RemoveAll(l.path("out/opinions")))
	l.launch("mybench", "report", "out").ends(0, "A second opinion is still to be got")
	l.mockCluster("echo 7")("--tasks=2").ends(0, "second opinions to get: 1", "tasks 1-2 of 2")
	l.start().ends(0, "out: 1\n", "off the clock: 2", "2/2")

	l.edit("strategies", "seeds = [1, 2]\nstrategies")
	l.start("--rerun", "x").ends(0, "out: 4\ne\n", "4/4")
	l.launch("mybench", "report", "out/replaced/1", "--format", "csv").ends(0, "\n,x,2,2,2,0,2,")
}

func TestASecondOpinionExposesALieAndSoDoesTheReplay(t *testing.T) {
	for name, c := range map[string]struct{ solver, file string }{
		"go":    {"go-denier", "b.json"},
		"cover": {outside("x", "cnf", "say", "s UNSATISFIABLE"), "c.dlx"},
		"waste": {outside("x", "json", "say", `{"status":"infeasible"}`) + "takes = 'waste'", "waste.json"},
	} {
		t.Run(name, func(t *testing.T) {
			strategy, table := competitor(t, c.solver)
			l := newLab(t, "opinion_timeout = '1m'\nstrategies = '"+strategy+"'\nboards = [{file = '"+c.file+"'}]"+
				table)
			l.write("c.dlx", "a b\na\nb\n")
			l.write("waste.json", `{"height": 2, "width": 2, "pieces": [[1, 2]], "waste": true}`)
			l.start().ends(1, "but auto (a second opinion)")
			l.replayWrong().ends(1, "WRONG ANSWERS", "is known to have a")
		})
	}
}

func TestAutoIsConfirmedByItsOwnCertificate(t *testing.T) {
	l := newLab(t, "strategies = 'auto'\nopinion_timeout = '1m'\nboards = [{file = 'none.json'}]")
	l.write("none.json", `{"board": ["000", " 0 "], "pieces": [[1, 2], [1, 2]]}`)
	l.start().ends(0, "off the clock: 1", "1/1")
	folder := l.folder()
	opinions := folder.Opinions[folder.Manifest.Instances[0].Hash]
	if len(opinions) != 1 || !opinions[0].Certified || folder.Runs[0].Certified {
		t.Errorf("got the run %+v and the opinions %+v", folder.Runs, opinions)
	}
}

func TestACertificateNeedsNoSecondOpinionAndAFalseOneIsWrong(t *testing.T) {
	const answer = `{"status":"infeasible","certificate":` + chessboard + "}"
	l := newLab(t, "strategies = ['go-prover', 'x']\nboards = [{file = ['none.json', 'b.json']}]"+
		outside("x", "json", "say", answer))
	l.write("none.json", `{"name": "none", "board": ["000", " 0 "], "pieces": [[1, 2], [1, 2]]}`)
	l.start().ends(1, "its certificate is rejected")
	folder := l.folder()
	for _, run := range folder.Runs {
		if none := run.Instance == "none"; run.Certified != none || (run.Status == record.Wrong) == none {
			t.Errorf("got %+v", run)
		}
	}
	if len(folder.Runs) != 4 || len(folder.Opinions) > 0 {
		t.Errorf("got %d runs and the opinions %v", len(folder.Runs), folder.Opinions)
	}
	l.replayWrong().ends(1, "its certificate is rejected")
}

func TestTuneGivesNothingForUnconfirmedClaims(t *testing.T) {
	// No machine tiles these within a millisecond, and the liar has an answer at once.
	l := newLab(t, "max_work = 10\nopinion_timeout = '1ms'\nboards = [{family = 'partridge', size = [12, 13]}]\n"+
		`[[external]]
name = "x"
command = ["echo", '{"status": "{say}", "stats": {"work": 1}}']
settings = {say = {values = ["unknown", "infeasible"]}}`)
	l.search("tune", "x", "--runs", "10", "--format", "json").ends(0)
	if r := found[tune.Result](l)[0]; r.Strategy != "x" || r.Unconfirmed == 0 {
		t.Errorf("got %+v", r)
	}
}
