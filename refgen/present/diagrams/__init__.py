"""A move's search, drawn on its board."""

from collections.abc import Container

from refgen.engine import Engine
from refgen.engine.moves.captions import common_captions, own_captions, text_alternative
from refgen.engine.moves.questions import search_behind
from refgen.model.rules import Rule
from refgen.present.diagrams.chart import Chart
from refgen.present.diagrams.drawing import draw_board, draw_key, sign_entry
from refgen.present.diagrams.printed import PrintedDiagram
from refgen.values.runtime import Value

__all__ = ["PrintedDiagram", "present_diagram", "present_key"]


def present_diagram(
    engine: Engine,
    rule: Rule,
    inputs: dict[str, Value],
    path: tuple[str, ...] = (),
    keyed: Container[str] = (),
) -> PrintedDiagram:
    """The last search that the rule makes, with `path` as an arrow. An illegal one is refused."""
    chart = Chart(search_behind(engine, rule, inputs), path)
    key = draw_key(chart, own_captions(chart.search, path, keyed))
    return PrintedDiagram(draw_board(chart, text_alternative(chart.search, path)), key)


def present_key(engine: Engine, rule: Rule) -> PrintedDiagram:
    lines = common_captions(rule, engine.language).items()
    return PrintedDiagram(None, tuple(sign_entry(sign, words) for sign, words in lines))
