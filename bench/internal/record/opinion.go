package record

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// A second opinion is a run of a built-in strategy that the harness makes, outside
// the contest, to check a claim. Each instance has one file for its opinions, named
// by its hash. A shard thus finds them without reading those of other boards, and
// folders can be copied into each other.

func opinionFile(instance Instance) string {
	return filepath.Join(OpinionsFolder, filepath.Base(instance.Hash)+".jsonl")
}

// readOpinions fills in the Opinions on the instances of a part.
func (f *Folder) readOpinions(part Part) error {
	f.Opinions = map[string][]Run{}
	if _, err := os.Stat(filepath.Join(f.Path, OpinionsFolder)); err != nil || f.Manifest == nil {
		return nil
	}
	for _, instance := range f.Manifest.Instances {
		if part.Instances != nil && !part.Instances[instance.Name] {
			continue
		}
		file := Folder{Path: f.Path}
		if err := file.readRuns(opinionFile(instance), Part{}); errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return err
		}
		f.Opinions[instance.Hash], f.Damaged = file.Runs, append(f.Damaged, file.Damaged...)
	}
	return nil
}

// AddOpinion stores a second opinion, in one step and in place of an earlier one of
// the same strategy. It returns all that the folder now has on the instance.
func AddOpinion(dir string, instance Instance, opinion Run) ([]Run, error) {
	file := Folder{Path: dir}
	if err := file.readRuns(opinionFile(instance), Part{}); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	opinion.Version = Version
	superseded := func(old Run) bool { return old.Strategy == opinion.Strategy }
	opinions := append(slices.DeleteFunc(file.Runs, superseded), opinion)
	return opinions, writeLines(filepath.Join(dir, opinionFile(instance)), opinions)
}
