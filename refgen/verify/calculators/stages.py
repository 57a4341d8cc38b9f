"""Proves that the style's switches put each stage where the engine does, in every one of its cases.

A set of cases is a number with a bit for each, so a switch is worked out for them all at once.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import islice

from refgen.plan.calculators.stages import Stage
from refgen.values.ranges import bits
from refgen.verify.calculators.controls import Classes
from refgen.verify.calculators.read_style import Style, Switch
from refgen.verify.read.text import Mismatch

# Far longer than a true chain of switches, and well short of Python's stack.
_LONGEST = 200


class Circuit:
    """Works out switches over some cases, from the cases in which each option or switch is on."""

    def __init__(self, style: Style, everything: int, known: dict[str, int], what: str) -> None:
        self.style, self.everything, self.known, self.what = style, everything, known, what
        self._waiting: set[str] = set()

    def cases_of(self, value: Switch) -> int:
        cases = self.everything
        for choices in value:
            cases &= self._any(choices, self.switch)
        return cases

    def switch(self, name: str) -> int:
        if name not in self.known:
            if name in self._waiting or len(self._waiting) > _LONGEST:
                raise Mismatch(f"{self.what} goes round in a circle at '{name}'.")
            self._waiting.add(name)
            on = covered = 0
            for condition, value in self.style.switches.get(name, ()):
                holds = self.everything
                for options in condition:
                    holds &= self._any(options, self._option)
                if holds & covered:
                    raise Mismatch(f"{self.what} has two rules at once for '{name}'.")
                covered |= holds
                on |= holds & self.cases_of(value)
            self.known[name] = on
            self._waiting.remove(name)
        return self.known[name]

    def _option(self, name: str) -> int:
        if name not in self.known:
            raise Mismatch(f"{self.what} depends on a control that it should not.")
        return self.known[name]

    def _any(self, names: Iterable[str], cases_of: Callable[[str], int]) -> int:
        cases = 0
        for name in names:
            cases |= cases_of(name)
        return cases


def check_stage(stage: Stage, classes: Classes, style: Style) -> None:
    """The stages that it reads are taken as proved."""
    axes, what = stage.axes, f"The calculator's stage '{stage.call.rule.name}'"
    everything, known, stride = (1 << axes.count) - 1, dict[str, int](), axes.count
    for axis, size in axes.sizes.items():
        stride //= size
        # The cases at its first position: a run of `stride` bits, again after every `size` runs.
        first = ((1 << stride) - 1) * (everything // ((1 << stride * size) - 1))
        names = classes[axis] if axis in classes else [f"{axis}-{at}" for at in range(size)]
        known |= {name: first << stride * at for at, name in enumerate(names)}
    circuit, wanted = Circuit(style, everything, known, what), [0] * stage.size
    for case, position in enumerate(stage.table):
        wanted[position] |= 1 << case
    for position, cases in enumerate(wanted):
        if wrong := circuit.switch(f"{stage.name}-{position}") ^ cases:
            picks = next(islice(axes.every_setting(), next(bits(wrong)), None))
            case_words = axes.form.case((n for n in axes.form.offered if n in picks), picks)
            raise Mismatch(f"{what} does not hand on the engine's result for {case_words}.")


def showing(style: Style, name: str, stages: Sequence[Stage]) -> list[tuple[str, int]]:
    """The positions of one of these stages at which an element of this class shows."""
    value = style.shows[name]
    for stage in stages:
        known = {f"{stage.name}-{position}": 1 << position for position in range(stage.size)}
        # With any other switch, this one would hang on a control, or on nothing.
        with suppress(Mismatch):
            circuit = Circuit(style, (1 << stage.size) - 1, known, "")
            return [(stage.name, position) for position in bits(circuit.cases_of(value))]
    return []
