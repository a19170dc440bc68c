package record

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"

	"github.com/packlab/packlab/encode/cover"
	"github.com/packlab/packlab/puzzle"
)

// WriteManifest replaces the manifest in dir, in one step.
func WriteManifest(dir string, manifest Manifest) error {
	manifest.Version = Version
	data, err := json.MarshalIndent(manifest, "", " ")
	if err != nil {
		return err
	}
	return replace(filepath.Join(dir, ManifestFile), append(data, '\n'))
}

// WriteBoards replaces the boards in dir, in one step. Each puzzle has the name of its instance.
func WriteBoards(dir string, boards []*puzzle.Puzzle) error {
	return writeLines(filepath.Join(dir, BoardsFile), boards)
}

// writeLines replaces a file by one that has a line of JSON for each value.
func writeLines[T any](path string, values []T) error {
	var data bytes.Buffer
	encoder := json.NewEncoder(&data)
	for _, value := range values {
		if err := encoder.Encode(value); err != nil {
			return err
		}
	}
	return replace(path, data.Bytes())
}

// WriteCover stores the problem of an instance in dir, in one step.
func WriteCover(dir string, instance Instance, p *cover.Problem) error {
	var data bytes.Buffer
	if err := p.Write(&data); err != nil {
		return err
	}
	return replace(filepath.Join(dir, instance.File()), data.Bytes())
}

// WriteOutput keeps what a run printed, and returns the run's Output.
func WriteOutput(dir string, key Key, printed []byte) (string, error) {
	// The start is for people, and the hash tells apart the keys that it confuses.
	hash := sha256.Sum256(fmt.Appendf(nil, "%q %q", key.Strategy, key.Instance))
	name := fmt.Sprintf("%s-%s-%d-%x.txt", plainName(key.Strategy), plainName(key.Instance), key.Seed, hash[:6])
	return path.Join(OutputFolder, name), replace(filepath.Join(dir, OutputFolder, name), printed)
}

var unsafeInPath = regexp.MustCompile(`^[.-]|[^A-Za-z0-9._+-]`)

// plainName returns the start of a name, in characters that any file system and shell take.
func plainName(name string) string {
	return fmt.Sprintf("%.60s", unsafeInPath.ReplaceAllString(name, "_"))
}

// Replace leaves path with its old content or with data, whenever the machine stops. It makes the folder if need be.
func Replace(path string, data []byte, mode fs.FileMode) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(path), ".partial-*")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = file.Write(data)
	if err := errors.Join(err, file.Chmod(mode), file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}

func replace(path string, data []byte) error { return Replace(path, data, 0o644) }

// Detach puts a copy in the place of a runs file. Whatever is still written by a
// process that has the file open then goes nowhere.
func Detach(path string) error {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	return replace(path, data)
}

// A Log appends runs to a file. The caller sees to it that the file has one
// writer, and stops at the first error.
type Log struct{ file *os.File }

// OpenLog opens or creates a runs file. It drops a torn last line, which Read
// does not count as a run either.
func OpenLog(path string) (*Log, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return nil, err
	}
	if err := mend(file); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return &Log{file}, nil
}

// mend leaves file, and its offset, at the end of a whole line.
func mend(file *os.File) error {
	data, err := io.ReadAll(file)
	if err != nil {
		return err
	}
	whole := bytes.LastIndexByte(data, '\n') + 1
	if json.Valid(data[whole:]) {
		_, err := file.WriteString("\n")
		return err
	}
	if _, err := file.Seek(int64(whole), io.SeekStart); err != nil {
		return err
	}
	return file.Truncate(int64(whole))
}

// Append adds a run with a single write, so that a kill tears at most this line.
func (l *Log) Append(run Run) error {
	run.Version = Version
	if err := run.check(); err != nil {
		return err
	}
	line, err := json.Marshal(run)
	if err != nil {
		return err
	}
	_, err = l.file.Write(append(line, '\n'))
	return err
}

// Close flushes the file to disk and closes it.
func (l *Log) Close() error { return errors.Join(l.file.Sync(), l.file.Close()) }
