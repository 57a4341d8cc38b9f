"""The words of a flowchart's boxes and arrows. `flowcharts` lays them out."""

from refgen.engine.flows import text_alternative
from refgen.language.spelling import ref_words
from refgen.model.flows import FlowBox
from refgen.model.rules import Flowchart
from refgen.present.cells import Cells
from refgen.present.flowcharts import PrintedChart
from refgen.present.flowcharts.fitting import ChartFitter
from refgen.present.flowcharts.lettering import Lettering
from refgen.present.flowcharts.printed import ChartArrow, ChartBox
from refgen.present.flowcharts.walker import walker_for
from refgen.present.prose import joined
from refgen.values.rich import Element, Words


def present_chart(
    chart: Flowchart, cells: Cells, colour: str, style: str, walker_id: str
) -> PrintedChart:
    """With no `walker_id` it is for paper."""
    engine = cells.writer.engine
    numbers = {box.name: index for index, box in enumerate(chart.reached)}
    boxes = [_box(box, numbers, cells) for box in chart.reached]
    drawn = [
        ChartBox(kind, _flat(words), tuple(a._replace(label=_flat(a.label)) for a in arrows))
        for kind, words, arrows in boxes
    ]
    return PrintedChart(
        colour,
        text_alternative(chart, engine.book.wording),
        engine.language.say("The flowchart, continued."),
        ChartFitter(drawn, Lettering(engine.game, style)),
        walker_for(boxes, walker_id, engine.language) if walker_id else None,
    )


def _box(box: FlowBox, numbers: dict[str, int], cells: Cells) -> ChartBox:
    language, arrows = cells.spell.language, []
    for arrow in box.drawn_arrows:
        label = ""
        if arrow.answers and (type := box.answers_in(language)):
            cells.owe(type, arrow.answers.words)
            label = cells.spell.match(arrow.answers, type)
        arrows.append(ChartArrow(numbers[arrow.to], label, arrow.back))
    # Translators: The last box of a flowchart.
    words = cells.writer.phrase(box.text) if box.text else language.say("End")
    cited = (" ", Element("ref", ref_words(box.ref))) if box.ref else ()
    return ChartBox(box.kind, joined(words, *cited), tuple(arrows))


def _flat(words: Words) -> Words:
    """Words whose size is known. On the site a term is a button, which no line may break."""
    words = getattr(words, "words", words)
    if isinstance(words, str):
        return words
    pieces: list[str | Element] = []
    for piece in words:
        if isinstance(piece, str):
            inner = _flat(piece)
            pieces += [inner] if isinstance(inner, str) else inner
        elif piece.tag == "ul":
            items = (_flat(item.children) for item in piece.children if isinstance(item, Element))
            lines = [each for item in items for each in (Element("br"), Element("span", item))]
            pieces += lines if pieces else lines[1:]
        else:
            tag = "em" if piece.tag == "term" else piece.tag
            pieces.append(piece._replace(tag=tag, children=_flat(piece.children)))
    return tuple(pieces)
