"""Solve one packlab puzzle with OR-Tools CP-SAT, and print packlab's JSON answer.

For a puzzle without a height, the cumulative model finds the lowest strip, and for one
without a width either, the smallest box. It prints each better packing as it finds it.

The clock runs from the parsed puzzle to the answer, as packlab's own does: building
the model is charged, and starting Python is not.
"""

from __future__ import annotations

import argparse
import json
import re
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

from ortools.sat.python import cp_model  # type: ignore[import-untyped, unused-ignore]

Size = tuple[int, int]  # height, width
Rect = tuple[int, int, int, int]  # row, column, height, width


def add_current_names() -> None:
    """Give an old OR-Tools, whose methods are in CamelCase, the names that replace those."""
    classes: list[Any] = [cp_model.CpModel, cp_model.CpSolver, cp_model.Constraint]
    for old in [*classes, cp_model.Domain, cp_model.LinearExpr, cp_model.CpSolverSolutionCallback]:
        for name in filter(str.isalnum, dir(old)):
            current = re.sub(r"(?<=[a-z])(?=[A-Z0-9])", "_", name).lower()
            method = getattr(old, name)
            is_property = current in ("num_branches", "num_conflicts", "best_objective_bound")
            if not hasattr(old, current):
                setattr(old, current, property(method) if is_property else method)


@dataclass(frozen=True)
class Shape:
    """What the pieces that may swap places have in common."""

    orientations: tuple[Size, ...]
    at: tuple[int, int] | None = None  # the row and column of a piece placed in advance

    @property
    def area(self) -> int:
        h, w = self.orientations[0]
        return h * w


# Reads from a solver that has succeeded where the pieces of each shape lie.
Decoder = Callable[[Any], dict[Shape, list[Rect]]]


