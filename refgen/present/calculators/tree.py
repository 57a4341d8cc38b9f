"""Folds a table of every case into a tree, one level a control, with equal branches merged."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain
from math import prod
from typing import NamedTuple


class Fork(NamedTuple):
    """A choice along one axis: each branch, after the positions that lead to it."""

    axis: int
    branches: tuple[tuple[tuple[int, ...], Fork | int], ...]


Cells = tuple[int, ...]


def fold(sizes: Sequence[int], cells: Cells) -> Fork | int:
    """`cells` numbers the answer to each case, with the last axis changing fastest.

    A page cannot share a subtree between parents, so the order of the levels decides its size.
    Each fork takes the axis that leaves the fewest answers to be printed beneath it.
    """
    done: dict[tuple[tuple[int, ...], Cells], Fork | int] = {}

    def grow(axes: tuple[int, ...], cells: Cells) -> Fork | int:
        if cells.count(cells[0]) == len(cells):
            return cells[0]
        if (axes, cells) not in done:
            splits = {
                axis: _split(cells, sizes[axis], prod(sizes[a] for a in axes[index + 1 :]))
                for index, axis in enumerate(axes)
            }
            axis = min(axes, key=lambda axis: _cost(splits[axis]))
            rest = tuple(other for other in axes if other != axis)
            branches = tuple((tuple(at), grow(rest, part)) for part, at in splits[axis].items())
            done[axes, cells] = Fork(axis, branches) if branches[1:] else branches[0][1]
        return done[axes, cells]

    return grow(tuple(range(len(sizes))), cells)


def _split(cells: Cells, size: int, stride: int) -> dict[Cells, list[int]]:
    """The distinct slices across one axis, with the positions of each."""
    slices: dict[Cells, list[int]] = {}
    for position in range(size):
        if stride == 1:
            part = cells[position::size]
        else:
            starts = range(position * stride, len(cells), size * stride)
            part = tuple(chain.from_iterable(cells[start : start + stride] for start in starts))
        slices.setdefault(part, []).append(position)
    return slices


def _cost(slices: dict[Cells, list[int]]) -> tuple[int, int]:
    return sum(len(set(part)) for part in slices), len(slices)
