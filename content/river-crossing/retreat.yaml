types:
  # A board: what its hexes and their sides may hold, and how diagrams draw each.
  map:
    hex_tags:
      victor: {draw: counter, symbol: V, colour: "#f0b3a8"}
      enemy: {label: Other enemy, draw: counter, symbol: E, colour: "#f0b3a8"}
    side_tags:
      river: {colour: blue}
      ford: {colour: blue, pattern: dots}
      bridge: {draw: marker, colour: brown}
  retreat_option:
    fields:
      path: list of hex
      steps_lost: {type: 0.., unit: [step lost, steps lost]}

values:
  retreat_hexes: 3

rules:
  # A move finds every legal path. Each clause is a printed bullet, and its condition reads
  # `here` (the hex left) and `to` (the hex entered).
  retreat:
    title: Retreat
    ref: 6
    inputs:
      board: map
      start: {type: hex, label: Retreating unit}
    outputs:
      options: list of retreat_option
    move:
      from: start
      clauses:
        - group: path
          text: Retreat **exactly {{ retreat_hexes }}** hexes. A unit that cannot is eliminated.
          ref: 6.1
          shortest: retreat_hexes
          longest: retreat_hexes
        - group: path
          text: Each hex must be **farther** from every [[victor]].
          label: No farther from the victor
          ref: 6.1
          never: any(distance(v, to) <= distance(v, here) for v in tagged(board, 'victor'))
        - group: path
          text: "**Never** enter an enemy's hex or [[zone of control]]. ^friends"
          label: Enemy hex or zone of control
          ref: 6.2
          never: any(has(board, h, 'victor', 'enemy') for h in neighbours(board, to) + [to])
        - group: river
          text: Cross the river **only** at a bridge or ford.
          label: Across the river
          ref: 6.3
          never: side_has(board, here, to, 'river') and not side_has(board, here, to, 'bridge')
        - group: river
          text: Each ford crossed costs a [[step]].
          ref: 6.3
          cost: steps_lost
          when: side_has(board, here, to, 'ford')
    examples:
      - title: Back over the river
        given:
          start: C5
          board:
            size: [5, 6]
            hexes: {C6: [victor], E2: [enemy]}
            sides:
              A4-A5: [river]
              A4-B4: [river]
              B3-B4: [ford]
              B3-C4: [river]
              C3-C4: [river, bridge]
              C4-D3: [river]
              D3-D4: [river]
              D3-E4: [river]
              E3-E4: [river]
        expect:
          options:
            - {path: [C4, C3, C2], steps_lost: 0}
            - {path: [C4, C3, B2], steps_lost: 0}
            - {path: [B4, B3, B2], steps_lost: 1}
            - {path: [B4, B3, A3], steps_lost: 1}
      - title: Into a corner
        given: {start: B2, board: {size: [5, 5], hexes: {C3: [victor]}}}
        expect: {options: []}
