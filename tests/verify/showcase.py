"""A small game that has every kind of block, and ways to print and verify games in memory."""

from pathlib import Path

from refgen.engine import Engine
from refgen.frozen import frozen
from refgen.markup.templates import Templates
from refgen.model.game import SiteSettings
from refgen.model.sheets import Edition, Sheet
from refgen.output import paths
from refgen.present.cards import present_card
from refgen.problems import Problems
from refgen.verify.games import GameVerifier
from refgen.web.games import GamePages

RULES = """
types:
  odds: {ratios: [1:2, 1:1, 2:1]}
  result:
    choices: {AR: Attacker retreats, EX: Exchange, DR: Defender retreats}
    legend: yes
  map:
    hex_tags:
      enemy: {draw: counter, symbol: E}
      marsh: {colour: blue}
  option: {fields: {path: list of hex}}
values:
  max_ammo: 16
  flight: 2
terms:
  Cover: Ground that adds {{ max_ammo / 8 }} to the roll. ^ties
  Depot: It holds {{ max_ammo * 10 }} rounds, and is [[Cover]].
rulings:
  ties: A tie goes to the defender, at most {{ flight }} times.
rules:
  gun_repair:
    title: Gun damage
    ref: 4.1
    inputs: {roll: d100}
    outputs:
      back_in: {type: 1..3, label: Back in, unit: turns}
      crew: {type: -2..2, signed: yes}
    table: |
      roll  | back_in  | crew
      01-25 | 1        | +1
      26-50 | 1        | +1
      51-75 | 2        | 0 ^ties
      76-00 | 3 ^depot | -2
    notes: {depot: "The gun goes back {{ flight }} hexes."}
  loot:
    inputs: {place: [farm, town], search: d66}
    outputs:
      food: {type: number, group: Found}
      fuel: {type: 0..9, group: Found}
    table: |
      place | search | food | fuel | ref
      farm  | 11-26  | 1/2  | 0    | 8.1
      farm  | 31-56  | 2    | 1    | 8.2
      town  | 11-44  | 1    | 3    | 8.3
    otherwise: {food: 0, fuel: 9}
  range_band:
    inputs: {hexes: 0..}
    outputs: {penalty: {type: integer, signed: yes}}
    match: first
    table: |
      hexes | penalty
      0     | -1
      ≤4    | 0
      any   | +2
  combat:
    inputs: {roll: integer, column: odds}
    outputs: {result: result}
    grid: |
      roll | 1:2 | 1:1        | 2:1
      ≤1   | AR  | AR         | EX
      2-4  | AR  | EX ^losses | DR
      5+   | EX  | DR         | DR
    notes: {losses: Each side loses 1 step.}
  shift:
    inputs_from: [range_band]
    inputs: {dug_in: {type: yes/no, default: no}, woods: 0..2}
    outputs: {total: {type: integer, signed: yes}}
    modifiers:
      - {add: -2, when: dug_in, text: Target is dug in, ref: 7.2}
      - {add: +1, per: woods, text: Woods hex in the way}
      - {add: range_band, text: Range}
    limit: -3..3
  attack:
    inputs: {column: odds, bonus: {type: -1..1, signed: yes, default: 0}, die: d6}
    outputs: {result: result}
    text: Roll 1 die and add the bonus.
    formula: result = combat(roll=die + bonus, column=column)
  volley:
    inputs: {guns: 1..4}
    outputs: {hits: 0..4}
    steps:
      - {text: Start at 0 hits, set: hits = 0}
      - text: Fire each gun
        repeat: guns
        do:
          - {text: Roll 1 die, roll: shot = d6}
          - {text: It hits on 5 or more, ref: 9.2, if: shot >= 5, then: [{set: hits = hits + 1}]}
    examples:
      - title: Two guns
        given: {guns: 2}
        rolls: [6, 3]
        expect: {hits: 1}
        odds: {hits: {0: 4/9}}
        mean: {hits: 2/3}
  resupply:
    inputs: {ammo: 0..6, roads: 0..2}
    outputs: {after: 0..}
    text: Add 2 for each road, up to 6.
    formula: after = min(6, ammo + 2 * roads)
  flee:
    inputs: {board: map, start: hex}
    outputs: {options: list of option}
    move:
      from: start
      clauses:
        - {text: "Flee exactly {{ flight }} hexes.", ref: 6.1, shortest: flight, longest: flight}
        - {text: Never enter an enemy's hex., label: Enemy, never: "has(board, to, 'enemy')"}
cards:
  guns:
    title: Guns
    ref: 4
    revision: 3
    body:
      - |
        A unit carries **{{ max_ammo }}** ammo; a roll of 100 costs
        {{ gun_repair(roll=100).back_in }} turns. See [[Depot]] and §4.1,
        [the set-up](setting-up.md) and [the errata](https://example.org/errata).

        1. Check [[Cover|cover]].
        2. Spend ~~2 or~~ 1 ammo.

        | Shell | Weight |
        |---|---|
        | Smoke | {{ max_ammo / 4 }} |
        | Solid | 12 |
      - rule: gun_repair
      - {heading: Foraging, ref: 8}
      - rule: loot
  fighting:
    body:
      - rule: shift
      - rule: combat
      - rule: attack
      - calculator: {rule: attack}
  planning:
    body:
      - lookup: {rule: resupply, rows: ammo, given: {roads: 1}}
      - lookup: {rule: resupply, rows: ammo, columns: roads}
      - odds: {rule: attack, rows: column, show: result}
      - odds: {rule: attack, rows: bonus, columns: column, chance: result == 'DR'}
      - odds: {rule: volley, rows: guns, mean: hits}
  volleys:
    body:
      - rule: volley
      - example: {rule: volley}
      - odds: {rule: volley, given: {guns: 4}, show: hits}
  flight:
    body:
      - rule: flee
      - diagram:
          rule: flee
          title: Past an enemy
          given: {start: B2, board: {size: [4, 3], hexes: {C2: [enemy], A1: [marsh]}}}
          path: [C3, D2]
  words:
    body: [{terms: all}, {rulings: all}]
"""
FILES = {"setting-up.md": "# Setting up\n\nDeal {{ max_ammo }} ammo to each [[Depot]].\n"}
A4 = Edition("a4")


