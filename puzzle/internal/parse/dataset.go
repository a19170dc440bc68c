package parse

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/packlab/packlab/puzzle/scan"
)

// The JSON of OR-Datasets (Oliveira, Gamboa and Silva 2019) has Objects, the
// sheets to cut from, and Items. Each has a Length, which is our width, and a Height.

// readDataset reads "objects" or "items" into a draft of their own. Whether they
// mean anything is known only at the end: beside "pieces" they are unknown keys.
func (d *draft) readDataset(key string) error {
	if d.dataset == nil {
		d.dataset = &draft{reader: d.reader, indent: d.indent}
	}
	read := d.dataset.readItem
	if key == "objects" {
		read = d.dataset.readSheet
	}
	return d.dataset.readList("the "+key+" as a list", read)
}

// adoptDataset takes the board and the pieces from the dataset, if they are meant.
func (d *draft) adoptDataset() {
	if d.seen["items"] > 0 && d.seen["pieces"] == 0 {
		d.Pieces, d.fault = d.dataset.Pieces, cmp.Or(d.fault, d.dataset.fault)
		d.Height, d.Width = cmp.Or(d.Height, d.dataset.Height), cmp.Or(d.Width, d.dataset.Width)
		return
	}
	for _, key := range []string{"objects", "items"} {
		if line := d.seen[key]; line > 0 {
			d.ignore(key, line)
		}
	}
}

// readRecord reads an object or an item, and returns the numbers that matter.
func (d *draft) readRecord(what string) (map[string]string, error) {
	if !d.atObject() {
		return nil, d.reject(what + " in braces")
	}
	numbers := map[string]string{}
	_, err := d.readFields(func(key string, _ int) error {
		switch key {
		case "length", "height", "demand", "demandmax":
			return d.readNumber(key, func(text string) error { numbers[key] = text; return nil })
		case "stock", "cost", "value":
			return d.SkipValue(d.indent)
		}
		return errUnknownKey
	})
	return numbers, err
}

func (d *draft) readSheet(number int) error {
	line := d.Peek().Line
	sheet, err := d.readRecord("an object")
	switch {
	case err != nil:
	case number > 1:
		d.note(line, errors.New("there are several objects to cut from, and a puzzle has one board"))
	case sheet["length"] == "":
		d.note(line, errors.New("the object has no Length"))
	default:
		d.note(line, d.setSide("width", sheet["length"]))
		if height := sheet["height"]; height != "" {
			d.note(line, d.setPublishedHeight(height, d.options.Unsized))
		}
	}
	return err
}

func (d *draft) readItem(number int) error {
	line := d.Peek().Line
	item, err := d.readRecord("an item")
	copies := cmp.Or(item["demand"], "1")
	least, _ := scan.Whole(copies)
	most, _ := scan.Whole(item["demandmax"])
	switch {
	case err != nil:
	case item["length"] == "" || item["height"] == "":
		d.note(line, fmt.Errorf("item %d needs a Length and a Height, as only rectangles are packed", number))
	case least == 0 && most > 0:
		d.note(line, fmt.Errorf("item %d may be left out, as in a knapsack problem, and a puzzle places every piece", number))
	default:
		if most > least {
			d.warn(line, "DemandMax is ignored: an item has as many copies as its Demand")
		}
		d.note(line, d.addPieces(item["height"], item["length"], copies))
	}
	return err
}
