# One calculator of each shape. Each card is named for its shape.
types:
  tick: {type: yes/no, default: no}
  modifier: {type: integer, signed: yes}
  outcome: {choices: {M: Miss, P: Pinned, K: Killed}, legend: yes}
  odds: {ratios: [1:2, 1:1, 2:1, 3:1]}

rules:
  repair:
    title: Repair
    ref: 3.1
    inputs: {roll: d20}
    outputs: {back_in: {type: 1..3, unit: turns}}
    table: |
      roll  | back_in | ref
      1-10  | 1       | 3.1.1
      11-17 | 2       | 3.1.2
      18-20 | 3       | 3.1.3

  march:
    title: March
    ref: 4
    inputs:
      pace: {type: 1..3, unit: hexes}
      ground: {type: [road, field, bog], default: field}
      hours: 1..4
      load: 1..9
    outputs: {distance: number, tired: yes/no}
    steps:
      - set: tired = load * hours > 8
      - if: ground == 'bog'
        then: [{text: A bog divides the pace by the hours., ref: 4.2, set: distance = pace / hours}]
        else: [{text: Multiply the pace by the hours., ref: 4.1, set: distance = pace * hours}]

  heat_effect:
    inputs: {heat: {type: 0..30, default: 0, common: [0, 10, 20]}}
    outputs: {total: modifier}
    table: |
      heat  | total
      0-9   | 0
      10-19 | -1
      20+   | -3

  aim:
    title: Aim
    inputs_from: [heat_effect]
    inputs:
      braced: tick
      night: tick
      flare: tick
      woods: {type: 0..3, default: 0}
      range: {type: [near, far], default: near}
    outputs: {total: modifier}
    modifiers:
      - {group: Firer, add: +2, when: braced, text: Firer is braced}
      - {group: Firer, add: heat_effect, text: Heat}
      - {group: Target, add: -2, when: night and not flare, text: Unlit at night}
      - {group: Target, add: -1, per: woods, text: Each woods hex}
      - {group: Target, add: +1, when: range == 'near', text: Near}
    limit: -4..2

  shot:
    title: Shot
    ref: 7
    inputs_from: [aim]
    inputs: {die: d6}
    outputs: {result: outcome}
    steps:
      - set: score = die + aim()
      - if: range == 'far' and score < 8
        then: [{say: Too far to kill., ref: 7.2, set: "result = 'P' if score > 3 else 'M'"}]
        else: [{set: "result = 'K' if score > 5 else 'P' if score > 3 else 'M'"}]

  strength:
    title: Strength
    inputs: {squads: 0..2, gun: tick, shaken: tick}
    outputs: {total: number}
    modifiers:
      - {add: 1, text: The leader}
      - {add: 1½, per: squads, text: Each squad}
      - {add: 2, when: gun, text: A gun}
      - {add: -1/3, when: shaken, text: Shaken}

  shelter:
    title: Shelter
    inputs: {wall: tick, dug_in: tick, depth: 0..9}
    outputs: {total: modifier}
    modifiers:
      - {add: +1, when: wall, text: Behind a wall}
      - {add: +2, when: dug_in, text: Dug in}
      - {add: +1, per: depth, text: Each level of depth}

  assault:
    title: Assault
    inputs_from: [strength]
    inputs: {wall: tick, dug_in: tick, floors: 0..1}
    outputs: {carried: yes/no}
    formula: carried = strength() > shelter(wall=wall, dug_in=dug_in, depth=2 * floors)

  volley:
    title: Volley
    ref: 9
    inputs: {guns: 0..2}
    outputs: {hits: 0..}
    steps:
      - roll: hits = successes(guns, d6, 5)

  ratio:
    inputs: {attack: 1..14, defence: 1..4}
    outputs: {odds: odds}
    formula: odds = column(odds, attack / defence, below='1:2')

  shifted:
    inputs: {odds: odds, ground: [open, woods, town]}
    outputs: {odds: odds}
    formula: "odds = shift(odds, odds, {'open': 0, 'woods': -1, 'town': -2}[ground])"

  battle:
    title: Battle
    inputs_from: [ratio]
    inputs: {ground: [open, woods, town], wall: tick, dug_in: tick, die: d4}
    outputs: {odds: odds, result: outcome}
    formula: |
      start = ratio()
      odds = shifted(odds=start, ground=ground)
      score = die + 2 * odds - shelter(wall=wall, dug_in=dug_in, depth=0)
      result = 'K' if score > 6 else 'P' if score > 3 else 'M'

  rest:
    title: Rest
    ref: 5
    inputs: {hours: 1..4, fed: tick}
    outputs: {tired: yes/no}
    formula: tired = hours > 2 + fed

  salvage:
    title: Salvage
    inputs: {crew: 1..12, roll: d100}
    outputs: {saved: yes/no}
    formula: saved = roll <= 5 * crew or roll == 100

cards:
  table: {body: [{calculator: {rule: repair}}]}
  steps: {body: [{calculator: {rule: march, title: "How far?", given: {load: 3}}}]}
  summed: {body: [{calculator: {rule: shot}}]}
  checklist: {body: [{calculator: {rule: strength}}]}
  two-sums: {body: [{calculator: {rule: assault}}]}
  rolling: {body: [{calculator: {rule: volley}}]}
  staged: {body: [{calculator: {rule: battle}}]}
  two-rules: {body: [{calculator: {rule: [march, rest], given: {load: 3}, show: [distance, rest.tired]}}]}
  digits: {body: [{calculator: {rule: salvage, offer: {crew: [1, 12]}, by_digit: [roll, crew]}}]}
  framed: {body: [{rule: repair}, {calculator: {rule: repair}}]}
