//go:build unix

package bench_test

import (
	"os"
	"testing"
)

func TestAProgramReportsAndReplaysAnOutvotedCount(t *testing.T) {
	l := newLab(t, `task = "count"
strategies = ["go-dial:mode=liar", "dlx"]
boards = [{file = "three.json"}]`)
	l.write("three.json", `{"height": 2, "width": 3, "pieces": [[1, 2], [1, 2], [1, 2]]}`)
	l.start().ends(1, "WRONG ANSWERS", "but dlx and auto (a second opinion) counted 3", "its output is in out/output/")
	l.check(os.Rename(l.path("out/opinions"), l.path("opinions")))
	l.launch("mybench", "report", "out").ends(1, "ANSWERS THAT DISAGREE", "go-dial:mode=liar counted 4; dlx counted 3")
	l.check(os.Rename(l.path("opinions"), l.path("out/opinions")))

	l.replayWrong().ends(1, "counted 4, but the count is known to be 3")
}
