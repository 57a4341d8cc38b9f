cards:
  recovery-vehicles:
    title: Recovery vehicles
    ref: 1
    colour: rust
    body:
      - |
        - **{{ arvs_per_detachment }} [[ARV]] per detachment**; **{{ extra_arvs }} more** if your
          list offers one. ^extra-arv
        - Lightly armed, with about a **command vehicle's** cost, speed, [[DV]] and weapons. Model
          it with a crane or blade.
        - Does the job of the **Field Mechanic** skill, usually for fewer points.
        - The source names **ambulances** too, but gives no rule for them.
      - calculator: {rule: specialists_allowed}

  field-repair:
    title: Field repair
    ref: 2
    colour: rust
    body:
      - rule: field_repair
      - |
        The ARV may work on **every vehicle** within Point Blank **at once**. ^each-vehicle
      - rule: damage_outlook
      - odds:
          rule: repair_several
          title: Chance to repair them all
          rows: casualties
          columns: needs
          chance: all_repaired
      - calculator: {rule: field_repair}

  wrecks:
    title: Wrecks in a campaign
    ref: 3
    colour: rust
    body:
      - |
        - The **winner** recovers a vehicle destroyed on a
          **{{ [d for d in range(1, 7) if damage_outlook(damage=d) == 'recoverable'] }}** with a
          [[Quality Roll]].
        - One destroyed on a
          **{{ [d for d in range(1, 7) if damage_outlook(damage=d) == 'scrap'] }}** is **scrap**.
      - calculator: {rule: wreck_recovery}

  engineer-vehicles:
    title: Engineer vehicles
    ref: 4
    colour: olive
    body:
      - |
        - **{{ cevs_per_detachment }} [[CEV]] per detachment**; otherwise as a command vehicle.
        - Ranks **{{ grades_gained }} grade above** its force; Elite stays Elite. ^only-cevs
      - lookup: {rule: engineer_grade, rows: force}

  digging-in:
    title: Digging in
    ref: 5
    colour: olive
    body:
      - |
        - A [[CEV]] digs a [[scrape]] by passing a **[[Quality Roll]]**. ^needs
        - The first try costs **{{ dig_costs[0] }} [[LP]]**, a second **{{ dig_costs[1] }}** and a
          third **{{ dig_costs[2] }}**:
          the {{ dig_costs[0] }}-{{ dig_costs[1] }}-{{ dig_costs[2] }} rule.
        - After **{{ len(dig_costs) }} failures** that ground **cannot be dug** in this game.
      - odds:
          rule: dig_in
          title: Chance to dig in
          rows: leadership
          columns: needs
          offer: {leadership: '{{ dig_costs[0] }}..12'}
          chance: dug
      - odds:
          rule: dig_in
          title: Mean cost in LPs
          rows: leadership
          columns: needs
          offer: {leadership: '{{ dig_costs[0] }}..12'}
          mean: spent
      - example: {rule: dig_in, title: Dug at the last try}
      - calculator: {rule: dig_in, show: [dug, spent]}

  scrapes:
    title: Scrapes
    ref: 6
    colour: olive
    body:
      - |
        - One dig holds **{{ scrape(occupant='vehicle', deepened=no).holds }} vehicle** [[TU]] of
          any size, or **{{ scrape(occupant='infantry', deepened=no).holds }} infantry** TUs: in one
          [[scrape]], or in single ones within [[Point Blank]] of each other.
        - **Infantry** are obscured and in **Soft Cover**. A **second turn** of digging deepens it
          to **Hard Cover**.
        - A **vehicle** is **Hull Down**; the [[DV]] bonus is usually to the front.
      - rule: scrape
      - calculator: {rule: scrape}

  terms:
    title: Terms
    colour: slate
    body:
      - terms: all
