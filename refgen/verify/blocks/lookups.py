"""Checks the tables that the engine computes, look-ups and odds, by asking it for every cell."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import product

from refgen.model.cards import Lookup, OddsTable
from refgen.plan import phrases
from refgen.plan.conditions import condition_pieces
from refgen.values.numbers import Number
from refgen.values.ranges import exactly
from refgen.values.runtime import Value, number
from refgen.values.types import Type
from refgen.verify.blocks.axis import Axis, Inputs, title
from refgen.verify.blocks.proof import Proof
from refgen.verify.blocks.tables import CHANCE, Head, output_head
from refgen.verify.words.values import Piece, Rounded, Said, Wording, reads


def chances(proof: Proof, rule: str, inputs: Inputs, output: str) -> dict[Value, Number]:
    found: dict[Value, Number] = {}
    for outputs, chance in proof.engine.odds(rule, inputs):
        found[outputs[output]] = found.get(outputs[output], 0) + chance
    return found


def mean(proof: Proof, rule: str, inputs: Inputs, output: str) -> Rounded:
    weighed = chances(proof, rule, inputs, output).items()
    return Rounded(sum(number(value) * chance for value, chance in weighed), percent=False)


def _percent(chance: Number) -> Wording:
    return [Rounded(chance, percent=True) if chance else phrases.NOTHING]


def _output_title(name: str, type: Type, always_unit: bool = False) -> str:
    return ", ".join(filter(None, (type.group, phrases.header(name, type, always_unit))))


class ComputedTable:
    def __init__(self, proof: Proof, block: Lookup) -> None:
        self.proof, self.block, self.rule = proof, block, block.rule
        self.axes = [name for name in (block.rows, block.columns) if name]

    def check(self) -> None:
        block, proof = self.block, self.proof
        proof.given(block.given, self.rule.inputs)
        outputs = {name: self.rule.outputs[name] for name in block.show}
        if isinstance(block, OddsTable) and (block.chance or block.mean):
            self._figures(block)
        elif isinstance(block, OddsTable):
            for name, type in outputs.items():
                self._distribution(name, type)
        elif self.axes[1:]:
            for name, type in outputs.items():
                proof.line(
                    [f"{phrases.SHOWS} {_output_title(name, type)}"], "the line over the grid"
                )
                self._grid(partial(self._answers, [name]))
        else:
            self._rows(
                self.axes, output_head(proof, outputs, {}), partial(self._answers, block.show)
            )

    def _answers(self, names: Sequence[str], inputs: Inputs) -> list[Wording]:
        answer = self.proof.engine.answer(self.rule.name, inputs)
        return [self.proof.result(answer[name], self.rule.outputs[name]) for name in names]

    def _cases(self, axes: Sequence[str]) -> Iterator[Inputs]:
        for values in product(*(self.block.offered[name] for name in axes)):
            yield self.block.given | dict(zip(axes, values, strict=True))

    def _rows(
        self, axes: list[str], right: Head, results: Callable[[Inputs], list[Wording]]
    ) -> None:
        """A table with these inputs down its left side."""
        types = {name: self.rule.inputs[name] for name in axes}
        rolled = len(axes) == 1 and not isinstance(self.block, OddsTable)
        die = types[axes[0]].die if rolled else None
        left: Head = [[title(name, type)] for name, type in types.items()]
        left += [CHANCE] * bool(die)
        table, cases = self.proof.table(left + right), list(self._cases(axes))
        spots = [[(row, column) for column in range(len(axes))] for row in range(len(table.rows))]
        entries = [[exactly(case[name]) for name in axes] for case in cases]
        axis = Axis(self.proof, table, types, spots, entries)
        for row, entry, _ in axis.cases:
            if row is None or entry is None:
                continue
            axis.check_marks(row, [()] * len(axes))
            for column, wording in enumerate(results(cases[entry]), len(left)):
                if not reads(table.rows[row][column].text, wording):
                    case = f"for {axis.words(cases[entry])} " * bool(axes)
                    raise table.fault(row, column, wording, f"{case}the engine gives")
        axis.check_order()
        if die:
            axis.check_chances(0, die, 1)
        self.proof.counts["question to the engine"] += len(cases) * len(right)

    def _grid(self, result: Callable[[Inputs], list[Wording]]) -> None:
        down, across = self.axes
        values, type = self.block.offered[across], self.rule.inputs[across]
        self.proof.owe(type, values)
        right: Head = [[title(across, type), [Said(value, type, False)]] for value in values]
        self._rows([down], right, lambda case: [result(case | {across: v})[0] for v in values])

    def _figures(self, block: OddsTable) -> None:
        """One chance or mean in each cell."""
        shown: list[Piece] = [phrases.CHANCE]
        if not block.chance:
            output = _output_title(block.mean, self.rule.outputs[block.mean], always_unit=True)
            shown = [f"{phrases.MEAN_OF} {output}"]
        elif pieces := condition_pieces(block, self.proof.engine.game.constants):
            shown = [phrases.THE_CHANCE]
            for piece in pieces:
                shown += [" ", piece if isinstance(piece, str) else Said(*piece)]
        self.proof.line([f"{phrases.SHOWS} ", *shown], "the line over the odds")
        figure = partial(self._figure, block)
        if self.axes[1:]:
            self._grid(figure)
        else:
            self._rows(self.axes, [[[phrases.CHANCE if block.chance else phrases.MEAN]]], figure)

    def _figure(self, block: OddsTable, inputs: Inputs) -> list[Wording]:
        engine = self.proof.engine
        if not block.chance:
            return [[mean(self.proof, self.rule.name, inputs, block.mean)]]
        outcomes = engine.odds(self.rule.name, inputs)
        return [
            _percent(sum(c for found, c in outcomes if engine.value(block.chance, inputs | found)))
        ]

    def _distribution(self, name: str, type: Type) -> None:
        proof, heading = self.proof, _output_title(name, type)
        odds = partial(chances, proof, self.rule.name, output=name)
        values = sorted({v for case in self._cases(self.axes) for v in odds(case)}, key=type.order)
        if not self.axes:
            found = odds(self.block.given)
            rows = [[proof.result(value, type), _percent(found[value])] for value in values]
            proof.table([[[heading]], CHANCE]).holds_just(rows)
            return

        def row(inputs: Inputs) -> list[Wording]:
            found = odds(inputs)
            return [_percent(found.get(value, 0)) for value in values]

        self._rows(self.axes, [[[heading], proof.result(value, type)] for value in values], row)
