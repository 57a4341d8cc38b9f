"""Which words a game's index lists, and to which of their lines it leads."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import TypeVar

from refgen import limits
from refgen.language.catalogue import Language

T = TypeVar("T")

# Accents, and the vowel signs of Hebrew, Arabic, Thai and the scripts of India, which \w lacks.
_SIGNS = "\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u0970-\u0eff"
WORD = re.compile(rf"(?<!\w)[^\W\d_][\w{_SIGNS}]*(?:&\w+)?")


@lru_cache(maxsize=4)
def _small_words(language: Language) -> frozenset[str]:
    # Translators: The words that are too slight for an index. List those of your own language.
    listed = language.say(
        "about after all also an and another any are as at be been before both but by can cannot "
        "do does each either else even every for from had has have here how if in into is it its "
        "just may more must neither no none nor not of off on once one only onto or other "
        "otherwise our out own per so some still such than that the their them then there these "
        "they this those to too two unless until up was we were what when where whether which "
        "while who whose will with without would yes yet you your"
    )
    return frozenset(listed.casefold().split())


def words_that_matter(text: str, language: Language) -> Iterator[re.Match[str]]:
    """A word in capitals may be a code, as NO may be. A hex or a mark, such as B3, is none."""
    small = _small_words(language)
    for found in WORD.finditer(text):
        word = found[0]
        is_long = len(word) > 2 or (len(word) == 2 and not word[1].isdigit())
        if is_long and (word.isupper() or word.casefold() not in small):
            yield found


def lines_to_list(lines: Sequence[T], place: Callable[[T], str]) -> Sequence[T]:
    """Of a word's lines: all, or the first on each card, or none if that is still too many."""
    if len(lines) <= limits.INDEX_LINES:
        return lines
    first = {place(line): line for line in reversed(lines)}
    return [*first.values()][::-1] if len(first) <= limits.INDEX_LINES else []
