"""A form that asks a chart's questions one at a time, with no script.

Every box is in the page, after those that lead to it. A box shows if an arrow into it is taken, and
an arrow is taken if its button is down and its own box shows. Custom properties hand that on:

    #w{--box0:block;--box2:var(--way1,var(--box1))}     box 2 follows an answer, or else box 1
    #w:has(.way1:checked){--way1:var(--box0)}           which counts only while box 0 shows
    #w .box2{display:var(--box2,none)}
"""

from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from refgen.language.catalogue import Language
from refgen.present.flowcharts.printed import ChartBox
from refgen.values.rich import Words


class WalkerStep(NamedTuple):
    kind: str
    words: Words
    # Each button's class and words.
    answers: tuple[tuple[str, Words], ...] = ()


class Walker(NamedTuple):
    id: str
    style: str
    steps: tuple[WalkerStep, ...]


def walker_for(boxes: Sequence[ChartBox], id: str, language: Language) -> Walker | None:
    """None if nothing is asked."""
    steps, rules, numbers = [], [], count(1)
    ways_in: dict[int, list[str]] = {index: [] for index in range(len(boxes))}
    # An arrow that leads back ends the walk, at a step that says where to go on.
    returns: dict[int, int] = {}
    for index, box in enumerate(boxes):
        answers = []
        for arrow in box.arrows:
            way = f"way{next(numbers)}" if arrow.label else f"box{index}"
            if arrow.label:
                answers.append((way, arrow.label))
                rules.append(f"#{id}:has(.{way}:checked){{--{way}:var(--box{index})}}")
            to = returns.setdefault(arrow.to, len(ways_in)) if arrow.back else arrow.to
            ways_in.setdefault(to, []).append(way)
        steps.append(WalkerStep(box.kind, box.words, tuple(answers)))
    if not rules:
        return None
    for index in returns:
        words = boxes[index].words
        pieces = [words] if isinstance(words, str) else words
        steps.append(WalkerStep("end", tuple(language.weave("Go back to: {box}", box=pieces))))
    shown = ";".join(f"--box{index}:{_any_of(ways)}" for index, ways in ways_in.items())
    rules += [f"#{id} .box{index}{{display:var(--box{index},none)}}" for index in ways_in]
    return Walker(id, f"#{id}{{{shown}}}" + "".join(rules), tuple(steps))


def _any_of(ways: list[str]) -> str:
    return ",".join(f"var(--{way}" for way in ways) + ")" * len(ways) if ways else "block"
