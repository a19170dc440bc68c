package runner

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"

	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/puzzle"
)

// unchanged reports whether the folder is already set up for the same runs.
func (p *Plan) unchanged() bool {
	a, b := p.before, p.after
	if a == nil || a.Task != b.Task || a.Limits != b.Limits || a.Build != b.Build {
		return false
	}
	return slices.Equal(a.Seeds, b.Seeds) && reflect.DeepEqual(a.Strategies, b.Strategies) &&
		slices.EqualFunc(a.Instances, b.Instances, sameBoard)
}

func sameBoard(a, b record.Instance) bool { return a.Name == b.Name && a.Hash == b.Hash }

// write saves the boards and then the manifest, so that no manifest names a
// board that is absent. Resuming writes nothing, and so needs no room.
func (p *Plan) write() error {
	_, err := os.Stat(filepath.Join(p.Out, record.BoardsFile))
	if err == nil && p.before == nil {
		if err := p.ownBoards(); err != nil {
			return err
		}
	}
	if err != nil || !p.unchanged() {
		if err := p.writeBoards(); err != nil {
			return err
		}
	}
	if err := p.writeCovers(); err != nil {
		return err
	}
	if reflect.DeepEqual(p.before, &p.after) {
		return nil
	}
	return record.WriteManifest(p.Out, p.after)
}

// ownBoards fails unless the boards file in a folder without a manifest is what
// an interrupted set-up left. It may well be the user's own.
func (p *Plan) ownBoards() error {
	stored, err := record.ReadBoards(p.Out)
	boards := p.puzzles()
	differs := func(b *puzzle.Puzzle) bool {
		return stored[b.Name] == nil || record.Hash(stored[b.Name]) != record.Hash(b)
	}
	if err != nil || len(stored) != len(boards) || slices.ContainsFunc(boards, differs) {
		const advice = "choose another folder with --out"
		return fmt.Errorf("%s has a %s that bench would overwrite; %s", p.Out, record.BoardsFile, advice)
	}
	return nil
}

func (p *Plan) puzzles() (puzzles []*puzzle.Puzzle) {
	for _, problem := range p.Problems {
		if problem.Puzzle != nil {
			puzzles = append(puzzles, problem.Puzzle)
		}
	}
	return puzzles
}

// writeCovers saves those that are absent. A file's name is the hash of its content.
func (p *Plan) writeCovers() error {
	for _, problem := range p.Problems {
		if problem.Cover == nil {
			continue
		}
		if _, err := os.Stat(filepath.Join(p.Out, problem.File())); err == nil {
			continue
		}
		if err := record.WriteCover(p.Out, problem.Instance, problem.Cover); err != nil {
			return err
		}
	}
	return nil
}

func (p *Plan) writeBoards() error {
	boards := p.puzzles()
	if dropped := p.after.Instances[len(p.Problems):]; len(dropped) > 0 {
		old, err := record.ReadBoards(p.Out)
		if err != nil {
			return err
		}
		for _, instance := range dropped {
			if board := old[instance.Name]; board != nil {
				boards = append(boards, board)
			}
		}
	}
	return record.WriteBoards(p.Out, boards)
}
