"""A book of roll tables of every shape loses no cell and wastes no side."""

import random
import re

import pytest
from PIL import ImageChops

from tests.print.presses import Shop, picture, table, texts


def share_used(page):
    """The share of the two columns' length, between head and foot, that reaches a card's foot."""
    inked = ImageChops.invert(page.crop((0, 45, page.width, page.height - 40)))
    halves = [(0, page.width // 2), (page.width // 2, page.width)]
    boxes = [inked.crop((left, 0, right, inked.height)).getbbox() for left, right in halves]
    return sum(box[3] for box in boxes if box) / 2 / inked.height


@pytest.mark.parametrize("count", [16, pytest.param(262, marks=pytest.mark.thorough)])
def test_every_cell_is_printed_and_only_the_last_side_is_under_half_used(tmp_path, count):
    dice = random.Random(3)
    lengths = [dice.choice([3, 6, 6, 10, 10, 12, 20, 20, 50, 100]) for _ in range(count)]
    words = ("", "A thing of middling length, ", "A long story that goes on " * 3)
    tables = [
        table(f"t{number}", rows, f"{dice.choice(words[: 3 if rows < 50 else 2])}T{number}")
        for number, rows in enumerate(lengths)
    ]
    data = Shop(tmp_path, "rules:\n" + "".join(tables)).verified("letter")
    pages = texts(data)
    cells = {(int(a), int(b)) for a, b in re.findall(r"T(\d+) (?=(\d+))", " ".join(pages))}
    assert cells >= {(t, row + 1) for t, rows in enumerate(lengths) for row in range(rows)}
    assert min(share_used(picture(data, page)) for page in range(len(pages) - 1)) >= 0.5
