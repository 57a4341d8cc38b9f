"""The index of words: each that matters, with the lines that it stands in."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple
from urllib.parse import quote

from refgen.language.catalogue import Language
from refgen.model.game import GameModel
from refgen.plan.index import lines_to_list
from refgen.web.lines import Line

# Letters of a long line that are shown before a word and after it.
_BEFORE, _AFTER = 40, 60


class Use(NamedTuple):
    # From the game's folder.
    address: str
    title: str
    before: str
    word: str
    after: str


def word_index(
    game: GameModel, lines: Mapping[str, Sequence[Line]]
) -> dict[str, list[tuple[str, list[Use]]]]:
    """By their first letters. `lines` are those of each card and page, by its id."""
    found: dict[str, list[tuple[str, Line]]] = defaultdict(list)
    for id, own in lines.items():
        for line in own:
            for key in line.words:
                found[key].append((id, line))
    titles = {id: each.title for id, each in (game.pages | game.cards).items()}
    letters: dict[str, list[tuple[str, list[Use]]]] = defaultdict(list)
    for key in sorted(found, key=game.language.order):
        listed = lines_to_list(found[key], lambda each: each[0])
        if uses := [_use(key, id, titles[id], line) for id, line in listed]:
            # Small letters sort last, so a word has a capital only if it always has one.
            letters[_initial(key, game.language)].append((max(use.word for use in uses), uses))
    return dict(letters)


def _initial(word: str, language: Language) -> str:
    """Scripts that have no capitals have too many signs to give each its heading."""
    letter = language.initial(word)
    return letter.upper() if letter.islower() else "…"


def _use(key: str, id: str, title: str, line: Line) -> Use:
    word, start = line.words[key]
    before, after = line.text[:start], line.text[start + len(word) :]
    if len(before) > _BEFORE:
        before = "…" + before[-_BEFORE:].split(" ", 1)[-1]
    if len(after) > _AFTER:
        after = after[:_AFTER].rsplit(" ", 1)[0] + "…"
    return Use(f"{quote(id)}.html#{quote(line.anchor)}", title, before, word, after)