def pages_of(game, project):
    """Each page of the game by its path, as text."""
    problems = Problems()
    pages = GamePages(Engine(game), Templates(project), SiteSettings(), False, problems)
    files = pages.files()
    counts = {"rules": {}, "pages": {}, "sheets": {}}
    files[paths.about_page(game.id, "checked")] = pages.checked_page(counts, {})
    problems.raise_errors()
    return {path: data.decode() for path, data in files.items() if path.endswith(".html")}


def page_faults(engine, path, html):
    problems = Problems()
    GameVerifier(engine, problems, Path("site")).page(path, html.encode())
    assert {problem.code for problem in problems} <= {"mismatch"}
    return [problem.message for problem in problems]


@frozen(eq=False)
class OneEdition(Sheet):
    editions = (A4,)


def sheet_of(game, *cards, **settings):
    return OneEdition("test", "Test sheet", cards or tuple(game.cards), game.place, **settings)


def pdf_of(engine, sheet, templates):
    """Whatever the press itself finds wrong is ignored, so that only the verifier is tested."""
    from refgen.print.press import Press

    game = engine.game
    cards = {
        id: present_card(engine, game.cards[id], Problems(), sheet, calculators=False)
        for id in sheet.card_ids
    }
    files = Press(game, cards, templates, Problems()).sheet(sheet)
    return files[paths.sheet_pdf(game.id, sheet.id, A4)]


def pdf_faults(engine, sheet, data, edition=A4):
    problems = Problems()
    GameVerifier(engine, problems, Path("site")).pdf(sheet, edition, data)
    return list(problems)
