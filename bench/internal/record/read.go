package record

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"math"
	"os"
	"path/filepath"
	"strings"

	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/scan"
)

// The entries of a folder, beside the files of RunsFile.
const (
	ManifestFile   = "manifest.json"
	BoardsFile     = "boards.jsonl"
	CoversFolder   = "covers"
	OutputFolder   = "output"
	OpinionsFolder = "opinions"
	// ReplacedFolder holds a numbered folder for each --rerun. Read does not look
	// inside, but can be given one of them, as the baseline of a report.
	ReplacedFolder = "replaced"
)

// RunsFile names the file for shard index of count, from 1. A count of 0 is no sharding.
func RunsFile(index, count int) string {
	if count == 0 {
		return "runs.jsonl"
	}
	return fmt.Sprintf("runs-%d-of-%d.jsonl", index, count)
}

// Shard is the inverse of RunsFile. Its count is 0 for any other name.
func Shard(file string) (index, count int) {
	if _, err := fmt.Sscanf(file, "runs-%d-of-%d.jsonl", &index, &count); err != nil {
		return 0, 0
	}
	return index, count
}

// A Folder is what a bench has written so far, but for the boards.
type Folder struct {
	Path     string
	Manifest *Manifest // nil if there is none
	Files    []string  // the names of the runs files
	Lengths  []int     // how many of the Runs each of those gave
	Runs     []Run     // in the order of file names, then of lines
	Damaged  []string  // "file:line: cause" for each line that is no run, such as a torn last one

	Opinions map[string][]Run // the second opinions on the manifest's instances, by hash
}

// Read reads the manifest and all runs in dir, which may hold neither. It is
// safe while a bench appends to them.
func Read(dir string) (*Folder, error) {
	manifest, err := ReadManifest(dir)
	if err != nil {
		return nil, err
	}
	return ReadPart(dir, manifest, Part{})
}

// A Part is some of a folder's runs. The zero value is all of them.
type Part struct {
	Skips     func(file string) bool // if not nil, names files that are not even opened
	Instances map[string]bool        // if not nil, only runs on these are read
}

// ReadPart is Read for a caller that has the manifest, and needs only some runs.
func ReadPart(dir string, manifest *Manifest, part Part) (*Folder, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	folder := &Folder{Path: dir, Manifest: manifest}
	for _, entry := range entries {
		name := entry.Name()
		holdsRuns := strings.HasPrefix(name, "runs") && strings.HasSuffix(name, ".jsonl") && !entry.IsDir()
		if !holdsRuns || part.Skips != nil && part.Skips(name) {
			continue
		}
		before := len(folder.Runs)
		if err := folder.readRuns(name, part); err != nil {
			return nil, err
		}
		folder.Files, folder.Lengths = append(folder.Files, name), append(folder.Lengths, len(folder.Runs)-before)
	}
	return folder, folder.readOpinions(part)
}

// rulesOut reports whether a line is plainly of another instance. It knows only the
// form that Append writes, and is far quicker than parsing.
func (p Part) rulesOut(line []byte) bool {
	rest, usual := bytes.CutPrefix(line, lineStart)
	name, _, _ := bytes.Cut(rest, []byte(`"`))
	return p.Instances != nil && usual && bytes.IndexByte(name, '\\') < 0 && !p.Instances[string(name)]
}

var lineStart = fmt.Appendf(nil, `{"version":%d,"instance":"`, Version)

// ReadManifest returns the manifest in dir, or nil if there is none.
func ReadManifest(dir string) (*Manifest, error) {
	path := filepath.Join(dir, ManifestFile)
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(scan.Decode(file))
	if err != nil {
		return nil, err
	}
	manifest := new(Manifest)
	err = json.Unmarshal(data, manifest)
	if err := cmp.Or(laterVersion(data), err, checkTimes(manifest.Timeout)); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	// The first release wrote neither a task nor the parts of a strategy's name.
	manifest.Task = cmp.Or(manifest.Task, Solve)
	for i := range manifest.Strategies {
		if s := &manifest.Strategies[i]; s.Base == "" {
			s.Base, s.Settings = SplitName(s.Name)
		}
	}
	return manifest, nil
}

func (f *Folder) readRuns(name string, part Part) error {
	path, number := filepath.Join(f.Path, name), 0
	for line, err := range lines(path) {
		if err != nil {
			return err
		}
		number++
		if len(line) == 0 || part.rulesOut(line) {
			continue
		}
		run, err := parseRun(line)
		switch {
		case errors.As(err, new(versionError)):
			return fmt.Errorf("%s:%d: %w", path, number, err)
		case err != nil:
			f.Damaged = append(f.Damaged, fmt.Sprintf("%s:%d: %v", name, number, err))
		case part.Instances == nil || part.Instances[run.Instance]:
			f.Runs = append(f.Runs, run)
		}
	}
	return nil
}

func parseRun(line []byte) (Run, error) {
	run := Run{Seconds: noSeconds}
	err := json.Unmarshal(line, &run)
	if err != nil || run.Version != Version {
		if later := laterVersion(line); later != nil {
			return run, later
		}
	}
	switch {
	case err != nil:
		return run, err
	case run.Version != Version:
		return run, errors.New("a run needs a version")
	}
	return run, run.check()
}

// ReadBoards returns the puzzles in dir with the given names, or all for none.
// A folder without a boards file has no puzzles.
func ReadBoards(dir string, names ...string) (map[string]*puzzle.Puzzle, error) {
	wanted := map[string]bool{}
	for _, name := range names {
		wanted[name] = true
	}
	path, number, boards := filepath.Join(dir, BoardsFile), 0, map[string]*puzzle.Puzzle{}
	for line, err := range lines(path) {
		if errors.Is(err, fs.ErrNotExist) {
			break
		} else if err != nil {
			return nil, err
		}
		var head struct{ Name string }
		number++
		if len(line) == 0 || len(names) > 0 && json.Unmarshal(line, &head) == nil && !wanted[head.Name] {
			continue
		}
		p := new(puzzle.Puzzle)
		if err := json.Unmarshal(line, p); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, number, err)
		}
		boards[p.Name] = p
	}
	return boards, nil
}

// lines yields the lines of a file, of any length, without the space around them.
// Each is valid until the next.
func lines(path string) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		file, err := os.Open(path)
		if err != nil {
			yield(nil, err)
			return
		}
		defer file.Close()
		scanner := bufio.NewScanner(scan.Decode(file))
		scanner.Buffer(make([]byte, 64<<10), math.MaxInt)
		for scanner.Scan() {
			if !yield(bytes.TrimSpace(scanner.Bytes()), nil) {
				return
			}
		}
		if err := scanner.Err(); err != nil {
			yield(nil, err)
		}
	}
}
