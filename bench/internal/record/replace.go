package record

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
)

// SetAside moves the runs with the given keys to a new folder inside dir's
// ReplacedFolder, and returns its path. No line is rewritten, and none leaves dir
// before the new folder is whole, so a kill loses nothing. It refuses to take
// runs from the files that are busy, to which someone may be appending.
func SetAside(dir string, keys map[Key]bool, busy []string) (aside string, err error) {
	folder, err := Read(dir)
	if err != nil {
		return "", err
	}
	var moved []byte
	rest := map[string][]byte{} // of the files that lose runs
	for _, name := range folder.Files {
		taken, left, err := splitRuns(filepath.Join(dir, name), keys)
		if err != nil {
			return "", err
		}
		if taken != nil && slices.Contains(busy, name) {
			return "", fmt.Errorf("another bench is adding to %s in %s; wait for it before --rerun", name, dir)
		}
		if taken != nil {
			moved, rest[name] = append(moved, taken...), left
		}
	}
	runs := slices.DeleteFunc(folder.Runs, func(run Run) bool { return !keys[run.Key] })
	var outputs []string
	for _, run := range runs {
		if path.Dir(run.Output) == OutputFolder { // a record could name any file
			outputs = append(outputs, run.Output)
		}
	}
	// The folder gets its number only once it is whole.
	partial := filepath.Join(dir, ".partial-"+ReplacedFolder)
	if err := os.RemoveAll(partial); err != nil {
		return "", err
	}
	if err := copySetUp(dir, partial, *folder.Manifest, runs, outputs); err != nil {
		return "", err
	}
	if err := replace(filepath.Join(partial, RunsFile(0, 0)), moved); err != nil {
		return "", err
	}
	if aside, err = moveToNextNumber(partial, filepath.Join(dir, ReplacedFolder)); err != nil {
		return "", err
	}
	for name, left := range rest {
		if err := replace(filepath.Join(dir, name), left); err != nil {
			return "", err
		}
	}
	for _, output := range outputs {
		os.Remove(filepath.Join(dir, output)) // one that stays does no harm
	}
	return aside, nil
}

// splitRuns divides a file's lines into the runs with the given keys and all others.
func splitRuns(file string, keys map[Key]bool) (taken, left []byte, err error) {
	for line, err := range lines(file) {
		if err != nil {
			return nil, nil, err
		}
		if run, err := parseRun(line); err == nil && keys[run.Key] {
			taken = append(append(taken, line...), '\n')
		} else if len(line) > 0 {
			left = append(append(left, line...), '\n')
		}
	}
	return taken, left, nil
}

func moveToNextNumber(folder, parent string) (string, error) {
	if err := os.MkdirAll(parent, 0o777); err != nil {
		return "", err
	}
	for number := 1; ; number++ {
		target := filepath.Join(parent, strconv.Itoa(number))
		if _, err := os.Lstat(target); err != nil {
			return target, os.Rename(folder, target)
		}
	}
}

// copySetUp gives aside all that a report on runs needs, but for the runs.
func copySetUp(dir, aside string, m Manifest, runs []Run, outputs []string) error {
	ran := map[string]bool{}
	for _, run := range runs {
		ran[run.Strategy] = true
	}
	m.Strategies = slices.DeleteFunc(m.Strategies, func(s Strategy) bool { return !ran[s.Name] })
	for i, s := range m.Strategies {
		if s.Dir != "" && !filepath.IsAbs(s.Dir) {
			m.Strategies[i].Dir = path.Join("../..", s.Dir)
		}
	}
	files := slices.Clone(outputs)
	for _, instance := range m.Instances {
		files = append(files, instance.File(), opinionFile(instance))
	}
	slices.Sort(files)
	for _, file := range slices.Compact(files) {
		err := share(filepath.Join(dir, file), filepath.Join(aside, file))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return WriteManifest(aside, m)
}

// share copies a file, by a link where it can. That is safe, as such files are only ever replaced whole.
func share(from, to string) error {
	if err := os.MkdirAll(filepath.Dir(to), 0o777); err != nil || os.Link(from, to) == nil {
		return err
	}
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return replace(to, data)
}
