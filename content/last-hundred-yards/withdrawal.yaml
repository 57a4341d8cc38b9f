# Most examples use a map one hex wide, where the paths can be counted by eye.
rules:
  withdrawal_paths:
    title: Withdrawal paths
    ref: 10.3.1
    inputs: {board: map, start: hex, toward: goal, night: tick, disrupted: tick}
    outputs: {options: list of withdrawal_option}
    formula: |
      ways = paths(move='withdrawal', board=board, start=start, toward=toward, night=night, disrupted=disrupted)
      options = [{'path': way.path, 'regroups': way.regroups, 'mortar_attacks': way.mortar_attacks} for way in ways]
    examples:
      - title: Up to four hexes, and out of a Secondary Impact Hex
        given: {start: A7, toward: north, board: {size: [1, 7], hexes: {A5: [secondary_impact]}}}
        expect:
          options:
            - {path: [A6], regroups: no, mortar_attacks: 0}
            - {path: [A6, A5], regroups: no, mortar_attacks: 0}
            - {path: [A6, A5, A4], regroups: no, mortar_attacks: 1}
            - {path: [A6, A5, A4, A3], regroups: no, mortar_attacks: 1}
      - title: Slow terrain
        given: {start: A1, toward: south, board: {size: [1, 7], hexes: {A2: [marsh]}}}
        expect:
          options:
            - {path: [A2], regroups: no, mortar_attacks: 0}
            - {path: [A2, A3], regroups: no, mortar_attacks: 0}
            - {path: [A2, A3, A4], regroups: no, mortar_attacks: 0}
      - title: Held by an assault
        given: {start: A7, toward: north, board: {size: [1, 7], hexes: {A7: [enemy, nationality]}}}
        expect: {options: []}
      - title: A Primary Impact Hex bars the way
        given: {start: A7, toward: north, board: {size: [1, 7], hexes: {A6: [primary_impact]}}}
        expect: {options: []}
      - title: Up to an enemy, then off the map
        given: {start: A7, toward: north, board: {size: [1, 7], hexes: {A5: [enemy]}}}
        expect:
          options:
            - {path: [A6], regroups: yes, mortar_attacks: 0}
            - {path: [A6, off], regroups: yes, mortar_attacks: 0}
      - title: A friend screens the hex
        given: {start: A7, toward: north, board: {size: [1, 7], hexes: {A6: [friend], A5: [enemy]}}}
        expect:
          options:
            - {path: [A6], regroups: no, mortar_attacks: 0}
            - {path: [A6, off], regroups: no, mortar_attacks: 0}
      - title: An enemy under mortar fire does not count
        given: {start: A1, toward: east, board: {size: [3, 1], hexes: {C1: [enemy, primary_impact]}}}
        expect:
          options:
            - {path: [B1], regroups: no, mortar_attacks: 0}
            - {path: [B1, off], regroups: no, mortar_attacks: 0}
