"""`refgen check`"""

from collections import Counter
from typing import Annotated

import typer

from refgen.cli.common import CONTENT, AsJson, Content, chosen_folders, finish
from refgen.problems import ContentError, Problems, counted, listed


def command(
    content: Content = CONTENT,
    game: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Check only this game. May be repeated.")
    ] = None,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
    coverage: Annotated[
        bool,
        typer.Option(
            "--coverage", help="Also warn of what no example tests, and of untied prose numbers."
        ),
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Find gaps, overlaps and inputs with no answer, and run the examples.

    \b
    Examples:
      refgen check
      refgen check --game st-vith --coverage --strict
    """
    from refgen.checks import check_game
    from refgen.checks.coverage import coverage as uncovered
    from refgen.engine import Engine
    from refgen.loader.game import load_game
    from refgen.loader.yaml_files import site_settings

    problems, counts = Problems(), Counter[str]()
    tried = []
    folders = chosen_folders(content, game or ())
    site_settings(content, problems)
    for folder in folders.values():
        try:
            model = load_game(folder)
        except ContentError as error:
            problems.extend(error.problems)
            continue
        checked = check_game(Engine(model), problems)
        counts += checked.counts + Counter(rule=len(model.rules))
        tried += [(model.id, rule, each) for rule, each in checked.tried.items()]
        if coverage:
            problems.extend(uncovered(model))
    done = listed(counted(counts[noun], noun) for noun in ("rule", "example"))
    success = f"Checked {counted(len(folders), 'game')}: {done}."
    sampled = [f"  {id}/{rule}: {each}" for id, rule, each in tried if not each.whole]
    heading = f"Only sampled, so a fault may remain in {counted(len(sampled), 'rule')}:"
    rows = [{"game": id, "rule": rule} | each.for_json() for id, rule, each in tried]
    remarks = [heading, *sampled] if sampled else []
    finish(problems, as_json, strict, success, remarks, {"tried": rows})
