package record

import (
	"os"
	"path/filepath"
	"testing"
)

func TestAnUnfinishedSetAsideLeavesNoNumberedFolder(t *testing.T) {
	dir := folderWith(t, "runs.jsonl", minimal+"\n")
	check(t, WriteManifest(dir, Manifest{Instances: []Instance{{Name: "a"}}}))
	keys := map[Key]bool{read(t, dir).Runs[0].Key: true}

	// Boards that cannot be copied stop it halfway, as a kill would.
	check(t, os.Mkdir(filepath.Join(dir, BoardsFile), 0o777))
	if _, err := SetAside(dir, keys, nil); err == nil {
		t.Fatal("a folder passed for the boards")
	}
	if left, _ := os.ReadDir(filepath.Join(dir, ReplacedFolder)); len(left) > 0 || len(read(t, dir).Runs) != 1 {
		t.Fatalf("it left %v", left)
	}

	check(t, os.Remove(filepath.Join(dir, BoardsFile)))
	aside, err := SetAside(dir, keys, nil)
	check(t, err)
	if filepath.Base(aside) != "1" || len(read(t, aside).Runs) != 1 || len(read(t, dir).Runs) != 0 {
		t.Errorf("the run has not moved to %s", aside)
	}
}
