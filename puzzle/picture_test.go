package puzzle_test

import (
	"encoding/json"
	"encoding/xml"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/packlab/packlab/puzzle"
)

var redraw = flag.Bool("redraw", false, "rewrite the pictures in docs")

func solvedPicture(t *testing.T, puzzleJSON, solutionJSON string) puzzle.Picture {
	t.Helper()
	pic := puzzle.Picture{Puzzle: new(puzzle.Puzzle), Result: puzzle.Result{Status: puzzle.Solved}}
	if err := json.Unmarshal([]byte(puzzleJSON), pic.Puzzle); err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal([]byte(solutionJSON), &pic.Result.Solution); err != nil {
		t.Fatal(err)
	}
	return pic
}

func readmePicture(t *testing.T) puzzle.Picture {
	board, boardErr := os.ReadFile("../testdata/packing/example.json")
	tiling, tilingErr := os.ReadFile("../testdata/packing/example.answer")
	if err := errors.Join(boardErr, tilingErr); err != nil {
		t.Fatal(err)
	}
	return solvedPicture(t, string(board), string(tiling))
}

func refutedPicture(t *testing.T, weights ...int64) puzzle.Picture {
	pic := solvedPicture(t, `{"board":["00.0"],"pieces":[[1,3]]}`, "[]")
	pic.Result = puzzle.Result{Status: puzzle.Infeasible, Reason: "a < b"}
	for col, weight := range weights {
		pic.Result.Witness = append(pic.Result.Witness,
			puzzle.Mark{Rect: puzzle.Rect{Col: col, H: 9, W: 1}, Weight: weight})
	}
	return pic
}

// An svgElement has what the tests look at.
type svgElement struct {
	XMLName  xml.Name
	X        float64      `xml:"x,attr"`
	Y        float64      `xml:"y,attr"`
	Width    float64      `xml:"width,attr"`
	Height   float64      `xml:"height,attr"`
	Fill     string       `xml:"fill,attr"`
	Text     string       `xml:",chardata"`
	Children []svgElement `xml:",any"`
}

func drawSVG(t *testing.T, pictures ...puzzle.Picture) (source string, byName map[string][]svgElement) {
	t.Helper()
	var out strings.Builder
	if err := puzzle.WriteSVG(&out, pictures...); err != nil {
		t.Fatal(err)
	}
	var root svgElement
	if err := xml.Unmarshal([]byte(out.String()), &root); err != nil {
		t.Fatal(err)
	}
	byName = map[string][]svgElement{}
	for queue := []svgElement{root}; len(queue) > 0; queue = append(queue[1:], queue[0].Children...) {
		byName[queue[0].XMLName.Local] = append(byName[queue[0].XMLName.Local], queue[0])
	}
	return out.String(), byName
}

func textsOf(elements []svgElement) (texts []string) {
	for _, e := range elements {
		texts = append(texts, e.Text)
	}
	return texts
}

