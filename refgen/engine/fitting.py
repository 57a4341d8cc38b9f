"""Fits a rule's inputs and outputs to their types."""

from collections.abc import Callable, Iterator, Mapping

from refgen.expressions.closures import Variables
from refgen.model.rules import Rule
from refgen.problems import RuleError, did_you_mean, listed
from refgen.values.hexes import OFF, Board
from refgen.values.reading import about, accept, pass_on, read
from refgen.values.runtime import Value, quoted
from refgen.values.types import Type

Fit = Callable[[Value], Value]
_SMALL = 1 << 60


def _fitter(type: Type, fit: Callable[[Type, Value], Value]) -> Fit:
    """`fit` for one type, with a short cut for the values that most calls pass."""
    if type.kind == "integer":
        low = -_SMALL if type.low is None else type.low
        high = _SMALL if type.high is None else type.high
        if type.die and len(type.die.ways) <= high - low:
            return lambda v: fit(type, v)  # its faces have gaps
        return lambda v: v if v.__class__ is int and low <= v <= high else fit(type, v)
    if type.kind == "yes/no":
        return lambda v: v if v.__class__ is bool else fit(type, v)
    words = type.words
    return lambda v: words[v] if isinstance(v, str) and v in words else fit(type, v)


def _hexes(value: Value, type: Type) -> Iterator[str]:
    if isinstance(value, str):
        if type.kind == "hex" and value != OFF and value not in type.also:
            yield value
    elif type.item:
        for item in value:
            yield from _hexes(item, type.item)
    else:
        for name, inner in type.fields.items():
            yield from _hexes(value[name], inner)


class Fitting:
    def __init__(self, rule: Rule) -> None:
        self.rule = rule
        self._read = {name: _fitter(type, read) for name, type in rule.inputs.items()}
        self._passed = {name: _fitter(type, pass_on) for name, type in rule.inputs.items()}
        self._outputs = {name: _fitter(type, accept) for name, type in rule.outputs.items()}
        self._defaults = {n: t.default for n, t in rule.inputs.items() if t.default is not None}
        self._needed = {n for n, t in rule.inputs.items() if t.default is None and not t.die}
        self._needed -= set(rule.body.asked)
        boards = [name for name, type in rule.inputs.items() if type.kind == "board"]
        # With two boards there is no telling which one a hex is on.
        self._board = boards[0] if len(boards) == 1 else ""

    def read(self, given: Mapping[str, Value]) -> Variables:
        """Inputs from outside, as text or Python objects."""
        return self._fit(given, self._read, {})

    def inputs(self, given: Mapping[str, Value], outside: bool = False) -> Variables:
        """Every input but the dice that are still to be rolled. Those from `outside` are read."""
        inputs = self._fit(given, self._read if outside else self._passed, self._defaults.copy())
        if len(inputs) < len(self._read) and not inputs.keys() >= self._needed:
            types = self.rule.inputs
            missing = [name for name in types if name in self._needed and name not in inputs]
            wanted = listed(f"'{name}' ({types[name].described})" for name in missing)
            raise RuleError(f"{self.rule.name} needs {wanted}.")
        if self._board:
            self._check_hexes(inputs)
        return inputs

    def input(self, name: str, value: Value) -> Value:
        return self._fit({name: value}, self._passed, {})[name]

    def outputs(self, variables: Variables) -> Variables:
        return {name: self.output(name, variables) for name in self._outputs}

    def output(self, name: str, variables: Variables) -> Value:
        if name not in variables:
            raise RuleError(f"{self.rule.name} ends without setting its output '{name}'.")
        try:
            return self._outputs[name](variables[name])
        except RuleError as error:
            raise about(f"{self.rule.name}, output '{name}'", error) from None

    def _fit(self, given: Mapping[str, Value], fits: dict[str, Fit], into: Variables) -> Variables:
        if type(given) is not dict and not isinstance(given, Mapping):
            raise RuleError(f"The inputs are values by name, not {quoted(given)}.")
        for name, value in given.items():
            if name not in fits:
                advice = did_you_mean(str(name), fits) or f" It has {listed(fits) or 'none'}."
                raise RuleError(f"{self.rule.name} has no input {quoted(name)}.{advice}")
            try:
                into[name] = fits[name](value)
            except RuleError as error:
                raise self._about(name, error) from None
        return into

    def _check_hexes(self, inputs: Variables) -> None:
        board = inputs[self._board]
        for name, value in inputs.items() if isinstance(board, Board) else ():
            try:
                for hex in _hexes(value, self.rule.inputs[name]):
                    board.require(hex)
            except RuleError as error:
                raise self._about(name, error) from None

    def _about(self, name: str, error: RuleError) -> RuleError:
        return about(f"{self.rule.name}, input '{name}'", error)
