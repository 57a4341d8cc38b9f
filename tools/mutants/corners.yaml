# What the other games leave out, so that more of the code that words a card is run.
types:
  size: {bands: [<5, 5-9, 10+]}
  ground:
    hex_tags: {wood: {colour: green}, enemy: {draw: counter, symbol: E}}
    side_tags: {river: {colour: blue}}
  option: {fields: {path: list of hex}}
values: {least: 2, share: 2.5, third: 1/3, many: 12000}
rules:
  shot:
    inputs: {aim: {type: -1..1, signed: yes, unit: [step, steps]}, die: d6}
    outputs: {score: {type: 0..7, unit: [point, points]}, hit: yes/no}
    formula: |
      score = die + aim
      hit = score > 4
  open_ended:
    outputs: {total: 1..}
    steps: [{text: Roll an open-ended die., roll: "total = explode(d4, 2)"}]
  cover:
    inputs: {wall: [low, high]}
    outputs: {cover: {type: integer, signed: yes}}
    table: [[wall, cover], [low, -1], [high, -2]]
  floor:
    inputs_from: [cover]
    inputs: {walls: 0..2, night: yes/no, fog: yes/no}
    outputs: {total: {type: number, signed: yes}}
    modifiers:
      - {add: -1/2, when: night, text: Night, group: Light}
      - {add: -1, when: night and fog, text: Fog by night, group: Light}
      - {add: cover, per: walls, text: Wall, group: Ground, ref: 3.1}
    limit: -4..
  ceiling:
    inputs: {friends: 0..3, led: yes/no}
    outputs: {total: {type: integer, signed: yes}}
    modifiers:
      - {add: +2, per: friends, text: Friend nearby}
      - {add: +1, when: led, text: Led}
    limit: ..5
    examples: [{title: A crowd, given: {friends: 3, led: yes}, expect: {total: 5}}]
  rally:
    inputs: {friends: 0..3, led: yes/no}
    outputs: {state: [steady, shaken, gone]}
    steps:
      - {text: Roll 2 dice., ref: 5.1, roll: throw = 2d6}
      - {text: Add the modifiers., set: "throw = throw + ceiling(friends=friends, led=led)"}
      - text: On 9 or more
        if: throw >= 9
        then: [{text: The unit stands., set: state = 'steady', say: "It stands on {{ throw }}."}]
        else:
          - text: On 5 or more
            if: throw >= 5
            then: [{text: It is shaken., set: state = 'shaken'}]
            else: [{text: Otherwise it is gone., set: state = 'gone'}]
    examples:
      - {given: {friends: 1, led: no}, rolls: [7], expect: {state: steady}}
  toll:
    inputs: {men: size, load: number}
    outputs: {coins: {type: number, suffix: d, also: {na: Barred}}, pace: {type: 1..3, labels: {1: Slow}}}
    table: |
      men      | load    | coins    | pace
      <5       | <1/2    | 1/3 ^a   | 3 ^b
      <5       | ≥1/2    | 2.5 ^c   | 2 ^d
      5-9, 10+ | ≤2      | 1200 ^e  | 1 ^f
      5-9, 10+ | >2      | na       | 1
    notes: {a: One., b: Two., c: Three., d: Four., e: Five., f: Six.}
  retreat:
    inputs: {board: ground, start: hex}
    outputs: {options: list of option}
    move:
      from: start
      clauses:
        - {text: Go 1 or 2 hexes., shortest: 1, longest: 2}
        - {text: Never enter an enemy's hex., label: Enemy, never: "has(board, to, 'enemy')"}
cards:
  conditions:
    body:
      - odds: {rule: shot, rows: aim, chance: hit}
      - odds: {rule: shot, rows: aim, chance: score < 3 or score > 5 or score == least}
      - odds: {rule: shot, rows: aim, chance: not hit and score >= aim and score != -1}
      - odds: {rule: shot, given: {aim: 1}, chance: "score in [2, 3] or score <= 1 or hit"}
      - odds: {rule: shot, given: {aim: 0}, chance: "score not in [2, 3]"}
      - odds: {rule: shot, given: {aim: 0}, chance: score + 1 < 3, title: A poor shot}
      - odds: {rule: shot, rows: aim, mean: score}
      - odds: {rule: open_ended, show: total}
  sums:
    body:
      - rule: floor
      - calculator: {rule: floor}
      - rule: ceiling
      - example: {rule: ceiling}
  rallies:
    body:
      - rule: rally
      - example: {rule: rally}
      - rule: shot
  tolls:
    body:
      - "Pay {{ share }} or {{ third }} of {{ many }}."
      - rule: toll
  retreats:
    body:
      - diagram:
          rule: retreat
          given: {start: B2, board: {size: [3, 3], hexes: {C2: [enemy], A1: [wood]}}}
