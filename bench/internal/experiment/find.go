package experiment

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/packlab/packlab/bench/internal/record"
)

// An UnsetError names an environment variable that an experiment needs.
type UnsetError string

func (e UnsetError) Error() string {
	return fmt.Sprintf("the environment variable %s is not set", string(e))
}

// A source is a file of boards.
type source struct {
	path   string // absolute
	origin string // as records have it: from the experiment's folder, or from the variable that led to it
}

var variable = regexp.MustCompile(`\$\{(\w+)\}`)

// find returns the files that a written path means: itself, or all that match it as a
// pattern, with every file below a folder in its place. ${NAME} is from the environment.
func (s boardSet) find(written string) (sources []source, err error) {
	pattern := variable.ReplaceAllStringFunc(written, func(match string) string {
		name := match[2 : len(match)-1]
		s.UsesEnvironment = true
		if os.Getenv(name) == "" {
			err = UnsetError(name)
		}
		return os.Getenv(name)
	})
	if err != nil {
		return nil, err
	}
	root, rootName := s.Dir, "."
	if first := variable.FindStringSubmatch(written); first != nil && strings.HasPrefix(written, first[0]) {
		root, rootName = os.Getenv(first[1]), first[0] // a user's variable starts where the user is
	} else {
		pattern = s.path(pattern)
	}
	root, _ = filepath.Abs(root) // which fails only if the next does
	if pattern, err = filepath.Abs(pattern); err != nil {
		return nil, err
	}
	files, err := s.filesAt(pattern)
	if err == nil && files == nil {
		err = fmt.Errorf("no file matches %s", pattern)
	}
	for _, file := range files {
		origin := filepath.ToSlash(file)
		if below, err := filepath.Rel(root, file); err == nil && !filepath.IsAbs(written) {
			origin = path.Join(rootName, filepath.ToSlash(below))
		}
		sources = append(sources, source{file, origin})
	}
	return sources, err
}

func (s boardSet) filesAt(pattern string) (files []string, err error) {
	found, err := matches(pattern)
	if err != nil {
		return nil, err
	}
	seen := map[string]bool{}
	for _, match := range found {
		below, _, err := walk(match, seen, s.warn)
		if err != nil {
			return nil, err
		}
		files = append(files, below...)
	}
	return files, nil
}

// matches is filepath.Glob, but takes a path that exists as it is, leaves out hidden
// files, reports a folder that cannot be read, and lets ** stand for any number of folders.
func matches(pattern string) (paths []string, err error) {
	if _, err := os.Stat(pattern); err == nil || !strings.ContainsAny(pattern, "*?[") {
		return []string{pattern}, err
	}
	parents, err := matches(filepath.Dir(pattern))
	if err != nil {
		return nil, err
	}
	name := filepath.Base(pattern)
	for _, parent := range slices.DeleteFunc(parents, func(p string) bool { return !isFolder(p) }) {
		var found []string
		if name == "**" {
			_, found, err = walk(parent, map[string]bool{}, func(string) {})
		} else {
			found, err = entries(parent, name)
		}
		if err != nil {
			return nil, err
		}
		paths = append(paths, found...)
	}
	return paths, nil
}

// entries returns what matches a name in one folder: its files, and then its folders.
func entries(folder, name string) ([]string, error) {
	list, err := os.ReadDir(folder)
	var files, folders []string
	for _, entry := range list {
		matched, _ := filepath.Match(name, entry.Name())
		switch full := filepath.Join(folder, entry.Name()); {
		case entry.Name() != name && (!matched || strings.HasPrefix(entry.Name(), ".")):
		case isFolder(full):
			folders = append(folders, full)
		default:
			files = append(files, full)
		}
	}
	return append(files, folders...), err
}

// walk returns the files and the folders from start down. It follows links, and meets nothing twice.
func walk(start string, seen map[string]bool, warn func(string)) (files, folders []string, err error) {
	if !isFolder(start) {
		if !seen[start] {
			files, seen[start] = []string{start}, true
		}
		return files, nil, nil
	}
	target, err := filepath.EvalSymlinks(start)
	if err != nil || seen[target] {
		return nil, nil, err
	}
	seen[target], folders = true, []string{start}
	inside, err := entries(start, "*")
	if err != nil {
		return nil, nil, err
	}
	for _, entry := range inside {
		if manifest, _ := record.ReadManifest(entry); manifest != nil && manifest.Strategies != nil {
			warn(fmt.Sprintf("skipping %s, which holds the records of a bench", entry))
			continue
		}
		moreFiles, moreFolders, err := walk(entry, seen, warn)
		if err != nil {
			return nil, nil, err
		}
		files, folders = append(files, moreFiles...), append(folders, moreFolders...)
	}
	return files, folders, nil
}

func isFolder(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

// shortNames names each of some paths by the fewest of its last parts that no other ends in.
func shortNames(paths []string) map[string]string {
	names := map[string]string{}
	for length := 1; len(paths) > 0; length++ {
		namesakes := map[string][]string{}
		for _, full := range paths {
			parts := strings.Split(filepath.ToSlash(full), "/")
			names[full] = strings.Join(parts[max(0, len(parts)-length):], "/")
			namesakes[names[full]] = append(namesakes[names[full]], full)
		}
		paths = slices.DeleteFunc(paths, func(full string) bool { return len(namesakes[names[full]]) == 1 })
	}
	return names
}
