"""How a game looks, as against what it says."""

from pathlib import Path

from refgen.frozen import frozen

STYLES = ("cards", "ledger", "compact")


@frozen
class Theme:
    style: str = STYLES[0]
    # For the cards that name no colour. Without it they take the palette's in turn.
    colour: str = ""
    # Names among the game's pictures.
    logo: str = ""
    background: str = ""
    capitals: bool = False


@frozen
class FontFile:
    path: Path
    # Which font of a collection.
    index: int = 0
