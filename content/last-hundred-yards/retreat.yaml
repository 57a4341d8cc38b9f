rules:
  retreat_paths:
    title: Retreat paths
    ref: 14.3.3
    inputs: {board: map, start: hex, toward: goal, night: tick, disrupted: tick}
    outputs: {options: list of retreat_option}
    formula: |
      ways = paths(move='retreat', board=board, start=start, toward=toward, night=night, disrupted=disrupted)
      options = [{'path': way.path, 'checks': way.checks, 'mortar_attacks': way.mortar_attacks} for way in ways]
    examples:
      - title: Into cover at night, from a shelled assault hex
        given:
          start: A7
          toward: north
          night: yes
          board: {size: [1, 7], hexes: {A7: [enemy, secondary_impact], A6: [cover]}}
        expect:
          options:
            - {path: [A6], checks: 0, mortar_attacks: 0}
            - {path: [A6, A5], checks: 0, mortar_attacks: 0}
            - {path: [A6, A5, A4], checks: 0, mortar_attacks: 0}
      - title: Through two impact hexes
        given: {start: A7, toward: A1, board: {size: [1, 7], hexes: {A6: [secondary_impact], A5: [primary_impact]}}}
        expect:
          options:
            - {path: [A6, A5, A4], checks: 0, mortar_attacks: 2}
            - {path: [A6, A5, A4, A3], checks: 0, mortar_attacks: 2}
      - title: Breakout
        given: {start: A7, toward: north, night: yes, board: {size: [1, 7], hexes: {A6: [enemy, cover]}}}
        expect:
          options:
            - {path: [A6, A5], checks: 2, mortar_attacks: 0}
            - {path: [A6, A5, A4], checks: 2, mortar_attacks: 0}
      - title: Breakout into a town
        given: {start: A7, toward: north, board: {size: [1, 7], hexes: {A6: [enemy], A5: [urban]}}}
        expect:
          options:
            - {path: [A6, A5], checks: 1, mortar_attacks: 0}
            - {path: [A6, A5, A4], checks: 1, mortar_attacks: 0}
      - title: No way out
        given: {start: A7, toward: north, board: {size: [1, 7], sides: {A6-A7: [impassable]}}}
        expect: {options: []}
      - title: The Assembly hex is next door
        given: {start: A2, toward: A1, board: {size: [1, 2]}}
        expect:
          options:
            - {path: [A1], checks: 0, mortar_attacks: 0}
      - title: Passing an enemy comes before following the edge
        given: {start: A3, toward: A1, board: {size: [1, 6], hexes: {A1: [enemy], A2: [cover]}}}
        expect:
          options:
            - {path: [A2], checks: 1, mortar_attacks: 0}
      - title: A second lateral step, along the edge
        given: {start: B1, toward: west, board: {size: [2, 3], hexes: {A1: [impassable], A2: [impassable], A3: [impassable]}}}
        expect:
          options:
            - {path: [B2, B3], checks: 0, mortar_attacks: 0}
      - title: A lateral step comes before leaving the map
        given: {start: B1, toward: east, night: yes, board: {size: [2, 2], hexes: {A1: [impassable], A2: [impassable]}}}
        expect:
          options:
            - {path: [B2, off], checks: 0, mortar_attacks: 0}

  # A situation to play with: the switches place counters, and the clauses do the rest.
  hemmed_in:
    title: Try a retreat
    inputs:
      board: map
      enemy_left: {type: tick, label: Enemy on the left}
      enemy_ahead: {type: tick, label: Enemy ahead}
      enemy_right: {type: tick, label: Enemy on the right}
      mortars: {type: tick, label: Mortar fire ahead}
      night: tick
    outputs:
      places: {type: 0.., label: May end in, unit: hexes}
      checks: {type: 0..2, label: Fewest Cohesion checks}
    steps:
      - set: |
          foes = (['C4'] if enemy_left else []) + (['D3'] if enemy_ahead else []) + (['E4'] if enemy_right else [])
          board = place(board, foes, 'enemy')
          board = place(board, ['D2'] if mortars else [], 'primary_impact')
          ways = retreat_paths(board=board, start='D4', toward='north', night=night)
          ends = [way.path[-1] for way in ways]
          places = len([i for i in range(len(ends)) if ends[i] not in ends[:i] + ['off']])
          checks = min(way.checks for way in ways)
      - if: enemy_left and enemy_ahead and enemy_right
        then: [{say: "Every way toward the edge is held, so it must break out.", ref: 14.3.3.6}]
        else:
          - if: checks
            then: [{say: Every open way passes next to a Good Order enemy., ref: 14.3.3.5}]
            else: [{say: "It heads for its edge, and keeps clear of any enemy.", ref: 14.3.3.2}]
      - if: night and checks == 0
        then:
          - say: It heads for its edge, clear of any enemy, but at night only {{ most_hexes_hindered }} hexes.
            ref: 10.3.1
      - if: night and checks > 0
        then:
          - say: >
              It must {{ 'break out' if checks > 1 else 'pass a Good Order enemy' }}, and at night goes only
              {{ most_hexes_hindered }} hexes.
            ref: 10.3.1
    examples:
      - {given: {board: {size: [7, 5]}, night: yes}, expect: {places: 13, checks: 0}}
      - {given: {board: {size: [7, 5]}, enemy_ahead: yes, night: yes}, expect: {checks: 1}}
      - {given: {board: {size: [7, 5]}, enemy_ahead: yes, mortars: yes}, expect: {checks: 1}}
      - {given: {board: {size: [7, 5]}, enemy_left: yes, enemy_ahead: yes, enemy_right: yes}, expect: {checks: 2}}
