"""What a name may hold, and what readers call it."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import field, replace
from functools import cached_property, lru_cache
from typing import Literal, assert_never

from refgen import limits
from refgen.frozen import frozen
from refgen.problems import listed
from refgen.source.files import composed
from refgen.values.dice import Die
from refgen.values.numbers import Number
from refgen.values.rich import as_typed, original, strung
from refgen.values.runtime import Choice, Scale, Value, choice, scale_of

Kind = Literal["yes/no", "integer", "number", "text", "choice", "record", "list", "hex", "board"]


def spaced(name: str) -> str:
    """A name with no label, as it reads inside a sentence."""
    return name.replace("_", " ")


def titled(name: str) -> str:
    """A name with no label, as it reads on its own. Codes such as `x2` keep their case."""
    words = spaced(name)
    return words[0].upper() + words[1:] if words[:2].isalpha() and words.islower() else words


@lru_cache(maxsize=4096)
def folded(words: str) -> str:
    """One form for the ways that people type the same name."""
    return " ".join(re.sub("[–−]", "-", composed(words).casefold()).replace("_", " ").split())


@frozen
class Tag:
    """Something that a hex or a hex side may hold, and how diagrams draw it."""

    label: str
    draw: str = "ground"
    colour: str = "#c9ced3"
    pattern: str = ""
    symbol: str = ""


class Unit(tuple[str, str]):
    """A translated unit's singular and plural, with all the forms that its language has."""

    forms: tuple[str, ...]
    form_for: Callable[[Number], int]
    original: tuple[str, str]

    @staticmethod
    def of(
        forms: tuple[str, ...], form_for: Callable[[Number], int], original: tuple[str, str]
    ) -> Unit:
        one, many = (forms[min(form_for(number), len(forms) - 1)] for number in (1, 2))
        unit = Unit((one, many))
        unit.forms, unit.form_for, unit.original = forms, form_for, original
        return unit


