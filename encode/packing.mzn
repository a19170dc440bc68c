% Rectangles that do not overlap. Each solution is printed as an answer that packlab verify reads.
include "diffn.mzn";
include "cumulative.mzn";

set of int: HEIGHT;
set of int: WIDTH;
int: pieces;
int: blocks; % of solid cells
set of int: RECT = 1..pieces + blocks;
% For each: its height and width, then its row, its column and whether it is turned, or -1 where that is free.
array[RECT, 1..5] of int: given;
int: loose;
% The free pieces, the largest first. Each has a 1 if it equals the one before.
array[1..loose, 1..2] of int: order;

array[RECT] of int: h = [given[i, 1] | i in RECT];
array[RECT] of int: w = [given[i, 2] | i in RECT];

var HEIGHT: height;
var WIDTH: width;
array[RECT] of var 0..max(HEIGHT) - 1: row;
array[RECT] of var 0..max(WIDTH) - 1: col;
array[RECT] of var 0..1: turned;
array[RECT] of var int: high = [[h[i], w[i]][turned[i] + 1] | i in RECT];
array[RECT] of var int: wide = [[w[i], h[i]][turned[i] + 1] | i in RECT];

constraint forall (i in RECT where given[i, 3] >= 0) (row[i] = given[i, 3] /\ col[i] = given[i, 4]);
constraint forall (i in RECT where given[i, 5] >= 0) (turned[i] = given[i, 5]);
constraint forall (i in RECT) (row[i] + high[i] <= height /\ col[i] + wide[i] <= width);
constraint if card(RECT) > 0 then
  diffn(col, row, wide, high) /\
  redundant_constraint(cumulative(row, high, wide, width) /\ cumulative(col, wide, high, height))
endif;
constraint symmetry_breaking_constraint(forall (k in 2..loose where order[k, 2] = 1) (
  let { int: i = order[k - 1, 1]; int: j = order[k, 1] } in col[i] <= col[j] /\ (col[i] < col[j] \/ row[i] < row[j])
));

% All columns come before any row, as the load of the columns refutes most choices.
ann: search = seq_search([
  int_search([[turned[order[k, 1]], col[order[k, 1]]][v] | k in 1..loose, v in 1..2],
    input_order, indomain_split),
  int_search([row[order[k, 1]] | k in 1..loose], smallest, indomain_split),
  int_search([height, width], input_order, indomain_min)
]);

output [
  "{\"status\": \"solved\", \"height\": \(height), \"width\": \(width), \"solution\": [",
  join(", ", ["[\(row[i]), \(col[i]), \(turned[i])]" | i in 1..pieces]), "]}\n"
];
