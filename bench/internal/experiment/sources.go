package experiment

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"math/big"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/packlab/packlab/bench/gen"
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/encode/cover"
	"github.com/packlab/packlab/internal/input/turning"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/scan"
)

// An UnsetError names an environment variable that an experiment needs.
type UnsetError string

func (e UnsetError) Error() string {
	return fmt.Sprintf("the environment variable %s is not set", string(e))
}

var variable = regexp.MustCompile(`\$\{(\w+)\}`)

// find returns the files that a written path means: itself, those in it if it is
// a folder, or those that match it as a pattern. ${NAME} is from the environment.
func (s boardSet) find(written string) (paths []string, err error) {
	path := variable.ReplaceAllStringFunc(written, func(match string) string {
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
	if !strings.HasPrefix(written, "${") { // a user's variable starts where the user is
		path = s.path(path)
	}
	if path, err = filepath.Abs(path); err != nil {
		return nil, err
	}
	dir, pattern := filepath.Split(path)
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		dir, pattern = path, "*"
	} else if err == nil || !strings.ContainsAny(pattern, "*?[") {
		return []string{path}, err
	}
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if matches, _ := filepath.Match(pattern, entry.Name()); matches && !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	if err == nil && paths == nil {
		err = fmt.Errorf("no file matches %s", filepath.Join(dir, pattern))
	}
	return paths, err
}

// paperwork matches the files that come with a published set of instances.
var paperwork = regexp.MustCompile(`(?i)read.?me|licen[cs]e|^(copying|copyright|notice|authors|citation|change(s|log))\b|\.(md|rst|html?|pdf|bib)$`)

// addFiles adds the problems in the files that a written path means. Their family is
// named after the file, or after its folder where that has one problem in each of several files.
func (s boardSet) addFiles(ctx context.Context, b boards, written string) error {
	paths, err := s.find(written)
	if err != nil {
		return err
	}
	skipped := 0
	for _, path := range paths {
		problems, err := s.read(ctx, b, path)
		// A file that is only broken stays an error, or a set could lose its hardest member unseen.
		if err != nil && ctx.Err() == nil && paperwork.MatchString(filepath.Base(path)) && skipped+1 < len(paths) {
			s.warn(fmt.Sprintf("skipping %s, which holds no puzzle", path))
			skipped++
			continue
		} else if err != nil {
			return err
		}
		family := stem(path)
		if len(paths) > 1 && len(problems) == 1 {
			family = filepath.Base(filepath.Dir(path))
		}
		if b.Count > 0 {
			problems = problems[:min(len(problems), int(b.Count))]
		}
		for _, p := range problems {
			p.Family, p.Origin = cmp.Or(b.Label, family), filepath.Base(path)
			b.tell(&p)
			if err := s.add(p); err != nil {
				return err
			}
		}
	}
	return nil
}

// read returns the problems in a file, or enough of them to tell that it has more than are wanted.
func (s boardSet) read(ctx context.Context, b boards, path string) (problems []record.Problem, err error) {
	source, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer source.Close()
	if strings.EqualFold(filepath.Ext(path), ".dlx") {
		c, err := s.readCover(source, path)
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		return []record.Problem{coverProblem(c, "", nil)}, nil
	}
	for p, err := range puzzle.Read(source, puzzle.ReadOptions{File: path, Warn: s.warn, Layout: b.Layout, Unsized: s.Manifest.Task.Minimizes()}) {
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		p.Name = strings.ToValidUTF8(cmp.Or(p.Name, fmt.Sprintf("%s-%d", stem(path), len(problems)+1)), "?")
		switch {
		case b.Rotate == nil:
		case *b.Rotate:
			turning.Allow(p)
		default:
			turning.Forbid(p)
		}
		problems = append(problems, record.PuzzleProblem(p, "", nil))
		if len(problems) > s.limit || b.Count > 0 && len(problems) > int(b.Count) {
			break
		}
	}
	if len(problems) == 0 {
		return nil, fmt.Errorf("%s holds no puzzle", path)
	}
	return problems, nil
}

// countComment is how a file in Knuth's format states its number of solutions.
var countComment = regexp.MustCompile(`(?i)(?:^|[\r\n])[ \t]*\|[ \t]*solutions:[ \t]*([0-9]+)[ \t]*[\r\n]`)

func (s boardSet) readCover(source io.Reader, path string) (c gen.Cover, err error) {
	const headBytes = 64 << 10
	input := bufio.NewReaderSize(source, headBytes)
	head, _ := input.Peek(headBytes) // an error comes again at the next read
	head, _ = io.ReadAll(scan.Decode(bytes.NewReader(head)))
	if match := countComment.FindSubmatch(head); match != nil {
		c.Count, _ = new(big.Int).SetString(string(match[1]), 10)
		c.Expect = puzzle.Solved
		if c.Count.Sign() == 0 {
			c.Expect = puzzle.Infeasible
		}
	}
	c.Name = strings.ToValidUTF8(stem(path), "?")
	c.Problem, err = cover.Read(input, cover.ReadOptions{File: path, Warn: s.warn})
	return c, err
}
