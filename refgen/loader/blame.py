"""Puts a problem down to the variant, and the line of it, that caused it.

A variant that sets `bonus: 2` may break an example of the base, in a rule that calls a rule that
reads `bonus`. The example is where that shows, but `bonus: 2` is the line to look at. So the names
that the broken definition mentions are followed, nearest first, to one that the variant changes.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import PurePath

from refgen.loader.layers import Layer
from refgen.loader.variants import Variant
from refgen.problems import Place, Problem
from refgen.source.nodes import Node, Text, texts_in

_REPLACE = " If the variant is right, give that rule its own 'examples' there."


class Blame:
    def __init__(self, layer: Layer | None, variants: dict[str, Variant]) -> None:
        self._layer, self._variants = layer, variants

    def _holder(self, problem: Problem) -> Text | None:
        """The name of the definition, or of the variant, in which a problem lies."""
        sections = [*self._layer.written.values(), self._layer.variants] if self._layer else []
        names = [*(self._layer.head if self._layer else ()), *(n for s in sections for n in s)]
        at = problem.line, problem.column
        above = (n for n in names if n.place.file.name == problem.file and n.place[1:] <= at)
        holder: Text | None = max(above, key=lambda name: name.place[1:], default=None)
        return holder

    def _variant_at(self, problem: Problem) -> str:
        holder, names = self._holder(problem), self._layer.variants if self._layer else ()
        return next((str(name) for name in names if name is holder), "")

    def named(self, problems: Iterable[Problem]) -> list[Problem]:
        """Problems in reading the files. One that lies inside a variant says so."""
        return [
            _naming(name, each) if (name := self._variant_at(each)) else each for each in problems
        ]

    def on(self, line: Sequence[Variant], whole: Layer, problem: Problem) -> Problem:
        """For a problem of the last variant of the line, whose definitions are `whole`."""
        variant = line[-1]
        if problem.message.startswith("In the variant "):
            return problem
        file = PurePath(problem.file).name.casefold()
        is_own_file = any(file in text.casefold() for text in texts_in(variant.node))
        if is_own_file or self._variant_at(problem) == variant.name:
            return _naming(variant.name, problem)
        starts = self._starts(line, whole, problem)
        place = next(_causes(variant, whole, starts), variant.name.place)
        advice = _REPLACE if problem.code == "example" else ""
        message = f"{problem.message} That is at {problem.file}:{problem.line}.{advice}"
        moved = Problem(
            problem.severity, problem.code, place.file.name, *place[1:], message, place.excerpt
        )
        return _naming(variant.name, moved)

    def _starts(self, line: Sequence[Variant], whole: Layer, problem: Problem) -> list[str]:
        """The definitions that the problem is in."""
        if earlier := self._variants.get(self._variant_at(problem)):
            names = [name for section in earlier.layer.written.values() for name in section]
            above = (name for name in names if name.place.line <= problem.line)
            return sorted(above, key=lambda name: name.place[1:])[-1:]
        if holder := self._holder(problem):
            return [holder]
        file = PurePath(problem.file).name.casefold()
        rules = whole.written["rules"].items()
        return [n for n, node in rules if any(file in text.casefold() for text in texts_in(node))]


def _naming(variant: str, problem: Problem) -> Problem:
    if f"variant '{variant}'" in problem.message:
        return problem
    return replace(problem, message=f"In the variant '{variant}': {problem.message}")


def _causes(variant: Variant, whole: Layer, starts: list[str]) -> Iterator[Place]:
    layer = variant.layer
    edits: dict[str, Place] = {}
    for names in (*layer.written.values(), *layer.removed.values()):
        edits |= {name.casefold(): name.place for name in names}
    defined: dict[str, list[Node]] = {}
    for section in whole.written.values():
        for name, node in section.items():
            defined.setdefault(name.casefold(), []).append(node)
    reached = [name.casefold() for name in starts]
    for name in reached:
        if name in edits:
            yield edits[name]
        words = " ".join(texts_in(defined.pop(name, []))).casefold()
        named = dict.fromkeys(re.findall(r"\w+", words) + re.findall(r"[\w-]+", words))
        reached += [word for word in named if word in defined or (word in edits and word != name)]
