"""Names and types for the columns of a table."""

import re
from collections import Counter
from collections.abc import Sequence

from refgen import limits
from refgen.importing.drafts import DraftField, Names, name_for
from refgen.importing.inputs import all_numbers
from refgen.importing.numbers import Numbers, NumberType, are_ratios, is_numbers
from refgen.values.dice import NOTATION
from refgen.values.types import folded

_WHOLE = re.compile(r"0|[-+−]?[1-9]\d{0,2}")


class Fields:
    """Makes the inputs and outputs of one rule, and notes what it has guessed."""

    def __init__(self, around: str) -> None:
        self.around, self.names = around, Names()
        self.guesses: list[str] = []
        self._headers = Counter[str]()
        self._by_die: dict[str, DraftField] = {}

    def input(self, header: str, cells: Sequence[str], unnamed: str = "") -> DraftField:
        """`unnamed` heads it if nothing does, and its cells do not show what it is."""
        values = list(dict.fromkeys(cells))
        if all_numbers(values):
            numbers = Numbers(values)
            type = numbers.type(header or unnamed, self.around)
            # Outside a roll, 1/2 is a half, and rows that overlap may only be spelt like ranges.
            is_nested = len(values) < len(cells)
            is_odd = "/" in "".join(values) or (numbers.overlaps and not is_nested)
            if type.is_roll or not is_odd:
                return self._numbers(header or unnamed or "Roll", type)
        elif 2 * sum(map(is_numbers, cells)) > len(cells) and not are_ratios(values):
            odd = next(cell for cell in cells if not is_numbers(cell))
            self.guesses.append(f"its rows are names, since '{odd}' is no number or range")
        return self._names(header, values, unnamed)

    def _numbers(self, header: str, type: NumberType) -> DraftField:
        is_die = bool(NOTATION.fullmatch(header))
        field = self._field(header, "roll" if is_die else "", type.written, "number")
        field.is_roll, field.is_count = type.is_roll, not type.is_roll
        field.size = type.size if type.size <= limits.OFFERED_VALUES else 0
        field.keys |= {"common": type.common} if type.common else {}
        if type.guess:
            self.guesses.append(type.guess)
        elif is_die and field.header == header:
            del field.keys["label"]  # The die itself says which column this is.
            self._by_die |= {folded(field.name): field, folded(header): field}
        return field

    def _names(self, header: str, values: list[str], unnamed: str) -> DraftField:
        type: str | list[str] = "text"
        if are_ratios(values):
            type, unnamed = f"{{ratios: [{', '.join(values)}]}}", "Odds"
        # In a `text` cell a comma would make a list, and `any` would be everything.
        elif any("," in value or value.lower() == "any" for value in values):
            type = values
        field = self._field(header or unnamed or "Name", "", type, "name")
        field.size = len(values) if len(values) <= limits.OFFERED_VALUES else 0
        return field

    def output(self, header: str, cells: Sequence[str], group: str = "") -> DraftField:
        is_first = not self._headers[folded("Result")]
        header = header or group or ("Result" if is_first else "Details")
        field = self._field(header, "", "text", "result", "" if group == header else group)
        if all(_WHOLE.fullmatch(cell) for cell in cells):
            plus = {cell[0] == "+" for cell in cells if cell[0] not in "0-−"}
            if len(plus) < 2:
                field.type = "integer"
                field.keys |= {"signed": "yes"} if True in plus else {}
        return field

    def _field(
        self, header: str, name: str, type: str | list[str], fallback: str, group: str = ""
    ) -> DraftField:
        self._headers[whole := folded(f"{group} {header}")] += 1
        label = f"{header} {self._headers[whole]}" if self._headers[whole] > 1 else header
        whole = f"{group} {label}".strip()
        # Another column under Roll or the die would be taken for it, unless it has a label.
        if die := self._by_die.get(folded(label)):
            die.keys["label"] = die.header
        # A header such as % adds nothing to a name, and its column must not pass for its group.
        words = whole if name_for(label, "") else f"{group} {fallback}"
        name = self.names.fresh(name or words, fallback)
        keys = {}
        # A header that spells the name needs no label, and is printed as typed.
        if folded(whole) != folded(name) or "_" in whole:
            keys = {"group": group, "label": label} if group else {"label": label}
        return DraftField(name, type, label, keys, group=group)
