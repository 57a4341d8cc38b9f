"""Tells a game's changes as errata: each edit first, and what follows from it folded under it.

    Squad men: was 12, now 10
      §5.1 A full company: was 126, now 108
      §5.2 Forming up: changes in many cases, such as …

What follows from several edits cannot be put down to one of them, so it comes last.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

from refgen.audit.changes import Change, GameChanges, RuleChanges, TextChange, ValueChange
from refgen.checks.tried import Tried
from refgen.language.catalogue import ENGLISH, Language
from refgen.language.spelling import ref_words

# A rule that only follows from others is told in full up to this many lines, else by one of them.
FEW_LINES = 6
# An edited rule is cut short after this many, unless all are asked for.
MOST_LINES = 40
_NO_CHANGE = "No answer has changed."
Changed = ValueChange | RuleChanges | TextChange


@dataclass
class Erratum:
    text: str
    under: list[Erratum] = field(default_factory=list)


class _Errata:
    def __init__(self, game: GameChanges, most: int | None, language: Language) -> None:
        self.game, self.most, self.language, self.say = game, most, language, language.say
        self.named: dict[str, ValueChange | RuleChanges] = {v.value: v for v in game.values}
        self.named |= {rule.rule: rule for rule in game.rules}
        self._roots: dict[str, set[str]] = {}

    def entries(self) -> Iterator[Erratum]:
        game = self.game
        if game.status in ("added", "removed"):
            yield Erratum(f"The game was {game.status}.")
        rules = sorted(game.rules, key=lambda rule: _section_order(rule.ref))
        following: dict[frozenset[str], list[Erratum]] = {}
        every: list[Changed] = [*game.values, *game.texts, *rules]
        for each in every:
            if not _is_root(each):
                roots = frozenset(self._behind(each))
                following.setdefault(roots, []).extend(map(Erratum, self._lines(each)))
        for each in every:
            if _is_root(each):
                yield from self._root(each, following.pop(frozenset([_name(each)]), []))
        for roots, under in following.items():
            titles = self._titles(roots)
            yield Erratum(
                self.say("The changes to {titles} together affect:", titles=titles), under
            )

    def _behind(self, changed: Changed) -> set[str]:
        """The edits that it follows from, however many steps away."""
        for name in changed.causes:
            if name not in self._roots:
                cause = self.named[name]
                self._roots[name] = self._behind(cause) | ({name} if _is_root(cause) else set())
        return {root for name in changed.causes for root in self._roots[name]}

    def _titles(self, names: set[str] | frozenset[str]) -> str:
        titles = (each.title for name, each in self.named.items() if name in names)
        return self.language.listed(titles, most=99)

    def _root(self, root: Changed, under: list[Erratum]) -> Iterator[Erratum]:
        own = [Erratum(line) for line in self._lines(root)]
        if root.causes:
            titles = self._titles(self._behind(root))
            how = self.say("also changes through {titles}", titles=titles)
            own.append(Erratum(self._under(root, how)))
        if under and len(own) != 1:
            own.append(Erratum(self.say("The changes to {title} also affect:", title=root.title)))
        if under:
            own[-1].under = under
        yield from own

    def _lines(self, changed: Changed) -> list[str]:
        if isinstance(changed, RuleChanges):
            return list(self._rule_lines(changed))
        return [self._under(changed, changed.how)]

    def _under(self, changed: Changed, words: str) -> str:
        return f"{self.language.label(_heading(changed))} {words}"

    def _rule_lines(self, rule: RuleChanges) -> Iterator[str]:
        title, most, say, language = _heading(rule), self.most, self.say, self.language
        if rule.status == "added":
            yield self._under(rule, say("this rule was added"))
        elif rule.status == "removed":
            yield self._under(rule, say("this rule was removed"))
        if rule.edits:
            yield from (change.line(title, language) for change in rule.edits)
            if most:
                return
        changes = _by_case(rule.changes)
        if most and not _is_root(rule) and (changes[FEW_LINES:] or rule.sampled is not None):
            yield self._summary(changes, rule)
            return
        yield from (change.line(title, language) for change in changes[:most])
        if most and (more := len(changes[most:])):
            rest = language.count("and {count} more change", "and {count} more changes", more)
            yield self._under(rule, rest)
        if rule.sampled is not None:
            found = say("there may be more changes") if rule.changes else say("no change was found")
            yield self._under(rule, f"{self._sample(rule.tried)}; {found}")

    def _sample(self, tried: Tried) -> str:
        count, figure = self.language.count, self.language.figure
        cases, played = tried.cases + tried.played, figure(tried.played)
        if cases == tried.of:
            return count(
                "{played} of {count} case compared with only some rolls",
                "{played} of {count} cases compared with only some rolls",
                cases,
                played=played,
            )
        own = count(
            "only {count} sampled case compared", "only {count} sampled cases compared", cases
        )
        if tried.of:
            own = self.say(
                "only {tried} of {all} cases compared", tried=figure(cases), all=figure(tried.of)
            )
        rolls = self.say(
            "{sample}, {played} of them with only some rolls", sample=own, played=played
        )
        return rolls if tried.played else own

    def _summary(self, changes: list[Change], rule: RuleChanges) -> str:
        sample = "" if rule.sampled is None else f" ({self._sample(rule.tried)})"
        if not changes:
            return self._under(rule, self.say("no change was found") + sample)
        plainest = min(changes, key=lambda change: (not change.where, len(change.line(""))))
        # Translators: {sample} is empty, or a remark in brackets after a space.
        return self.say(
            "{title} changes too{sample}. For example, {change}",
            title=_heading(rule),
            sample=sample,
            change=plainest.line("", self.language) if plainest.where else plainest.told,
        )


def _is_root(changed: Changed) -> bool:
    return not changed.causes or (isinstance(changed, RuleChanges) and changed.edited)


def _name(changed: Changed) -> str:
    if isinstance(changed, TextChange):
        return ""
    return changed.rule if isinstance(changed, RuleChanges) else changed.value


def _heading(changed: Changed) -> str:
    ref = "" if isinstance(changed, ValueChange) else changed.ref
    return f"{ref_words(ref)} {changed.title}".lstrip()


def _section_order(ref: str) -> tuple[bool, list[str]]:
    """As in the rulebook: 5.2 before 5.10, and rules with no number last."""
    return not ref, [part.zfill(9) for part in re.findall(r"\d+|[^\W\d]+", ref)]


def _by_case(changes: list[Change]) -> list[Change]:
    """One line for all that changed in the same case."""
    found = []
    for where, run in groupby(changes, key=lambda change: change.where):
        same = list(run)
        together = Change(where, "", "; ".join(change.told for change in same))
        found += [together] if where else same
    return found


def errata(game: GameChanges, most: int | None, language: Language) -> list[Erratum]:
    """`language` is the one in which the changes were found."""
    return [*_Errata(game, most, language).entries()]


def _outline(entries: list[Erratum], depth: int = 0) -> Iterator[tuple[str, str]]:
    """Each line, with its indent."""
    for entry in entries:
        yield "  " * depth, entry.text
        yield from _outline(entry.under, depth + 1)


def _lines(game: GameChanges, most: int | None) -> list[tuple[str, str]]:
    return [*_outline(errata(game, most, ENGLISH))]


def as_text(games: list[GameChanges], most: int | None) -> str:
    parts = [
        "\n  ".join([game.heading, *(indent + text for indent, text in lines)])
        for game in games
        if (lines := _lines(game, most))
    ]
    return "\n\n".join(parts or [_NO_CHANGE])


def as_markdown(games: list[GameChanges], most: int | None) -> str:
    """An errata page, which can also be put in a game's folder as a prose page."""
    parts = []
    for game in games:
        refs = {rule.ref for rule in game.rules if rule.status != "removed"}
        refs |= {text.ref for text in game.texts}
        if lines := _lines(game, most):
            bullets = (f"{indent}- {_escaped(text, refs)}" for indent, text in lines)
            parts += [f"## {_escaped(game.heading, refs)}", "\n".join(bullets)]
    return "\n\n".join(["# Errata", *(parts or [_NO_CHANGE])])


def _escaped(text: str, refs: set[str]) -> str:
    """Markdown's marks and refgen's own, as plain characters. These section numbers stay links."""
    text = re.sub(r"[\\`*_\[\]<>{}#|~^&]|:(?=[a-z])|^[-+]", r"\\\g<0>", " ".join(text.split()))
    text = re.sub(r"^(\d+)([.)])", r"\1\\\2", text)
    return re.sub(r"§(?=(\S*))", lambda found: "§" if found[1] in refs else "&sect;", text)
