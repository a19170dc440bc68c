package puzzle

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/packlab/packlab/puzzle/scan"
)

// The JSON of OR-Datasets (Oliveira, Gamboa and Silva 2019) has Objects, the sheets
// to cut from, and Items. Each has a Length, which is our width, and a Height.
//
// An item may be cut from Demand to DemandMax times, and an object used up to Stock
// times. A puzzle has the fewest pieces that this allows, and one sheet.

// readRecord reads an object or an item, and returns the numbers under the known keys.
func (d *draft) readRecord(what string, known ...string) (map[string]string, error) {
	if !d.atObject() {
		return nil, d.reject(what + " in braces")
	}
	numbers := map[string]string{}
	return numbers, d.readFields(map[string]int{}, func(key string, line int) error {
		switch {
		case !slices.ContainsFunc(known, func(k string) bool { return strings.EqualFold(k, key) }):
			return d.skipUnknown(key, line, known...)
		case key != "length" && key != "demand" && skipNull(d.Scanner):
			return nil
		}
		return d.readNumber(key, func(text string) error {
			numbers[key] = text
			return nil
		})
	})
}

func (d *draft) readSheet() error {
	line := d.Peek().Line
	sheet, err := d.readRecord("an object", "Length", "Height", "Stock")
	stock, _ := scan.Whole(cmp.Or(sheet["stock"], "1"))
	switch {
	case err != nil:
	case d.seen["length"] > 0:
		d.note(line, errors.New("there are several objects to cut from, and a puzzle has one board"))
	case stock != 1 && !d.options.Unsized:
		d.note(line, fmt.Errorf("the object has a Stock of %s, and a puzzle has one board", scan.Quote(sheet["stock"])))
	case sheet["length"] == "":
		d.note(line, errors.New("the object has no Length"))
	default:
		d.seen["length"] = line
		d.note(line, d.setSide("width", sheet["length"]))
		d.note(line, d.setPublishedHeight(cmp.Or(sheet["height"], "-1")))
	}
	return err
}

func (d *draft) readItem() error {
	line := d.Peek().Line
	item, err := d.readRecord("an item", "Length", "Height", "Demand", "DemandMax")
	piece := writtenPiece{h: item["height"], w: item["length"], count: cmp.Or(item["demand"], "1")}
	switch number := len(d.Pieces) + 1; {
	case err != nil:
	case piece.h == "" || piece.w == "":
		d.note(line, fmt.Errorf("piece %d needs a Length and a Height, as only rectangles are packed", number))
	case piece.count == "0":
		d.note(line, fmt.Errorf("piece %d may be left out, as in a knapsack, and a puzzle places every piece", number))
	default:
		d.note(line, d.add(piece))
	}
	return err
}
