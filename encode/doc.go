// Package encode states a puzzle as a problem for a general solver, and turns
// that solver's answer back into rectangles.
//
// [ToCover] gives an exact cover with multiplicities, which can be written in
// Knuth's format or as a 0-1 program. [ToCNF] gives a Boolean formula in one of
// four encodings, and [CoverToCNF] gives one for any exact cover.
package encode
