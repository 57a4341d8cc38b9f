"""Reads one cell of a table: what it holds, and the notes that it cites."""

from functools import lru_cache

from refgen.loader.context import RuleContext
from refgen.model.prose import Note
from refgen.problems import Fault, RuleError
from refgen.source.nodes import Text, text_at
from refgen.tables.cells import BLANKS, CITATION, refuse_spoilt, spreadsheet_number, unstressed
from refgen.values.cells import read_match
from refgen.values.ranges import Match
from refgen.values.reading import read
from refgen.values.runtime import Value
from refgen.values.types import Type

Notes = tuple[Note, ...]

# The same few ranges fill most tables.
_read_match = lru_cache(maxsize=8192)(read_match)


class CellReader:
    def __init__(self, context: RuleContext, separator: str) -> None:
        self.context, self.node, self.separator = context, context.node, separator

    def cited(self, cell: Text) -> tuple[Text, Notes]:
        """A cell's own text, and the notes cited at its end."""
        if "^" not in cell and "{{" not in cell:
            return cell, ()
        notes: list[Note] = []
        while "^" in cell and (found := CITATION.search(cell, max(0, len(cell) - 200))):
            place = cell.place_at(found.start())
            with self.context.problems:
                notes.insert(0, self.context.prose.note(found[1], place, self.context.notes))
            cell = cell.part(0, found.start())
        return self.context.names.fill(cell), tuple(notes)

    def match(self, cell: Text, name: str, type: Type) -> tuple[Match, Notes]:
        refuse_spoilt(cell)
        text, notes = self.cited(cell)
        if text not in type.words:
            if (words := unstressed(text)) in BLANKS:
                message = f"The cell for '{name}' is empty. Write its value, or 'any'."
                raise Fault(text.place, "cell", message)
            text = text if words == text else text_at(words, text.place)
        text = spreadsheet_number(text, type, self.separator, is_input=True)
        try:
            return _read_match(type, str(text)), notes
        except RuleError as error:
            raise Fault(text.place, "cell", f"{name}: {error}") from None

    def output(self, cell: Text, name: str, type: Type) -> tuple[Value, Notes]:
        refuse_spoilt(cell)
        text, notes = self.cited(cell)
        if text not in BLANKS or text in type.words:
            text = spreadsheet_number(text, type, self.separator, is_input=False)
        elif "blank" in self.node:
            text = self.context.names.fill(self.node["blank"])
        elif type.kind == "text":
            return "", notes
        else:
            message = f"The cell for '{name}' is empty. Fill it, or say what 'blank:' means."
            raise Fault(text.place, "cell", message)
        try:
            if type.kind == "text" or text in type.words:
                return read(type, text), notes
            words = unstressed(text)
            if type.item:
                items = [item.strip() for item in words.strip("[]").split(",") if item.strip()]
                return read(type, items), notes
            return read(type, words), notes
        except RuleError as error:
            raise Fault(text.place, "cell", f"{name}: {error}") from None
