# Every kind of block and body. Each word of the author's starts with Z, so any other is refgen's.
types:
  zodds: {ratios: [1:2, 1:1, 2:1]}
  zresult: {choices: {ZA: Zaway, ZB: Zback}, legend: yes}
  zmap:
    hex_tags: {zfoe: {draw: counter, symbol: Z}, zbog: {colour: blue}}
    side_tags: [zwall]
  zway: {fields: {path: {type: list of hex, label: Zpath}, zcost: 0..9}}
  zedge: {type: [north, south], labels: {north: Zup, south: Zdown}}
values: {zweight: 1.2, zloads: [0.2, 1.4], zfar: 2}
terms: {Zcover: "Zadds {{ zweight }}."}
rulings: {zties: Ztie zwins.}
rules:
  zrepair:
    ref: 4.1
    inputs: {zroll: d6}
    outputs: {zturns: {type: number, unit: [zturn, zturns]}, zlost: yes/no}
    table: [zroll | zturns | zlost, 1-2 | 0.2 | no, "3, 5 | 1.4 ^zn | yes"]
    otherwise: {zturns: 0, zlost: no}
    notes: {zn: Zgone.}
  zrange:
    inputs: {zhexes: number}
    outputs: {zmod: {type: integer, signed: yes}}
    match: first
    table: [zhexes | zmod, "0.2, 1.4 | -1", -2..-1 | 1, <0.1 | 0, 3+ | 1, '>2.6 | 2', any | +2]
  zcombat:
    inputs: {zroll: integer, zcolumn: zodds}
    outputs: {zresult: zresult}
    match: first
    grid: [zroll | 1:2 | 1:1, ≤1 | ZA | ZA, 2+ | ZA | ZB]
    otherwise: {zresult: ZB}
  zheight:
    inputs: {zlevel: 0..1}
    outputs: {zmod: {type: integer, signed: yes}}
    table: [zlevel | zmod, 0 | 0, 1 | +1]
  zshift:
    inputs_from: [zheight]
    inputs: {zdug: {type: yes/no, default: no}, zwoods: 0..2}
    outputs: {ztotal: {type: number, signed: yes}}
    modifiers:
      - {add: -2.2, when: zdug, text: Zdug, ref: 7.2}
      - {add: +1, per: zwoods}
      - {add: zheight, per: zwoods, text: Zhigh}
    limit: -1..3
  zattack:
    inputs_from: [zshift]
    inputs: {zcolumn: zodds, zdie: d6}
    outputs: {zresult: zresult}
    formula: zresult = zcombat(zroll=floor(zdie + zshift()), zcolumn=zcolumn)
    examples: [{given: {zcolumn: 2:1, zwoods: 2, zlevel: 1, zdie: 2}, expect: {zresult: ZB}}]
  zvolley:
    inputs: {zguns: 1..3}
    outputs: {zhits: 0..4, zall: yes/no}
    steps:
      - {text: Zstart, set: zhits = 0}
      - text: Zfire
        repeat: zguns
        do:
          - {text: Zroll, roll: zshot = d6}
          - text: Zhit?
            if: zshot >= 5
            then: [{text: Zscore, set: zhits = zhits + 1}]
            else: [{text: Zmiss}]
      - {text: Zpool, roll: "zpool = pool(2, d2)"}
      - {text: Zluck, roll: "zluck = explode(d2, 1)"}
      - {text: Zcount, roll: "zmany = successes(2, d2, 2)"}
      - {text: Zagain, roll: zlast = d2, until: zlast == 2}
      - {text: Zstop, stop_if: zhits > 3}
      - set: zall = zhits == zguns
    examples:
      - title: Ztwo
        given: {zguns: 2}
        rolls: [6, 3, [2, 1], 2, 1, [1, 2], 1, 2]
        odds: {zhits: {0: 4/9}}
        mean: {zhits: 2/3}
  zflee:
    inputs: {zboard: zmap, zstart: hex, zhome: zedge}
    outputs: {zways: list of zway}
    move:
      from: zstart
      toward: zhome
      clauses:
        - {text: "Zflee {{ zfar }}.", ref: 6.1, shortest: zfar, longest: zfar}
        - {text: Znever., label: Zfoe, never: "has(zboard, to, 'zfoe')"}
        - {text: Zpay., cost: zcost, when: "has(zboard, to, 'zbog')"}
    examples:
      - given:
          zstart: A1
          zhome: north
          zboard: {size: [2, 2], hexes: {A2: [zfoe], B1: [zfoe]}}
        expect: {zways: []}
  zturn:
    flow:
      znear: {ask: "Znear?", yes: zdare, no: zrest}
      zdare: {text: Zroll., roll: zdie = d6, on: zdie, go: {1-2: znear, 3+: zrest}}
      zrest: {text: Zrest.}
  zrounds:
    outputs: {zdone: yes/no}
    steps:
      - {text: Zeach., repeat: 2, do: [{text: Zfire., set: zdone = yes}]}
cards:
  zguns:
    ref: 4
    revision: 3
    body:
      - "Zcarry {{ zloads }}, {{ zweight > 1 }}, [[Zcover]] §4.1 ^zties ![](z.svg)"
      - rule: zrepair
      - calculator: {rule: zrepair}
      - heading: Zrange
      - rule: zrange
  zfight:
    body:
      - rule: zshift
      - rule: zcombat
      - rule: zattack
      - example: {rule: zattack}
      - calculator: {rule: zattack, given: {zlevel: 1}}
  zplan:
    body:
      - lookup: {rule: zshift, rows: zwoods, given: {zlevel: 0}}
      - lookup: {rule: zshift, rows: zwoods, columns: zdug, given: {zlevel: 1}}
      - odds: {rule: zvolley, rows: zguns, show: zhits}
      - odds: {rule: zvolley, rows: zguns, chance: "zhits < zguns and zhits not in [1, 2]"}
      - odds: {rule: zvolley, rows: zguns, chance: zall}
      - odds: {rule: zvolley, rows: zguns, mean: zhits}
  zvolleys:
    body: [{rule: zvolley}, {example: {rule: zvolley}}, {calculator: {rule: zvolley}}]
  zflight:
    body:
      - strip: [Zfree, Zonce]
      - rule: zflee
      - key: zflee
      - diagram:
          rule: zflee
          given:
            zstart: B2
            zhome: north
            zboard: {size: [4, 3], hexes: {C2: [zfoe], C3: [zbog]}, sides: {A1-A2: [zwall]}}
          path: [C3, D2]
      - example: {rule: zflee}
      - rule: zturn
      - flowchart: {rule: zrounds}
  zwords: {body: [{terms: all}, {rulings: all}]}
  zlong: {body: ["{% LONG %}"]}
sheets:
  zsheet: {cards: [zguns, zfight, zplan, zvolleys, zflight, zwords, zlong]}
  zdeck: {deck: tarot, cards: [zwords], backs: {zwords: zguns}}
