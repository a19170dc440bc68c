package report

import (
	"bytes"
	"cmp"
	"fmt"
	"path/filepath"

	"github.com/packlab/packlab/bench/internal/document"
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/bench/internal/study"
	"github.com/packlab/packlab/puzzle"
)

// A gallery holds the figures of a report, by section.
type gallery struct{ plots, wins, settings, scaling, boards []document.Figure }

// An easel renders figures, names them, and files them if there is a folder.
type easel struct {
	folder string
	link   string // the path to the folder from the report
	files  map[string][]byte
	names  namer
}

func (r report) drawsPictures() bool { return r.options.Plots != "" || r.options.Format == "html" }

// pictures draws the figures, unless nothing would show or keep them. It may add a warning.
func (r report) pictures() (g gallery, err error) {
	if !r.drawsPictures() {
		return g, nil
	}
	e, err := newEasel(r.options.Plots, r.options.Home, r.files)
	if err != nil {
		return g, err
	}
	if g.plots, err = e.render(r.comparisonPlots()); err != nil {
		return g, err
	}
	if g.wins, err = e.render(r.winsPlots()); err != nil {
		return g, err
	}
	if g.settings, err = e.render(r.settingPlots()); err != nil {
		return g, err
	}
	g.scaling, err = e.render(r.scalingPlots())
	if err != nil || r.options.NoBoards {
		return g, err
	}
	for _, board := range r.Hardest(hardestShown) {
		svg, err := drawBoard(board)
		if err != nil {
			r.Warnings = append(r.Warnings, fmt.Sprintf("Cannot draw %s: %v.", board.Label, err))
		}
		if svg == nil {
			continue
		}
		figure := e.figure("board "+board.Label, r.describeBoard(board), svg)
		e.save(figure.Name+".svg", svg)
		g.boards = append(g.boards, figure)
	}
	return g, nil
}

func newEasel(folder, home string, files map[string][]byte) (*easel, error) {
	e := &easel{folder: folder, files: files, names: namer{}}
	if folder == "" {
		return e, nil
	}
	from, fromErr := filepath.Abs(home)
	to, toErr := filepath.Abs(folder)
	link, err := filepath.Rel(from, to)
	e.link = link
	return e, cmp.Or(fromErr, toErr, err)
}

func (e *easel) figure(name, caption string, svg []byte) document.Figure {
	figure := document.Figure{Name: e.names.unique(name), Caption: caption, SVG: svg}
	if e.folder != "" {
		figure.Link = filepath.ToSlash(filepath.Join(e.link, figure.Name))
	}
	return figure
}

func (e *easel) save(file string, data []byte) {
	if e.folder != "" {
		e.files[filepath.Join(e.folder, file)] = data
	}
}

func (e *easel) render(plots []plot) (figures []document.Figure, err error) {
	for _, p := range plots {
		svg, err := p.SVG()
		if err != nil {
			return nil, err
		}
		figure := e.figure(p.name, p.caption, svg)
		figure.PDF = e.folder != ""
		if figure.PDF {
			pdf, err := p.PDF()
			if err != nil {
				return nil, err
			}
			e.save(figure.Name+".svg", svg)
			e.save(figure.Name+".pdf", pdf)
		}
		figures = append(figures, figure)
	}
	return figures, nil
}

// drawBoard returns the board with a tiling if a run kept one, or nil if its folder holds
// no such puzzle. A strip or a box has no shape but that of its best packing.
func drawBoard(board *study.Board) ([]byte, error) {
	puzzles, err := record.ReadBoards(board.Source.Path, board.Name)
	picture := puzzle.Picture{Puzzle: puzzles[board.Name]}
	if picture.Puzzle == nil {
		return nil, err
	}
	if board.Tiler != nil && board.Tiler.Solution != nil {
		picture.Result = puzzle.Result{Status: puzzle.Solved, Solution: board.Tiler.Solution}
	}
	if picture.Puzzle.Board.Height() == 0 {
		if picture.Result.Solution == nil {
			return nil, nil
		}
		if picture.Puzzle, err = picture.Puzzle.In(board.Tiler.Height, board.Tiler.Width); err != nil {
			return nil, err
		}
	}
	var svg bytes.Buffer
	if err := puzzle.WriteSVG(&svg, picture); err != nil {
		return nil, err
	}
	return svg.Bytes(), nil
}

func (r report) describeBoard(board *study.Board) string {
	pieces := document.Count(board.Pieces, "piece")
	if best := board.Tiler; best != nil && best.Value > 0 {
		standing := "the best that was found"
		if best.Value > board.Best {
			standing = fmt.Sprintf("where the %s %d is known", r.Task.Name, board.Best)
		} else if board.Optimal {
			standing = "which is optimal"
		}
		return fmt.Sprintf("%s: %s in %d × %d, %s.", board.Label, pieces, best.Height, best.Width, standing)
	}
	verdict := "undecided"
	switch {
	case board.Answer != "":
		verdict = r.Task.Answer + " " + board.Answer
	case board.Verdict == puzzle.Solved:
		verdict = "tiled"
	case board.Verdict == puzzle.Infeasible:
		verdict = "without a tiling"
	}
	if board.Height == 0 {
		return board.Label + ": " + verdict + "."
	}
	return fmt.Sprintf("%s: %d × %d, %s, %s.", board.Label, board.Height, board.Width, pieces, verdict)
}
