// Package encode states a puzzle as a problem for a general solver, and turns
// that solver's answer back into rectangles.
//
// [ToCover] gives an exact cover with multiplicities, which can be written in
// Knuth's format or as a 0-1 program. [ToCNF] gives a Boolean formula, by the cell
// or in the order encoding, and [CoverToCNF] gives one for any exact cover.
//
// A strip or a box has a [Bracket] around its optimum. [ToCNFBetween] gives one formula
// for all rectangles in it, and [WriteWCNF], [WriteStripLP] and [WriteMiniZinc] write
// models with an objective.
package encode
