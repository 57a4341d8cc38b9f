"""The pages of one game."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from markupsafe import Markup

from refgen import limits
from refgen.audit.variants import differences
from refgen.checks.tried import Tried
from refgen.engine import Engine
from refgen.markup.medium import Medium, term_id
from refgen.markup.templates import CUSTOM_CSS, Templates, directed
from refgen.markup.words import words_html
from refgen.model.cards import Card
from refgen.model.game import SiteSettings
from refgen.model.prose import Note, Prose
from refgen.output import paths
from refgen.output.hashes import digest
from refgen.plan.fingerprints import fingerprints
from refgen.plan.notes import CardNotes, ruling_mark
from refgen.present.cards import present_card
from refgen.present.prose import Writer
from refgen.problems import Problems
from refgen.source.drawings import read_picture
from refgen.values.rich import Element
from refgen.web.counts import COUNTED
from refgen.web.fonts import font_suffix, web_font
from refgen.web.index import game_index, line_of
from refgen.web.kin import kin_links
from refgen.web.lines import Line, first_with, with_anchors
from refgen.web.terms import TermFinder
from refgen.web.themes import page_theme
from refgen.web.ways_back import with_ways_back
from refgen.web.words import word_index

# From the glossary and its like to the game's folder.
_UP = "../"


class Html(NamedTuple):
    markup: Markup
    # The terms that it uses, which its page must define.
    terms: tuple[str, ...]
    lines: tuple[Line, ...] = ()


Maker = Callable[[], bytes]
# By a card's id: the key of what it said when it was last rendered, and how it came out.
KnownCards = dict[str, tuple[str, Html]]
# The id and title of the card or page before or after one.
_Stop = tuple[str, str] | None


class GamePages:
    """A card is rendered when a page first needs it, unless it is among the `known_cards`."""

    def __init__(
        self,
        engine: Engine,
        templates: Templates,
        settings: SiteSettings,
        pdf: bool,
        problems: Problems,
        known_cards: KnownCards | None = None,
    ) -> None:
        self.engine, self.game, self.templates = engine, engine.game, templates
        self.settings, self.pdf, self.problems = settings, pdf, problems
        self._known = {} if known_cards is None else known_cards
        self._cards: dict[str, Html] = {}
        self._medium = Medium(self.game, True)
        self._finder = TermFinder(self.game.terms)
        self._definitions: dict[tuple[str, str], Html] = {}

    def files(self) -> dict[str, bytes]:
        return {path: make() for path, make in self.makers().items()}

    def makers(self) -> dict[str, Maker]:
        """What makes each file but the page of checks, which needs the counts of a whole build."""
        game, id = self.game, self.game.id
        pages: dict[str, Maker] = {paths.game_page(id): self.game_page}
        stops = [(page.id, page.title) for page in game.pages.values()]
        stops += [(card.id, card.title) for card in game.cards.values()]
        padded = [None, *stops, None]
        for before, own, after in zip(padded[:-2], stops, padded[2:], strict=True):
            pages[paths.card_page(id, own[0])] = partial(self._own_page, *own, before, after)
        about = {
            "glossary": self._glossary,
            "rulings": self._rulings,
            "index": self._index,
            "changes": self._changes,
        }
        for name in filter(about.__contains__, paths.about_pages(game)):
            pages[paths.about_page(id, name)] = about[name]
        pages = {path: cache(make) for path, make in pages.items()}
        files = dict(pages)
        for face, path in self._fonts.items():
            files[path] = partial(self._font, face, pages.values())
        for name, file in game.pictures.items():
            files[paths.author_picture(id, name)] = partial(_picture, file)
        return files

    def _own_page(self, id: str, title: str, before: _Stop, after: _Stop) -> bytes:
        game = self.game
        context: dict[str, Any] = {"title": title, "before": before, "after": after}
        if id in game.cards:
            template, body = "card", self._card(game.cards[id])
            has_picture = self.pdf and not game.cards[id].is_only_calculators
            context["picture"] = paths.card_picture(game.id, id) if has_picture else ""
        else:
            template, body = "page", self._prose_pages[id]
        return self._page(template, paths.card_page(game.id, id), [body], body=body, **context)

    def game_page(self, offer_zip: bool = True, sides: Mapping[str, int] = {}) -> bytes:
        """`sides` has those of each PDF by its path, once they have been printed."""
        cards, medium = list(self.cards.values()), Medium(self.game, True)
        path = paths.game_page(self.game.id)
        return self._page(
            "game", path, cards, cards=cards, offer_zip=offer_zip, sides=sides, medium=medium
        )

    def checked_page(
        self, counts: Mapping[str, Mapping[str, int]], tried: Mapping[str, Tried]
    ) -> bytes:
        context = {"counts": counts, "nouns": COUNTED, "prints": fingerprints(self.game)}
        sampled = [(self.game.rules[name], each) for name, each in tried.items() if not each.whole]
        figure = self.game.language.figure
        return self._about_page("checked", [], sampled=sampled, figure=figure, **context)

    def _about_page(self, name: str, pieces: Iterable[Html], **context: Any) -> bytes:
        return self._page(name, paths.about_page(self.game.id, name), pieces, **context)

    def _glossary(self) -> bytes:
        names = sorted(self.game.terms, key=self.game.language.order)
        terms = {name: self._definition(name, _UP) for name in names}
        return self._about_page("glossary", terms.values(), terms=terms)

    def _rulings(self) -> bytes:
        game = self.game
        rulings = {ruling: self._prose(ruling.text, _UP) for ruling in game.rulings.values()}
        reasons = {each: self._prose(each.why, _UP) for each in rulings if each.why}
        cited_on: dict[Any, list[Card]] = {ruling: [] for ruling in rulings}
        for card in game.cards.values():
            for note in CardNotes(game, card).cited:
                cited_on.get(note, []).append(card)
        return self._about_page(
            "rulings",
            [*rulings.values(), *reasons.values()],
            rulings=rulings,
            reasons=reasons,
            cited_on=cited_on,
            mark_of=self._mark_of,
        )

    def _index(self) -> bytes:
        lines = {id: own.lines for id, own in (self._prose_pages | self.cards).items()}
        return self._about_page(
            "index",
            [],
            index=game_index(self.game, lines),
            line_of=partial(line_of, lines),
            letters=word_index(self.game, lines),
            most_lines=limits.INDEX_LINES,
        )

    def _changes(self) -> bytes:
        assert self.game.versions
        return self._about_page("changes", [], changes=differences(*self.game.versions))

    def _mark_of(self, ruling: Note, card: Card) -> str:
        """The address of the first line on the card that cites the ruling."""
        anchor = first_with(ruling_mark(ruling), self._card(card).lines)
        return f"{quote(card.id)}.html" + (anchor and f"#{quote(anchor)}")

    @cached_property
    def _prose_pages(self) -> dict[str, Html]:
        pages = self.game.pages.items()
        return {id: self._to_find(id, self._prose(page.prose, "")) for id, page in pages}

    def _to_find(self, id: str, html: Html) -> Html:
        """With its terms marked, its lines anchored, and the ways back from its notes."""
        medium = self._medium
        marked = self._finder.marked(str(html.markup), medium)
        anchored, lines = with_anchors(marked, id, self.game.language)
        terms = (*html.terms, *medium.take_terms())
        return Html(Markup(with_ways_back(anchored, lines)), terms, lines)

    @property
    def cards(self) -> dict[str, Html]:
        return {id: self._card(card) for id, card in self.game.cards.items()}

    @cached_property
    def _around_cards(self) -> str:
        """A key for all else that a card's markup depends on. A chart is sized for its typeface."""
        game = self.game
        return digest(self._medium.cards_by_ref, list(game.terms), (game.theme.style, game.fonts))

    def _card(self, card: Card) -> Html:
        if card.id not in self._cards:
            says = fingerprints(self.game).whole_card(card)
            key = digest(card.colour, card.wide, says, self._around_cards)
            known_key, html = self._known.get(card.id, ("", None))
            errors = self.problems.error_count
            if html is None or known_key != key:
                html = self._rendered(card)
            if self.problems.error_count == errors:
                self._known[card.id] = key, html
            self._cards[card.id] = html
        return self._cards[card.id]

    def _rendered(self, card: Card) -> Html:
        printed, medium = present_card(self.engine, card, self.problems), self._medium
        plain = Html(self.templates.card(printed, medium), medium.take_terms())
        return self._to_find(card.id, plain)

    def _prose(self, prose: Prose, base: str, links_terms: bool = False) -> Html:
        """Prose off the cards, where a ruling's mark leads to the page of rulings."""
        page = base + paths.about_page("", "rulings").lstrip("/")
        changes = base + paths.about_page("", "changes").lstrip("/")

        def mark(note: Note) -> Element:
            address = f"{page}#r{note.ruling}" if note.ruling else f"{changes}#page.main"
            return Element("mark", ruling_mark(note), address)

        writer = Writer(self.engine, mark)
        if prose.phrase:
            words, medium = (
                writer.phrase(prose),
                Medium(self.game, True, base, links_terms=links_terms),
            )
        else:
            words = tuple(text.element for text in writer.blocks(prose))
            medium = Medium(self.game, True, base, heading_level=2)
        return Html(words_html(words, medium), medium.take_terms())

    def _definition(self, term: str, base: str) -> Html:
        """Its own terms are links, or a page would carry every term that could be reached."""
        if (term, base) not in self._definitions:
            self._definitions[term, base] = self._prose(self.game.terms[term], base, True)
        return self._definitions[term, base]

    @cached_property
    def _fonts(self) -> dict[str, str]:
        fonts = self.game.fonts.items()
        return {face: paths.author_font(self.game.id, face, font_suffix(f)) for face, f in fonts}

    def _font(self, face: str, pages: Iterable[Maker]) -> bytes:
        return web_font(self.game.fonts[face], self._texts(pages))

    def _texts(self, pages: Iterable[Maker]) -> Iterator[str]:
        """All that the game's fonts must have the letters for."""
        yield from (make().decode() for make in pages)
        # The page of checks is made last, from these words and the fixed ones.
        yield self.checked_page({"rules": {}, "pages": {}, "sheets": {}}, {}).decode()
        yield from (form for forms in self.game.language.translations.values() for form in forms)
        yield self.templates.text(CUSTOM_CSS)

    @cached_property
    def _shared(self) -> dict[str, Any]:
        game = self.game
        sheet = next(iter(game.sheets), None) if self.pdf else None
        return {
            "site": self.settings,
            "game": game,
            "pdf": self.pdf,
            "paths": paths,
            "picture": sheet and paths.sheet_picture(game.id, sheet),
            "about_pages": paths.about_pages(game),
            "fingerprint": fingerprints(game).game,
            "fonts": {face: quote(path) for face, path in self._fonts.items() if face != "heading"},
            "theme": page_theme(game, self._fonts.get("heading", "")),
        }

    def _page(self, template: str, path: str, pieces: Iterable[Html], **context: Any) -> bytes:
        base = _UP * (path.count("/") - 1)
        terms = list(dict.fromkeys(term for piece in pieces for term in piece.terms))
        for term in terms:
            terms += [inner for inner in self._definition(term, base).terms if inner not in terms]
        popovers = [(term_id(term), term, self._definition(term, base).markup) for term in terms]
        place: dict[str, Any] = {
            "path": path,
            "base": base,
            "root": base + _UP,
            "popovers": popovers,
        }
        place["kin"] = kin_links(self.game, path)
        html = self.templates.render(
            f"web/{template}.html", self.game.language, **self._shared | place | context
        )
        return directed(html, self.game.right_to_left)


def _picture(file: Path) -> bytes:
    return read_picture(file).data
