package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"maps"
	"math/big"
	"os"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/packlab/packlab"
	"github.com/packlab/packlab/puzzle"
)

// An answer is one line of solve --format json.
type answer struct {
	Name   string `json:"name"`
	Status string `json:"status"`
	*box
	Solution puzzle.Solution `json:"solution,omitzero"`
	Reason   string          `json:"reason,omitempty"`
	Strategy string          `json:"strategy,omitempty"`
	Seconds  float64         `json:"seconds"`
	Stats    puzzle.Stats    `json:"stats,omitempty"`

	Witness     *witness        `json:"witness,omitempty"`
	Uncertified string          `json:"uncertified,omitempty"`
	Certificate json.RawMessage `json:"certificate,omitempty"`
}

// A witness is the marks that a picture shows, and what they prove.
type witness struct {
	Relation puzzle.Relation `json:"relation,omitempty"`
	Holes    int64           `json:"holes"`
	Pieces   *int64          `json:"pieces,omitempty"`
	Modulus  int64           `json:"modulus,omitempty"`
	Marks    [][5]int64      `json:"marks"` // row, column, height, width and weight
}

// witnessOf returns that of a result, or nil. It leaves out the marks of weight 0.
func witnessOf(result puzzle.Result) *witness {
	if len(result.Witness) == 0 {
		return nil
	}
	claim := result.Claim
	w := &witness{Relation: claim.Relation, Holes: claim.Holes, Modulus: claim.Modulus, Marks: [][5]int64{}}
	if claim.Relation == puzzle.AtMost || claim.Relation == puzzle.AtLeast {
		w.Pieces = &claim.Pieces
	}
	for _, m := range result.Witness {
		if m.Weight != 0 {
			w.Marks = append(w.Marks, [...]int64{int64(m.Row), int64(m.Col), int64(m.H), int64(m.W), m.Weight})
		}
	}
	return w
}

// mostPictures bounds an SVG sheet, which is held in memory until it is laid out.
const mostPictures = 1000

// An answerWriter writes the answers of solve and minimize as they come.
type answerWriter struct {
	batch
	strategy string
	text     puzzle.TextOptions
	pictures []puzzle.Picture
	box      *box // of the next answer, if it is a packing from minimize
	written  bool
}

// answerPuzzles has do answer each of some puzzles, and returns the exit status.
func answerPuzzles(cmd *cobra.Command, puzzles iter.Seq2[*puzzle.Puzzle, error], format string,
	options packlab.Options, do func(*puzzle.Puzzle, *answerWriter) error,
) error {
	if options.Certify && format == "svg" {
		return errors.New("--certify needs --format text or json: a picture cannot hold a certificate")
	}
	if err := checkSearchFlags(options); err != nil {
		return err
	}
	text := textOptions(terminalWidth(cmd.OutOrStdout()))
	w := &answerWriter{batch: batch{cmd: cmd, format: format}, strategy: options.Strategy, text: text}
	err := w.eachPuzzle(puzzles, func(p *puzzle.Puzzle) error { return do(p, w) })
	if err == nil && len(w.pictures) > 0 {
		err = puzzle.WriteSVG(cmd.OutOrStdout(), w.pictures...)
	}
	return cmp.Or(err, error(w.status))
}

// textOptions suit a terminal of the given width, or a file if that is 0.
func textOptions(width int) puzzle.TextOptions {
	colour := width > 0 && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	return puzzle.TextOptions{Width: width, Color: colour}
}

