"""Keeps a title in capitals from turning one code into another, as `d` into `D`."""

import re
from collections import defaultdict
from functools import lru_cache

from markupsafe import Markup, escape

from refgen.model.game import GameModel

_WORD = re.compile(r"[^\W\d_]+")
# Tags and entities are matched so that they are passed over.
_WORD_IN_HTML = re.compile(rf"<[^>]*>|&[#\w]+;|({_WORD.pattern})")


def codes_as_typed(title: str, game: GameModel) -> str:
    codes = _twin_codes(game)

    def kept(found: re.Match[str]) -> str:
        is_code = found[1] and found[1].upper() in codes
        return f'<span class="as-typed">{found[0]}</span>' if is_code else found[0]

    return Markup(_WORD_IN_HTML.sub(kept, escape(title))) if codes else title


@lru_cache(maxsize=1)
def _twin_codes(game: GameModel) -> set[str]:
    """In capitals, the words of the names that differ from another only by their capitals."""
    if not game.theme.capitals and not any(sheet.theme.capitals for sheet in game.sheets.values()):
        return set()
    types = [t for rule in game.rules.values() for t in (rule.inputs | rule.outputs).values()]
    twins: set[str] = set()
    for type in types:
        types += [type.item] if type.item else type.fields.values()
        alike = defaultdict(set)
        for value in (*type.words, *type.labels):
            label = type.labels.get(value) or type.also.get(value)
            name = str(value if value in type.legend_entries else label or value)
            alike[name.upper()].add(name)
        twins.update(
            *(_WORD.findall(capitals) for capitals, names in alike.items() if len(names) > 1)
        )
    return twins
