cards:
  recovery-vehicles:
    title: Armoured Recovery Vehicles (ARVs)
    ref: 1
    colour: rust
    body:
      - |
        - **{{ arvs_per_detachment }} [[ARV]] per detachment**; **{{ extra_arvs }} more** if your
          list already offers one. ^extra-arv
        - Cost, speed, [[DV]] and light weapons: roughly those of a **command vehicle**. The model
          needs a crane or blade.
        - Stands in for the **Field Mechanic** skill, and is usually cheaper.
        - The source names **ambulances** too, but gives no rule for them.
      - calculator: {rule: specialists_allowed, title: "How many may I field?"}

  field-repair:
    title: Field repair
    ref: 2
    colour: rust
    body:
      - rule: field_repair
      - |
        It can tend **every vehicle** within Point Blank **at the same time**. ^each-vehicle
      - rule: damage_outlook
      - odds:
          rule: repair_several
          title: Chance to repair them all
          rows: casualties
          columns: needs
          chance: all_repaired
          caption: With one roll for each vehicle.
      - calculator: {rule: field_repair, title: "Is it repaired?"}

  wrecks:
    title: Wrecks in a campaign
    ref: 3
    colour: rust
    body:
      - |
        - Destroyed on a
          **{{ [d for d in range(1, 7) if damage_outlook(damage=d) == 'recoverable'] }}**: the
          **winner** saves it with a [[Quality Roll]]. ^needs
        - Destroyed on a
          **{{ [d for d in range(1, 7) if damage_outlook(damage=d) == 'scrap'] }}**: **scrap**.
      - calculator: {rule: wreck_recovery, title: "Is the wreck saved?"}

  engineer-vehicles:
    title: Combat Engineer Vehicles (CEVs)
    ref: 4
    colour: olive
    body:
      - |
        - **{{ cevs_per_detachment }} [[CEV]] per detachment**; otherwise like a command vehicle.
        - Ranks **{{ grades_gained }} grade above** its force; Elite stays Elite. ^only-cevs
      - lookup: {rule: engineer_grade, rows: force}

  digging-in:
    title: Digging in
    ref: 5
    colour: olive
    body:
      - |
        - A [[CEV]] digs a **scrape** by passing a **[[Quality Roll]]**. ^needs
        - Pay **{{ dig_costs[0] }} [[LP]]** to try, **{{ dig_costs[1] }}** to retry, then **{{
          dig_costs[2] }}**: the {{ dig_costs[0] }}-{{ dig_costs[1] }}-{{ dig_costs[2] }} rule.
        - **{{ len(dig_costs) }} failures** rule out that ground for the **rest of the game**.
      - odds:
          rule: dig_in
          title: Chance to dig in
          rows: leadership
          columns: needs
          offer: {leadership: '{{ dig_costs[0] }}..12'}
          chance: dug
          caption: Trying again while the LPs last.
      - odds:
          rule: dig_in
          title: Average cost in LPs
          rows: leadership
          columns: needs
          offer: {leadership: '{{ dig_costs[0] }}..12'}
          mean: spent
          caption: Whether it digs in or not.
      - lookup: {rule: dig_chance, rows: tries, columns: needs}
      - calculator:
          rule: dig_in
          title: Will it dig in, and at what cost?
          show: [dug, spent]

  scrapes:
    title: Scrapes
    ref: 6
    colour: olive
    body:
      - |
        - Each dig shelters **{{ scrape(occupant='vehicle', deepened=no).holds }} vehicle**, however
          big, or **{{ scrape(occupant='infantry', deepened=no).holds }} infantry** [[TU|TUs]],
          together or in separate scrapes up to [[Point Blank]] apart.
        - **Infantry** are obscured and in **Soft Cover**. Dig for a **second turn** to deepen it to
          **Hard Cover**.
        - A **vehicle** is **Hull Down**; the [[DV]] bonus is usually to the front.
      - rule: scrape

  worked-example:
    title: Digging, worked through
    colour: slate
    body:
      - example:
          rule: dig_in
          title: Dug at the last try
          caption: A crew that needs {{ needs }} has {{ leadership }} LPs to spend.

  terms:
    title: Terms
    colour: slate
    body:
      - terms: all