func TestManualPicturesAreCurrent(t *testing.T) {
	for name, pic := range map[string]puzzle.Picture{
		"tiling.svg": readmePicture(t),
		"waste-board.svg": solvedPicture(t, `{"waste": true,
			"board": ["..000000", "00000000", "000..000", "000..000", "00000000", "000000.."],
			"pieces": [[2,3], [2,3], [2,3], {"size": [4,1], "rotate": false},
				{"size": [2,2], "at": [0,2,0]}, [1,5], [2,2]]}`,
			`[[0,4,0],[2,0,0],[4,0,0],[0,7,0],[0,2,0],[4,3,0],[2,5,0]]`),
		"waste-strip.svg": solvedPicture(t, `{"height": 9, "width": 10, "waste": true,
			"pieces": [[3,7], [4,4], [2,6], [5,3], [2,2], [3,4]]}`,
			`[[0,0,1],[0,3,0],[7,0,0],[0,7,0],[7,6,0],[4,3,0]]`),
		"waste-box.svg": solvedPicture(t, `{"height": 11, "width": 9, "waste": true,
			"pieces": [[1,1], [2,2], [3,3], [4,4], [5,5], [6,6]]}`,
			`[[3,6,0],[3,7,0],[0,6,0],[6,5,0],[6,0,0],[0,0,0]]`),
	} {
		path := "../docs/" + name
		want, _ := drawSVG(t, pic)
		if *redraw {
			if err := os.WriteFile(path, []byte(want), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		if got, err := os.ReadFile(path); err != nil || strings.ReplaceAll(string(got), "\r", "") != want {
			t.Errorf("%s is stale (%v); run go test ./puzzle -redraw", path, err)
		}
	}
}

func TestSVGNumbersEachPieceAndTellsNeighboursApart(t *testing.T) {
	const side = 30
	var pieces, places []string
	for cell := range side * side {
		pieces, places = append(pieces, "[1,1]"), append(places, fmt.Sprintf("[%d,%d,0]", cell/side, cell%side))
	}
	units := solvedPicture(t, fmt.Sprintf(`{"height":%d,"width":%[1]d,"pieces":[%s]}`, side, strings.Join(pieces, ",")),
		"["+strings.Join(places, ",")+"]")
	for _, pic := range []puzzle.Picture{readmePicture(t), units} {
		_, elements := drawSVG(t, pic)
		tiles := elements["rect"][2:] // after the background and the frame
		if len(tiles) != len(pic.Puzzle.Pieces) || len(elements["text"]) != len(tiles) {
			t.Fatalf("%d tiles and %d numbers", len(tiles), len(elements["text"]))
		}
		for i, a := range tiles {
			number := elements["text"][i]
			if number.Text != strconv.Itoa(i+1) || number.X != a.X+a.Width/2 || number.Y < a.Y ||
				number.Y > a.Y+a.Height {
				t.Errorf("piece %d is %+v, and its number %+v", i+1, a, number)
			}
			for j, b := range tiles[:i] {
				if a.Fill == b.Fill && a.X <= b.X+b.Width && b.X <= a.X+a.Width && a.Y <= b.Y+b.Height &&
					b.Y <= a.Y+a.Height {
					t.Errorf("pieces %d and %d touch and have one colour", j+1, i+1)
				}
			}
		}
	}
}

func TestSVGShowsWitnesses(t *testing.T) {
	source, elements := drawSVG(t, refutedPicture(t, 1, 1))
	if !strings.Contains(source, `<path fill="#ee7c62" d="M0 0h40v40h-40zM40 0h40v40h-40z"/>`) ||
		!slices.Equal(textsOf(elements["text"]), []string{"No tiling: a < b"}) {
		t.Errorf("the cells at fault are drawn as\n%s", source)
	}
	source, elements = drawSVG(t, refutedPicture(t, 2, -1, 2, 0))
	if !slices.Equal(textsOf(elements["text"]), []string{"Weights", "-1", "0", "2", "No tiling: a < b", "2", "-1"}) ||
		!strings.Contains(source, `<path fill="#b1d0ed" d="M40 0h`) {
		t.Errorf("the colouring is drawn as\n%s", source)
	}
}

func TestSVGKeepsNamesAsText(t *testing.T) {
	pic := readmePicture(t)
	pic.Puzzle.Name = "<script>&\"\x1b"
	_, elements := drawSVG(t, pic, pic)
	if len(elements["svg"]) != 1 || len(elements["script"]) > 0 ||
		!slices.Contains(textsOf(elements["text"]), "<script>&\"\ufffd") {
		t.Errorf("the sheet's texts are %q", textsOf(elements["text"]))
	}
}

func TestWrongTilingsAreNotDrawn(t *testing.T) {
	pic := solvedPicture(t, `{"height":1,"width":2,"pieces":[[1,2]]}`, "[[0,1,0]]")
	if puzzle.WriteSVG(io.Discard, pic) == nil || puzzle.WriteText(io.Discard, pic, puzzle.TextOptions{}) == nil {
		t.Error("a piece that leaves the board was drawn")
	}
}

func drawText(t *testing.T, pic puzzle.Picture, options puzzle.TextOptions) string {
	t.Helper()
	var out strings.Builder
	if err := puzzle.WriteText(&out, pic, options); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestText(t *testing.T) {
	wide := solvedPicture(t, `{"height":50,"width":900,"pieces":[[50,100],[800,50]]}`, "[[0,0,0],[0,100,1]]")
	for want, pic := range map[string]puzzle.Picture{
		"┌──┬──┐\n│ 1│ 2│\n└──┴──┘\n(50 x 900, not to scale)\n":   wide,
		"(50 x 900 is too large to draw as text; SVG shows it)\n": {Puzzle: wide.Puzzle},
		"┌─────┬──┬──┐\n│## ##│░░│  │\n└─────┴──┴──┘\n":           refutedPicture(t, 1, 1, 1),
		"┌─────┬──┬──┐\n│12 -1│░░│  │\n└─────┴──┴──┘\n":           refutedPicture(t, 12, -1),
		"┌─────┬──┬──┐\n│ +  -│░░│  │\n└─────┴──┴──┘\n":           refutedPicture(t, 120, -1),
	} {
		if got := drawText(t, pic, puzzle.TextOptions{}); got != want {
			t.Errorf("got\n%swant\n%s", got, want)
		}
	}
}

func TestWasteAndPlacedPiecesAreShown(t *testing.T) {
	small := solvedPicture(t, `{"board":["00.0"],"waste":true,"pieces":[{"size":[1,2],"at":[0,0]}]}`, "[[0,0,0]]")
	wide := solvedPicture(t, `{"board":["`+strings.Repeat("0", 100)+`.0"],"waste":true,"pieces":[[1,50]]}`, "[[0,0,0]]")
	astray := solvedPicture(t, `{"board":["00"],"pieces":[[1,1],{"size":[2,2],"at":[0,1]},{"size":[1,1],"at":[5,5]}]}`,
		"[]")
	for want, pic := range map[string]puzzle.Picture{
		"┌─────┬──┬──┐\n│  1* │░░│ ·│\n└─────┴──┴──┘\n(· empty; * placed in advance)\n":   small,
		"┌──┬──┬──┬──┐\n│ 1│ ·│░░│ ·│\n└──┴──┴──┴──┘\n(1 x 102, not to scale; · empty)\n": wide,
		"┌──┬──┐\n│  │2*│\n└──┴──┘\n(* placed in advance)\n":                              {Puzzle: astray.Puzzle},
	} {
		if got := drawText(t, pic, puzzle.TextOptions{}); got != want {
			t.Errorf("got\n%swant\n%s", got, want)
		}
	}
	source, elements := drawSVG(t, small)
	const rects = 4 // the background, the frame, and the piece's two outlines
	if !slices.Equal(textsOf(elements["text"]), []string{"* placed in advance", "1*"}) ||
		len(elements["rect"]) != rects || !strings.Contains(source, "M120 0v40") {
		t.Errorf("the packing is drawn as\n%s", source)
	}
}

func TestSignOfAPlacedPieceNeverGarblesItsNumber(t *testing.T) {
	board, _ := puzzle.NewBoard(2, 2, nil)
	p := &puzzle.Puzzle{Board: board, Pieces: append(slices.Repeat([]puzzle.Piece{{H: 1, W: 1}}, 11),
		puzzle.Piece{H: 2, W: 1}),
		Placed: map[int]puzzle.Placement{10: {}, 11: {Col: 1}}}
	const want = "┌──┬──┐\n│ *│ *│\n├──┤12│\n│  │  │\n└──┴──┘\n(* placed in advance)\n"
	if got := drawText(t, puzzle.Picture{Puzzle: p}, puzzle.TextOptions{}); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestColourOnlyAddsToTheText(t *testing.T) {
	plain := drawText(t, readmePicture(t), puzzle.TextOptions{})
	coloured := drawText(t, readmePicture(t), puzzle.TextOptions{Color: true})
	if coloured == plain || regexp.MustCompile("\x1b[^m]*m").ReplaceAllString(coloured, "") != plain {
		t.Errorf("in colour\n%sand without\n%s", coloured, plain)
	}
}
