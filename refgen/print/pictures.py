"""PNG pictures of cards, for virtual tabletops, and of a sheet's first side."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from io import BytesIO
from math import ceil

import pypdfium2

from refgen.language.catalogue import Language
from refgen.model.sheets import SPANS, Sheet
from refgen.print.cutting import setting_of
from refgen.print.fitting.measurer import BORDER, Measurer, Try
from refgen.print.fitting.overflow import report_overflow
from refgen.print.placing.columns import GAP, IN_ORDER, Frame, fill_band
from refgen.print.placing.layout import Document, Side
from refgen.print.placing.pieces import CardPiece, Measured, Placed
from refgen.print.weasy.typesetter import Typesetter

DPI, MOST_PIXELS = 300, 4096
_SIDE_PIXELS = 840
_BATCH = 50
_POINTS = 72 / 25.4
# Millimetres.
_LARGEST = MOST_PIXELS / DPI * 25.4 - 2 * BORDER - 1
_PAGE = SPANS["a4"][0]
_COLUMN = Frame(_PAGE, 0, 2).column_width
_WIDTHS = (_COLUMN, _PAGE, *(_LARGEST * 1.4**step for step in range(9)))


def side_picture(pdf: bytes, number: int = 1, large: bool = False) -> bytes:
    """Only a `large` one can be read."""
    with pypdfium2.PdfDocument(pdf) as document:
        page = document[number - 1]
        return _png(page, page.get_size(), _SIDE_PIXELS * (2 if large else 1))


def page_count(pdf: bytes) -> int:
    with pypdfium2.PdfDocument(pdf) as document:
        return len(document)


def card_pictures(measurer: Measurer, ids: Sequence[str]) -> Iterator[tuple[str, bytes]]:
    typesetter, game = measurer.typesetter, measurer.typesetter.game

    def tries(id: str) -> list[Try]:
        widths = _WIDTHS[1:] if game.cards[id].wide else _WIDTHS
        return [(width, Sheet.type_size) for width in widths]

    blank = Document(game.about.title, "picture", Sheet.min_type_size, game.theme)
    for start in range(0, len(ids), _BATCH):
        first_tries = {id: tries(id)[0] for id in ids[start : start + _BATCH]}
        ready, pdf = measurer.proofs(first_tries, _will_do, blank)
        if ready:
            with pypdfium2.PdfDocument(pdf) as document:
                for id, page in zip(ready, document, strict=True):
                    yield id, _png(page, page.get_size(), MOST_PIXELS)
        if others := [id for id in first_tries if id not in ready]:
            cards = measurer.fit(others, tries, lambda card: not card.too_wide_by, blank)
            for id, card in cards.items():
                yield id, _drawn(typesetter, _side(card, game.language), blank)


def _will_do(card: Measured) -> bool:
    return card.height <= _LARGEST and not (card.too_wide_by or card.spills or card.folded)


def _side(card: Measured, language: Language) -> Side:
    """A card too tall for a picture goes on in columns beside itself, to stay near square."""
    pieces = [CardPiece(card)]
    if card.height > _LARGEST:
        count = max(ceil(card.height / _LARGEST), 2)
        count = min(count, round((card.height / card.width) ** 0.5) + 1)
        room = card.height / count + card.least_height + 3 * GAP
        band = fill_band(pieces, room, Frame(0, 0, count), IN_ORDER)
        if band.taken:
            pieces = [*(column[0] for column in band.columns), *filter(None, [band.left_over])]
    placed = (Placed(piece, index * (card.width + GAP), 0) for index, piece in enumerate(pieces))
    # Nothing lies under a piece, so it may come out as tall as it likes.
    return Side([setting_of(each, BORDER, BORDER, card.height, language) for each in placed])


def _drawn(typesetter: Typesetter, side: Side, blank: Document) -> bytes:
    """On a page of its own, so that it comes out the same whichever cards are drawn with it."""
    width = max(setting.x + setting.width for setting in side.settings) + BORDER
    height = max(setting.room for setting in side.settings) + 2 * BORDER
    layout = replace(blank, width=width, height=height, sides=[side])
    pdf, outcomes = typesetter.pdf(layout)
    report_overflow(typesetter, layout, outcomes)
    tallest = max(outcome.height for outcome in outcomes) + 2 * BORDER
    with pypdfium2.PdfDocument(pdf) as document:
        return _png(document[0], (width * _POINTS, tallest * _POINTS), MOST_PIXELS - 2)


def _png(page: pypdfium2.PdfPage, size: tuple[float, float], most_pixels: int) -> bytes:
    """The top left of a page. Lengths are in points."""
    width, height = size
    scale = min(DPI / 72, most_pixels / max(width, height))
    crop = 0, max(page.get_height() - height, 0), max(page.get_width() - width, 0), 0
    picture = page.render(scale, crop=crop, rev_byteorder=True).to_pil().convert("RGB")
    out = BytesIO()
    picture.save(out, "PNG", dpi=(scale * 72, scale * 72), compress_level=3)
    return out.getvalue()
