"""What differs between two versions of a game."""

from dataclasses import asdict, dataclass, field
from typing import Literal

from refgen.checks.tried import Tried
from refgen.frozen import frozen
from refgen.language.catalogue import ENGLISH, Language

# "unproved": it was edited, and a sample of its cases showed no other answer.
Status = Literal["added", "removed", "changed", "unproved", "same"]


@frozen
class Change:
    # The inputs, in words; empty when it holds for all of them.
    where: str
    # What changed; empty when it is the rule's one answer.
    subject: str
    # Such as "was 2 turns, now 1".
    how: str

    @property
    def told(self) -> str:
        return " ".join(filter(None, [self.subject, self.how]))

    def line(self, title: str, language: Language = ENGLISH) -> str:
        return f"{language.label(', '.join(filter(None, [title, self.where])))} {self.told}"


@dataclass
class ValueChange:
    value: str
    title: str
    how: str
    # Here and below: the names of the changed values and rules that it uses.
    causes: list[str]


@dataclass
class TextChange:
    """A sentence whose {{ }} print something else, under the title of its card, rule or page."""

    title: str
    ref: str
    how: str
    causes: list[str]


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
    tried: Tried = field(default=Tried(0, None))
    causes: list[str] = field(default_factory=list)
    # Whether its own definition differs, and not only what it uses.
    edited: bool = True
    # For modifiers, the printed lines that account for `changes`.
    edits: list[Change] = field(default_factory=list)


@dataclass
class GameChanges:
    game: str
    title: str
    status: Status
    versions: tuple[str, str] = ("", "")
    rules: list[RuleChanges] = field(default_factory=list)
    values: list[ValueChange] = field(default_factory=list)
    texts: list[TextChange] = field(default_factory=list)

    @property
    def heading(self) -> str:
        old, new = self.versions
        return f"{self.title}, {old} to {new}" if old and new and old != new else self.title

    def for_json(self) -> dict[str, object]:
        found = asdict(self)
        for rule in found["rules"]:
            del rule["edited"], rule["edits"], rule["tried"]["played"]
        return found
