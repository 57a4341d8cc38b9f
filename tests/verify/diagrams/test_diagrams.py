"""Faults are put into drawn diagrams, which are then printed and read back."""

from dataclasses import replace
from random import Random

import pytest
from selectolax.lexbor import LexborHTMLParser

from refgen.engine import Engine
from refgen.loader.game import load_game
from refgen.markup.medium import Medium
from refgen.markup.templates import Templates
from refgen.model.sheets import Edition
from refgen.present.cards import present_card
from refgen.present.diagrams import present_diagram, styles
from refgen.present.diagrams.printed import Lettering, Shape
from refgen.present.printed import Figure
from refgen.problems import Problems
from refgen.verify.diagrams import check_diagram
from refgen.verify.games import GameVerifier
from refgen.verify.read.html import read_parts
from refgen.verify.read.text import Mismatch
from tests.games.hundred_yards import random_case
from tests.pango import needs_pango
from tests.support import CONTENT, game_model, run, write_game

RULES = """\
types:
  map:
    hex_tags: {bog: {pattern: tufts}, foe: {draw: counter, symbol: E}}
    side_tags: {fence: {colour: red}}
  way: {fields: {path: list of hex}}
rules:
  flee:
    inputs: {board: map, start: hex, goal: [north]}
    outputs: {ways: list of way}
    move:
      from: start
      toward: goal
      clauses:
        - {text: Two hexes., shortest: 2, longest: 2}
        - {text: No foes., never: "has(board, to, 'foe')"}
        - {text: North., priority: "heading(here, to, goal) == 'toward'"}
"""
GIVEN = (
    "{start: C3, goal: north, "
    "board: {size: [5, 4], hexes: {D2: foe, A4: bog}, sides: {D4-E4: fence}}}"
)
BLOCK = f"{{diagram: {{rule: flee, given: {GIVEN}, path: [B2, B1]}}}}"
# The centre of E4, and the arrow from C3 through B2 to B1.
E4, ARROW = (126, 112), "M72 80L45 64 45 39 49 45 45 39 41 45"


def on_board(change):
    return lambda diagram: diagram._replace(board=change(diagram.board))


def text(words, *changes):
    """Replace the first text that says `words` by one copy for each change."""

    def changed(board):
        target = next(t for _, texts in board.texts for t in texts if t.words == words)
        copies = [change(target) for change in changes]
        return board._replace(
            texts=tuple(
                (colour, tuple(c for t in texts for c in (copies if t is target else [t])))
                for colour, texts in board.texts
            )
        )

    return on_board(changed)


def layer(is_it, *shapes):
    def changed(board):
        assert any(is_it(paint) for paint, _ in board.layers)
        layers = tuple((p, tuple(map(Shape, shapes)) if is_it(p) else s) for p, s in board.layers)
        return board._replace(layers=layers)

    return on_board(changed)


def arrow(*shapes):
    return layer(lambda paint: paint.stroke == styles.ROUTE, *shapes)


def key(change):
    return lambda diagram: diagram._replace(key=tuple(change(list(diagram.key))))


def same(label):
    return label


def say(words):
    return lambda label: label._replace(words=words)


def to_e4(label):
    return Lettering(label.words, E4[0], E4[1] + 4)


def swap_reasons(entries):
    one, other = (index for index, entry in enumerate(entries) if entry.sign.startswith("×"))
    first, second = entries[one], entries[other]
    entries[one], entries[other] = (
        second._replace(words=first.words),
        first._replace(words=second.words),
    )
    return entries


def with_swatch(entries, index, other):
    entries[index] = entries[index]._replace(swatch=entries[other].swatch)
    return entries


def repainted(sign, **paint):
    def changed(entry):
        *under, (last, shapes) = entry.swatch.layers
        return entry._replace(
            swatch=entry.swatch._replace(layers=(*under, (last._replace(**paint), shapes)))
        )

    return key(lambda entries: [changed(e) if e.sign == sign else e for e in entries])


