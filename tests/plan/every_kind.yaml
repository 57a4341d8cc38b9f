# Every kind of block, body and mark. Its codes are pinned, so add to a copy of it, not to it.
types:
  way: {fields: {path: list of hex}}
  map: {hex_tags: {woods: {colour: green, pattern: dots}, foe: {draw: counter}}, side_tags: [river]}
  loss: {type: 0..3, unit: steps, default: 0, signed: yes, labels: {0: None}, also: [rout]}
values: {reach: 3, half: 1/2}
terms: {Hex: One space.}
rulings: {doubt: Round down.}
sections: {"2.1": Fire}
rules:
  hit:
    ref: "2.1"
    text: Roll.^low
    notes: {low: Low misses.}
    inputs: {roll: d6}
    outputs: {lost: loss}
    table: [roll | lost, 1-3 | 0^low, 4-5 | 1, 6 | rout]
  cover:
    inputs: {range: number, ground: [open, woods]}
    outputs: {shift: integer}
    grid: [range | open | woods, "<1/2 | 0 | 1", ">=1/2 | 1 | 2"]
  bonus:
    inputs: {far: yes/no, guns: 0..2}
    outputs: {total: integer}
    modifiers: [{add: -1, when: far, text: "Beyond {{ reach }}"}, {add: 1, per: guns}]
    limit: -1..1
  fire:
    inputs_from: bonus
    outputs: {hits: integer}
    steps:
      - {text: Roll., roll: "dice = pool(2, d6)", say: "Rolled {{ dice }}."}
      - {if: far, then: [{set: hits = 0}], else: [{text: Add., set: hits = sum(dice) + bonus()}]}
    examples: [{title: Near, given: {far: no, guns: 1}, rolls: [[1, 2]], expect: {hits: 4}}]
  walk:
    inputs: {board: map, start: hex}
    outputs: {ways: list of way}
    move: {from: start, clauses: [{text: Go one hex., longest: 1, group: all}]}
cards:
  words:
    revision: B
    body:
      - "A [[hex]] :star: costs {{ half }}, see §2.1.^doubt"
      - {heading: More, ref: "2.1"}
      - {terms: all}
      - {rulings: all}
  bodies:
    body: [{rule: hit}, {rule: cover}, {rule: bonus}, {rule: fire}, {clauses: {rule: walk, group: all}}]
  questions:
    body:
      - lookup: {rule: bonus, rows: guns, columns: far}
      - odds: {rule: fire, rows: guns, given: {far: no}, chance: hits > 7}
      - example: {rule: fire}
      - calculator: {rule: bonus}
      - diagram: {rule: walk, given: {start: B2, board: {size: [3, 3], hexes: {A1: [woods]}}}, path: [B1]}
sheets:
  front: {cards: [words, bodies], columns: 3}
  pack: {cards: [words], deck: poker, backs: {words: questions}}
