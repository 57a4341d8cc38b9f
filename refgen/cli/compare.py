"""`refgen compare`"""

from pathlib import Path
from typing import Annotated

import typer

from refgen.cli.common import CONTENT, AsJson, Content, RuleName, find_rule, finish, require
from refgen.cli.question import read_assignments, wrong_call
from refgen.problems import Problems


def command(
    rule: RuleName,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A table, or JSON Lines.")],
    fixed: Annotated[
        list[str] | None,
        typer.Argument(metavar="[name=value]...", help="Inputs that the file does not have."),
    ] = None,
    content: Content = CONTENT,
    columns: Annotated[
        str, typer.Option(metavar="INPUT", help="The input that runs across a grid.")
    ] = "",
    show: Annotated[str, typer.Option(metavar="OUTPUT", help="The output in a grid's cells.")] = "",
    partial: Annotated[
        bool, typer.Option("--partial", help="The file is an extract: no row is missing.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """List where someone else's table, or another program's results, disagree with a rule.

    \b
    Examples:
      refgen compare st-vith/vehicle_fate their-chart.csv
      refgen compare st-vith/vehicle_fate abandoned.md damage=abandoned
      refgen compare st-vith/vehicle_fate bot-results.jsonl
    """
    from refgen.audit.compare import compare
    from refgen.audit.layouts import Wanted
    from refgen.engine import Engine

    game, name = find_rule(content, rule)
    engine, problems = Engine(game), Problems()
    asked = game.rules[name]
    if columns:
        require(columns, asked.inputs, "The rule has no input")
    if show:
        require(show, asked.outputs, "The rule has no output")
    with wrong_call():
        given = engine.read_inputs(name, read_assignments(fixed or [], asked.inputs))
    compared = compare(engine, Wanted(asked, given, columns, show), file, partial, problems)
    finish(problems, as_json, success=f"No disagreement in {compared}.")