// write reports a result. In a listing, index counts the tilings from 1.
func (w *answerWriter) write(p *puzzle.Puzzle, result puzzle.Result, index int64) error {
	w.note(exitFor(result.Status))
	if result.Status == puzzle.Solved {
		// A sheet keeps the solution, and JSON needs [] for no pieces.
		result.Solution = append(puzzle.Solution{}, result.Solution...)
	}
	if result.Status == puzzle.Unknown {
		result.Reason = w.unlessInterrupted(result.Reason)
	}
	if result.Uncertified != "" {
		result.Uncertified = w.unlessInterrupted(result.Uncertified)
	}
	switch w.format {
	case "json":
		return w.writeJSON(answer{
			Name: p.Name, Status: result.Status.String(), box: w.box, Solution: result.Solution, Reason: result.Reason,
			Strategy: w.strategy, Seconds: result.Elapsed.Seconds(), Stats: result.Stats,
			Witness: witnessOf(result), Uncertified: result.Uncertified, Certificate: result.Certificate,
		})
	case "svg":
		if len(w.pictures) == mostPictures {
			return cmp.Or(puzzle.WriteSVG(w.cmd.OutOrStdout(), w.pictures...),
				fmt.Errorf("one SVG holds at most %d pictures, and the rest are not drawn; see --limit", mostPictures))
		}
		if result.Status != puzzle.Solved {
			fmt.Fprintf(w.cmd.ErrOrStderr(), "%s: %s\n", labelled(p.Name, result.Status.String()), result.Reason)
		}
		w.pictures = append(w.pictures, puzzle.Picture{Puzzle: p, Result: result})
		return nil
	}
	return w.writeText(puzzle.Picture{Puzzle: p, Result: result}, index)
}

// writeText writes a heading, a drawing and the list of placements. Time and
// counters go to stderr, so that equal answers give equal output.
func (w *answerWriter) writeText(pic puzzle.Picture, index int64) error {
	var text strings.Builder
	if w.written {
		text.WriteByte('\n')
	}
	w.written = true
	result := pic.Result
	text.WriteString(labelled(pic.Puzzle.Name, result.Status.String()))
	if result.Status != puzzle.Solved {
		text.WriteString(": " + result.Reason)
	} else if w.box != nil {
		text.WriteString(": " + w.box.String())
	} else if index > 0 {
		fmt.Fprintf(&text, ", tiling %d", index)
	}
	text.WriteByte('\n')
	if result.Status == puzzle.Solved || len(result.Witness) > 0 {
		if err := puzzle.WriteText(&text, pic, w.text); err != nil {
			return err
		}
	}
	if result.Status == puzzle.Solved {
		if err := json.NewEncoder(&text).Encode(result.Solution); err != nil {
			return err
		}
	}
	if result.Certificate != nil {
		fmt.Fprintf(&text, "{\"certificate\":%s}\n", result.Certificate)
	}
	if result.Uncertified != "" {
		fmt.Fprintln(&text, "uncertified:", result.Uncertified)
	}
	if _, err := fmt.Fprint(w.cmd.OutOrStdout(), &text); err != nil {
		return err
	}
	if len(result.Stats) > 0 {
		effort := fmt.Sprintf("%s took %.3f ms", w.strategy, result.Elapsed.Seconds()*1000)
		for _, name := range slices.Sorted(maps.Keys(result.Stats)) {
			effort += fmt.Sprintf(", %s %d", name, result.Stats[name])
		}
		fmt.Fprintln(w.cmd.ErrOrStderr(), effort)
	}
	return nil
}

// checkExpected warns if a puzzle's file says something else than that it has from
// least to most tilings. most is nil if nothing bounds their number.
func checkExpected(cmd *cobra.Command, p *puzzle.Puzzle, least, most *big.Int) {
	says, hasSome, hasNone := "", least.Sign() > 0, most != nil && most.Sign() == 0
	switch {
	case p.Expect == puzzle.Infeasible && hasSome, p.Expect == puzzle.Solved && hasNone:
		says = fmt.Sprintf(`"expect": %q`, p.Expect)
	case p.Tilings != nil && (p.Tilings.Cmp(least) < 0 || most != nil && p.Tilings.Cmp(most) > 0):
		says = fmt.Sprintf(`"tilings": %v`, p.Tilings)
	default:
		return
	}
	warner(cmd)(labelled(p.Name, "the result contradicts the file, which says "+says))
}

// labelled puts a puzzle's name, if it has one, before a verdict. A name that
// could steer a terminal, or pass for a list of placements, is quoted.
func labelled(name, verdict string) string {
	if name == "" {
		return verdict
	}
	steers := func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) }
	if strings.ContainsFunc(name, steers) || strings.ContainsAny(name[:1], "[({ ") {
		name = strconv.QuoteToGraphic(name)
	}
	return name + ": " + verdict
}
