cards:
  upkeep:
    title: Upkeep and supply
    ref: 1
    colour: olive
    body:
      - |
        - Every company pays [[upkeep]] **each day**. A **battle** costs **{{ battle_cost }}
          more**. ^battle-day
        - A [[connected]] company receives **{{ line_supply }} a day**, but **less** after a
          [[long move]] of more than **{{ short_move }} spaces**. ^replaces
        - **Attacking a supply line**: the draft leaves this to be announced.
      - lookup: {rule: company_rates, rows: kind}

  company-day:
    title: A company's day
    ref: 2
    colour: rust
    body:
      - rule: company_day
      - rule: prisoners
      - calculator: {rule: company_day, title: "How does the day end?", by_digit: stock}

  cut-off:
    title: Days of supply left
    ref: 3
    colour: ochre
    body:
      - |
        [[Cut off]], with **no battles** and **no air drops**, a company holds out for as long as
        its [[stock]] pays its upkeep.
      - lookup: {rule: stock_needed, rows: kind, columns: days}
      - calculator: {rule: days_cut_off, title: "How long can it last?", by_digit: stock}

  air-support:
    title: Air support
    ref: 4
    colour: blue
    body:
      - |
        Keep to **controlled airspace**; attack or do the mission on arrival.

        - **Supply drop**: **{{ supplies_dropped }} supplies** to an area that is [[cut off]]. ^drop
        - **Paradrop**: one **airborne** company.
        - Drop only on a **controlled and occupied** space.
        - **Transport**: an **infantry** company, to another [[airbase]].
        - Load men or supplies **only at an airbase**.
      - rule: mission_needs
      - calculator: {rule: sortie, title: "Can it fly, and does it get home?"}

  flying-home:
    title: Flying home
    ref: 5
    colour: blue
    body:
      - rule: sortie
      - rule: takeoff

  day-table:
    title: The day's sum
    ref: 6
    wide: yes
    colour: rust
    body:
      - lookup: {rule: day_sums, rows: supply}

  stock-table:
    title: Days left, stock by stock
    colour: ochre
    body:
      - lookup: {rule: days_cut_off, rows: stock, columns: kind}

  worked-example:
    title: Worked examples
    colour: slate
    body:
      - example: {rule: company_day, title: Armor wins after a long move}
      - example:
          rule: campaign
          title: Paratroops hold out
          caption: An airborne company with {{ stock }} supplies is cut off and surrounded for {{ len(days) }} days.

  terms:
    title: Terms
    colour: slate
    body:
      - terms: all
