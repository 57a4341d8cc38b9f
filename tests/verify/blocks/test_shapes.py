"""Every shape of table is proved, on a page and in a PDF, and every fault in one is caught."""

from itertools import pairwise
from random import Random

import pytest

from refgen.engine import Engine
from refgen.markup.medium import Medium
from refgen.markup.templates import Templates
from refgen.present.cards import present_card
from refgen.problems import Problems
from tests.pango import needs_pango
from tests.support import game_model
from tests.verify.faults import sample
from tests.verify.shapes import FILES, RULES
from tests.verify.showcase import page_faults, pages_of, pdf_faults, pdf_of, sheet_of
from tests.verify.test_mutations import (
    caught_in_html,
    check_caught_in_pdf,
    html_mutants,
    pdf_mutants,
)


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return tmp_path_factory.mktemp("shapes")


@pytest.fixture(scope="module")
def engine(project):
    return Engine(game_model(project, RULES, FILES))


@pytest.fixture(scope="module")
def pages(engine, project):
    return pages_of(engine.game, project)


def test_every_page_is_proved(engine, pages):
    assert [fault for path in pages for fault in page_faults(engine, path, pages[path])] == []


def test_every_fault_in_every_shape_is_caught(engine, pages):
    every = html_mutants(engine.game, pages, calculators=False)
    assert {mutant.card for mutant in every} == set(engine.game.cards)
    assert caught_in_html(engine, pages, every) > 400


@pytest.mark.parametrize(
    ("card", "old", "new"),
    [
        ("sections", '<td colspan="3"', '<td colspan="2"'),
        ("sections", 'alt="tank"', 'alt="coin"'),
        ("sections", "by night", "by day"),
        ("given", "Near", "Far"),
        ("ranges", '<td class="never" colspan="2">–', '<td colspan="2">10'),
        ("prose", "Lose 1<br>turn", "Lose 1 turn"),
        ("prose", '2<img class="icon" src="pictures/icons/coin.svg" alt="coin"></td>', "2</td>"),
        ("prose", 'data-output="worth">2<img', 'data-output="worth">3<img'),
        ("prose", "</li><li>2 maps", " 2 maps"),
        ("lookup", 'alt="tank"', 'alt="coin"'),
    ],
)
def test_what_only_these_shapes_have_is_proved(engine, pages, card, old, new):
    path = f"demo/{card}.html"
    assert old in pages[path]
    assert page_faults(engine, path, pages[path].replace(old, new))


@needs_pango
def test_every_shape_is_proved_on_paper(engine, project):
    sheet = sheet_of(engine.game)
    assert pdf_faults(engine, sheet, pdf_of(engine, sheet, Templates(project))) == []


@needs_pango
@pytest.mark.thorough
def test_faults_in_every_shape_are_caught_on_paper(engine, project):
    every = pdf_mutants(engine, project)
    by_card = ([mutant for mutant in every if mutant.card == id] for id in engine.game.cards)
    check_caught_in_pdf(engine, project, [m for each in by_card for m in sample(each, 4, 1)])


@needs_pango
def test_a_section_that_is_cut_says_its_heading_again(tmp_path):
    import pypdfium2

    rows = (f"{side} | {n} | {n * 7 % 97}" for side in ("red", "blue") for n in range(1, 91))
    game = game_model(
        tmp_path,
        f"""
        rules:
          long:
            inputs: {{side: [red, blue], day: 1..90}}
            outputs: {{tons: 0..99}}
            table: [side | day | tons, {", ".join(rows)}]
        cards: {{long: {{body: [{{rule: long, sections: side}}]}}}}
        """,
    )
    engine, sheet = Engine(game), sheet_of(game)
    data = pdf_of(engine, sheet, Templates(tmp_path))
    assert pdf_faults(engine, sheet, data) == []
    text = " ".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(data))
    pieces = text.split("Day Tons")[1:]
    assert len(pieces) > 2
    assert all(piece.split()[0] == "Side:" for piece in pieces)


def random_table(random):
    """Rows that cut three inputs unevenly, with some cases left out, and a block to print them."""
    first_wins = random.random() < 0.2
    lines = []
    for size in ["small", "big"] if random.random() < 0.7 else ["any"]:
        for ground in random.choice([["any"], ["open", "wood-bog"], ["bog", "open, wood"]]):
            ends = [0, *sorted(random.sample(range(1, 6), random.randint(0, 3))), 6]
            for low, high in pairwise(ends):
                roll = f"{low + 1}+" if high == 6 and low else f"{low + 1}-{high}"
                cells = [size, ground, roll, random.choice("01"), random.choice("01")]
                cells[random.randrange(5)] += " ^n" * (random.random() < 0.1)
                lines += [" | ".join(cells)] * (random.random() < 0.9 or not lines)
                lines += ["- | - | - | A remark | -"] * (random.random() < 0.1)
    lines += ["any | any | 3-6 | 2 | 2"] * first_wins
    names = random.sample(["size", "ground", "roll"], 3)
    keys = {"span": "yes", "merge": "no", "show": "b", "chance": "no"}
    keys |= random.choice(
        [
            {"sections": names[0], "across": names[1]},
            {"given": f"{{size: {lines[0].split()[0].replace('any', 'big')}}}", "across": "roll"},
        ]
    )
    block = "".join(f", {key}: {value}" for key, value in keys.items() if random.random() < 0.5)
    rows = "".join(f"\n              {line}" for line in lines)
    return f"""
        rules:
          t:
            inputs: {{size: [small, big], ground: [open, wood, bog], roll: d6}}
            outputs: {{a: 0..2, b: 0..2}}
            match: {"first" if first_wins else "one"}
            otherwise: {random.choice(["refuse", "{a: 2, b: 0}"])}
            notes: {{n: A note.}}
            table: |
              size | ground | roll | a | b{rows}
        cards: {{t: {{body: [{{rule: t{block}}}]}}}}
        """


@pytest.mark.parametrize("count", [60, pytest.param(600, marks=pytest.mark.thorough)])
def test_random_tables_in_random_shapes_are_proved(tmp_path, count):
    templates = Templates(tmp_path)
    for seed in range(count):
        text = random_table(Random(seed))
        engine = Engine(game_model(tmp_path, text))
        card = present_card(engine, engine.game.cards["t"], Problems())
        page = templates.card(card, Medium(engine.game, True))
        assert page_faults(engine, "demo/t.html", f'<meta charset="utf-8">{page}') == [], text
