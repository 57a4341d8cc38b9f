import re

import pytest
from selectolax.lexbor import LexborHTMLParser

from refgen.engine import Engine
from refgen.loader.colours import PALETTE
from refgen.loader.game import load_game
from refgen.loader.types import PATTERNS
from refgen.markup.templates import Templates
from refgen.present.diagrams import present_diagram, styles
from refgen.problems import RuleError
from refgen.values.types import Tag
from tests.support import CONTENT, game_model, run, write_game

AWKWARD = """\
types:
  map: {hex_tags: {foe: {draw: counter, symbol: "<&", label: "</title><script>x</script>"}}}
  way: {fields: {path: list of hex}}
rules:
  flee:
    inputs: {board: map, start: hex}
    outputs: {ways: list of way}
    move:
      from: start
      clauses:
        - {text: One., longest: 1}
        - {text: No., label: "<b>{% raw %}", never: "has(board, to, 'foe')"}
  idle: {outputs: {n: integer}, formula: n = 1}
  dicey: {inputs: {roll: d6}, outputs: {n: integer}, formula: n = roll}
"""


@pytest.fixture(scope="module")
def engine():
    return Engine(load_game(CONTENT / "last-hundred-yards"))


def draw(engine, path=(), size=(7, 5), hexes=(), **given):
    given = {
        "board": {"size": size, "hexes": dict(hexes)},
        "start": "D4",
        "toward": "north",
    } | given
    inputs = engine.read_inputs("retreat_paths", given)
    return present_diagram(engine, engine.game.rules["retreat_paths"], inputs, path)


def html(diagram, project):
    template = Templates(project).environment.get_template("blocks/diagram.html")
    return str(template.module.diagram(diagram))


def key(diagram):
    return [f"{entry.sign} {entry.words}".strip() for entry in diagram.key]


def words(diagram):
    return [text.words for _, texts in diagram.board.texts for text in texts]


def test_the_key_and_the_text_alternative_say_all_that_is_drawn(engine):
    hexes = {"A2": ["enemy"], "B1": ["impassable"]}
    diagram = draw(
        engine, ("A2", "A1"), (2, 3), hexes | {"B2": "impassable"}, start="A3", toward="A1"
    )
    assert key(diagram) == [
        "■ The unit (Retreat)",
        "◆ Assembly hex or leader (A1)",
        "● May end here",
        "○ May pass, but not stop",
        "→ Example path: 2 Cohesion checks",
        "×d Impassable §14.3.3",
        "×n Along an edge; leads to no legal end §14.3.3.2",
        "Impassable",
        "Enemy in Good Order",
    ]
    assert diagram.board.alt == (
        "A map of 2 by 3 hexes. From A3, heading for A1. Impassable: B1 and B2. "
        "Enemy in Good Order: A2. 1 legal path, ending in A1. Barred, B1 and B2: Impassable. "
        "Barred, B3: Along an edge; leads to no legal end. The arrow goes A2, A1."
    )


def test_the_key_tells_of_leaving_the_map_and_of_no_path(engine):
    assert "May leave the map from A1" in key(draw(engine, size=(1, 2), start="A1"))
    assert "No legal path" in key(draw(engine, size=(1, 1), start="A1"))


def test_a_large_board_is_cropped_to_the_paths(engine):
    diagram = draw(engine, size=(26, 40), hexes={"A1": "jungle"}, start="M20", night=True)
    assert [w for w in words(diagram) if w.isalpha()] == list("IJKLMNOPQ")
    assert [w for w in words(diagram) if w.isdigit()] == [str(row) for row in range(16, 23)]
    assert "Jungle" not in key(diagram)


@pytest.mark.parametrize(
    ("path", "message"),
    [
        (("D5",), "No legal path goes on from D4 to D5: Away from the goal."),
        (("D3", "A1"), "No legal path goes on from D3 to A1."),
        (("D3",), "This path may not end in D3."),
    ],
)
def test_an_illegal_arrow_is_refused(engine, path, message):
    with pytest.raises(RuleError) as refusal:
        draw(engine, path)
    assert str(refusal.value) == message


def test_the_build_locates_an_illegal_arrow(tmp_path):
    block = "{rule: flee, given: {start: A1, board: {size: [2, 2]}}, path: [B2]}"
    write_game(tmp_path, f"{AWKWARD}cards:\n  map:\n    body:\n      - diagram: {block}\n")
    result = run("build", "--content", tmp_path / "content", "--out", tmp_path / "out", "--no-pdf")
    assert result.exit_code == 1
    assert re.search(r"rules.yaml:18:\d+: error: .*from A1 to B2", result.output)


@pytest.mark.parametrize(("rule", "message"), [("idle", "makes no move"), ("dicey", "rolls dice")])
def test_a_rule_without_one_search_has_no_diagram(tmp_path, rule, message):
    engine = Engine(game_model(tmp_path, AWKWARD))
    with pytest.raises(RuleError, match=message):
        present_diagram(engine, engine.game.rules[rule], {})


def test_authors_text_stays_text(tmp_path):
    engine = Engine(game_model(tmp_path, AWKWARD))
    inputs = engine.read_inputs(
        "flee", {"start": "A1", "board": {"size": [2, 2], "hexes": {"B1": "foe"}}}
    )
    page = LexborHTMLParser(
        html(present_diagram(engine, engine.game.rules["flee"], inputs), tmp_path)
    )
    assert not page.css("script, b b")
    assert "<&" in [text.text() for text in page.css(".board text")]
    assert "</title><script>x</script>: B1." in page.css_first("title").text()
    assert "<b>{% raw %}" in page.css_first("ul").text()


def test_diagrams_are_small_and_can_share_a_page(engine, tmp_path):
    diagram = draw(engine, hexes={"C3": "cover", "E3": "enemy"})
    markup = html(diagram, tmp_path)
    assert len(markup.encode()) < 8000
    assert not re.search(r"\bid=|url\(|href", markup)
    assert len({diagram, draw(engine, hexes={"E3": "enemy", "C3": "cover"})}) == 1


def test_every_pattern_and_colour_survives_mono():
    assert len({str(styles.PATTERNS[name]) for name in PATTERNS}) == len(PATTERNS)
    dashes = {styles.side_paint(Tag("", pattern=name)).dashes for name in ("", *PATTERNS)}
    assert len(dashes) == len(PATTERNS) + 1
    for colour in (*PALETTE.values(), "#000000", "#ffffff"):
        assert sum(bytes.fromhex(styles.light(colour)[1:])) > 3 * 195
        assert sum(bytes.fromhex(styles.dark(colour)[1:])) < 3 * 130


def test_the_ends_are_alternatives_and_a_clause_takes_no_section_from_its_neighbour(tmp_path):
    rules = AWKWARD.replace("longest: 1}", "longest: 1, ref: 6.1}")
    engine = Engine(game_model(tmp_path, rules))
    given = {"board": {"size": [2, 2], "hexes": {"A1": "foe"}}, "start": "A2"}
    inputs = engine.read_inputs("flee", given)
    diagram = present_diagram(engine, engine.game.rules["flee"], inputs, ())
    assert "2 legal paths, ending in B1 or B2." in diagram.board.alt
    assert "×a <b>{% raw %}" in key(diagram)
