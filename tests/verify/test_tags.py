"""What a PDF tells a screen reader and a print dialog."""

import re

import pytest
import weasyprint

from refgen.engine import Engine
from refgen.markup.templates import Templates
from refgen.model.sheets import NEW_PAGE, Deck
from refgen.print.weasy import typesetter
from tests.pango import needs_pango
from tests.support import game_model
from tests.verify.showcase import pdf_faults, pdf_of, sheet_of

pytestmark = needs_pango

RULES = """
rules:
  fire:
    inputs: {turn: 1..2, unit: [foot, guns], roll: d2, ground: [open, wood]}
    outputs: {hits: 0..99}
    otherwise: refuse
    table: |
      turn | unit | roll | ground | hits
      1    | foot | 1    | open   | 11
      1    | foot | 1    | wood   | 12
      1    | foot | 2    | open   | 13
      1    | foot | 2    | wood   | 14
      2    | guns | any  | any    | 15
cards:
  fire: {body: [{rule: fire, sections: turn, across: ground, span: yes, chance: no}]}
  rest: {body: [Rest.]}
"""
BACKS = {"rest": "fire"}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return tmp_path_factory.mktemp("tags")


@pytest.fixture(scope="module")
def engine(project):
    return Engine(game_model(project, RULES))


def uncompressed(engine, project, sheet):
    write = weasyprint.Document.write_pdf
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            weasyprint.Document,
            "write_pdf",
            lambda *own, **options: write(*own, **options, uncompressed_pdf=True),
        )
        return pdf_of(engine, sheet, Templates(project))


@pytest.fixture(scope="module")
def sheet(engine):
    return sheet_of(engine.game, "fire", NEW_PAGE, "rest")


@pytest.fixture(scope="module")
def pdf(engine, project, sheet):
    return uncompressed(engine, project, sheet)


def faults(engine, sheet, data):
    return [fault.message for fault in pdf_faults(engine, sheet, data)]


def test_each_cell_names_its_headers_from_the_nearest_out(engine, sheet, pdf):
    headers = ["Unit", "Roll", "Ground", "Open", "Wood", "Turn1", "Foot", "1", "2"]
    headers += ["Turn2", "Guns", "Any"]
    lists = re.findall(rb"/Headers \[(.*?)\]", pdf)
    named = [" ".join(headers[int(n)] for n in re.findall(rb"\d+", each)) for each in lists]
    assert named == [
        "1 Foot Turn1 Open Ground",
        "1 Foot Turn1 Wood Ground",
        "2 Foot Turn1 Open Ground",
        "2 Foot Turn1 Wood Ground",
        "Any Guns Turn2 Open Ground Wood",
    ]
    assert re.findall(rb"/Scope /(\w+)", pdf) == [b"Column"] * 5 + [b"Row"] * 7
    listed = re.findall(rb"\((h\d+)\) \d+ 0 R", pdf)
    assert listed == sorted(b"h%d" % n for n in range(12))
    assert faults(engine, sheet, pdf) == []


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            b"(h8) (h6) (h5) (h3)",
            b"(h8) (h6) (h5) (h4)",
            "Page 1: a screen reader is told that '13' is headed by '2', 'Foot', 'Turn: 1', "
            "'Wood', 'Ground', but it is headed by 'Turn: 1', 'Foot', '2', 'Ground', 'Open'.",
        ),
        (b"(h8) (h6)", b"(h8)     ", "'13' is headed by '2', 'Turn: 1'"),
        (b"/ID (h7)", b"/ID (x7)", "'11' is headed by a lost cell"),
        (b"/Scope /Column", b"/Scope /Row   ", "'Unit' is not tagged as heading its column"),
        (b"/Scope /Row", b" " * 11, "'Turn: 1' is not tagged as heading its row"),
        (b"/PrintScaling /None", b" " * 19, "does not ask to be printed at 100%"),
        (b"/DuplexFlipLongEdge", b"/Simplex" + b" " * 11, "flipped on the long edge"),
    ],
)
def test_a_wrong_tag_is_caught(engine, sheet, pdf, old, new, message):
    assert old in pdf
    (fault,) = faults(engine, sheet, pdf.replace(old, new, 1))
    assert message in fault


@pytest.mark.thorough
def test_the_typesetters_own_tags_are_caught(engine, project, sheet, monkeypatch):
    monkeypatch.setattr(typesetter, "mend_tags", lambda pdf: None)
    assert "is not tagged" in faults(engine, sheet, pdf_of(engine, sheet, Templates(project)))[0]


@pytest.mark.parametrize(
    ("cards", "settings", "way"),
    [
        (["rest"], {}, "Simplex"),
        (["rest", NEW_PAGE, "fire"], {"landscape": True}, "DuplexFlipShortEdge"),
        (["rest", NEW_PAGE, "rest"], {"deck": Deck(63, 88, {}, (0, 0))}, "Simplex"),
        (["rest"], {"deck": Deck(63, 88, BACKS, (0, 0))}, "DuplexFlipLongEdge"),
        (["rest", NEW_PAGE, "rest"], {"deck": Deck(63, 88, BACKS, (0, 0), fold=True)}, "Simplex"),
        (["rest"], {"deck": Deck(220, 88, BACKS, (0, 0))}, "DuplexFlipShortEdge"),
    ],
)
def test_the_flip_edge_follows_the_paper_and_the_backs(engine, project, cards, settings, way):
    sheet = sheet_of(engine.game, *cards, **settings)
    data = uncompressed(engine, project, sheet)
    assert re.findall(rb"/Duplex /(\w+)", data) == [way.encode()]
    assert faults(engine, sheet, data) == []
