"""What differs between two versions of a game, and how that is told."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from refgen.problems import counted, listed

Status = Literal["added", "removed", "changed", "same"]


@dataclass(frozen=True)
class Change:
    # The inputs, in words; empty when it holds for all of them.
    where: str
    # What changed; empty when it is the rule's one answer.
    subject: str
    # Such as "was 2 turns, now 1".
    how: str

    def line(self, title: str) -> str:
        head = ", ".join(filter(None, [title, self.where]))
        return f"{head}: {' '.join(filter(None, [self.subject, self.how]))}"


@dataclass
class RuleChanges:
    rule: str
    title: str
    ref: str
    status: Status
    changes: list[Change] = field(default_factory=list)
    # The values and called rules behind it that changed.
    through: list[str] = field(default_factory=list)
    # The number of cases tried, when that was not all of them.
    sampled: int | None = None


@dataclass
class GameChanges:
    game: str
    title: str
    status: Status
    versions: tuple[str, str] = ("", "")
    rules: list[RuleChanges] = field(default_factory=list)

    @property
    def heading(self) -> str:
        old, new = self.versions
        return f"{self.title}, {old} to {new}" if old and new and old != new else self.title


def game_lines(game: GameChanges, most: int | None) -> Iterator[str]:
    if game.status in ("added", "removed"):
        yield f"The game was {game.status}."
    for rule in game.rules:
        yield from _rule_lines(rule, most)


def _rule_lines(rule: RuleChanges, most: int | None) -> Iterator[str]:
    if rule.status in ("added", "removed"):
        yield f"{rule.title}: this rule was {rule.status}"
    yield from (change.line(rule.title) for change in rule.changes[:most])
    if most and (more := len(rule.changes[most:])):
        yield f"{rule.title}: and {counted(more, 'more change')}"
    if rule.changes and rule.through:
        yield f"{rule.title}: changed through {listed(rule.through)}"
    if rule.sampled is not None:
        found = "there may be more changes" if rule.changes else "no change was found"
        yield f"{rule.title}: only {counted(rule.sampled, 'sampled case')} compared; {found}"


def as_text(games: list[GameChanges], most: int | None) -> str:
    parts = [
        "\n  ".join([game.heading, *lines])
        for game in games
        if (lines := list(game_lines(game, most)))
    ]
    return "\n\n".join(parts or ["No answer has changed."])


def as_markdown(games: list[GameChanges], most: int | None) -> str:
    """An errata page, which can also be put in a game's folder as a prose page."""
    parts = [
        "\n".join([f"## {_escaped(game.heading)}\n", *(f"- {_escaped(line)}" for line in lines)])
        for game in games
        if (lines := list(game_lines(game, most)))
    ]
    return "\n\n".join(["# Errata", *(parts or ["No answer has changed."])])


def _escaped(text: str) -> str:
    """Markdown's marks and refgen's own, as plain characters."""
    text = re.sub(r"[\\`*_\[\]<>{}#|~^&]|:(?=[a-z])|^[-+]", r"\\\g<0>", " ".join(text.split()))
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", text).replace("§", "&sect;")
