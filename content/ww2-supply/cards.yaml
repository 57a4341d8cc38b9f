cards:
  resupply:
    title: Resupply and contact
    ref: 1
    colour: slate
    body:
      - |
        Ammo cap: **army {{ max_army_ammo }}**, **air and naval {{ max_air_naval_ammo }}**.
        Each turn is one day.
      - rule: resupply_with_attached
      - rule: enemy_contact

  army-ammo:
    title: Army ammo
    ref: 2
    colour: olive
    body:
      - |
        Use the **first** case that fits, and add to the unit's ammo. ^added
      - rule: ammo_drawn
      - lookup: {rule: ammo_by_cells_held, rows: cells_held}
      - calculator: {rule: army_ammo, title: "How much ammo will it have?"}

  naval-supply:
    title: Naval supply
    ref: 3
    colour: navy
    body:
      - |
        - Rearm to **{{ max_air_naval_ammo }}**, but **only in a port** of your own or of an
          ally. ^fills
        - Around such ports, **repair and building** are automatic when the **day ends**.
      - calculator: {rule: navy_ammo, title: "Can the ship rearm?"}

  air-supply:
    title: Air supply
    ref: 4
    colour: blue
    body:
      - |
        Ammo fills to **{{ max_air_naval_ammo }}**, but **only** at a base that **suits the
        type**. ^fills
      - rule: base_supplies
      - calculator: {rule: air_ammo, title: "Can the air unit rearm?"}
      - rule: aircraft_replacements
      - calculator: {rule: aircraft_replacements, title: "How many aircraft come?"}

  replacements:
    title: Army replacements
    ref: 5
    colour: rust
    body:
      - rule: army_replacements
      - rule: daily_limit
      - calculator: {rule: most_replacements, title: "How many may come?"}

  terms:
    title: Terms
    colour: slate
    body:
      - terms: all