# Each fault, and what the message must say.
FAULTS = {
    "end-moved": (text("●", to_e4), "A2 shows nothing, but the engine gives ●"),
    "end-missing": (text("●"), "A2 shows nothing"),
    "end-extra": (text("●", same, to_e4), "E4 shows ●, but the engine gives nothing"),
    "end-hollow": (text("●", say("○")), "A2 shows ○"),
    "cross-moved": (text("×a", to_e4), "D2 shows E, but the engine gives E ×a"),
    "cross-extra": (text("×a", same, to_e4), "E4 shows ×a"),
    "cross-letter": (text("×a", say("×b")), "D2 shows E ×b"),
    "unit-moved": (text("■", to_e4), "C3 shows nothing"),
    "goal-moved": (text("◆", lambda t: t._replace(y=152)), "north edge shows nothing"),
    "label-wrong": (text("B", say("F")), "column letters are missing or out of order"),
    "label-missing": (text("4"), "edge labels do not fit"),
    "label-astray": (text("2", lambda t: t._replace(y=t.y + 12)), "do not line up"),
    "arrow-missing": (arrow(), "arrow goes nowhere, not C3, B2, B1"),
    "arrow-turned": (arrow("M72 80L72 48 72 23 76 29 72 23 68 29"), "arrow goes C3, C2, C1, not"),
    "arrow-short": (arrow("M72 80L51 68 58 67 51 68 54 74"), "arrow goes C3, B2, not"),
    "arrow-reversed": (arrow("M45 32L45 64 66 76 59 77 66 76 63 70"), "arrow goes B1, B2, C3,"),
    "arrow-headless": (arrow("M72 80L45 64 45 39"), "no head"),
    "arrow-extra": (arrow(ARROW, "M72 80L72 105 76 99 72 105 68 99"), "and C3, C4, not"),
    "ground-missing": (layer(lambda p: p.fill == styles.light("#c9ced3") and not p.stroke), "A4"),
    "side-missing": (layer(lambda paint: paint.width > 3), "hex sides are wrong at D4–E4"),
    "grid-missing": (layer(lambda paint: paint.stroke == styles.GRID), "The diagram"),
    "key-swapped": (key(swap_reasons), "D2 shows E ×a, but the engine gives E ×b"),
    "key-short": (key(lambda entries: entries[:-1]), "key has nothing, not 'Fence'"),
    "key-long": (key(lambda entries: [*entries, entries[0]]), "not nothing"),
    "key-no-reason": (key(lambda es: [e for e in es if e.sign != "×b"]), "for the reason"),
    "swatch-missing": (key(lambda es: [*es[:-1], es[-1]._replace(swatch=None)]), "no swatch for"),
    "sign-undrawn": (key(lambda es: [es[0]._replace(swatch=None), *es[1:]]), "no swatch for"),
    "sign-ground": (repainted("●", fill="#c0e0c0"), "shows ● unlike the board"),
    "sign-unit": (repainted("■", fill="#c0e0c0"), "shows ■ unlike the board"),
    "sign-arrow": (repainted("→", stroke="#a06060"), "shows → unlike the board"),
    "sign-arrow-as-grid": (repainted("→", stroke="#999"), "shows → unlike the board"),
    "swatch-ground": (key(lambda es: with_swatch(es, -3, -1)), "shading of A4"),
    "swatch-side": (key(lambda es: with_swatch(es, -1, -3)), "hex sides are wrong at D4–E4"),
    "pattern-missing": (layer(lambda p: p.width == 0.7 and p.stroke != styles.GRID), "of A4"),
    "alt-wrong": (on_board(lambda b: b._replace(alt=b.alt.replace("B1", "B3"))), "alternative"),
}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return tmp_path_factory.mktemp("diagrams")


@pytest.fixture(scope="module")
def engine(project):
    cards = "".join(f"  {id}: {{title: {id}, body: [{BLOCK}]}}\n" for id in ("sound", *FAULTS))
    return Engine(game_model(project, f"{RULES}cards:\n{cards}"))


@pytest.fixture(scope="module")
def printed(engine):
    cards = {}
    for id, card in engine.game.cards.items():
        cards[id] = present_card(engine, card, Problems())
        (section,) = cards[id].sections
        if id in FAULTS:
            spoilt = Figure(FAULTS[id][0](section.parts[0].diagram))
            cards[id] = replace(cards[id], sections=(replace(section, parts=(spoilt,)),))
    return cards


def check_html(engine, html, rule, inputs, path):
    parts = read_parts(LexborHTMLParser(html).css_first(".diagram"))
    check_diagram(engine, rule, inputs, path, parts)


def check_card(engine, project, card, edit=str):
    (block,) = engine.game.cards[card.id].body
    html = edit(str(Templates(project).card(card, Medium(engine.game, web=True))))
    check_html(engine, html, block.rule, block.given, block.path)


def test_the_faults_start_from_a_sound_diagram(engine, project, printed):
    check_card(engine, project, printed["sound"])
    diagram = printed["sound"].sections[0].parts[0].diagram
    assert arrow(ARROW)(diagram) == diagram


@pytest.mark.parametrize("id", FAULTS)
def test_a_fault_is_caught_in_html(engine, project, printed, id):
    with pytest.raises(Mismatch) as caught:
        check_card(engine, project, printed[id])
    assert FAULTS[id][1] in str(caught.value)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("<text ", '<text opacity="0" ', "may hide or change it"),
        ('<div class="board">', '<div class="board"><svg></svg>', "no hex outlines"),
        ('<div class="board">', '<div class="board">Map', "board is missing"),
        ("</ul>", "</ul><table><tr><td>1</table>", "not an entry"),
    ],
)
def test_markup_that_hides_or_adds_is_caught(engine, project, printed, old, new, message):
    with pytest.raises(Mismatch, match=message):
        check_card(engine, project, printed["sound"], lambda html: html.replace(old, new, 1))


