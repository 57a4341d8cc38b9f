"""A game with a card for each shape of table, and for all that a cell can hold."""

ICON = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">{}</svg>'.format
FILES = {
    "icons/tank.svg": ICON('<rect x="1" y="3" width="8" height="5" fill="#354"/>'),
    "icons/coin.svg": ICON('<circle cx="5" cy="5" r="4" fill="#b80"/>'),
}
RULES = """
terms: {Depot: A place that holds stores.}
types:
  unit: {choices: {tank: ":tank: Tanks", foot: Infantry, guns: "*Guns*"}}
  fate:
    choices: {OK: Lands, X: "**Sunk**", W: Waits a turn}
    colours: {X: red, OK: none}
    legend: yes
rules:
  landing:
    inputs: {turn: 1..9, unit: unit, card: [A, B, C]}
    outputs: {fate: fate}
    otherwise: refuse
    table: |
      turn | unit | card | fate
      1-3  | tank | A    | X
      1-3  | tank ^deep | B-C | OK
      1-3  | foot | any  | W
      -    | -    | -    | Nothing lands by night.
      4+   | foot | A-B  | OK
      4+   | guns | any  | OK
      4+   | tank | C    | X
    notes: {deep: Not in deep water.}
  fire:
    inputs: {range: [near, far], roll: d6}
    outputs: {hits: 0..3, flees: yes/no}
    table: |
      range | roll | hits | flees
      near  | 1    | 0    | no
      near  | 2-3  | 0    | no
      near  | 4-5  | 2    | no
      near  | 6    | 3    | yes
      far   | 1-4  | 0    | no
      far   | 5-6  | 1    | no
  weather:
    inputs: {roll: 2d6}
    outputs: {sky: [rain, sun], hexes: 1..5}
    table: |
      Roll  | 2-4  | 5-9 | 10-12
      Sky   | rain | sun | sun
      Hexes | 1    | 3   | 5
  places:
    inputs: {region: [coast, hills, peaks], roll: d10}
    outputs: {place: text}
    cells: roll
    grid: |
      Place   | Coast | Hills | Peaks
      Nothing | 1-4   | 1-8   | 1-8
      Hut     | 5-9   | 9-10  | 9-10
      Town    | 10    | -     | -
  finds:
    title: "Finds in :coin:"
    inputs: {roll: {type: d6, label: "**Die**"}}
    outputs: {find: text, worth: {type: text, label: "Worth in :coin:"}}
    table:
      - [roll, find, worth]
      - [1, "A **brass** key", "2:coin:"]
      - [2, "Lose 1<br>turn back", ":coin::coin:"]
      - [3, "Choose:<br>- a :tank:<br>- 2 maps", "2*3 and 4*5"]
      - [4, "A [[Depot]]", "1*"]
      - [5, "[Danger]{.red} <b>ahead</b>", "2**"]
      - [6, "A [map](https://example.org/map)", "-"]
  march:
    inputs: {road: yes/no, load: 1..3, mud: yes/no}
    outputs: {hexes: 0..9}
    formula: hexes = 6 + 2 * road - load - (2 if mud and load > 1 else 0)
cards:
  sections: {body: [{rule: landing, sections: turn, across: card, span: yes, merge: no}]}
  across: {body: [{rule: fire, across: range}]}
  given: {body: [{rule: fire, given: {range: near}, show: hits, merge: no}]}
  remark: {body: [{rule: landing}]}
  side: {body: [{rule: weather, span: yes}]}
  ranges: {body: [{rule: places, span: yes}]}
  prose: {title: "Finds in :coin:", body: [{rule: finds}, {calculator: {rule: finds}}]}
  lookup:
    body:
      - lookup: {rule: march, rows: [road, load], columns: mud, sections: road, span: yes}
      - calculator: {rule: landing}
"""
