"""Makes the first use of each term on a card open its definition, marked or not."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from html import unescape

from refgen.markup.medium import Medium, term_id
from refgen.markup.words import words_html
from refgen.plan.index import WORD
from refgen.values.rich import Element

# What can hold no button, what is read at a glance, and the list that defines the terms.
_PASSED_OVER = re.compile(
    r"(<(a|button|form|figure|svg|style|script|h[1-6]|thead|code|pre|sup|footer)\b.*?</\2>"
    r'|<b class="lead.*?</b>|<ul class="(?:items terms|key)".*?</ul>|<[^>]*>)',
    re.DOTALL,
)
_OPENS = re.compile(r'popovertarget="([^"]+)"')


class TermFinder:
    """Capitals and a final s make no difference, but LP is found only in capitals."""

    def __init__(self, names: Iterable[str]) -> None:
        self._by_first_word: dict[str, list[str]] = defaultdict(list)
        for name in sorted(names, key=len, reverse=True):
            if name[1:] and (first := WORD.match(name)):
                self._by_first_word[first[0].casefold()].append(str(name))

    def marked(self, html: str, medium: Medium) -> str:
        if not self._by_first_word:
            return html
        pieces, seen = _PASSED_OVER.split(html), set[str]()
        del pieces[2::3]
        for at, piece in enumerate(pieces):
            if at % 2:
                seen.update(_OPENS.findall(piece))
            elif (words := tuple(self._first_uses(unescape(piece), seen)))[1:]:
                pieces[at] = words_html(words, medium)
        return "".join(map(str, pieces))

    def _first_uses(self, text: str, seen: set[str]) -> Iterator[str | Element]:
        given = passed = 0
        for word in WORD.finditer(text):
            if word.start() >= passed and (use := self._term_at(text, word)):
                name, passed = use
                if term_id(name) not in seen:
                    seen.add(term_id(name))
                    yield text[given : word.start()]
                    yield Element("term", text[word.start() : passed], name)
                    given = passed
        yield text[given:]

    def _term_at(self, text: str, word: re.Match[str]) -> tuple[str, int] | None:
        """The longest term that starts with this word, and where it ends."""
        first, known = word[0].casefold(), self._by_first_word
        for name in (*known.get(first, ()), *known.get(first.removesuffix("s"), ())):
            pattern = re.compile(rf"{re.escape(name)}s?(?!\w)", 0 if name.isupper() else re.I)
            if found := pattern.match(text, word.start()):
                return name, found.end()
        return None
