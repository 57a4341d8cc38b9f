"""Where a game stands among the variants and languages that are made from one folder."""

from dataclasses import dataclass, field
from typing import NamedTuple

from refgen.frozen import frozen
from refgen.problems import Place

# Stands beside whatever a variant prints differently from its base.
CHANGED = "◆"


class Relative(NamedTuple):
    id: str
    # What a link to it says.
    title: str
    language: str
    # Its pages, by their paths in its own folder. None where they are the same as this game's.
    pages: tuple[str, ...] | None = None


@frozen
class Kin:
    """Each list has the game itself in it, or is empty when there is no other."""

    # The id of the game that all of them are made from.
    root: str = ""
    # For a variant: its own title, and that of the game or variant that it changes.
    variant: str = ""
    base: str = ""
    # The variants in this language, and the languages of this variant.
    variants: tuple[Relative, ...] = ()
    languages: tuple[Relative, ...] = ()


class ProseMarks(NamedTuple):
    # The paragraphs, bullets and rows that are reworded, and how many the text has in all.
    passages: frozenset[int]
    of: int
    # The {{ }}, as they are typed but without spaces, that now give something else.
    values: frozenset[str]


@dataclass
class Marks:
    """What a variant prints differently from its base, in terms that hold for every language."""

    # What the base is called, in the language of the game that is being marked.
    base: str = ""
    # By where the text is written.
    prose: dict[Place, ProseMarks] = field(default_factory=dict)
    # By rule: the number of a row, and that of an output.
    cells: dict[str, set[tuple[int, int]]] = field(default_factory=dict)
    # By card, the numbers of the blocks that are marked in their titles.
    blocks: dict[str, set[int]] = field(default_factory=dict)
    # The cards that are marked in their bands.
    cards: set[str] = field(default_factory=set)
