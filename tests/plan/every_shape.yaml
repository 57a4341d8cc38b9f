# What every_kind.yaml leaves out. Its codes are pinned, so add to a copy of it, not to it.
types:
  fate: {choices: {OK: Lands, X: "**Sunk**"}, colours: {X: red}, legend: yes}
  size: {bands: [<5, 5+]}
rules:
  landing:
    inputs: {turn: 1..9, men: size, card: [A, B]}
    outputs: {fate: fate, pace: {type: 1..2, group: Then, suffix: +, common: [1]}}
    otherwise: refuse
    table:
      - turn | men | card | fate | pace | ref
      - 1-3  | any | A    | X    | 1    | 2.1
      - "-   | -   | -    | Not by night."
      - 4+   | <5  | any  | OK   | 2    |
  first:
    inputs: {load: number}
    outputs: {coins: integer}
    match: first
    table: [load | coins, ">2 | 1", "<1/2 | 0"]
    otherwise: {coins: 2}
  weather:
    inputs: {roll: d100}
    outputs: {sky: [rain, sun]}
    table: [Roll | 1-40 | 41-100, Sky | rain | sun]
  places:
    inputs: {region: [coast, hills], roll: d10}
    outputs: {place: text}
    cells: roll
    grid: [Place | Coast | Hills, Nothing | 1-4 | 1-10, Hut | 5-10 | -]
  bonus:
    inputs_from: first
    outputs: {total: integer}
    modifiers: [{add: first, text: Load, group: Cargo, ref: "3"}]
    limit: 0..
  volley:
    inputs: {guns: 1..2}
    outputs: {hits: integer}
    steps:
      - {set: hits = 0}
      - {repeat: guns, do: [{roll: shot = d6}, {set: hits = hits + (shot > 4)}]}
    examples:
      - {given: {guns: 1}, rolls: [6], expect: {hits: 1}, odds: {hits: {1: 1/3}}, mean: {hits: 1/3}}
cards:
  shaped:
    subtitle: By sea
    body:
      - {strip: [One, Two]}
      - {rule: landing, sections: turn, across: card, span: yes, merge: no}
      - {rule: landing, given: {card: A}, show: fate}
      - {rule: weather, chance: no}
  others: {body: [{rule: first}, {rule: places}, {rule: bonus}]}
  asked:
    body:
      - lookup: {rule: landing, rows: [turn, men], given: {card: A}, offer: {turn: [1, 2]}}
      - odds: {rule: volley, rows: guns, mean: hits}
      - example: {rule: volley}
