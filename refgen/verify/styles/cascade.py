"""Works out how an element looks in one situation, and which of the author's lines made it so."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import tinycss2

from refgen import limits
from refgen.verify.styles.measures import BLACK, NIGHT, WHITE, Colour, colour_of, pixels
from refgen.verify.styles.outline import Traits
from refgen.verify.styles.properties import FONT_SIZES, INHERITED, longhands
from refgen.verify.styles.rules import Declaration, StyleRule, declared

# The author's declarations that had a part in something.
Blame = tuple[Declaration, ...]
_ON_TOP = float("inf")
_ROOT_SIZE = 16
_parsed = lru_cache(maxsize=4096)(tinycss2.parse_component_value_list)


class Setting(NamedTuple):
    value: str
    blame: Blame = ()


class Shade(NamedTuple):
    """None is a colour that cannot be told, such as that of a picture."""

    colour: Colour | None
    blame: Blame = ()


_UNSET = Setting("")


@dataclass(eq=False)
class Look:
    """`rules` are those that now apply to the element, or to the `part` of it that this is."""

    parent: Look | None
    traits: Traits
    rules: Sequence[StyleRule]
    dark: bool
    part: str = ""

    def __post_init__(self) -> None:
        winning = sorted(self._ranked(), key=lambda ranked: ranked[0])
        self._declared = {each.name: each for _, each in winning if each.name.startswith("--")}
        self._variables: dict[str, Setting | None] = {}
        # What is set on this very element.
        self.own: dict[str, Setting] = {}
        for _, each in winning:
            if not each.name.startswith("--"):
                value, blame = self._filled(each) or Setting("unset")
                for name, plain in longhands(each.name, value.lower()).items():
                    self.own[name] = Setting(plain, blame)

    def _ranked(self) -> Iterable[tuple[tuple[Any, ...], Declaration]]:
        for rule in self.rules:
            for each in rule.declarations:
                layer = -rule.layer if each.important else rule.layer
                yield (each.important, layer, rule.selector.specificity, each.order), each
        for each in () if self.part else _inline(self.traits.style):
            yield (each.important, _ON_TOP, (_ON_TOP,), 0), each
        if "switched" in self.traits.zones and not self.part:
            # The weakest of the rules by which a calculator shows one answer and hides the rest.
            yield (False, _ON_TOP, (1, 1, 0), _ON_TOP), Declaration("display", "block")

    def variable(self, name: str) -> Setting | None:
        if name not in self._variables:
            # One that is defined by itself has no value.
            self._variables[name] = None
            own = self._declared.get(name)
            if own and own.value.lower() not in ("inherit", "unset"):
                self._variables[name] = None if own.value == "initial" else self._filled(own)
            elif self.parent:
                self._variables[name] = self.parent.variable(name)
        return self._variables[name]

    @cached_property
    def is_authored(self) -> bool:
        """Whether the author has a part in what is set on it, or in what it inherits."""
        settings = (*self.own.values(), self["direction"], self["line-height"])
        return any(setting.blame for setting in settings)

    @cached_property
    def authors_variables(self) -> Blame:
        above = self.parent.authors_variables if self.parent else ()
        return (*above, *(each for each in self._declared.values() if each.place))

    def _filled(self, declaration: Declaration) -> Setting | None:
        """Its value with each var() worked out. None if one of them has no value."""
        blame = [declaration] if declaration.place else []

        def fill(tokens: Sequence[Any]) -> str:
            text = "".join(map(fill_one, tokens))
            if len(text) > limits.FILLED_LENGTH:
                raise LookupError
            return text

        def fill_one(token: Any) -> str:
            if token.type == "() block":
                return f"({fill(token.content)})"
            if token.type != "function":
                return str(token.serialize())
            if token.lower_name != "var":
                return f"{token.name}({fill(token.arguments)})"
            name = tinycss2.serialize(token.arguments).partition(",")[0].strip()
            if found := self.variable(name):
                blame.extend(found.blame)
                return found.value
            return fill(token.arguments[token.arguments.index(",") + 1 :]).strip()

        value = declaration.value
        try:
            if "var(" in value.lower():
                value = fill(_parsed(value))
        except (LookupError, ValueError):
            return None
        return Setting(value, tuple(dict.fromkeys(blame)))

    def __getitem__(self, name: str) -> Setting:
        """The value is "" where nothing sets it."""
        own = self.own.get(name)
        passed_on = name in INHERITED and (not own or own.value in ("unset", "revert"))
        if passed_on or (own and own.value == "inherit"):
            return self.parent[name] if self.parent else _UNSET
        return own or _UNSET

    def pixels(self, name: str, whole: float = 1) -> float | None:
        value = self[name].value
        return pixels(value, self.size[0], whole) if value else None

    @cached_property
    def size(self) -> tuple[float, Blame]:
        """Of its type, in pixels."""
        above, blame = self.parent.size if self.parent else (_ROOT_SIZE, ())
        value, own = self.own.get("font-size", _UNSET)
        size = FONT_SIZES.get(value) or pixels(value, above, above)
        if size is None:
            return above, blame
        return size, (*blame, *own) if size != pixels(value, 0, 0) else own

    @cached_property
    def opacity(self) -> tuple[float, Blame]:
        above, blame = self.parent.opacity if self.parent else (1, ())
        own = self.pixels("opacity")
        if own is None or own >= 1:
            return above, blame
        return above * max(0, own), (*blame, *self["opacity"].blame)

    @cached_property
    def ink(self) -> Shade:
        above = self.parent.ink if self.parent else Shade(WHITE if self.dark else BLACK)
        value, blame = self.own.get("color", _UNSET)
        if value in ("", "inherit", "unset", "revert", "currentcolor"):
            return above
        value = "canvastext" if value == "initial" else value
        return Shade(colour_of(value, above.colour, self.dark), blame)

    @cached_property
    def ground(self) -> Shade:
        """What lies behind its words."""
        under = self.parent.ground if self.parent else Shade(NIGHT if self.dark else WHITE)
        if self["background-image"].value not in ("", "none", "unset", "initial"):
            return Shade(None)
        value, blame = self["background-color"]
        if value in ("", "unset", "initial", "revert"):
            return under
        own = colour_of(value, self.ink.colour, self.dark)
        blame += self.ink.blame if "currentcolor" in value else ()
        if own is None or own.alpha == 1:
            return Shade(own, blame)
        return Shade(under.colour and own.over(under.colour), (*under.blame, *blame))


@lru_cache(maxsize=1024)
def _inline(style: str) -> list[Declaration]:
    """Nobody is blamed for these here, since the reading of the markup judges them."""
    nodes = tinycss2.parse_blocks_contents(style, True, True)
    return [declared(node) for node in nodes if node.type == "declaration"]
