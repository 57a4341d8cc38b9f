"""Says what takes a sheet past its budget of sides."""

from refgen.print.fitting.measurer import millimetres
from refgen.print.placing.columns import GAP, Frame
from refgen.print.placing.pieces import Placed
from refgen.problems import listed

Sides = list[list[Placed]]


def excess(runs: list[Sides], budget: int, frame: Frame) -> str:
    """The least that must go. A run is the sides between one `new_page` and the next."""
    if len(runs) > budget:
        return f"Its 'new_page' entries alone make {len(runs)}. Raise 'pages' or remove one."
    length, names = 0.0, []
    for run, count in zip(runs, _kept(runs, budget), strict=True):
        if over := [placed for side in run[count:] for placed in side]:
            length += _length(over) - _room_left(run[count - 1], over[0].piece.card.width, frame)
            names += [f"'{id}'" for id in (each.piece.card.id for each in over) if " " not in id]
    return (
        f"It runs over by {millimetres(length)} of column, with {listed(dict.fromkeys(names))}. "
        "Raise 'pages', shorten or move a card, or lower 'min_type_size'."
    )


def surplus_pages(runs: list[Sides], budget: int) -> set[int]:
    """The numbers of the sides that `excess` tells of."""
    counts = zip(runs, _kept(runs, budget), strict=True)
    is_over = (index >= count for run, count in counts for index in range(len(run)))
    return {page for page, over in enumerate(is_over, 1) if over}


def _kept(runs: list[Sides], budget: int) -> list[int]:
    """How many sides of each run may stay. The emptiest last side goes first."""
    if len(runs) > budget:
        return [int(index < budget) for index in range(len(runs))]
    kept = [len(run) for run in runs]
    while sum(kept) > budget:
        longer = (index for index, count in enumerate(kept) if count > 1)
        kept[min(longer, key=lambda index: _length(runs[index][kept[index] - 1]))] -= 1
    return kept


def _length(side: list[Placed]) -> float:
    return sum(placed.piece.height + GAP for placed in side)


def _room_left(side: list[Placed], width: float, frame: Frame) -> float:
    """The most that a card of this width could have had at the foot of a side."""
    ends = []
    for column in range(frame.columns):
        middle = column * (frame.column_width + GAP) + GAP
        inside = (each for each in side if each.x < middle < each.x + each.piece.card.width)
        ends.append(max((each.bottom for each in inside), default=0.0))
    return frame.height - (max(ends) if width > frame.column_width + GAP else min(ends))
