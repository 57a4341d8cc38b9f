# Each card only sets up a board. The engine finds the paths and draws the marks.
cards:
  map-key:
    title: Reading the maps
    colour: teal
    wide: yes
    body:
      - key: paths

  open-ground:
    title: Open ground
    ref: 14.3.3
    colour: teal
    body:
      - A retreat goes **{{ retreat_least }}–{{ most_hexes }}** hexes toward the [[FBE]]; **{{ sheltered_least }}** is enough into cover. ^stop
      - diagram:
          rule: paths
          given: {move: retreat, start: D4, toward: north, board: {size: [7, 5], hexes: {E4: [cover]}}}
          path: [D3, C3, C2]

  passing-an-enemy:
    title: Passing an enemy
    ref: 14.3.3.2
    colour: teal
    body:
      - Both ways out pass next to an enemy. Then keep clear **if** you can.
      - diagram:
          rule: paths
          given: {move: withdrawal, start: D4, toward: north, board: {size: [7, 5], hexes: {D3: [enemy], F2: [enemy_disrupted]}}}
          path: [C4, B3, B2]

  lateral-step:
    title: A lateral step
    ref: 14.3.3.2
    colour: teal
    body:
      - Heading east, a step north or south counts, but **not twice** in a row. ^lateral
      - diagram:
          rule: paths
          given: {move: retreat, start: C3, toward: east, night: yes, board: {size: [6, 5]}}
          path: [C2, D1, D2]

  to-the-ford:
    title: Along a river to a ford
    ref: 14.3.3.2
    colour: teal
    body:
      - Follow the bank. ^along The ford is *River*, so go at most **{{ most_hexes_hindered }}** hexes.
      - diagram:
          rule: paths
          given:
            move: retreat
            start: C4
            toward: north
            board:
              size: [7, 5]
              hexes:
                A4: [river, impassable]
                B3: [river, impassable]
                C3: [river, impassable]
                D3: [river, impassable]
                E4: [river]
                F3: [river, impassable]
                G3: [river, impassable]
          path: [D4, E4, E3]

  mortar-impact:
    title: Through a mortar impact
    ref: 14.3.3.4
    colour: teal
    body:
      - "**Only** with no other way. ^last_resort Leaving an [[impact hex]] draws an attack."
      - diagram:
          rule: paths
          given:
            move: retreat
            start: D4
            toward: north
            board:
              size: [7, 5]
              hexes:
                D3: [primary_impact]
                C3: [secondary_impact]
                C4: [secondary_impact]
                D2: [secondary_impact]
                D4: [secondary_impact]
                E3: [secondary_impact]
                E4: [secondary_impact]
          path: [E4, F3, F2]

  breakout:
    title: Breakout
    ref: 14.3.3.6
    colour: teal
    body:
      - The **last** resort. One check for it, and one for passing an enemy. ^checks
      - diagram:
          rule: paths
          given:
            move: retreat
            start: D4
            toward: north
            night: yes
            board: {size: [7, 5], hexes: {C4: [enemy], D3: [enemy], E4: [enemy_disrupted]}}
          path: [E4, F3, F2]
