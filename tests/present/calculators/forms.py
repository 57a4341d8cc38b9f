"""Builds single calculators, for the tests of presenting, verifying and using them."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from selectolax.lexbor import LexborHTMLParser

from refgen.engine import Engine
from refgen.markup.templates import Templates
from refgen.model.cards import Calculator
from refgen.plan.calculators import plan_calculator
from refgen.present.calculators import present_calculator
from refgen.problems import Problems
from refgen.verify.calculators import check_calculator
from refgen.verify.details import DetailCheck
from refgen.verify.links import Links
from tests.support import game_model

HERE = Path(__file__).parent
SAMPLE = (HERE / "sample.yaml").read_text(encoding="utf-8")
SHAPES = ["table", "steps", "summed", "checklist", "two-sums", "rolling"]
SHAPES += ["staged", "two-rules", "digits"]


@dataclass
class Built:
    engine: Engine
    block: Calculator
    html: str
    problems: list

    @property
    def plan(self):
        return plan_calculator(self.engine, self.block)

    def css(self, selector):
        return LexborHTMLParser(self.html).css(selector)

    def texts(self, selector):
        return [" ".join(node.text().split()) for node in self.css(selector)]

    def verify(self, html=None):
        form = LexborHTMLParser(self.html if html is None else html).css_first("form")
        game = self.engine.game
        details = DetailCheck(game, Links(game, f"{game.id}/card.html"))
        return check_calculator(self.engine, self.block, form, details)


@cache
def _macro():
    return Templates(HERE).environment.get_template("blocks/calculator.html").module.calculator


def calculators_on(card):
    return [block for block in card.body if isinstance(block, Calculator)]


def build(game, card=None):
    """The calculator on a card, or on the game's last card."""
    (block,) = calculators_on(game.cards[card or list(game.cards)[-1]])
    problems = Problems()
    printed = present_calculator(Engine(game), block, "k", problems)
    return Built(Engine(game), block, str(_macro()(printed)) if printed else "", list(problems))


def built(project, rules, card=None):
    return build(game_model(project, rules), card)
