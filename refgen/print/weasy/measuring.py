"""Takes from a laid-out card its height, where it may be cut, and which of its tables fold."""

from dataclasses import dataclass, field
from math import ceil

from weasyprint.formatting_structure import boxes

from refgen.language.catalogue import Language
from refgen.print.cutting import CUT, REPEAT, TABLE, continued
from refgen.print.placing.layout import Setting
from refgen.print.placing.pieces import Cut, Measured, TablePlan
from refgen.print.weasy.boxes import MM, TOLERANCE, Box, attribute, children, spill

# As in sheet.css: the mm between a folded table's parts, and the ems of padding in its cells.
_FOLD_GAP, _FOLD_PADDING = 2.0, 0.4
_FOLD_FROM_ROWS = 10
_FEWEST_ROWS_A_PART = 5
_MOST_PARTS = 4
# The room that each letter of "(continued)" takes in a heading.
_LETTER_EMS = 0.5


def measure(piece: Box, setting: Setting, language: Language) -> Measured:
    survey = _Survey(piece.position_y, _LETTER_EMS * len("".join(continued(language)).strip()))
    survey.visit(piece, 0.0, 0.0)
    height = (piece.border_height() - survey.saved) * MM
    over = spill(piece)
    too_wide_by = over.across if over.across > TOLERANCE else 0.0
    spills = over.shortened or over.down > TOLERANCE
    cuts = tuple(survey.cuts.values())
    as_set = setting.id, setting.html, setting.width, setting.size
    return Measured(*as_set, height, cuts, survey.tables, too_wide_by, spills, _footer(piece) * MM)


def _footer(piece: Box) -> float:
    inside = (box for card in children(piece) for box in getattr(card, "children", ()))
    return float(sum(box.margin_height() for box in inside if box.element_tag == "footer"))


@dataclass
class _Survey:
    """Goes down a card. Its own lengths are in CSS pixels."""

    top: float
    continued_ems: float
    # The height that folding has taken out above the box in hand.
    saved: float = 0.0
    cuts: dict[int, Cut] = field(default_factory=dict)
    tables: dict[int, TablePlan] = field(default_factory=dict)

    def visit(self, box: Box, head: float, tail: float) -> None:
        head += box.padding_top + box.border_top_width
        tail += box.padding_bottom + box.border_bottom_width + max(box.margin_bottom, 0)
        reached = 0.0
        for child in children(box):
            if isinstance(child, boxes.LineBox):
                continue
            own = child.element is not box.element
            if own and attribute(child, REPEAT) is not None:
                head += child.margin_height() + _line_for_continued(child, self.continued_ems)
                continue
            # Nothing may stand beside a cut, as a floated picture would.
            if own and child.border_box_y() >= reached - 1:
                self._add_cut(child, child.position_y, head, tail)
            reached = max(reached, child.border_box_y() + child.border_height())
            if isinstance(child, boxes.TableBox) and self._folds(child, head, tail):
                continue
            if not isinstance(child, boxes.TableRowBox):
                self.visit(child, head + max(child.margin_top, 0), tail)

    def _add_cut(self, box: Box, y: float, head: float, tail: float) -> None:
        if (mark := attribute(box, CUT)) is not None:
            cut = Cut(int(mark), (y - self.top - self.saved) * MM, head * MM, tail * MM)
            self.cuts.setdefault(cut.mark, cut)

    def _folds(self, table: Box, head: float, tail: float) -> bool:
        if (number := attribute(table, TABLE)) is None:
            return False
        plan = _fold(table) or TablePlan(tuple(width * MM for width in table.column_widths))
        self.tables[int(number)] = plan
        if plan.parts == 1:
            return False
        rows = table.children[-1].children
        height, top = max(row.height for row in rows), rows[0].position_y
        head += top - table.position_y
        for line, row in enumerate(rows[:: plan.parts]):
            self._add_cut(row, top + line * height, head, tail)
        self.saved += sum(row.height for row in rows) - ceil(len(rows) / plan.parts) * height
        return True


def _line_for_continued(heading: Box, ems: float) -> float:
    """The height that a repeated heading gains if "(continued)" needs a line of its own."""
    lines = [box for box in children(heading) if isinstance(box, boxes.LineBox)]
    if not lines:
        return 0.0
    free = heading.content_box_x() + heading.width - lines[-1].position_x - lines[-1].width
    inside = lines[-1].descendants(placeholders=True)
    free -= sum(box.margin_width() for box in inside if box.is_floated())
    return float(lines[-1].height) if free < ems * heading.style["font_size"] else 0.0


def _fold(table: Box) -> TablePlan | None:
    """The most parts in which a long table stands side by side with no cell wrapping."""
    bodies = [group for group in table.children if not group.is_header]
    rows = len(bodies[0].children) if len(bodies) == 1 else 0
    if rows < _FOLD_FROM_ROWS or not (needed := _natural_widths(table)):
        return None
    for parts in range(min(_MOST_PARTS, rows // _FEWEST_ROWS_A_PART), 1, -1):
        width = (table.width * MM + _FOLD_GAP) / parts - _FOLD_GAP
        if (spare := width - sum(needed)) >= 0:
            return TablePlan(tuple(each + spare / len(needed) for each in needed), parts)
    return None


def _natural_widths(table: Box) -> list[float] | None:
    """What each column needs in mm, or None if a cell takes more than a line as it is."""
    needed = [0.0] * len(table.column_widths)
    cells = [cell for group in table.children for row in group.children for cell in row.children]
    for cell in sorted(cells, key=lambda cell: cell.colspan):
        lines = cell.children
        if len(lines) > 1 or not all(isinstance(line, boxes.LineBox) for line in lines):
            return None
        text = sum(line.width for line in lines)
        borders = cell.border_width() - cell.padding_width()
        width = (text + borders + _FOLD_PADDING * cell.style["font_size"] + 0.2) * MM
        columns = range(cell.grid_x, cell.grid_x + cell.colspan)
        lacking = max(width - sum(needed[column] for column in columns), 0)
        for column in columns:
            needed[column] += lacking / cell.colspan
    return needed
