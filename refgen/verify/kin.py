"""Checks what a page says of its language, its game's variants, and what a variant changes."""

import posixpath
from collections.abc import Iterator
from urllib.parse import unquote

from selectolax.lexbor import LexborHTMLParser, LexborNode

from refgen.audit.errata import Erratum
from refgen.audit.variants import differences
from refgen.model.family import Relative
from refgen.model.game import GameModel
from refgen.output import paths
from refgen.verify.read.html import visible_text
from refgen.verify.read.text import Mismatch, folded, quote
from refgen.verify.read.visibility import is_shown


def check_kin(game: GameModel, path: str, page: LexborHTMLParser, optional: bool) -> None:
    """With `optional` the page's frame is the project's own, and may have none of the links."""
    root = page.css_first("html")
    stated = (root and root.attributes.get("lang")) or ""
    if game.kin.languages and stated != game.about.language and (stated or not optional):
        raise Mismatch(f"The page's language is '{stated}', not '{game.about.language}'.")
    for name, relatives in (("variants", game.kin.variants), ("languages", game.kin.languages)):
        links = [link for link in page.css(f".kin .{name} a") if is_shown(link)]
        if links or not optional:
            found = [(visible_text(a), _target(path, a), "aria-current" in a.attrs) for a in links]
            due = [(r.title, _same_page(game, path, r), r.id == game.id) for r in relatives]
            _compare(f"the links to the {name}", [*map(_link, found)], [*map(_link, due)])
    for tagged in (page.css(".kin .languages a"), page.css("link[rel=alternate][hreflang]")):
        if tagged or not optional:
            found_tags = [f"{n.attrs.get('hreflang')} {_tail(path, n)}" for n in tagged]
            due_tags = [f"{r.language} {_same_page(game, path, r)}" for r in game.kin.languages]
            _compare("the languages by hreflang", found_tags, due_tags)
    changes = [_target(path, link) for link in page.css(".kin .changes") if is_shown(link)]
    if changes or not optional:
        wanted = [paths.about_page(game.id, "changes")] * bool(game.kin.variant)
        _compare("the link to what changes", changes, wanted)


def _link(link: tuple[str, str, bool]) -> str:
    words, target, is_current = link
    return f"{words} → {target}{' (shown as this page)' * is_current}"


def _target(path: str, link: LexborNode) -> str:
    address = unquote(link.attributes.get("href") or "")
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), address))


def _tail(path: str, link: LexborNode) -> str:
    """On a hosted site the address is a whole one, and it ends in the page's path."""
    return "/".join(_target(path, link).split("/")[-1 - path.count("/") :])


def _same_page(game: GameModel, path: str, other: Relative) -> str:
    own = path[len(game.id) + 1 :]
    return f"{other.id}/{own if other.pages is None or own in other.pages else 'index.html'}"


def _compare(what: str, found: list[str], due: list[str]) -> None:
    for index in range(max(len(found), len(due))):
        printed, meant = ("".join(each[index : index + 1]) for each in (found, due))
        if folded(printed) != folded(meant):
            raise Mismatch(f"Among {what} there should be {quote(meant)}, not {quote(printed)}.")


def check_changes(game: GameModel, page: LexborHTMLParser) -> None:
    """Each line, at its depth, against a comparison of the two engines that is made afresh."""
    assert game.versions
    changes, say, kin = differences(*game.versions), game.language.say, game.kin
    due = [say("What changes")]
    due += [
        say("“{variant}” differs from “{base}” in these ways.", variant=kin.variant, base=kin.base)
    ]
    due += [say("Values and answers"), *_outline(changes.errata, 1)]
    due += [] if changes.errata else [say("No answer has changed.")]
    due += [say("Cards that differ")] * bool(changes.cards)
    due += [f"• {game.cards[id].title}" for id in changes.cards]
    due += [say("Cards that are left out")] * bool(changes.gone)
    due += [f"• {title}" for title in changes.gone]
    lines = page.css('[id="page.changes"] :is(h1, h2, p, li:not(:has(p)))')
    found = ["• " * _depth(line) + visible_text(line) for line in lines if is_shown(line)]
    _compare("the changes", found, due)


def _outline(errata: list[Erratum], depth: int) -> Iterator[str]:
    for each in errata:
        yield "• " * depth + each.text
        yield from _outline(each.under, depth + 1)


def _depth(node: LexborNode | None) -> int:
    return (node.tag == "li") + _depth(node.parent) if node else 0
