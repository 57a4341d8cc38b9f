"""Checks the pages of a game: its cards, its prose pages, the glossary and the rulings."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property, partial
from hashlib import blake2b
from itertools import pairwise

from selectolax.lexbor import LexborHTMLParser, LexborNode

from refgen.engine import Engine
from refgen.model.cards import Card
from refgen.model.prose import Term
from refgen.output import paths
from refgen.plan.fingerprints import fingerprints
from refgen.plan.notes import ruling_mark
from refgen.problems import RuleError
from refgen.values.rich import elements
from refgen.verify.blocks.cursor import Cursor
from refgen.verify.blocks.kinds import check_notes, check_terms
from refgen.verify.blocks.proof import Proof
from refgen.verify.cards import DueCards, ReadCard, mentions, named
from refgen.verify.details import DetailCheck
from refgen.verify.index import check_glossary, check_index, check_rulings, take_citations
from refgen.verify.kin import check_changes, check_kin
from refgen.verify.links import Links
from refgen.verify.read.html import read_links, read_parts, visible_text
from refgen.verify.read.parts import Part, ReadLine, ReadLink, leaves
from refgen.verify.read.text import Mismatch, as_read, folded, quote
from refgen.verify.read.visibility import is_shown
from refgen.verify.spots import Spots, check_ways_back


class PageChecker:
    """Markup that has been proved on one page is not proved again on the next."""

    def __init__(self, engine: Engine, own_templates: bool, own_frame: bool = False) -> None:
        self.engine, self.game, self._own_frame = engine, engine.game, own_frame
        self.counts: Counter[str] = Counter()
        self.cards_at_fault: dict[str, list[int]] = {}
        self._faults: list[str] = []
        self._cards: dict[bytes, tuple[Card, Counter[str]]] = {}
        self._definitions: dict[tuple[int, str], str] = {}
        self._details = DetailCheck(self.game, Links(self.game), own_templates)
        self._spots = Spots(self.game)
        # The term that each popover's id has stood for.
        self._terms: dict[str, str] = {}

    def faults(self, path: str, page: LexborHTMLParser) -> list[str]:
        self._faults, self._links = [], Links(self.game, path)
        self._details.links, self._depth = self._links, path.count("/")
        self._details.opened.clear()
        game, articles = self.game, page.css("article")
        id = path.removeprefix(f"{game.id}/").removesuffix(".html")
        with self._noting():
            if path == paths.game_page(game.id) or id in game.cards:
                self._check_cards(path, articles, [id] if id in game.cards else list(game.cards))
            elif id in game.pages:
                own = game.pages[id]
                self._check_prose(articles, own.title, lambda proof: proof.prose(own.prose))
            elif path == paths.about_page(game.id, "glossary"):
                self._check_prose(articles, "", self._glossary)
                check_glossary(game, page)
            elif path == paths.about_page(game.id, "rulings"):
                take_citations(game, page, self._links, self._spots)
                self._check_prose(articles, "", self._rulings)
                check_rulings(game, page, self._links)
            else:
                self._check_cards(path, articles, [])
            if path == paths.about_page(game.id, "checked"):
                self._check_fingerprints(page)
            elif path == paths.about_page(game.id, "index"):
                check_index(game, page, self._links, self._spots, self._terms)
                for words in page.css(".index#words"):
                    self.counts["index line"] += self._spots.check_words(words)
            elif path == paths.about_page(game.id, "changes"):
                check_changes(game, page)
        with self._noting():
            check_kin(game, path, page, self._own_frame)
        if articles and (id in game.cards or id in game.pages):
            self._spots.read(id, articles[0])
        with self._noting():
            self._check_titles(page)
        with self._noting():
            self._check_definitions(page)
        self.counts["page"] += 1
        return self._faults

    @contextmanager
    def _noting(self) -> Iterator[None]:
        try:
            yield
        except (Mismatch, RuleError) as fault:
            self._faults.append(str(fault)[:1].upper() + str(fault)[1:])

    def _check_cards(self, path: str, articles: list[LexborNode], ids: list[str]) -> None:
        due = DueCards(self.engine, ids, self._details)
        for index, article in enumerate(articles):
            known = len(self._faults)
            with self._noting():
                self._check_card(article, due)
            if self._faults[known:]:
                self.cards_at_fault.setdefault(path, []).append(index)
        self._faults += due.missing()

    def _check_card(self, article: LexborNode, due: DueCards) -> None:
        key = blake2b((article.html or "").encode(), digest_size=16).digest()
        if key in self._cards and self._cards[key][0].id in due.wanted:
            card, counts = self._cards[key]
            due.strike(card)
        else:
            printed = ReadCard(self.game.language, read_parts(article))
            card = due.identify(printed, article.attributes.get("id"))
            due.strike(card)
            counts = due.check(card, printed)
            check_ways_back(article)
            self._cards[key] = card, counts
        if not is_shown(article):
            raise Mismatch(f"{named(card)} is hidden, or in markup that may hide it.")
        self.counts.update(counts)

    def _check_prose(
        self, articles: list[LexborNode], title: str, check: Callable[[Proof], None]
    ) -> None:
        shown = [article for article in articles if is_shown(article)]
        if len(shown) != 1 or articles[1:]:
            raise Mismatch(f"This page should show one article, and shows {len(shown)}.")
        printed = ReadCard(self.game.language, read_parts(shown[0]))
        if title and not mentions(printed.band, title):
            raise Mismatch(f"The title should be {quote(title)}, not {quote(printed.band)}.")
        self.counts.update(self._prove([*printed.sections, printed.strays], printed.links, check))

    def _prove(
        self, sections: list[Sequence[Part]], links: list[ReadLink], check: Callable[[Proof], None]
    ) -> Counter[str]:
        self._details.start()
        check(proof := Proof(self.engine, Cursor(sections), ruling_mark, self._details))
        proof.cursor.finish()
        self._links.check(links, self._details.linked)
        return proof.counts

    def _check_titles(self, page: LexborHTMLParser) -> None:
        """Of the links around the cards. A <small> word such as "Next" may lead in to one."""
        links = page.css("a[href]:not(section a, [popover] a, .index a)")
        self._links.check_titles(
            ReadLink(link.text(deep=False), link.attributes["href"] or "") for link in links
        )

    def _rulings(self, proof: Proof) -> None:
        for ruling in self.game.rulings.values():
            check_notes(proof, [ruling])
            if ruling.why:
                proof.line(proof.phrase(ruling.why), f"the reasons for the ruling '{ruling.name}'")

    def _glossary(self, proof: Proof) -> None:
        terms = self.game.terms
        names = sorted(terms, key=self.game.language.order)
        check_terms(proof, {name: terms[name] for name in names})

    def _check_definitions(self, page: LexborHTMLParser) -> None:
        """Each term must open its own definition."""
        defined: dict[str | None, str] = {}
        for node in page.css("[popover]"):
            defined.setdefault(node.attributes.get("id"), self._defined(node))
            self._terms[node.id or ""] = defined[node.id]
            self.counts["definition"] += 1
        for button in page.css("article [popovertarget]"):
            shown, term = visible_text(button), defined.get(button.attributes["popovertarget"])
            if (folded(shown), term) not in self._uses and not _spells(shown, term):
                opened = f"the definition of '{term}'" if term else "no definition"
                raise Mismatch(f"The term {quote(shown)} opens {opened}.")
        for id, name in sorted(self._details.opened):
            if defined.get(id, name) != name:
                raise Mismatch(f"The term '{name}' opens the definition of '{defined[id]}'.")

    def _defined(self, node: LexborNode) -> str:
        """The term that a popover defines."""
        # The same address leads elsewhere from another folder.
        markup = self._depth, node.html or ""
        if markup not in self._definitions:
            parts, text = read_parts(node), visible_text(node)
            for name in (name for name in self.game.terms if folded(text).startswith(folded(name))):
                with suppress(Mismatch):
                    check = partial(check_terms, terms={name: self.game.terms[name]})
                    self._prove([parts], read_links(node), check)
                    return self._definitions.setdefault(markup, name)
            raise Mismatch(f"The definition {quote(text)} is not the glossary's.")
        return self._definitions[markup]

    @cached_property
    def _uses(self) -> set[tuple[str, str]]:
        marks = (mark for prose in self.game.prose for mark in prose.marks)
        uses = {(folded(mark.shown), mark.name) for mark in marks if isinstance(mark, Term)}
        terms = (each for each in elements(self.game.rich) if each.tag == "term")
        return uses | {(folded(as_read(term.children)), term.target) for term in terms}

    def _check_fingerprints(self, page: LexborHTMLParser) -> None:
        """The list that a player holds a printout against."""
        game, prints = self.game, fingerprints(self.game)
        parts = leaves(read_parts(page.body) if page.body else ())
        before: dict[str, list[str]] = {}
        for earlier, line in pairwise(part.text for part in parts if isinstance(part, ReadLine)):
            before.setdefault(folded(line), []).append(earlier)
        wanted = [("", prints.game)]
        wanted += [(sheet.title, prints.sheet(sheet)) for sheet in game.sheets.values()]
        wanted += [(card.title, prints.card(card)) for card in game.cards.values()]
        for title, own in wanted:
            # The first release's template gives the code without the word before it.
            forms = own, folded(game.language.say("Data {fingerprint}", fingerprint=own))
            labels = (line for form in forms for line in before.get(form, ()))
            if not any(not title or mentions(line, title) for line in labels):
                name = quote(title or game.about.title)
                raise Mismatch(f"The fingerprint of {name} should be listed as {own}.")


def _spells(shown: str, term: str | None) -> bool:
    """A term may open its definition wherever it stands, marked by the author or not."""
    name = folded(term or "").casefold()
    return term is not None and folded(shown).casefold() in (name, f"{name}s")
