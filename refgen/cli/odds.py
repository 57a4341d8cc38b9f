"""`refgen odds`: the exact distribution of a rule's outputs."""

from collections.abc import Iterator
from fractions import Fraction

import typer

from refgen.cli.common import CONTENT, AsJson, Content, RuleName, print_json
from refgen.cli.question import Assignments, InputFile, echo, read_question, shown
from refgen.engine.outcomes import Outcomes, chances_of, mean_of
from refgen.language.spelling import english
from refgen.values.runtime import for_json
from refgen.values.types import Type

_BAR = 30
_EIGHTHS = " ▏▎▍▌▋▊▉"
# With more outcomes than this, several outputs are easier to read one at a time.
_JOINT_ROWS = 40
_FRACTION_WIDTH = 25


def command(
    name: RuleName,
    assignments: Assignments = None,
    file: InputFile = None,
    as_json: AsJson = False,
    content: Content = CONTENT,
) -> None:
    """Show the exact chance of each of a rule's outcomes.

    \b
    Examples:
      refgen odds st-vith/vehicle_fate damage=abandoned
      refgen odds my-game/volley --input battery.yaml --json
    """
    engine, rule, inputs = read_question(content, name, assignments or [], file)
    outcomes, types = engine.odds(rule.name, inputs), rule.outputs
    explosions = engine.explosions(rule.name, [inputs])
    if as_json:
        rows = [{"outputs": for_json(each), "probability": str(p)} for each, p in outcomes]
        stops = [{"die": die or None, "throws": throws} for die, throws in explosions.items()]
        print_json({"outcomes": rows} | ({"explosions": stops} if stops else {}))
        return
    if len(types) == 1 or len(outcomes) <= _JOINT_ROWS:
        parts = [[*_table(outcomes, types)]]
    else:
        parts = [[*_table(_alone(outcomes, n, t), {n: t})] for n, t in types.items()]
        parts.append([f"Together they have {len(outcomes):,} outcomes. --json lists them."])
    parts += [[*_means(outcomes, types)], english.stops(explosions)]
    echo("\n\n".join("\n".join(lines) for lines in parts if lines))


def _alone(outcomes: Outcomes, name: str, type: Type) -> Outcomes:
    chances = chances_of(outcomes, name)
    return [({name: value}, chances[value]) for value in sorted(chances, key=type.order)]


def _table(outcomes: Outcomes, types: dict[str, Type]) -> Iterator[str]:
    columns = [
        _padded(type.full_label(name), [shown(each[name], type) for each, _ in outcomes], "<")
        for name, type in types.items()
    ]
    chances = [chance for _, chance in outcomes]
    columns.append(_padded("Chance", [_percent(chance) for chance in chances], ">"))
    if all(len(str(chance)) <= _FRACTION_WIDTH for chance in chances):
        columns.append(_padded("Exactly", [str(chance) for chance in chances], ">"))
    header, *rows = map("  ".join, zip(*columns, strict=True))
    yield typer.style(header, bold=True)
    likeliest = max(chances)
    for row, chance in zip(rows, chances, strict=True):
        full, part = divmod(round(8 * _BAR * chance / likeliest), 8)
        bar = ("█" * full + _EIGHTHS[part]).rstrip()
        yield f"{row}  {typer.style(bar, fg='cyan')}" if bar else row


def _padded(header: str, cells: list[str], side: str) -> list[str]:
    width = max(map(len, [header, *cells]))
    return [f"{cell:{side}{width}}" for cell in (header, *cells)]


def _percent(chance: Fraction) -> str:
    """To one decimal, half up, but never 0% or 100% unless that is exact."""
    tenths = (chance * 2000 + 1) // 2
    if tenths in (0, 1000) and chance != 1:
        return ">99.9%" if tenths else "<0.1%"
    return f"{tenths // 10}.{tenths % 10}%"


def _means(outcomes: Outcomes, types: dict[str, Type]) -> Iterator[str]:
    for name, type in types.items():
        values = {outputs[name] for outputs, _ in outcomes}
        if type.numeric and len(values) > 1 and not any(isinstance(v, str) for v in values):
            yield f"{type.full_label(name)}, on average: {english.mean(mean_of(outcomes, name))}"
