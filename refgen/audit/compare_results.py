"""Sets another program's results, one JSON object a line, beside the engine's."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from refgen.audit.cells import without_exponent
from refgen.audit.layouts import Wanted
from refgen.checks.boxes import case_text
from refgen.checks.examples import reason_text
from refgen.engine import Engine
from refgen.model.game import GameModel
from refgen.model.rules import Rule
from refgen.problems import Fault, Place, Problems, RuleError, did_you_mean
from refgen.source.nodes import Text
from refgen.values.reading import read
from refgen.values.runtime import Value, quoted
from refgen.values.types import Type

# Decimals stay text, so that they are read exactly.
_DECODER = json.JSONDecoder(parse_float=without_exponent, parse_constant=str)
_BETWEEN = re.compile(r"[\s,\[\]]*")
_START = re.compile(r"""[\s\[]*\{\s*["'}]""")
_SHAPE = 'Write each result as {"inputs": {…}, "rolls": […], "outputs": {…}}.'


def holds_results(source: Text) -> bool:
    name = source.place.file.name.lower()
    return name.endswith((".jsonl", ".ndjson", ".json")) or bool(_START.match(source))


def compare_results(engine: Engine, wanted: Wanted, source: Text, problems: Problems) -> int:
    """Report each result that the engine does not give, and count those of this rule."""
    count, name = 0, wanted.rule.name
    for place, record in _records(source, problems):
        with problems:
            if not isinstance(record, dict):
                raise Fault(place, "json", _SHAPE)
            if _is_about(engine.game, wanted.rule, record, place):
                count += 1
                for message in _faults(engine, wanted, *_parts(wanted, record, place)):
                    problems.error(place, "mismatch", message)
    if not count and not problems.error_count:
        problems.error(source.place, "json", f"There are no results for '{name}' here.")
    return count


def _is_about(game: GameModel, rule: Rule, record: dict[str, Any], place: Place) -> bool:
    """One file may hold the results of all the game's rules."""
    if "rule" not in record or ("rule" in rule.inputs and "inputs" not in record):
        return True
    name = str(record["rule"]).removeprefix(f"{game.id}/")
    if name not in game.rules:
        message = f"'{game.id}' has no rule {quoted(name)}.{did_you_mean(name, game.rules)}"
        raise Fault(place, "extra", message)
    return name == rule.name


def _records(source: Text, problems: Problems) -> Iterator[tuple[Place, Any]]:
    """Each object, whether they stand one a line, are indented, or make up one array."""
    at, counted_to, line = 0, 0, 1
    while (gap := _BETWEEN.match(source, at)) and (at := gap.end()) < len(source):
        line, counted_to = line + source.count("\n", counted_to, at), at
        place = Place(source.place.file, line)
        try:
            record, at = _DECODER.raw_decode(source, at)
        except (ValueError, RecursionError) as error:
            cause = error.msg.removesuffix(" at") if isinstance(error, json.JSONDecodeError) else ""
            problems.error(place, "json", f"This is not JSON: {cause or 'It is too large'}.")
            # Only a line that starts an object can be trusted after this.
            at = source.find("\n{", at) % (len(source) + 1)
        else:
            yield place, record


def _parts(
    wanted: Wanted, record: dict[str, Any], place: Place
) -> tuple[dict[str, Any], list[Any], dict[str, Any] | None]:
    """The inputs, the rolls, and the outputs, or None when the program refused."""
    rule = wanted.rule
    inputs = record.get("inputs", record.get("given"))
    outputs = record.get("outputs", record.get("expect"))
    # Without those keys, inputs and outputs stand side by side.
    if inputs is None:
        inputs = {name: record.pop(name) for name in rule.inputs if name in record}
    if outputs is None:
        outputs = {name: record.pop(name) for name in rule.outputs if name in record}
    rolls, fails = record.get("rolls") or [], record.get("fails") is True
    shaped = isinstance(inputs, dict) and isinstance(outputs, dict) and isinstance(rolls, list)
    if not (shaped and (outputs or fails)):
        raise Fault(place, "json", _SHAPE)
    # With a misspelt input any refusal would seem to agree with the engine's.
    named = ("output", outputs, rule.outputs), ("input", inputs if fails else (), rule.inputs)
    for noun, names, known in named:
        for name in (name for name in names if name not in known):
            message = f"'{rule.name}' has no {noun} '{name}'.{did_you_mean(name, known)}"
            raise Fault(place, "extra", message)
    return wanted.given | inputs, rolls, None if fails else outputs


def _faults(
    engine: Engine,
    wanted: Wanted,
    given: dict[str, Any],
    rolls: list[Any],
    theirs: dict[str, Any] | None,
) -> Iterator[str]:
    rule = wanted.rule
    thrown = f"rolls {quoted(rolls)}" if rolls else ""
    where = " and ".join(filter(None, [case_text(given), thrown]))
    start = f"For {where} the file" if where else "The file"
    try:
        play = engine.play(rule.name, given, rolls, outside=True)
    except RuleError as error:
        if theirs is not None:
            yield f"{start} has an answer, but the engine has none: {error}"
        return
    if theirs is None:
        yield f"{start} has a refusal, but the engine gives {quoted(play.outputs)}."
    for name, said in (theirs or {}).items():
        if not _same(said, rule.outputs[name], play.outputs[name]):
            written = "null" if said is None else quoted(said)
            right = quoted(play.outputs[name])
            yield f"{start} has {name} {written}, but the engine gives {right}.{reason_text(play)}"


def _same(said: Any, type: Type, value: Value) -> bool:
    with suppress(RuleError):
        return bool(read(type, said) == value)
    return False
