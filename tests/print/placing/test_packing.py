"""Packing, on lengths alone."""

import random
from itertools import combinations, pairwise

import pytest

from refgen.print.placing.columns import IN_ORDER, ORDERLY, TIGHT, Frame
from refgen.print.placing.packing import pack, untidiness, used
from refgen.print.placing.pieces import CardPiece, Cut, Measured

TWO = Frame(194, 260, 2)


def cards(frame, heights, wide=()):
    """Cards that may be cut every 5 mm, repeating 10 mm of title."""
    return [
        CardPiece(
            Measured(
                str(number),
                "",
                frame.width if number in wide else frame.column_width,
                9,
                height,
                tuple(Cut(y, y, 10, 1) for y in range(20, int(height) - 5, 5)),
            )
        )
        for number, height in enumerate(heights)
    ]


def columns(side):
    xs = sorted({placed.x for placed in side})
    return [[int(placed.piece.card.id) for placed in side if placed.x == x] for x in xs]


def overlap(one, other):
    across = one.x < other.x + other.piece.card.width and other.x < one.x + one.piece.card.width
    return across and one.y < other.bottom and other.y < one.bottom


@pytest.mark.parametrize("manner", [IN_ORDER, ORDERLY, TIGHT], ids=["order", "orderly", "tight"])
@pytest.mark.parametrize("count", [1, 2, 3])
def test_nothing_is_lost_overlapped_or_cut_without_need(count, manner):
    for seed in range(25):
        dice, frame = random.Random(seed), Frame(194, 190 + seed * 3, count)
        heights = [dice.uniform(20, dice.choice([60, 140, 260, 700])) for _ in range(18)]
        pieces = cards(frame, heights, wide=dice.sample(range(18), seed % 5))
        sides = pack(pieces, frame, manner)
        for side in sides:
            assert max(placed.bottom for placed in side) <= frame.height + 1e-3
            assert not any(overlap(*pair) for pair in combinations(side, 2))
        printed = [placed.piece for side in sides for placed in side]
        for card in (piece.card for piece in pieces):
            at = [index for index, piece in enumerate(printed) if piece.card is card]
            own = [printed[index] for index in at]
            assert at == list(range(at[0], at[-1] + 1)), "a continuation follows its card"
            assert (own[0].start, own[-1].end) == (None, None)
            assert all(one.end == other.start for one, other in pairwise(own))
            assert (len(own) > 1) == (card.height > frame.height)


@pytest.mark.parametrize("count", [1, 2, 3])
def test_no_side_but_the_last_is_less_than_half_used(count):
    for seed in range(40):
        dice, frame = random.Random(seed), Frame(194, 260, count)
        heights = [dice.choice([25, 40, 70, 130, 245, 255]) for _ in range(30)]
        sides = pack(cards(frame, heights), frame, ORDERLY)
        assert min(used(side, frame) for side in sides[:-1]) >= 0.5, seed


def test_a_part_filled_side_has_level_columns_in_order():
    [side] = pack(cards(TWO, [40, 40, 40, 60, 62]), TWO, ORDERLY)
    assert columns(side) == [[0, 1, 2], [3, 4]]
    assert side[2].bottom == pytest.approx(side[4].bottom)


def test_a_later_card_fills_a_gap_unless_the_order_is_to_be_kept():
    pieces = cards(TWO, [150, 250, 100])
    assert [columns(side) for side in pack(pieces, TWO, ORDERLY)] == [[[0, 2], [1]]]
    assert [columns(side) for side in pack(pieces, TWO, IN_ORDER)] == [[[0], [1]], [[2]]]


def test_tight_packing_finds_the_only_way_onto_one_side():
    pieces = cards(TWO, [100, 90, 80, 77, 84, 70])
    assert len(pack(pieces, TWO, IN_ORDER)) == 2
    assert len(pack(pieces, TWO, TIGHT)) == 1


def test_wide_cards_stand_above_and_below_one_band_of_columns():
    [side] = pack(cards(TWO, [30, 50, 30, 50], wide=[0, 2]), TWO, ORDERLY)
    assert [(placed.piece.card.id, placed.y) for placed in side] == [
        ("0", 0),
        ("1", 33),
        ("3", 33),
        ("2", 86),
    ]


def test_a_small_card_waits_rather_than_stand_alone_on_a_side():
    frame = Frame(194, 260, 1)
    assert [columns(s) for s in pack(cards(frame, [20, 250]), frame, ORDERLY)] == [[[1]], [[0]]]


def test_a_card_that_cannot_be_cut_to_fit_still_gets_a_side():
    giant = CardPiece(Measured("0", "", TWO.column_width, 9, 900))
    assert [columns(side) for side in pack([giant], TWO, ORDERLY)] == [[[0]]]


def test_ragged_columns_count_as_untidy():
    assert untidiness(pack(cards(TWO, [200, 200]), TWO, IN_ORDER), TWO) == 0
    assert untidiness(pack(cards(TWO, [200, 90]), TWO, IN_ORDER), TWO) == 1
