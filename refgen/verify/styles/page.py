"""Checks a page's cards under its style sheets, in each situation that those tell apart."""

from collections.abc import Container, Iterator, Sequence
from pathlib import Path

from selectolax.lexbor import LexborHTMLParser, LexborNode

from refgen.problems import Problems
from refgen.verify.read.text import quote
from refgen.verify.styles.cascade import Look
from refgen.verify.styles.harms import Harm, harms
from refgen.verify.styles.outline import Likeness, Outline
from refgen.verify.styles.rules import Declaration, RuleReader, StyleRule
from refgen.verify.styles.situations import DARK, Situation, situations
from refgen.verify.styles.sources import SiteStyles, StyleSheet


class StyleChecker:
    """For all the pages of a game that have these sheets. Each of its lines is blamed once."""

    def __init__(
        self, sheets: Sequence[StyleSheet], site: SiteStyles, out: Path, cased: Container[str]
    ) -> None:
        rules = RuleReader(site, out).read(sheets)
        self._authors = {rule for rule in rules if any(each.place for each in rule.declarations)}
        self._outline = Outline(rules, cased)
        self._looks: dict[tuple[Look | None, Likeness, tuple[StyleRule, ...], bool], Look] = {}
        self._seen: dict[tuple[Likeness, Situation], Look] = {}
        self._judged: set[Look] = set()
        self._blamed: set[tuple[object, bool]] = set()

    def check(self, page: LexborHTMLParser, problems: Problems) -> None:
        kinds = self._outline.new_kinds(page) if self._authors else {}
        for kind, node in kinds.items():
            rules = {rule for above in _lineage(kind) for rule in above.traits.rules}
            whens = [rule.when for rule in rules & self._authors]
            for situation in situations(whens) if whens else ():
                for harm in self._harms(kind, situation):
                    self._report(harm, node, situation, problems)

    def _look(self, kind: Likeness, situation: Situation) -> Look:
        """Situations that make no difference to an element share one look, which is judged once."""
        if (kind, situation) not in self._seen:
            parent = self._look(kind.parent, situation) if kind.parent else None
            rules = tuple(rule for rule in kind.traits.rules if rule.when.holds(situation))
            key = parent, kind, rules, DARK in situation.facts
            if key not in self._looks:
                own = [rule for rule in rules if not rule.selector.part]
                self._looks[key] = Look(parent, kind.traits, own, key[-1])
            self._seen[kind, situation] = self._looks[key]
        return self._seen[kind, situation]

    def _harms(self, kind: Likeness, situation: Situation) -> Iterator[Harm]:
        look = self._look(kind, situation)
        if look in self._judged:
            return
        self._judged.add(look)
        yield from harms(look)
        rules = [rule for rule in kind.traits.rules if rule.when.holds(situation)]
        for part in sorted({rule.selector.part for rule in rules} - {""}):
            own = [rule for rule in rules if rule.selector.part == part]
            yield from harms(Look(look, kind.traits, own, look.dark, part))

    def _report(self, harm: Harm, node: LexborNode, when: Situation, problems: Problems) -> None:
        line: Declaration = max(harm.blame, key=lambda each: each.order)
        # Colours that were chosen by day, or for a page at rest, still serve most readers.
        mild = harm.only_colour and bool(when.facts)
        if {(line.place, False), (line.place, mild)} & self._blamed or not line.place:
            return
        self._blamed.add((line.place, mild))
        words = node.text(separator=" ").strip() or node.attributes.get("alt") or "a drawing"
        message = f"The rule {quote(line.heading)} {harm.deed.format(quote(_short(words)))}"
        message += _where(node) + (
            f", with {' and '.join(sorted(when.facts))}" if when.facts else ""
        )
        if mild:
            advice = " Give colours for that too." if DARK in when.facts else ""
            problems.warn(line.place, "illegible", f"{message}.{advice}")
        else:
            problems.error(
                line.place, "illegible" if harm.only_colour else "mismatch", f"{message}."
            )


def _lineage(kind: Likeness | None) -> Iterator[Likeness]:
    while kind:
        yield kind
        kind = kind.parent


def _short(words: str) -> str:
    plain = " ".join(words.split())
    return plain if len(plain) <= 50 else plain[:47] + "..."


def _where(node: LexborNode | None) -> str:
    while node is not None and node.tag != "article":
        node = node.parent
    heading = node and (node.css_first(".title") or node.css_first("h1, h2"))
    return f" in {quote(heading.text())}" if heading else ""
