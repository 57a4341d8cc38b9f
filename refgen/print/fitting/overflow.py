"""Checks the final pages, since a template or style sheet can undo what was measured."""

from collections.abc import Collection, Container, Iterator

from refgen.output.outlines import Outline
from refgen.print.fitting.measurer import millimetres
from refgen.print.placing.layout import Document, Setting
from refgen.print.weasy.boxes import TOLERANCE
from refgen.print.weasy.typesetter import SetResult, Typesetter

_POINTS = 72 / 25.4


def too_tall(layout: Document, outcomes: list[SetResult]) -> dict[str, float]:
    """The settings that came out taller than their room, and by how many millimetres."""
    excess: dict[str, float] = {}
    for setting, outcome in zip(layout.settings, outcomes, strict=True):
        if (over := outcome.height - setting.room) > TOLERANCE:
            excess[setting.id] = max(over, excess.get(setting.id, 0))
    return excess


def report_overflow(
    typesetter: Typesetter, layout: Document, outcomes: list[SetResult], known: Collection[str] = ()
) -> None:
    """Report each setting that lost or spilled something, but for those `known` to."""
    for setting, outcome in zip(layout.settings, outcomes, strict=True):
        if setting.id not in known and (fault := _fault(setting, outcome)):
            is_card = setting.id in typesetter.game.cards
            name = f"card '{setting.id}'" if is_card else setting.id
            place = typesetter.place(setting.id)
            typesetter.problems.error(place, "overflow", f"In print, the {name} {fault}")


def outlines(
    layout: Document, outcomes: list[SetResult], misfits: Container[str], surplus: Container[int]
) -> Iterator[Outline]:
    """Round all that spills or is known not to fit, and round each card on a `surplus` page."""
    placed = ((page, each) for page, side in enumerate(layout.sides, 1) for each in side.settings)
    for (page, each), outcome in zip(placed, outcomes, strict=True):
        is_card = " " not in each.id
        if each.id in misfits or (is_card and page in surplus) or _fault(each, outcome):
            right = each.x + each.width + outcome.spill.across
            bottom = each.y + (outcome.height or each.room) + outcome.spill.down
            yield Outline(page, *(edge * _POINTS for edge in (each.x, each.y, right, bottom)))


def _fault(setting: Setting, outcome: SetResult) -> str:
    advice = "Look for the cause in templates/ and custom.css."
    if outcome.spill.shortened:
        return (
            "is styled with 'text-overflow: ellipsis' or 'line-clamp', which lose text unseen. "
            "Remove that, or put it in '@media screen'."
        )
    if outcome.spill.across > TOLERANCE:
        return f"has text or a table {millimetres(outcome.spill.across)} too wide. {advice}"
    if (over := max(outcome.spill.down, outcome.height - setting.room)) > TOLERANCE:
        return f"runs {millimetres(over)} past its foot. {advice}"
    return "" if outcome.whole else f"is not all on its page. {advice}"
