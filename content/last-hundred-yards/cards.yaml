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

  at-a-glance:
    title: Who goes, and how far
    colour: navy
    body:
      - rule: fall_back
      - heading: Cohesion check
        ref: 13.3.1
      - rule: cohesion_check
      - rule: failed_check
      - heading: Rulings
      - rulings: all

  how-far:
    title: May I withdraw or retreat?
    colour: navy
    body:
      - calculator: {rule: may_fall_back, title: "Who is going, and where?"}

  what-follows:
    title: What follows
    colour: rust
    body:
      - lookup:
          rule: aftermath
          title: Cohesion checks after a retreat
          rows: enemy_hex
          columns: entered_hex
          given: {move: retreat}
          show: checks
      - calculator: {rule: aftermath, title: "Regrouping or a check?"}

  cohesion:
    title: Cohesion check
    ref: 13.3.1
    colour: plum
    body:
      - calculator: {rule: cohesion_check, title: "Does it hold?"}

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
