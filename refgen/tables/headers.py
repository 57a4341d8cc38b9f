"""Which input or output a header names."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from refgen.problems import RuleError
from refgen.tables.cells import bare_head, input_match
from refgen.values.dice import Die, parse_die
from refgen.values.rich import as_typed
from refgen.values.types import Type, folded, spaced, titled

_DIE = re.compile(r"(?<![\w+-])\d{0,3}[dD](?:\d{1,4}\b|%)(?: ?[-+−] ?\d{1,3}\b)?")
_ASIDE = re.compile(r"(.+?) ?\(([^()]+)\)")
_NOTE_MARKS = "*†‡¶⁰¹²³⁴⁵⁶⁷⁸⁹: "


def die_in(words: str) -> Die | None:
    """The first die that some words name, as in "Roll 2D6"."""
    with suppress(RuleError):
        if found := _DIE.search(words):
            return parse_die(re.sub("^1d", "d", found[0].lower()))
    return None


class Headers:
    """A field is an input or an output, by its number. `ref` is one more, after them."""

    def __init__(self, inputs: Mapping[str, Type], outputs: Mapping[str, Type]) -> None:
        self.inputs, self.outputs = inputs, outputs
        self.fields = [*inputs.items(), *outputs.items()]
        self.ref = len(self.fields)
        # A name comes before a label that is spelt alike.
        self._meanings: dict[str, list[int]] = {}
        for field, (name, _) in enumerate(self.fields):
            self._meanings.setdefault(folded(name), []).append(field)
        for field, (name, type) in enumerate(self.fields):
            # A label with an icon or emphasis is known as it is typed, and by its plain words.
            plain = type.label, type.group
            for own, group in dict.fromkeys([(as_typed(plain[0]), as_typed(plain[1])), plain]):
                label = own or name
                forms = [own, group and f"{group} {label}"]
                forms += [f"{label} ({type.unit[1]})"] if type.unit else []
                for form in filter(None, forms):
                    self._meanings.setdefault(folded(form), []).append(field)
        self._meanings.setdefault("ref", []).append(self.ref)

    def columns(self, header: Sequence[str], groups: Sequence[str] = ()) -> dict[int, int]:
        """The column of each field that has one. An exact header comes before a likely one."""
        columns: dict[int, int] = {}
        for meanings in (self.named, self._hinted):
            taken = set(columns.values())
            for at, cell in enumerate(header):
                if cell and at not in taken and len(columns) <= self.ref:
                    fields = meanings(cell, groups[at] if groups else "")
                    if (field := next((f for f in fields if f not in columns), None)) is not None:
                        columns[field] = at
        return columns

    def score(self, header: Sequence[str], groups: Sequence[str] = ()) -> int:
        """How many inputs and outputs it names."""
        return len(self.columns(header, groups).keys() - {self.ref})

    def named(self, cell: str, group: str = "") -> Iterator[int]:
        words = bare_head(cell)
        for form in (group and f"{group} {words}", cell, words):
            yield from self._meanings.get(folded(form), ()) if form else ()

    def _hinted(self, cell: str, group: str) -> Iterator[int]:
        """Past note marks and words in brackets, or by the die alone."""
        words = bare_head(cell[:200]).rstrip(_NOTE_MARKS)
        yield from self.named(words, group)
        if aside := _ASIDE.fullmatch(words):
            yield from self.named(aside[1], group)
        if die := die_in(words):
            dice = enumerate(type.die for type in self.inputs.values())
            yield from (field for field, own in dice if own and own.goes_by(die))

    def could_be_row(self, row: Sequence[str]) -> bool:
        """Whether cells can only be the inputs and then the outputs of a row, in order.

        Anything is text, so it takes a number or a choice to tell them from a misspelt header.
        """
        pairs = [(type, cell) for (_, type), cell in zip(self.fields, row, strict=False)]
        inputs = [pair for pair in pairs[: len(self.inputs)] if pair[0].kind != "text"]
        telling = inputs or [pair for pair in pairs if pair[0].kind != "text"]
        return bool(telling) and all(input_match(type, cell) for type, cell in telling)


def disagreement(cell: str, type: Type) -> str:
    """What a header says of its column that is untrue of the rule, or nothing."""
    words = bare_head(cell)
    if folded(words) == folded(type.label):
        return ""
    if type.die and (die := die_in(words)) and not type.die.goes_by(die):
        return f"This column is headed '{die.name}', but the rule's die is {type.die.name}."
    aside = type.unit and _ASIDE.fullmatch(words)
    if type.unit and aside and not any(folded(form) in folded(words) for form in type.unit):
        return f"This column is headed '{aside[2]}', but the rule's is in {type.unit[1]}."
    return ""


def as_headed(name: str, type: Type, cell: str, group: str, as_prose: Callable[[str], str]) -> Type:
    """The type, with its header as typed for a label, and the header above that for a group."""
    words = spaced(bare_head(cell))
    if group and not type.group:
        type = replace(type, group=as_prose(group))
    # The name in small letters is only a way to point at the column, and so is `label (unit)`.
    plain = (titled(name), spaced(name), spaced(name).strip())
    spelt_out = type.group and folded(words) == folded(f"{type.group} {name}")
    if type.label or words in plain or spelt_out or (type.unit and _ASIDE.fullmatch(words)):
        return type
    return replace(type, label=as_prose(words))
