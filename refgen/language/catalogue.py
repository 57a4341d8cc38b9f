"""A language: the fixed words as whole messages, each known by its English.

A message is written out where it is used, as in `language.say("Page {page} of {pages}", …)`, so
that a translator may put its parts in any order. `make catalogue` gathers them all in refgen.pot.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import field
from functools import cached_property
from typing import Literal, TypeVar

from refgen.frozen import frozen
from refgen.values.numbers import Number
from refgen.values.rich import RichText, keeping

T = TypeVar("T")

PLACEHOLDER = re.compile(r"\{(\w+)\}")


def message(english: str) -> str:
    """Puts a message in the catalogue that is said later, such as one in a table."""
    return english


def messages(one: str, many: str) -> tuple[str, str]:
    """The same for one that has a plural."""
    return one, many


@frozen(eq=False)
class Language:
    """A message that has no translation is said in English."""

    # The forms of each translated message: one, or as many as the language has plurals.
    translations: dict[str, tuple[str, ...]] = field(default_factory=dict)
    # gettext's expression for the form that goes with the number n.
    plural_rule: str = "n != 1"
    # Whether the game was written in another, so that none of its names may be printed as a word.
    is_translation: bool = False

    def pattern(self, english: str) -> str:
        """The message in this language, with its placeholders still in it."""
        return self.translations.get(english, (english,))[0]

    def say(self, english: str, /, **values: object) -> str:
        said = self.pattern(english).format_map(values)
        return keeping(said, *values.values()) if RichText in map(type, values.values()) else said

    def count(self, one: str, many: str, count: int, /, **values: object) -> str:
        """A message whose form depends on a number, which fills its {count}."""
        forms = self.translations.get(one)
        pattern = (
            forms[min(self._form(count), len(forms) - 1)] if forms else (many, one)[count == 1]
        )
        return pattern.format(count=self.figure(count), **values)

    def figure(self, count: int) -> str:
        return f"{count:,}".replace(",", self.thousands_mark)

    def weave(self, english: str, /, **pieces: Sequence[str | T]) -> list[str | T]:
        """A message whose placeholders stand for more than text, such as words with marks.

        weave("{amount} each", amount=[piece]) is [piece, " each"].
        """
        woven: list[str | T] = []
        for index, part in enumerate(PLACEHOLDER.split(self.pattern(english))):
            filling = pieces[part] if index % 2 else part
            woven += [filling] if isinstance(filling, str) else filling
        return [piece for piece in woven if piece != ""]

    def label(self, words: str) -> str:
        """Words that lead in to a value."""
        # Translators: A label and its colon, as in "Terrain: Woods".
        return self.say("{label}:", label=words)

    def listed(
        self, words: Iterable[str], joint: Literal["and", "or"] = "and", most: int | None = None
    ) -> str:
        """Words joined as a sentence joins them. Past `most`, the rest are only counted."""
        every = list(words)
        if most is not None and every[most:]:
            rest = self.count("{count} more", "{count} more", len(every) - most)
            every = [*every[:most], rest]
        if len(every) < 2:
            return "".join(every)
        # Translators: What parts the items of a list, as in "woods, hills and towns".
        comma = self.say("{first}, {next}", first="", next="")
        return self.say(JOINTS[joint], first=comma.join(every[:-1]), last=every[-1])

    def form_for(self, number: Number) -> int:
        """Which plural a number takes. Where 0 is singular, as in French, so is 1½."""
        if number.denominator == 1:
            return self._form(abs(int(number)))
        return self._form(1 if -2 < number < 2 and self._form(0) == self._form(1) else 2)

    def order(self, words: str) -> tuple[list[tuple[int, int]], str]:
        """A key that sorts as the language's alphabet does, and section 2 before section 10.

        A letter that the alphabet lacks goes with the one under its accent: Ü with U in German.
        """
        ranks, letters = self._alphabet
        key = []
        for letter in letters.findall(words.casefold()):
            if letter.isdecimal():
                key.append((1, int(letter)))
                continue
            for bare in [letter] if letter in ranks else unicodedata.normalize("NFKD", letter):
                if bare in ranks:
                    key.append((2, ranks[bare]))
                elif not unicodedata.combining(bare):
                    key.append((3 if bare.isalpha() else 0, ord(bare)))
        return key, words.casefold()

    def initial(self, word: str) -> str:
        """The small letter under which an index has a word."""
        ranks, letters = self._alphabet
        first: str = letters.findall(word.casefold())[0]
        return first if first in ranks else unicodedata.normalize("NFKD", first)[0]

    @cached_property
    def _alphabet(self) -> tuple[dict[str, int], re.Pattern[str]]:
        # Translators: The alphabet, in the order of an index. List a letter with an accent, or a
        # pair such as ch, only if it has a place of its own.
        letters = self.say("a b c d e f g h i j k l m n o p q r s t u v w x y z").casefold().split()
        pairs = [re.escape(each) for each in letters if each[1:]]
        pattern = re.compile("|".join([r"\d{1,9}", *pairs, "."]), re.DOTALL)
        return {letter: rank for rank, letter in enumerate(letters)}, pattern

    @cached_property
    def decimal_mark(self) -> str:
        # Translators: How 2.5 is written. Change only the mark in the middle.
        return self.say("{whole}.{decimals}", whole="", decimals="")

    @cached_property
    def thousands_mark(self) -> str:
        # Translators: How a count of 2,500 is written. Change only the mark in the middle.
        return self.say("{thousands},{units}", thousands="", units="")

    @cached_property
    def between_numbers(self) -> str:
        """Where one and a half is "1,5", the list "1, 5" would be misread, so it is "1; 5"."""
        return "; " if self.decimal_mark == "," else ", "

    @cached_property
    def _form(self) -> Callable[[int], int]:
        from gettext import c2py

        return c2py(self.plural_rule)


JOINTS = {"and": message("{first} and {last}"), "or": message("{first} or {last}")}

ENGLISH = Language()
