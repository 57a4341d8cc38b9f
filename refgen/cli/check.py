"""`refgen check`"""

from collections import Counter
from typing import Annotated

import typer

from refgen.cli.common import CONTENT, AsJson, Content, chosen_games, finish
from refgen.problems import Problems, counted, listed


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
    from refgen.checks.coverage import coverage as uncovered
    from refgen.checks.members import MemberChecker
    from refgen.loader.progress import progress_of
    from refgen.loader.yaml_files import site_settings

    problems, counts = Problems(), Counter[str]()
    tried = []
    members = chosen_games(content, game or ())
    checker = MemberChecker(uncovered) if coverage else MemberChecker()
    translations = []
    site_settings(content, problems)
    for member in members:
        with problems.gathering():
            checked = checker.check(member, problems)
            if member.language:
                translations.append(progress_of(member))
            # A translation's rules are its source's, so they count once.
            if not member.language or member.source not in members:
                counts += checked.counts + Counter(rule=len(checked.tried))
                tried += [(member.id, rule, each) for rule, each in checked.tried.items()]
    done = listed(counted(counts[noun], noun) for noun in ("rule", "example"))
    success = f"Checked {counted(len(members), 'game')}: {done}."
    sampled = [f"  {id}/{rule}: {each}" for id, rule, each in tried if not each.whole]
    heading = f"Only sampled, so a fault may remain in {counted(len(sampled), 'rule')}:"
    rows = [{"game": id, "rule": rule} | each.for_json() for id, rule, each in tried]
    remarks = [heading, *sampled] if sampled else []
    remarks += [str(each) for each in translations if each.untranslated or each.stale]
    more = {"tried": rows, "translations": [each._asdict() for each in translations]}
    finish(problems, as_json, strict, success, remarks, more)
