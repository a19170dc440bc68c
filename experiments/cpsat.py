"""Solve one packlab puzzle with OR-Tools CP-SAT, and print packlab's JSON answer.

The clock runs from the parsed puzzle to the answer, as packlab's own does: building
the model is charged, and starting Python is not.
"""

from __future__ import annotations

import argparse
import json
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from ortools.sat.python import cp_model  # type: ignore[import-untyped, unused-ignore]

Size = tuple[int, int]  # height, width
Rect = tuple[int, int, int, int]  # row, column, height, width
# Reads from a solver that has succeeded where the pieces of each shape lie.
Decoder = Callable[[cp_model.CpSolver], dict[Size, list[Rect]]]


@dataclass
class Puzzle:
    """A puzzle as packlab bench hands it over: rows of equal length, with 0 open."""

    board: list[str]
    pieces: list[Size]
    rotate: bool

    def shapes(self) -> dict[Size, list[int]]:
        """Group the pieces that may swap places."""
        shapes: dict[Size, list[int]] = defaultdict(list)
        for i, (h, w) in enumerate(self.pieces):
            shapes[(w, h) if self.rotate and w < h else (h, w)].append(i)
        return shapes

    def orientations(self, shape: Size) -> list[Size]:
        h, w = shape
        return [(h, w), (w, h)] if self.rotate and h != w else [(h, w)]

    def placements(self, shape: Size) -> Iterator[Rect]:
        for h, w in self.orientations(shape):
            for row in range(len(self.board) - h + 1):
                rows = self.board[row : row + h]
                for col in range(len(rows[0]) - w + 1):
                    if all(line.count("0", col, col + w) == w for line in rows):
                        yield row, col, h, w

    def solid_runs(self) -> Iterator[Rect]:
        for row, line in enumerate(self.board):
            col = 0
            for run in line.split("0"):
                if run:
                    yield row, col, 1, len(run)
                col += len(run) + 1

    def solution(self, tiling: dict[Size, list[Rect]]) -> list[list[int]]:
        placed = {
            i: [row, col, int((h, w) != self.pieces[i])]
            for shape, pieces in self.shapes().items()
            for i, (row, col, h, w) in zip(pieces, tiling[shape], strict=True)
        }
        return [placed[i] for i in range(len(self.pieces))]


def placement_model(model: cp_model.CpModel, puzzle: Puzzle) -> Decoder:
    """One Boolean a placement: each cell is covered once, each shape as often as it has pieces."""
    covering: dict[tuple[int, int], list[cp_model.IntVar]] = {
        (row, col): []
        for row, line in enumerate(puzzle.board)
        for col, cell in enumerate(line)
        if cell == "0"
    }
    used: dict[Size, dict[Rect, cp_model.IntVar]] = {}
    for shape, pieces in puzzle.shapes().items():
        used[shape] = {rect: model.NewBoolVar("") for rect in puzzle.placements(shape)}
        model.Add(cp_model.LinearExpr.Sum(list(used[shape].values())) == len(pieces))
        for (top, left, h, w), variable in used[shape].items():
            for row in range(top, top + h):
                for col in range(left, left + w):
                    covering[row, col].append(variable)
    for variables in covering.values():
        model.AddExactlyOne(variables)
    return lambda solver: {
        shape: [rect for rect, variable in rects.items() if solver.Value(variable)]
        for shape, rects in used.items()
    }


def no_overlap_model(model: cp_model.CpModel, puzzle: Puzzle) -> Decoder:
    """A box for each piece and each run of solid cells, none of which overlap.

    As the areas are equal, that is a tiling. The redundant cumulative constraints
    say that no row or column is overfull, and equal pieces lie in reading order.
    """
    height, width = len(puzzle.board), len(puzzle.board[0])
    rows, cols, heights, widths = [], [], [], []

    def add_box(row: object, col: object, h: int, w: int, present: object) -> None:
        rows.append(model.NewOptionalFixedSizeIntervalVar(row, h, present, ""))
        cols.append(model.NewOptionalFixedSizeIntervalVar(col, w, present, ""))
        heights.append(h)
        widths.append(w)

    for run in puzzle.solid_runs():
        add_box(*run, True)
    boxes = defaultdict(list)
    for shape, pieces in puzzle.shapes().items():
        corners = defaultdict(list)
        for row, col, h, w in puzzle.placements(shape):
            corners[h, w].append(row * width + col)
        cells = [model.NewIntVar(0, height * width - 1, "") for _ in pieces]
        for cell in cells:
            top, left = model.NewIntVar(0, height - 1, ""), model.NewIntVar(0, width - 1, "")
            model.Add(cell == top * width + left)
            lies = {size: model.NewBoolVar("") for size in corners}
            model.AddExactlyOne(lies.values())
            for size, present in lies.items():
                allowed = cp_model.Domain.FromValues(corners[size])
                model.AddLinearExpressionInDomain(cell, allowed).OnlyEnforceIf(present)
                add_box(top, left, *size, present)
                boxes[shape].append((top, left, size, present))
        for first, second in pairwise(cells):
            model.Add(first < second)
    model.AddNoOverlap2D(cols, rows)
    model.AddCumulative(rows, widths, width)
    model.AddCumulative(cols, heights, height)
    return lambda solver: {
        shape: [
            (solver.Value(top), solver.Value(left), h, w)
            for top, left, (h, w), present in options
            if solver.Value(present)
        ]
        for shape, options in boxes.items()
    }


MODELS = {"placement": placement_model, "no-overlap": no_overlap_model}


def solve(puzzle: Puzzle, options: argparse.Namespace) -> dict[str, object]:
    start = time.perf_counter()
    if sum(h * w for h, w in puzzle.pieces) != sum(line.count("0") for line in puzzle.board):
        return {"status": "infeasible", "reason": "the areas differ", "seconds": 0}
    model = cp_model.CpModel()
    decode = MODELS[options.model](model, puzzle)
    encoding = time.perf_counter() - start

    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = max(0.0, options.timeout - encoding)
    solver.parameters.num_search_workers = options.threads
    solver.parameters.random_seed = options.seed % 2**31
    solver.parameters.linearization_level = options.linearization
    status = solver.Solve(model)

    answer: dict[str, object] = {"status": "unknown", "reason": solver.StatusName(status)}
    if status in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        answer = {"status": "solved", "solution": puzzle.solution(decode(solver))}
    elif status == cp_model.INFEASIBLE:
        answer["status"] = "infeasible"
    elif status == cp_model.MODEL_INVALID:
        answer = {"status": "error", "reason": model.Validate()}
    seconds = time.perf_counter() - start
    if status == cp_model.UNKNOWN:  # CP-SAT's only limit is time, and it stops a little early
        seconds = max(seconds, options.timeout)
    stats = {"branches": solver.NumBranches(), "conflicts": solver.NumConflicts()}
    return answer | {"seconds": seconds, "encoding_seconds": encoding, "stats": stats}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=argparse.FileType(), default=sys.stdin)
    parser.add_argument("--model", choices=MODELS, default="placement")
    parser.add_argument("--timeout", type=float, default=10, help="in seconds")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument(
        "--linearization", type=int, choices=range(3), default=2, help="how much goes into the LP"
    )
    options = parser.parse_args()
    given = json.load(options.file)
    rows = given.get("board") or ["0" * given["width"]] * given["height"]
    width = max(map(len, rows))
    board = [row.ljust(width) for row in rows]
    puzzle = Puzzle(board, [(h, w) for h, w in given["pieces"]], given.get("rotate", True))
    print(json.dumps(solve(puzzle, options)))


if __name__ == "__main__":
    main()
