"""What stands where on each page of a document. Lengths are in mm, and type sizes in points."""

from collections.abc import Sequence
from dataclasses import field

from refgen.frozen import frozen
from refgen.model.themes import Theme
from refgen.print.placing.imposition import CropMark


@frozen
class Setting:
    """Some HTML at its place on a page."""

    # The id of the card, or a name with a space in it for anything else.
    id: str
    html: str = field(repr=False)
    width: float
    size: float
    x: float = 0.0
    y: float = 0.0
    # How tall it may be without running into something.
    room: float = 0.0
    # How tall a card's box is made, if its words leave it shorter.
    least: float = 0.0


@frozen
class Side:
    settings: Sequence[Setting]
    crop_marks: Sequence[CropMark] = ()


@frozen
class Document:
    title: str
    # "sheet", "deck" or "picture"; it is the class of the document's body.
    kind: str
    floor: float
    theme: Theme
    width: float = 0.0
    height: float = 0.0
    sides: Sequence[Side] = ()
    # False where whatever stood on the back of a page would be cut up with it.
    has_backs: bool = True

    @property
    def settings(self) -> list[Setting]:
        return [setting for side in self.sides for setting in side.settings]
