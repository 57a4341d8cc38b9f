cards:
  withdrawal-retreat:
    title: [Withdrawal, Retreat]
    ref: [10.3.1, 14.3.3]
    revision: 1
    colour: olive
    body:
      - heading: Withdrawal
      - clauses: {rule: paths, group: withdrawal}
      - heading: Retreat
      - clauses: {rule: paths, group: retreat}
      - heading: Both
      - clauses: {rule: paths, group: both}
      - heading: Aftermath
      - clauses: {rule: paths, group: aftermath}

  step-by-step:
    title: Falling back, step by step
    colour: olive
    body:
      - rule: falling_back

  how-far:
    title: May I withdraw or retreat?
    colour: navy
    body:
      - calculator: {rule: [how_far, what_follows], title: "How far may it go, and what follows?"}

  at-a-glance:
    title: Withdrawal and retreat table
    colour: navy
    body:
      - rule: fall_back_table
      - heading: Cohesion check
        ref: 13.3.1
      - rule: cohesion_check
      - rule: failed_check
      - calculator: {rule: cohesion_check, title: "Does it pass a Cohesion check?"}
      - heading: Rulings
      - rulings: all

  what-follows:
    title: What follows
    colour: rust
    body:
      - An enemy in the hex where a retreat starts does **not** count. ^start
      - lookup:
          rule: aftermath
          title: After a withdrawal
          rows: enemy_hex
          columns: entered_hex
          given: {move: withdrawal}
          show: regroups
      - lookup:
          rule: aftermath
          title: After a retreat
          rows: enemy_hex
          columns: entered_hex
          given: {move: retreat}
          show: checks
      - A [[Breakout]] costs **every** unit **one more** check. ^checks

  nations:
    title: National differences
    colour: slate
    body:
      - rule: national_rules

  vehicles:
    title: A vehicle's retreat
    ref: 14.3.3.3
    colour: brown
    body:
      - rule: vehicle_retreat

  try-a-retreat:
    title: Try a retreat
    ref: 14.3.3.2
    colour: teal
    body:
      - The unit has lost an assault, and its [[FBE]] is to the north.
      - calculator: {rule: hemmed_in, given: {board: {size: [7, 5]}}, title: "Where may it go?", diagram: yes}

  terms:
    title: Terms
    colour: slate
    body:
      - terms: [FBE, FP, Good Order, Impact hex, MDRM, Nationality marker]