class Puzzle:
    """A puzzle in packlab's JSON. A side that is to be found is 0."""

    def __init__(self, given: dict[str, Any]) -> None:
        rows = given.get("board") or ["0" * given.get("width", 0)] * given.get("height", 0)
        self.height: int = len(rows)
        self.width: int = max(map(len, rows), default=given.get("width", 0))
        self.board: list[str] = [row.ljust(self.width) for row in rows]
        self.waste: bool = given.get("waste", False) or not rows
        self.pieces = [p if isinstance(p, dict) else {"size": p} for p in given["pieces"]]
        self.shapes: dict[Shape, list[int]] = defaultdict(list)
        for i, piece in enumerate(self.pieces):
            h, w = piece["size"]
            if "at" in piece:
                row, col, turned = piece["at"]
                shape = Shape(((w, h) if turned else (h, w),), (row, col))
            elif piece.get("rotate", given.get("rotate", True)):
                shape = Shape(tuple(sorted({(h, w), (w, h)})))
            else:
                shape = Shape(((h, w),))
            self.shapes[shape].append(i)
        self.area = sum(shape.area * len(pieces) for shape, pieces in self.shapes.items())

    def placements(self, shape: Shape) -> Iterator[Rect]:
        for h, w in shape.orientations:
            for row in range(self.height - h + 1):
                rows = self.board[row : row + h]
                for col in range(self.width - w + 1):
                    allowed = shape.at is None or shape.at == (row, col)
                    if allowed and all(line.count("0", col, col + w) == w for line in rows):
                        yield row, col, h, w

    def solid_runs(self) -> Iterator[Rect]:
        for row, line in enumerate(self.board):
            for run in re.finditer("[^0]+", line):
                yield row, run.start(), 1, len(run.group())

    def solution(self, packing: dict[Shape, list[Rect]]) -> list[list[int]]:
        placed = {
            i: self.pieces[i].get("at", [row, col, int([h, w] != self.pieces[i]["size"])])
            for shape, pieces in self.shapes.items()
            for i, (row, col, h, w) in zip(pieces, packing[shape], strict=True)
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
    used: dict[Shape, dict[Rect, cp_model.IntVar]] = {}
    for shape, pieces in puzzle.shapes.items():
        used[shape] = {rect: model.new_bool_var("") for rect in puzzle.placements(shape)}
        model.add(cp_model.LinearExpr.sum(list(used[shape].values())) == len(pieces))
        for (top, left, h, w), variable in used[shape].items():
            for row in range(top, top + h):
                for col in range(left, left + w):
                    covering[row, col].append(variable)
    for variables in covering.values():
        if puzzle.waste:
            model.add_at_most_one(variables)
        else:
            model.add_exactly_one(variables)
    return lambda solver: {
        shape: [rect for rect, variable in rects.items() if solver.value(variable)]
        for shape, rects in used.items()
    }


class Boxes:
    """A box for each way that a piece may lie and each run of solid cells."""

    def __init__(self, model: cp_model.CpModel, puzzle: Puzzle) -> None:
        self.model = model
        self.rows: list[cp_model.IntervalVar] = []
        self.cols: list[cp_model.IntervalVar] = []
        self.sizes: list[Size] = []
        self.options: dict[Shape | None, list[tuple[Any, Any, Size, Any]]] = defaultdict(list)
        for row, col, h, w in puzzle.solid_runs():
            self.add(None, row, col, (h, w), True)

    def add(self, shape: Shape | None, top: Any, left: Any, size: Size, present: Any) -> None:
        interval = self.model.new_optional_fixed_size_interval_var
        self.rows.append(interval(top, size[0], present, ""))
        self.cols.append(interval(left, size[1], present, ""))
        self.sizes.append(size)
        self.options[shape].append((top, left, size, present))

    def keep_apart(self, height: Any, width: Any) -> None:
        """The cumulative constraints are redundant: no row or column is overfull."""
        self.model.add_no_overlap_2d(self.cols, self.rows)
        self.model.add_cumulative(self.rows, [w for _, w in self.sizes], width)
        self.model.add_cumulative(self.cols, [h for h, _ in self.sizes], height)

    def decode(self, solver: cp_model.CpSolver) -> dict[Shape, list[Rect]]:
        return {
            shape: [
                (solver.value(top), solver.value(left), h, w)
                for top, left, (h, w), present in options
                if solver.boolean_value(present)
            ]
            for shape, options in self.options.items()
            if shape
        }


def no_overlap_model(model: cp_model.CpModel, puzzle: Puzzle) -> Decoder:
    """Boxes that start only at cells where they fit, with equal pieces in reading order."""
    height, width, boxes = puzzle.height, puzzle.width, Boxes(model, puzzle)
    for shape, pieces in puzzle.shapes.items():
        corners = defaultdict(list)
        for row, col, h, w in puzzle.placements(shape):
            corners[h, w].append(row * width + col)
        cells = [model.new_int_var(0, height * width - 1, "") for _ in pieces]
        for cell in cells:
            top, left = model.new_int_var(0, height - 1, ""), model.new_int_var(0, width - 1, "")
            model.add(cell == top * width + left)
            chosen = {size: model.new_bool_var("") for size in corners}
            model.add_exactly_one(chosen.values())
            for size, present in chosen.items():
                allowed = cp_model.Domain.from_values(corners[size])
                model.add_linear_expression_in_domain(cell, allowed).only_enforce_if(present)
                boxes.add(shape, top, left, size, present)
        for first, second in pairwise(cells):
            model.add(first < second)
    boxes.keep_apart(height, width)
    return boxes.decode


def cumulative_model(model: cp_model.CpModel, puzzle: Puzzle) -> Decoder:
    """The usual model for waste: boxes with a row and a column, and nothing for a cell.

    Equal pieces lie from left to right. Where the mirror images of a packing are packings
    too, a largest piece keeps to the top left quarter.
    """
    endless = sum(
        (max(shape.orientations[0]) + max(shape.at or (0,))) * len(pieces)
        for shape, pieces in puzzle.shapes.items()
    )
    most_rows, most_cols = puzzle.height or endless, puzzle.width or endless
    height = puzzle.height or model.new_int_var(0, endless, "")
    width = puzzle.width or model.new_int_var(0, endless, "")
    if not puzzle.width:
        area = model.new_int_var(puzzle.area, endless * endless, "")
        model.add_multiplication_equality(area, [height, width])
        model.minimize(area)
    elif not puzzle.height:
        model.add(height * puzzle.width >= puzzle.area)
        model.minimize(height)

    boxes = Boxes(model, puzzle)
    mirrors = not boxes.sizes and not any(shape.at for shape in puzzle.shapes)
    largest = max(puzzle.shapes, key=lambda shape: shape.area, default=None)
    for shape, pieces in puzzle.shapes.items():
        lefts = [model.new_int_var(0, most_cols, "") for _ in pieces]
        for i, left in enumerate(lefts):
            top = model.new_int_var(0, most_rows, "")
            if shape.at:
                model.add(top == shape.at[0])
                model.add(left == shape.at[1])
            chosen = {size: model.new_bool_var("") for size in shape.orientations}
            model.add_exactly_one(chosen.values())
            halves = 2 if mirrors and shape == largest and i == 0 else 1
            for (h, w), present in chosen.items():
                model.add(halves * top + h <= height).only_enforce_if(present)
                model.add(halves * left + w <= width).only_enforce_if(present)
                boxes.add(shape, top, left, (h, w), present)
        for first, second in pairwise(lefts):
            model.add(first <= second)
    boxes.keep_apart(height, width)
    return boxes.decode


MODELS = {
    "placement": placement_model,
    "no-overlap": no_overlap_model,
    "cumulative": cumulative_model,
}


def extent(puzzle: Puzzle, packing: dict[Shape, list[Rect]], bound: int) -> dict[str, object]:
    """The keys that an answer has for a strip or a box."""
    rects = [rect for rects in packing.values() for rect in rects]
    height = max((row + h for row, _, h, _ in rects), default=0)
    width = puzzle.width or max((col + w for _, col, _, w in rects), default=0)
    value = height if puzzle.width else height * width
    return {"height": height, "width": width, "bound": bound, "optimal": value == bound}


class Progress(cp_model.CpSolverSolutionCallback):  # type: ignore[misc, unused-ignore]
    """Prints each packing of a strip or a box, so that the harness knows when it was found."""

    def __init__(self, puzzle: Puzzle, decode: Decoder, start: float) -> None:
        super().__init__()
        self.puzzle, self.decode, self.start = puzzle, decode, start

    def on_solution_callback(self) -> None:
        packing = self.decode(self)
        answer: dict[str, object] = {"status": "solved", "solution": self.puzzle.solution(packing)}
        answer |= extent(self.puzzle, packing, round(self.best_objective_bound))
        print(json.dumps(answer | {"seconds": time.perf_counter() - self.start}), flush=True)


def solve(puzzle: Puzzle, options: argparse.Namespace) -> dict[str, object]:
    start = time.perf_counter()
    spare = sum(line.count("0") for line in puzzle.board) - puzzle.area
    if puzzle.board and (spare < 0 or (spare > 0 and not puzzle.waste)):
        return {"status": "infeasible", "reason": "the areas differ", "seconds": 0, "stats": {}}
    model = cp_model.CpModel()
    decode = MODELS[options.model](model, puzzle)
    encoding = time.perf_counter() - start

    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = max(0.0, options.timeout - encoding)
    solver.parameters.num_workers = options.threads
    solver.parameters.random_seed = options.seed % 2**31
    solver.parameters.linearization_level = options.linearization
    status = solver.solve(model, None if puzzle.board else Progress(puzzle, decode, start))

    answer: dict[str, object] = {"status": "unknown", "reason": solver.status_name(status)}
    if status in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        packing = decode(solver)
        answer = {"status": "solved", "solution": puzzle.solution(packing)}
        if not puzzle.board:
            answer |= extent(puzzle, packing, round(solver.best_objective_bound))
    elif status == cp_model.INFEASIBLE:
        answer["status"] = "infeasible"
    elif status == cp_model.MODEL_INVALID:
        answer = {"status": "error", "reason": model.validate()}
    seconds = time.perf_counter() - start
    # CP-SAT's only limit is time, and it stops a little early.
    if status == cp_model.UNKNOWN or answer.get("optimal") is False:
        seconds = max(seconds, options.timeout)
    stats = {"branches": solver.num_branches, "conflicts": solver.num_conflicts}
    return answer | {"seconds": seconds, "encoding_seconds": encoding, "stats": stats}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, help="by default, standard input")
    parser.add_argument("--model", choices=MODELS, default="placement")
    parser.add_argument("--timeout", type=float, default=10, help="in seconds")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument(
        "--linearization", type=int, choices=range(3), default=2, help="how much goes into the LP"
    )
    options = parser.parse_args()
    puzzle = Puzzle(json.loads(options.file.read_bytes() if options.file else sys.stdin.read()))
    if not puzzle.board and options.model != "cumulative":
        parser.error("the puzzle has no height, and only --model=cumulative finds one")
    if not hasattr(cp_model.CpModel, "new_int_var"):
        add_current_names()
    print(json.dumps(solve(puzzle, options)))


if __name__ == "__main__":
    main()
