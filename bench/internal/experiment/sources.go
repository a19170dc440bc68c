package experiment

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"math/big"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/packlab/packlab/bench/gen"
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/encode/cover"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/scan"
)

// paperwork matches the files that come with a published set of instances.
var paperwork = regexp.MustCompile(`(?i)read.?me|licen[cs]e|\.(md|rst|html?|pdf|bib)$` +
	`|^(copying|copyright|notice|authors|citation|change(s|log))\b`)

// addFiles adds the problems in the files that a written path means. Their set is the
// file, or its folder where that has one problem in each of several files.
func (s boardSet) addFiles(ctx context.Context, b boards, written string) error {
	sources, err := s.find(written)
	if err != nil {
		return err
	}
	skipped := 0
	for _, file := range sources {
		problems, err := s.read(ctx, b, file.path)
		// A file that is only broken stays an error, or a set could lose its hardest member unseen.
		isPaperwork := err != nil && ctx.Err() == nil && paperwork.MatchString(filepath.Base(file.path))
		if isPaperwork && skipped+1 < len(sources) {
			s.warn(fmt.Sprintf("skipping %s, which holds no puzzle", file.path))
			skipped++
			continue
		} else if err != nil {
			return err
		}
		set := filepath.Dir(file.path)
		if len(sources) == 1 || len(problems) > 1 {
			set = filepath.Join(set, stem(file.path))
		}
		if b.Count > 0 {
			problems = problems[:min(len(problems), int(b.Count))]
		}
		first := len(s.Problems)
		for _, p := range problems {
			p.Family, p.Origin = b.Label, file.origin
			b.tell(&p)
			if err := s.add(p); err != nil {
				return err
			}
		}
		for i := first; i < len(s.Problems) && b.Label == ""; i++ {
			s.members[set] = append(s.members[set], i)
		}
	}
	return nil
}

// nameSets makes each set without a label a family, with as much of its path as tells it from the others.
func (s boardSet) nameSets() {
	for set, name := range shortNames(slices.Collect(maps.Keys(s.members))) {
		for _, i := range s.members[set] {
			s.Problems[i].Family, s.Manifest.Instances[i].Family = name, name
		}
	}
}

// read returns the problems in a file, or enough of them to tell that it has more than are wanted.
func (s boardSet) read(ctx context.Context, b boards, path string) (problems []record.Problem, err error) {
	input, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer input.Close()
	if strings.EqualFold(filepath.Ext(path), ".dlx") {
		c, err := s.readCover(input, path)
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		return []record.Problem{coverProblem(c, "", nil)}, nil
	}
	options, err := b.options(path, s.Manifest.Task)
	if err != nil {
		return nil, err
	}
	for p, err := range puzzle.Read(input, options) {
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		p.Name = strings.ToValidUTF8(cmp.Or(p.Name, fmt.Sprintf("%s-%d", stem(path), len(problems)+1)), "?")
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

func (s boardSet) readCover(r io.Reader, path string) (c gen.Cover, err error) {
	const headBytes = 64 << 10
	input := bufio.NewReaderSize(r, headBytes)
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
