"""A move's search, drawn on its board."""

from refgen.engine import Engine
from refgen.engine.moves.captions import text_alternative
from refgen.engine.moves.questions import search_behind
from refgen.model.rules import Rule
from refgen.present.diagrams.chart import Chart
from refgen.present.diagrams.drawing import draw_board, draw_key
from refgen.present.diagrams.printed import PrintedDiagram
from refgen.values.runtime import Value

__all__ = ["PrintedDiagram", "present_diagram"]


def present_diagram(
    engine: Engine, rule: Rule, inputs: dict[str, Value], path: tuple[str, ...] = ()
) -> PrintedDiagram:
    """The last search that the rule makes, with `path` as an arrow. An illegal one is refused."""
    chart = Chart(search_behind(engine, rule, inputs), path)
    key = draw_key(chart)
    return PrintedDiagram(draw_board(chart, text_alternative(chart.search, path)), key)
