import pytest

from refgen.loader.colours import PALETTE
from refgen.model.themes import Theme
from refgen.plan.fingerprints import fingerprints
from refgen.problems import ContentError
from tests.support import HEAD, game_model
from tests.themed import LOGO, collection

CARDS = "cards:\n  plain: {body: [One.]}\n  own: {colour: red, body: [Two.]}\n"


def themed(project, head, sheets=""):
    files = {"game.yaml": f"{HEAD}{head}\n", "logo.svg": LOGO, "two.ttc": collection()}
    return game_model(project, CARDS + sheets, files)


def test_a_sheet_overrides_the_games_theme_key_by_key(tmp_path):
    game = themed(
        tmp_path,
        "theme: {style: ledger, colour: navy, logo: logo.svg, capitals: yes}",
        "sheets:\n  same: {cards: [plain]}\n"
        "  other: {cards: [plain, own], theme: {colour: teal, logo: none, capitals: no}}\n",
    )
    whole = Theme("ledger", PALETTE["navy"], "logo.svg", capitals=True)
    assert game.theme == game.sheets["same"].theme == whole
    other = game.sheets["other"]
    assert other.theme == Theme("ledger", PALETTE["teal"])
    assert [card.colour for card in game.cards.values()] == [PALETTE["navy"], PALETTE["red"]]
    assert list(map(other.colour_of, game.cards.values())) == [PALETTE["teal"], PALETTE["red"]]


def test_a_theme_at_its_defaults_changes_no_fingerprint(tmp_path):
    heads = "", "theme: {style: cards, capitals: no, logo: none}", "theme: {style: compact}"
    none, default, compact = (fingerprints(themed(tmp_path, head)).game for head in heads)
    assert none == default != compact


@pytest.mark.parametrize(
    ("name", "index"), [("two.ttc", 0), ("two.ttc#Second", 1), ("two.ttc # second  regular", 1)]
)
def test_a_font_of_a_collection_is_named_by_its_family_or_in_full(tmp_path, name, index):
    assert themed(tmp_path, f"fonts: {{heading: '{name}'}}").fonts["heading"].index == index


@pytest.mark.parametrize(
    ("head", "said"),
    [
        ("theme: {style: leger}", "ledger"),
        ("theme: {colour: navvy}", "navy"),
        ("theme: {logo: lgo.svg}", "lgo.svg"),
        ("theme: {background: two.ttc}", "is not an SVG, PNG or JPEG"),
        ("theme: {capitals: loud}", "loud"),
        ("theme: {logo: [logo.svg]}", "logo"),
        ("theme: ledger", "theme"),
        ("fonts: {regular: 'two.ttc#Third'}", "It has First Regular and Second Regular."),
        ("fonts: {heading: logo.svg}", "is not a TrueType or OpenType font"),
        ("fonts: {bold: two.ttc}", "needs 'regular'"),
    ],
)
def test_a_mistake_is_named_at_its_line(tmp_path, head, said):
    with pytest.raises(ContentError) as raised:
        themed(tmp_path, head)
    [problem] = raised.value.problems
    assert "game.yaml:3:" in str(problem)
    assert said in problem.message
