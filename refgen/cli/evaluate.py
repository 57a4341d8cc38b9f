"""`refgen eval`: one play of a rule, and what led to its result."""

from collections.abc import Iterator
from typing import Annotated, Any

import typer

from refgen.cli.common import CONTENT, AsJson, Content, RuleName, fail, print_json
from refgen.cli.question import (
    Assignments,
    InputFile,
    echo,
    flow_value,
    read_question,
    shown,
    wrong_call,
)
from refgen.engine import Play
from refgen.engine.rolls import WrongRolls, rolls_option
from refgen.game import trace_data
from refgen.language.spelling import ref_words
from refgen.model.rules import Rule
from refgen.values.runtime import for_json


def command(
    name: RuleName,
    assignments: Assignments = None,
    file: InputFile = None,
    rolls: Annotated[
        str | None,
        typer.Option(metavar="37,80", help="What the dice show, in order. A pool is [6,4,2]."),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Roll the same way every time.")
    ] = None,
    as_json: AsJson = False,
    content: Content = CONTENT,
) -> None:
    """Run a rule, and show the rows and steps that led to its result.

    Dice that are not given are rolled.

    \b
    Examples:
      refgen eval st-vith/vehicle_fate damage=abandoned roll=40
      refgen eval st-vith/vehicle_fate damage=abandoned --seed 7
      refgen eval my-game/volley 'guns=[{weight: 2, needs: 4}]' --rolls 5
      refgen eval my-game/volley --input battery.yaml --json
    """
    if rolls is not None and seed is not None:
        fail("Give --rolls or --seed, not both.", 2)
    script = None if rolls is None else _read_rolls(rolls)
    engine, rule, inputs = read_question(content, name, assignments or [], file)
    try:
        play = engine.play(rule.name, inputs, script, seed)
    except WrongRolls as error:
        fail(str(error), 2)
    if as_json:
        print_json({"outputs": for_json(play.outputs), "trace": trace_data(play)})
        return
    parts = [[*_outputs(rule, play)], [*_trace(play)]]
    if play.search:
        from refgen.cli.boards import draw_board

        parts.append([draw_board(play.search)])
    if play.rolls and script is None:
        parts.append([f"To play this again: {rolls_option(play.rolls)}"])
    echo("\n\n".join("\n".join(lines) for lines in parts if lines))


def _read_rolls(text: str) -> list[Any]:
    with wrong_call():
        script = flow_value(f"[{text}]", "--rolls")
    if not isinstance(script, list):
        fail("Write --rolls as a list, such as 37,80 or [6,4,2],5.", 2)
    # Pools do not nest, so a list that holds one is the whole script in its own brackets.
    is_wrapped = len(script) == 1 and any(isinstance(entry, list) for entry in script[0])
    return list(script[0] if is_wrapped else script)


def _outputs(rule: Rule, play: Play) -> Iterator[str]:
    for name, value in play.outputs.items():
        type = rule.outputs[name]
        label = type.full_label(name)
        if type.item and type.item.kind in ("record", "list") and value and value not in type.also:
            yield typer.style(f"{label}:", bold=True)
            yield from (f"  - {shown(item, type.item)}" for item in value)
        else:
            yield typer.style(f"{label}: {shown(value, type)}", bold=True)


def _trace(play: Play) -> Iterator[str]:
    last_ref = ""
    for entry in play.trace:
        ref = f"  [{ref_words(entry.ref)}]" if entry.ref not in ("", last_ref) else ""
        last_ref = entry.ref or last_ref
        line = f"{'  ' * entry.depth}{entry.text}{ref}"
        yield typer.style(line, dim=True) if entry.detail else line
