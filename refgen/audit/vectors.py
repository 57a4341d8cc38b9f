"""Test vectors: inputs, rolls and the engine's outputs, one JSON object a line."""

import json
from collections.abc import Iterator

from refgen import limits
from refgen.checks.boxes import cut
from refgen.checks.samples import Case, Inputs
from refgen.engine import Engine
from refgen.loader.rules import roll_lines
from refgen.model.rules import Rule, Table
from refgen.problems import RuleError
from refgen.values.ranges import regions
from refgen.values.runtime import Value, for_json


def vectors(engine: Engine, rule: Rule, most: int) -> list[str]:
    """The examples, both ends of every range of a table, then other cases up to `most`."""
    lines: dict[str, None] = {}
    room = limits.FILE_BYTES
    for seed, (case, rolls, needed) in enumerate(_trials(engine, rule, most)):
        if not needed and len(lines) >= most:
            break
        try:
            play = engine.play(rule.name, case, rolls, seed if rolls is None else None)
        except RuleError:
            # The rule refuses this case, so there is no answer to match.
            continue
        vector = {"rule": rule.name, "inputs": case, "rolls": play.rolls, "outputs": play.outputs}
        line = json.dumps(for_json(vector)) + "\n"
        if line not in lines:
            if (room := room - len(line)) < 0:
                break
            lines[line] = None
    return list(lines)


def _trials(
    engine: Engine, rule: Rule, most: int
) -> Iterator[tuple[Case, list[Value] | None, bool]]:
    """Each case, its scripted rolls if any, and whether it is wanted even past `most`."""
    defaults = {n: type.default for n, type in rule.inputs.items() if type.default is not None}
    for example in rule.examples:
        if example.expect:
            known = defaults | example.given
            yield {n: known[n] for n in rule.inputs if n in known}, example.rolls, True
    if isinstance(rule.body, Table):
        yield from ((case, None, True) for case in _range_ends(rule, rule.body))
    cases = list(Inputs(engine, rule).cases(most, most))
    passes = max(1, most // len(cases)) if cases and roll_lines(rule) else 1
    yield from ((case, None, False) for case in cases * passes)


def _range_ends(rule: Rule, table: Table) -> Iterator[Case]:
    columns = cut(rule.inputs.values(), [row.matches for row in table.rows])
    for region, _ in regions(columns, len(table.rows), [-1] if table.first_wins else []):
        first = {name: pieces[0].first for name, pieces in zip(rule.inputs, region, strict=True)}
        yield first
        for name, pieces in zip(rule.inputs, region, strict=True):
            yield from (first | {name: end} for p in pieces for end in (p.first, p.last))
