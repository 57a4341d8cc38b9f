# A card is a list of blocks. Plain text is Markdown; the other blocks are made from the rules.
cards:
  turn:
    title: Sequence of play
    ref: 2
    colour: slate
    body:
      - rule: sequence_of_play
      - rule: weather_roll

  movement:
    title: Moving
    ref: 3
    colour: olive
    body:
      - rule: move_cost
      - rule: terrain_chart
      - rule: river_chart
      - calculator: {rule: move_cost, title: What does the next hex cost?}

  barrage:
    title: Barrage
    ref: 4
    colour: ochre
    body:
      - rule: barrage
      - odds:
          rule: barrage
          title: The odds
          rows: guns
          show: effect
          given: {spotted: yes}
          caption: Against a spotted target.
      - calculator: {rule: barrage, title: Will it hurt?}

  combat:
    title: Combat
    ref: 5
    colour: rust
    body:
      - rule: find_column
      - rule: attack_modifier
      - rule: combat_roll
      - rule: combat_results
      - calculator:
          rule: [find_column, attack]
          title: How does the attack go?
          show: [find_column.odds, result]

  planning:
    title: Before you attack
    colour: plum
    body:
      - Find the **column** first, then count the **modifiers** (§5).
      - lookup:
          rule: find_column
          title: The column, before shifts
          rows: strength
          columns: defence
          given: {terrain: clear}
          caption: In clear terrain, with no river.
          offer: {strength: [4, 6, 8, 10, 12, 16], defence: [2, 3, 4, 6]}
      - odds:
          rule: combat_roll
          title: Chance that the defender retreats
          rows: modifier
          columns: odds
          chance: result >= 'DR'
          caption: That is, a result of **DR** or **DL**.
      - example:
          rule: attack
          title: Over the ford
          caption: >
            A strength of {{ strength }} attacks a defence of {{ defence }} from opposite sides, over a
            ford. The defender is in a trench in the woods. The die shows {{ die }}.

  retreat:
    title: Retreat
    ref: 6
    colour: teal
    body:
      - clauses: {rule: retreat, group: path}
      - diagram:
          rule: retreat
          title: From open ground
          given: {start: D4, board: {size: [7, 5], hexes: {D5: [victor]}}}
          path: [D3, E3, E2]
      - heading: At the river
        ref: 6.3
      - clauses: {rule: retreat, group: river}
      - diagram: {rule: retreat, example: Back over the river, path: [B4, B3, A3]}

  words:
    title: Terms and rulings
    colour: slate
    body:
      - terms: all
      - rulings: all

# A sheet is printed as a PDF. If it needs more than `pages` sides, the build fails.
sheets:
  quick-reference:
    title: Quick reference
    cards: [turn, movement, words, barrage, retreat, new_page, combat, planning]
    columns: 2
    pages: 2
