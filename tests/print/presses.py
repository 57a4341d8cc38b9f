"""Small games, and ways to print them and read what came out."""

from textwrap import dedent

import pypdfium2

from refgen.engine import Engine
from refgen.markup.templates import Templates
from refgen.model.sheets import Edition
from refgen.present.cards import present_card
from refgen.print.fitting.overflow import report_overflow
from refgen.print.press import Press
from refgen.problems import Problems
from refgen.verify.games import GameVerifier
from tests.support import game_model

MM = 72 / 25.4


def table(name, rows, words="Result"):
    """A rule whose row N reads 'WORDS N'."""
    lines = "".join(f"      {roll} | {words} {roll}\n" for roll in range(1, rows + 1))
    head = f"  {name}:\n    inputs: {{roll: 1..{rows}}}\n    outputs: {{event: text}}\n"
    return f"{head}    table: |\n      roll | event\n{lines}"


def grid(name, columns):
    across = " | ".join(str(column) for column in range(1, columns + 1))
    cells = " | ".join(str(1000 + column) for column in range(columns))
    head = f"  {name}:\n    inputs: {{roll: 1..1, odds: 1..{columns}}}\n"
    rows = f"      roll | {across}\n      1 | {cells}\n"
    return f"{head}    outputs: {{loss: integer}}\n    grid: |\n{rows}"


def bullets(id, lines, more=""):
    items = "".join(f"        - {id} line {number}\n" for number in range(1, lines + 1))
    return f"  {id}:\n{more and f'    {more}{chr(10)}'}    body:\n      - |\n{items}"


class Shop:
    """A game with its first sheet on a press."""

    def __init__(self, project, rules, files=None, templates=None):
        for name, text in (templates or {}).items():
            path = project / "templates" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text if isinstance(text, bytes) else dedent(text).encode())
        self.game, self.problems = game_model(project, rules, files), Problems()
        self.engine, self.sheet = Engine(self.game), next(iter(self.game.sheets.values()))
        cards = {
            id: present_card(self.engine, card, self.problems, self.sheet, False)
            for id, card in self.game.cards.items()
        }
        self.press = Press(self.game, cards, Templates(project), self.problems)

    def layout(self, paper="a4", large=False):
        return self.press.fitter(self.sheet, large, paper).layout(paper)

    def pdf(self, paper="a4", mono=False, large=False):
        """One edition alone, which is quicker than all of them."""
        layout = self.layout(paper, large)
        data, outcomes = self.press.typesetter.pdf(layout, mono)
        report_overflow(self.press.typesetter, layout, outcomes)
        return data

    def verified(self, paper="a4", large=False):
        data = self.pdf(paper, large=large)
        verifier = GameVerifier(self.engine, self.problems, self.game.folder.path)
        verifier.pdf(self.sheet, Edition(paper, large=large), data)
        assert self.messages == [], self.messages
        return data

    def cards_on(self, layout):
        return [
            [each for each in side.settings if each.id in self.game.cards] for side in layout.sides
        ]

    @property
    def messages(self):
        return [problem.message for problem in self.problems]


def texts(data):
    """The text of each page, with its white space in one form."""
    pages = pypdfium2.PdfDocument(data)
    return [" ".join(page.get_textpage().get_text_range().split()) for page in pages]


def where(data, page, words):
    """The millimetres from the left and top of the page to these words."""
    page = pypdfium2.PdfDocument(data)[page]
    text = page.get_textpage()
    left, _, _, top = text.get_charbox(text.search(words).get_next()[0], loose=True)
    return left / MM, (page.get_height() - top) / MM


def picture(data, page=0, scale=1):
    return pypdfium2.PdfDocument(data)[page].render(scale).to_pil().convert("RGB")
