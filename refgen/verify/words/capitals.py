"""The words of a game whose capitals matter, as where `d` and `D` are different results."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from refgen.model.game import GameModel
from refgen.values.runtime import Value
from refgen.values.types import Type
from refgen.verify.read.text import words_in
from refgen.verify.words.values import names_of


@lru_cache(maxsize=1)
def cased_words(game: GameModel) -> frozenset[str]:
    """Each in the form that `words_in` gives it."""
    fields = (
        type for rule in game.rules.values() for type in (rule.inputs | rule.outputs).values()
    )
    cased: set[str] = set()
    for type in {inner for outer in set(fields) for inner in _within(outer)}:
        alike: dict[tuple[str, ...], dict[str, Value]] = defaultdict(dict)
        for value in (*type.words, *type.labels):
            for name in names_of(value, type, game.language):
                alike[tuple(words_in(name))][name] = value
        for words, named in alike.items():
            values = {(name.upper(), value) for name, value in named.items()}
            cased.update(words if len(values) > len({name for name, _ in values}) else ())
    return frozenset(cased)


def _within(type: Type) -> Iterator[Type]:
    yield type
    for inner in [type.item] if type.item else type.fields.values():
        yield from _within(inner)
