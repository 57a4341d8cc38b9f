"""What the checks of one card share: its printed parts, its prose and the legend that it owes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, assert_never

from refgen.engine import Engine
from refgen.expressions.syntax import Expression
from refgen.model.markdown import PILL, classes_of, colour_name
from refgen.model.prose import SLOT, Icon, Mark, Note, Prose, Section, Term
from refgen.plan.labels import NOTHING, unit_in_header
from refgen.values.runtime import Value
from refgen.values.types import Type
from refgen.verify.blocks.cursor import Cursor
from refgen.verify.blocks.printed_table import PrintedTable
from refgen.verify.details import DetailCheck, Where
from refgen.verify.frames import CardTables
from refgen.verify.read.detailed import ANY, DueDetail, with_detail
from refgen.verify.read.parts import ItemNumber, ReadFigure, ReadLine, ReadTable
from refgen.verify.read.text import (
    STRIKE_END,
    STRIKE_START,
    Mismatch,
    as_read,
    marked,
    pictured,
    quote,
    struck,
    unbroken,
)
from refgen.verify.words.values import (
    Piece,
    Said,
    Wording,
    described,
    detailed,
    named,
    reads,
    shade_of,
    stopping,
)

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode


class Proof:
    def __init__(
        self, engine: Engine, cursor: Cursor, mark: Callable[[Note], str], details: DetailCheck
    ) -> None:
        self.engine, self.cursor, self.mark, self.details = engine, cursor, mark, details
        self.language, self.say = engine.game.language, engine.game.language.say
        self.counts: Counter[str] = Counter()
        # The rulings that a card on a sheet cites and does not print itself.
        self.left_to_the_side: list[Note] = []
        # Each code and its meaning, with its shade.
        self._owed: dict[tuple[str, str], DueDetail] = {}
        self._explained: set[tuple[str, str]] = set()
        self.tables = CardTables()

    def line(self, wording: Wording, what: str, where: Where = "text") -> None:
        language, cursor = self.language, self.cursor
        if text := cursor.takes(wording, language):
            self.details.compare(text, wording, where, what)
        elif not reads("", wording, language):
            meant = quote(described(wording, language))
            raise Mismatch(f"{what} should read {meant}, but there is {cursor.found()}.")
        self.counts["line of text"] += 1

    def shows(self, what: Wording) -> None:
        self.line(what, "the line over the table")

    def stops(self, rule: str, cases: Iterable[Mapping[str, Value]]) -> None:
        if words := stopping(self.engine.explosions(rule, cases), self.language):
            self.line([words], "the line on where the odds stop")

    def table(self, rows: int | None = None) -> ReadTable:
        table = self.cursor.table(rows)
        self.tables.note_anchors(table)
        self.counts["table cell"] += sum(map(len, table.body))
        return table

    def listing(self, titles: Sequence[Wording], rows: Sequence[Sequence[Wording]]) -> None:
        PrintedTable(self.table(), self.details).holds_just(titles, rows)

    def marks(self, notes: Iterable[Note]) -> str:
        return "".join(marked(self.mark(note)) for note in notes)

    def phrase(self, prose: Prose) -> list[Piece]:
        if prose.is_plain:
            return list(self._filled(prose.markdown, prose))
        return self._worded(prose.tree, prose)

    def prose(self, prose: Prose | None) -> None:
        if prose and prose.is_plain:
            self.line(self.phrase(prose), "the text")
        elif prose:
            self._block(prose.tree, prose)

    def _block(self, node: SyntaxTreeNode, prose: Prose) -> None:
        if node.type in ("inline", "fence", "code_block"):
            self.line(self._worded(node, prose), "the text")
        elif node.type == "table":
            rows = (row.children for group in node.children for row in group.children)
            body = [[self._cell(cell, prose) for cell in row] for row in rows]
            head = body.pop(0) if node.children[0].type == "thead" else []
            PrintedTable(self.table(len(body)), self.details).holds_just(head, body)
        elif node.type in ("ordered_list", "bullet_list"):
            for number, item in enumerate(node.children, int(node.attrs.get("start", 1))):
                first = str(node.attrs.get("type", ""))
                due = ItemNumber(number, first and chr(ord(first) + number - 1))
                self._item(item, due if node.type == "ordered_list" else None, prose)
        else:
            for child in node.children:
                self._block(child, prose)

    def _cell(self, node: SyntaxTreeNode, prose: Prose) -> Wording:
        return [*filter(None, self._worded(node, prose))] or [NOTHING]

    def _item(self, item: SyntaxTreeNode, number: ItemNumber | None, prose: Prose) -> None:
        """A bullet has no number. An item with no words of its own to start it cannot show one."""
        line, worded = self.cursor.next, item.children and item.children[0].type == "paragraph"
        shown = line.number if worded and isinstance(line, ReadLine | ReadFigure) else number
        # In "1. - Retreat" the number before the bullet is that of the list around it.
        if not _counts_as(shown, number) and (number is not None or not _opens_an_item(item)):
            own = "is unnumbered" if shown is None else f"is numbered {shown}"
            meant = "bulleted" if number is None else number
            raise Mismatch(f"{self.cursor.found()} {own}, not {meant}.")
        self._block(item, prose)

    def _worded(self, node: SyntaxTreeNode, prose: Prose) -> list[Piece]:
        """Fixed words are run together, so that strikes which touch become one."""
        pieces: list[Piece] = []
        for piece in self._inline(node, prose):
            if isinstance(piece, str) and pieces and isinstance(last := pieces[-1], str):
                pieces[-1] = unbroken(last + piece)
            else:
                pieces.append(piece)
        return pieces

    def _inline(self, node: SyntaxTreeNode, prose: Prose) -> Iterator[Piece]:
        if node.type in ("softbreak", "hardbreak"):
            yield " "
        elif node.type == "image":
            inner = (piece for child in node.children for piece in self._inline(child, prose))
            words = pictured(described(list(inner), self.language) or self.say("Picture"))
            yield with_detail(words, DueDetail(picture=str(node.attrs["src"])))
        elif node.children or node.is_root or node.is_nested:
            pieces = [piece for child in node.children for piece in self._inline(child, prose)]
            if node.type == "link":
                pieces = detailed(pieces, DueDetail(ink=ANY, link=str(node.attrs["href"])))
            elif node.type == "span":
                colour = self.engine.game.palette.get(colour_name(node), "")
                pieces = detailed(pieces, DueDetail(ink=colour, pill=PILL in classes_of(node)))
            yield from _struck(pieces) if node.type == "s" else pieces
        else:
            yield from self._filled(node.content, prose)

    def _filled(self, text: str, prose: Prose) -> Iterator[Piece]:
        for index, part in enumerate(SLOT.split(text)):
            yield self._meant(prose.marks[int(part)], prose) if index % 2 else part

    def _meant(self, mark: Mark, prose: Prose) -> Piece:
        match mark:
            case Expression():
                self.counts["value in prose"] += 1
                return Said(self.engine.value(mark, prose.given), mark.type, prose=True)
            case Term():
                return with_detail(mark.shown, DueDetail(term=mark.name))
            case Section():
                return with_detail(f"§{mark.ref}", DueDetail(ink=ANY, link=ANY))
            case Icon():
                return with_detail(pictured(mark.name), DueDetail(picture=mark.file))
            case Note():
                return self.marks([mark])
        assert_never(mark)

    def result(self, value: Value, type: Type, notes: Iterable[Note] = ()) -> Wording:
        """An output as a table's cell has it."""
        self.owe(type, [value])
        shade = shade_of(value, type)
        if value == "":
            return [with_detail(NOTHING, shade), self.marks(notes)]
        said = Said(value, type, not unit_in_header(type), detail=shade)
        return [said, self.marks(notes)] if notes else [said]

    def named(self, values: Mapping[str, Value], types: Mapping[str, Type]) -> Wording:
        for name, value in values.items():
            self.owe(types[name], [value])
        return named(values, types, self.language)

    def given(
        self, values: Mapping[str, Value], types: Mapping[str, Type], caption: Prose | None = None
    ) -> None:
        if caption:
            self.line(self.phrase(caption), "the caption")
        elif values:
            self.line(self.named(values, types), "the fixed inputs")

    def owe(self, type: Type, values: Iterable[Value]) -> None:
        """Note the codes among these, which a legend on the card must explain."""
        for value in values:
            if type.item and isinstance(value, tuple):
                self.owe(type.item, value)
            elif isinstance(value, str) and value in type.legend_entries:
                entry, shade = (str(value), type.legend_entries[value]), shade_of(value, type)
                # Two types may share an entry, which is printed once.
                if self._owed.setdefault(entry, shade) != shade:
                    self._owed[entry] = DueDetail(ground=ANY)

    def legend(self) -> None:
        """Its entries may come in any order."""
        owed = {
            entry: [with_detail(entry[0], shade), " ", entry[1]]
            for entry, shade in self._owed.items()
            if entry not in self._explained
        }
        self._explained.update(owed)
        self._owed.clear()
        while owed:
            for entry, wording in owed.items():
                if text := self.cursor.takes(wording, self.language):
                    self.details.compare(text, owed.pop(entry), "legend", "the legend")
                    self.counts["legend entry"] += 1
                    break
            else:
                code, meaning = next(iter(owed))
                raise Mismatch(
                    f"the legend should explain {quote(code)} as {quote(as_read(meaning))}, "
                    f"but there is {self.cursor.found()}."
                )


def _counts_as(shown: ItemNumber | None, due: ItemNumber | None) -> bool:
    """An author's CSS may count a numbered list in letters, but letters must stay as typed."""
    if shown is None or due is None:
        return shown is due
    return shown.letter == due.letter if due.letter else shown.place == due.place


def _opens_an_item(item: SyntaxTreeNode) -> bool:
    items = item.parent
    is_first = items and not (item.previous_sibling or items.previous_sibling)
    return bool(is_first and items and items.parent and not items.parent.is_root)


def _struck(pieces: Iterable[Piece]) -> Iterator[Piece]:
    for piece in pieces:
        if isinstance(piece, str):
            yield struck(piece)
        else:
            yield from (STRIKE_START, piece, STRIKE_END)
