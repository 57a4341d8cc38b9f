"""One rule, laid out by hand in several ways that all tell a player the same."""

import re

import pytest

from refgen.engine import Engine
from tests.support import game_model
from tests.verify.showcase import page_faults, pages_of

PAGE = "demo/chart.html"
RULES = """
cards: {chart: {body: [{rule: chart}]}}
rules:
  chart:
    inputs: {season: [dry, wet], roll: d6}
    outputs: {hexes: 0..9}
    table: |
      season | roll | hexes
      dry    | 1-3  | 7
      dry    | 4-6  | 9
      wet    | 1-2  | 7
      wet    | 3-6  | 8
"""
# Header rows, "==", and body rows. "Dry^2" spans two rows, and "7>2" two columns.
LAYOUTS = {
    "listed": """
        Season | Roll | Chance | Hexes
        ==
        Dry^2  | 1–3  | 50%    | 7
                 4–6  | 50%    | 9
        Wet^2  | 1–2  | 33%    | 7
                 3–6  | 67%    | 8""",
    "sections": """
        Roll | Chance | Hexes
        ==
        Season: Dry>3
        1–3  | 50%    | 7
        4–6  | 50%    | 9
        Season: Wet>3
        1–2  | 33%    | 7
        3–6  | 67%    | 8""",
    "season across": """
        Roll^2 | Chance^2 | Season>2
                            Dry | Wet
        ==
        1–2    | 33%      | 7>2
        3      | 17%      | 7   | 8
        4–6    | 50%      | 9   | 8""",
    "roll across": """
        Season^2 | Roll>3
                   1–2 | 3 | 4–6
        ==
        Dry      | 7>2     | 9
        Wet      | 7   | 8>2""",
    "across, with titles": """
        Roll^3 | Chance^3 | Season>2
                            Dry   | Wet
                            Hexes | Hexes
        ==
        1–2    | 33%      | 7     | 7
        3      | 17%      | 7     | 8^2
        4–6    | 50%      | 9""",
    "on its side": """
        Season | Dry>2     | Wet>2
        Roll   | 1–3 | 4–6 | 1–2 | 3–6
        ==
        Chance | 50% | 50% | 33% | 67%
        Hexes  | 7   | 9   | 7   | 8""",
}
CELL = re.compile(r"(?:^|\|) *([^|^>\n]*[^|^>\s])(?:\^(\d))?(?:>(\d))?", re.MULTILINE)


def rows_html(rows):
    cell = '<td rowspan="{}" colspan="{}">{}</td>'.format
    return "".join(
        f"<tr>{''.join(cell(r or 1, c or 1, text) for text, r, c in CELL.findall(row))}</tr>"
        for row in rows.strip().splitlines()
    )


@pytest.fixture(scope="module")
def faults(tmp_path_factory):
    project = tmp_path_factory.mktemp("layouts")
    game = game_model(project, RULES)
    before, after = re.split("(?s)<table.*</table>", pages_of(game, project)[PAGE])

    def faults(layout):
        head, body = map(rows_html, layout.split("=="))
        table = f"<table><thead>{head}</thead><tbody>{body}</tbody></table>"
        return page_faults(Engine(game), PAGE, before + table + after)

    return faults


@pytest.mark.parametrize("name", LAYOUTS)
def test_each_layout_passes_and_any_wrong_cell_in_it_is_caught(faults, name):
    layout = LAYOUTS[name]
    assert faults(layout) == []
    others = {"Dry": "Wet", "Wet": "Dry"}
    spots = list(re.finditer(r"\d|[A-Z][a-z]+", layout))
    assert len(spots) > 12
    for spot in spots:
        wrong = str(int(spot[0]) - 1) if spot[0].isdigit() else others.get(spot[0], "Other")
        assert faults(layout[: spot.start()] + wrong + layout[spot.end() :]), spot


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("on its side", "9", "6", "column 2 ('Dry'), row 4 ('Hexes'): prints '6', but for"),
        ("sections", "8", "6", "for Season Wet, Roll 3 the engine gives '8'"),
        ("sections", "Season: Dry>3", "Season: Wet>3\nSeason: Dry>3", "has no rows under it"),
        ("sections", "8$", "8\nSeason: Dry>3", "lost its rows"),
        ("sections", "Season: Dry>3\n *", "", "prints 'Hexes', but it should be 'Season'"),
        ("sections", r"(?s)(Season: Dry.*9)\s*(.*)", r"\2\n\1", "in its order"),
        ("sections", r"(1–3.*)\s*(4–6.*)", r"\2\n\1", "in its order"),
        ("listed", r"(Season) \| (Roll)", r"\2 | \1", "it should be 'Chance'"),
        ("listed", r"(Season) \| (Roll \| Chance)", r"\2 | \1", "columns are out of order"),
        ("season across", r"\n *3 .*", "", "nothing holds Roll 3"),
        ("listed", r"\| (Chance|\d+%) *", "", "it should be 'Chance'"),
        ("listed", r"(?m)\| (Hexes|\d)$", "", "it should be 'Hexes'"),
        ("listed", r"(?m)(\| (Hexes|\d))$", r"\1 \1", "column 5 ('Hexes'): prints 'Hexes'"),
        ("roll across", r"(Season\^2|Dry|Wet)", r"\1 | Chance", "has 4 columns, not 5"),
        ("roll across", r"(Season|Dry|Wet)(\^2)?", r"\1\2 | Chance\2", "but it should be 'Roll'"),
    ],
)
def test_a_fault_in_the_shape_is_named(faults, name, old, new, message):
    (fault,) = faults(re.sub(old, new, LAYOUTS[name]))
    assert message in fault