@frozen(eq=False)
class Type:
    kind: Kind
    low: Number | None = None
    high: Number | None = None
    choices: tuple[str, ...] = ()
    # What each ratio or band stands for.
    numbers: tuple[Number, ...] = ()
    die: Die | None = None
    fields: dict[str, Type] = field(default_factory=dict)
    item: Type | None = None
    hex_tags: dict[str, Tag] = field(default_factory=dict)
    side_tags: dict[str, Tag] = field(default_factory=dict)
    label: str = ""
    # Singular and plural.
    unit: tuple[str, str] | None = None
    default: Value = None
    signed: bool = False
    suffix: str = ""
    group: str = ""
    labels: dict[Value, str] = field(default_factory=dict)
    common: tuple[Value, ...] = ()
    also: dict[str, str] = field(default_factory=dict)
    legend: bool = False
    # As #rrggbb, or empty for no colour at all.
    colours: dict[Value, str] = field(default_factory=dict)
    # For text: the game's texts that are more than plain words, by what was typed.
    texts: Mapping[str, str] = field(default_factory=dict, repr=False)

    @cached_property
    def numeric(self) -> bool:
        return self.kind in ("integer", "number")

    @cached_property
    def compound(self) -> bool:
        """Whether its values are made of others."""
        match self.kind:
            case "list" | "record" | "board":
                return True
            case "yes/no" | "integer" | "number" | "text" | "choice" | "hex":
                return False
        assert_never(self.kind)

    @cached_property
    def scale(self) -> Scale:
        # A die's faces are written highest first.
        rising = self.choices[::-1] if self.die else self.choices
        return scale_of(rising, tuple(zip(self.choices, self.numbers, strict=False)))

    @cached_property
    def words(self) -> dict[str, Choice]:
        """The choices and `also` codes, by spelling."""
        own = {name: choice(name, [self.scale]) for name in self.choices}
        return own | {code: choice(code) for code in self.also}

    @cached_property
    def meanings(self) -> dict[str, Value]:
        """Values by their folded spelling or label; None where that could mean several."""
        meanings: dict[str, Value] = {}
        for pairs in (self.labels | self.also, {word: word for word in self.words}):
            found: dict[str, Value] = {}
            for value, name in pairs.items():
                own = original(name)
                for form in {folded(own), folded(as_typed(own))} if own else ():
                    found[form] = None if form in found else self.words.get(value, value)
            meanings |= found
        return meanings

    @cached_property
    def parts(self) -> tuple[int, int]:
        """How many types it is made of, and how deep they nest."""
        inner = [each.parts for each in ([self.item] if self.item else self.fields.values())]
        return 1 + sum(size for size, _ in inner), max((depth + 1 for _, depth in inner), default=0)

    @cached_property
    def domain(self) -> tuple[Value, ...] | None:
        """Every value in order, `also` codes last; None when there are too many to list."""
        return self._every(limits.OFFERED_VALUES)

    @cached_property
    def offered(self) -> tuple[Value, ...] | None:
        """The values that a calculator, look-up or odds table offers."""
        return self.common or self.domain or self._every(limits.CALCULATOR_CASES)

    def _every(self, most: int) -> tuple[Value, ...] | None:
        own: tuple[Value, ...]
        if self.kind == "choice":
            own = ()
        elif self.kind == "yes/no":
            own = (False, True)
        elif self.die:
            own = tuple(reversed(self.die.ways))
        elif self.kind == "integer" and self.low is not None and self.high is not None:
            if self.high - self.low > most:
                return None
            own = tuple(range(int(self.low), int(self.high) + 1))
        else:
            return None
        return own + tuple(self.words.values())

    @cached_property
    def _positions(self) -> dict[str, int]:
        return {word: index for index, word in enumerate(self.words)}

    @cached_property
    def legend_entries(self) -> dict[str, str]:
        """The codes that are printed as codes, with their meanings."""
        if not self.legend:
            return {}
        labelled = (code for code in self.choices if original(self.labels.get(code, "")))
        return {code: self.labels[code] for code in labelled} | self.also

    @cached_property
    def codes(self) -> set[str]:
        """Its choices and their labels, and those of the types that it is made of."""
        inner = [self.item] if self.item else self.fields.values()
        own = {*self.words, *self.labels.values(), *self.also.values(), self.suffix}
        return own.union(*(each.codes for each in inner))

    @cached_property
    def as_written(self) -> Type:
        """With the label, group and unit that the author gave it, by which a header names it."""
        unit = self.unit.original if isinstance(self.unit, Unit) else self.unit
        label, group = original(self.label), original(self.group)
        is_same = label is self.label and group is self.group and unit is self.unit
        return self if is_same else replace(self, label=label, group=group, unit=unit)

    def unit_for(self, number: Number) -> str:
        if isinstance(self.unit, Unit):
            forms = self.unit.forms
            return forms[min(self.unit.form_for(number), len(forms) - 1)]
        return self.unit[abs(number) != 1] if self.unit else ""

    def shown(self, text: str) -> str:
        """A text value as a reader sees it."""
        return self.texts.get(text) or str(text)

    def label_for(self, name: str) -> str:
        return self.label or titled(name)

    def full_label(self, name: str) -> str:
        """With its group, for where no header over it says that."""
        return strung(", ", filter(None, (self.group, self.label_for(name))))

    def order(self, value: Value) -> tuple[int, Value]:
        """A key that sorts this type's values as readers expect them."""
        if isinstance(value, str) and value in self.words:
            return 1, self._positions[value]
        if isinstance(value, tuple) and self.item:
            return 0, [self.item.order(item) for item in value]
        if isinstance(value, dict):
            return 0, [inner.order(value[name]) for name, inner in self.fields.items()]
        return 0, repr(value) if self.kind == "board" else value

    @property
    def described(self) -> str:
        """What the type takes, for messages."""
        own = self._described()
        return f"{own}, or {listed(self.also, 'or')}" if self.also and not self.choices else own

    def _described(self) -> str:
        match self.kind:
            case "choice":
                return listed(self.words, "or", most=20)
            case "integer" if self.die:
                return f"a roll of {self.die.name}"
            case "integer" | "number":
                noun = "a whole number" if self.kind == "integer" else "a number"
                if self.low is None:
                    return noun if self.high is None else f"{noun}, {self.high} or less"
                if self.high is None:
                    return f"{noun}, {self.low} or more"
                return f"{noun} from {self.low} to {self.high}"
            case "yes/no":
                return "yes or no"
            case "text":
                return "text"
            case "record":
                return f"a record of {listed(self.fields)}"
            case "list":
                return "a list"
            case "hex":
                return "a hex such as E5"
            case "board":
                return "a board with size, hexes and sides"
        assert_never(self.kind)


def unit_forms(plural: str) -> tuple[str, str]:
    """The singular of a regular English unit. Others are written as `unit: [one, many]`."""
    irregular = {"dice": "die", "men": "man", "feet": "foot"}
    singular = re.sub(r"(?<=[a-z]{2}[^aeiou])ies$", "y", plural)
    singular = re.sub(r"(?:(?<=x)|(?<=ch)|(?<=sh)|(?<=ss))es$|(?<=[a-z]{2}[^su])s$", "", singular)
    return irregular.get(plural, singular), plural


YES_NO = Type("yes/no")
INTEGER = Type("integer")
NUMBER = Type("number")
TEXT = Type("text")
HEX = Type("hex")
