cards:
  upkeep:
    title: Upkeep and supply
    ref: U1–U4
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
    ref: U5–U6
    colour: rust
    body:
      - rule: company_day
      - rule: prisoners
      - example: {rule: company_day, title: Armor wins after a long move}
      - calculator: {rule: company_day}

  day-table:
    title: The day's sum
    ref: U1–U5
    colour: rust
    body:
      - lookup: {rule: day_sum, title: Infantry, rows: supply, columns: battle, given: {kind: infantry}, show: net}
      - lookup: {rule: day_sum, title: Airborne, rows: supply, columns: battle, given: {kind: airborne}, show: net}
      - lookup: {rule: day_sum, title: Armor, rows: supply, columns: battle, given: {kind: armor}, show: net}

  cut-off:
    title: Days of supply left
    ref: U6
    colour: ochre
    body:
      - |
        The days that a company can pay for when [[cut off]], with **no battles** and **no air
        drops**. It surrenders on the day after.
      - lookup: {rule: days_cut_off, rows: stock, columns: kind}
      - example: {rule: campaign, title: Paratroops hold out}
      - calculator: {rule: days_cut_off}

  air-support:
    title: Air support
    ref: U7–U9
    colour: blue
    body:
      - |
        Fly through **controlled airspace**, then attack or carry out a mission.

        - **Supply drop**: **{{ supplies_dropped }} supplies** to an area that is [[cut off]]. ^drop
        - **Paradrop**: one **airborne** company.
        - Both drops need a space that is **controlled and occupied**.
        - **Transport**: an **infantry** company, to another [[airbase]].
        - Troops and supplies are loaded **only at airbases**.
      - rule: mission_needs
      - calculator: {rule: sortie}

  flying-home:
    title: Flying home
    ref: U10–U11
    colour: blue
    body:
      - rule: sortie
      - rule: takeoff

  terms:
    title: Terms
    colour: slate
    body:
      - terms: all