def test_hexes_beyond_the_board_are_caught(engine, project):
    rule, (block,) = engine.game.rules["flee"], engine.game.cards["sound"].body
    wider = block.given | {"board": replace(block.given["board"], columns=6)}
    with pytest.raises(Mismatch, match="F1, which is off the map"):
        check_html(engine, drawn(project, engine, rule, wider, ()), rule, block.given, ())


@pytest.mark.parametrize(
    ("ids", "mono"),
    [
        (("end-moved", "end-missing", "cross-extra", "arrow-turned"), False),
        *(pytest.param(tuple(FAULTS), mono, marks=pytest.mark.thorough) for mono in (False, True)),
    ],
)
@needs_pango
def test_faults_are_caught_in_a_pdf_and_the_sound_card_passes(engine, project, printed, ids, mono):
    from refgen.print.press import Press

    sheet = replace(engine.game.sheets["quick-reference"], entries=("sound", *ids))
    problems = Problems()
    press = Press(engine.game, printed, Templates(project), problems)
    data, _ = press.typesetter.pdf(press.fitter(sheet, False, "a4").layout("a4"), mono=mono)
    GameVerifier(engine, problems, project).pdf(sheet, Edition("a4", mono), data)
    # On paper, capitals are disregarded.
    messages = [problem.message.lower() for problem in problems]
    for id in ids:
        assert any(f"'{id}'" in each and FAULTS[id][1].lower() in each for each in messages), id
    assert not any("'sound'" in message for message in messages)


def drawn(project, engine, rule, inputs, path, templates=None):
    template = (templates or Templates(project)).environment.get_template("blocks/diagram.html")
    return str(template.module.diagram(present_diagram(engine, rule, inputs, path)))


@pytest.mark.parametrize("count", [60, pytest.param(1500, marks=pytest.mark.thorough)])
def test_random_diagrams_raise_no_false_alarm(project, count):
    """Thin, crowded and cropped boards, every goal, and arrows that leave the map."""
    engine, templates = Engine(load_game(CONTENT / "last-hundred-yards")), Templates(project)
    rule, endings = engine.game.rules["paths"], set()
    for random in map(Random, range(count)):
        case = random_case(random, random.choice([1, 2, 5, 14]), random.choice([1, 2, 6, 12]), 0.3)
        if random.random() < 0.2:
            case["board"]["hexes"][case["start"]] = ["friend", "vehicle", "secondary_impact"]
        inputs = engine.read_inputs("paths", case | {"move": "retreat"})
        paths = [option["path"] for option in engine.answer("paths", inputs)["options"]]
        path = random.choice(paths or [()])
        endings.add(path[-1:])
        check_html(
            engine, drawn(project, engine, rule, inputs, path, templates), rule, inputs, path
        )
    assert endings > {(), ("off",)}


ODD_BOARDS = """\
types:
  map:
    hex_tags:
      hq: {draw: counter, symbol: HQ, colour: black}
      wire: {draw: marker, symbol: WW, colour: red}
      gun: {draw: counter}
      bog: {colour: navy, pattern: cross}
      dunes: Sand dunes
    side_tags: {gate: {draw: marker}, fence: {pattern: hatch}}
  way: {fields: {path: list of hex}}
rules:
  go:
    inputs: {board: map, start: hex, goal: {type: hex, also: [north, east, south, west]}}
    outputs: {ways: list of way}
    move:
      from: start
      toward: goal
      clauses:
        - {text: Two hexes., longest: 2}
        - {text: No guns., never: "has(board, to, 'gun')"}
        - {text: On., priority: "heading(here, to, goal) != 'away'", off: yes}
cards:
"""
SITUATIONS = [
    ("A1, goal: north, board: {size: [1, 1]}", "off"),
    ("B1, goal: east, board: {size: [2, 1], hexes: {B1: [hq, wire]}}", "off"),
    ("B2, goal: west, board: {size: [3, 2], hexes: {A2: [hq, wire, bog]}}", "A2, off"),
    ("A1, goal: south, board: {size: [1, 2], hexes: {A2: [bog, dunes]}}", "A2, off"),
    ("A2, goal: B1, board: {size: [3, 3], hexes: {B1: [gun, dunes], A1: hq}}", ""),
    ("AB150, goal: A1, board: {size: [40, 200], sides: {AB150-AB149: [gate, fence]}}", "AB149"),
]


@pytest.mark.thorough
@needs_pango
def test_odd_boards_print_legibly_and_verify(tmp_path):
    cards = "".join(
        f"  c{n}:\n    body:\n"
        f"      - diagram: {{rule: go, given: {{start: {given}}}, path: [{path}]}}\n"
        for n, (given, path) in enumerate(SITUATIONS)
    )
    write_game(tmp_path, ODD_BOARDS + cards)
    result = run("build", "--content", tmp_path / "content", "--out", tmp_path / "site")
    assert result.exit_code == 0, result.output
