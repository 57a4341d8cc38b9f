cards:
  after-battle:
    title: After every battle
    ref: 1
    colour: slate
    body:
      - rule: after_battle

  vehicle-recovery:
    title: Vehicle recovery
    ref: 2
    colour: olive
    body:
      - |
        - Only the side that **holds the hex** tries, while it **has crew**. ^guns
        - This and §3 apply from the **{{ first_turn }}** turn.
      - rule: recover_vehicles

  vehicle-fate:
    title: Vehicle's fate
    ref: 3
    colour: olive
    body:
      - |
        **One** percentile roll settles both recovery and wait. Of **abandoned** vehicles
        {{ recovery_chance(damage='abandoned') }}% come back, of **immobilized**
        {{ recovery_chance(damage='immobilized') }}%, of **gun-damaged** all.
      - rule: vehicle_fate
      - calculator: {rule: vehicle_fate, title: "When is it back?", by_digit: roll}

  spare-crewmen:
    title: Spare crewmen
    ref: 4
    colour: teal
    body:
      - rule: refill_weapons
      - calculator:
          rule: [to_weapon_teams, to_the_infantry]
          title: Where do they go?
          by_digit: [crewmen, missing]

  rebuilding:
    title: Rebuilding a company
    ref: 5
    colour: rust
    body:
      - |
        **Pool** the surviving [[HQ|HQs]], the infantry and the crewmen who joined them. Full
        strength is **{{ full_company() }} men**. ^spare
      - rule: unit_strength
      - rule: rebuild_company
      - rule: new_leadership
      - calculator: {rule: rebuild_company, title: A company from its survivors, by_digit: men}

  company-table:
    title: Company from its survivors
    ref: 6
    colour: rust
    body:
      - lookup:
          rule: rebuild_company
          title: Units formed, by the men in the pool
          rows: men
          offer:
            men: 0..{{ company_hq_men
              + platoons * (platoon_hq_men + squads_per_platoon * squad_men) }}
          show: [company_hqs, platoon_hqs, squads, fielded]
      - |
        - **More** men than are fielded: the rest are [[walking wounded]].
        - **Fewer**: men [[returned to duty]] make up the difference. ^hq-remainder
        - **Over {{ full_company() }}**: a full company, and the rest are spare. ^spare

  worked-examples:
    title: Worked examples
    colour: slate
    body:
      - example:
          rule: recover_vehicles
          title: Four vehicles, nine crewmen
          caption: The side holds the hex, with {{ crewmen }} crewmen for {{ len(vehicles) }} damaged vehicles.
      - example: {rule: rebuild_company, title: One man short of a squad, caption: "The pool has {{ men }} men."}
      - example: {rule: rebuild_company, title: Just enough for a squad, caption: "The pool has {{ men }} men."}
      - example:
          rule: after_battle
          title: From the wrecks to the new company
          caption: >
            The side holds the hex, with {{ crewmen }} crewmen, {{ infantry }} infantry and an abandoned
            Sherman. Its weapon teams are {{ missing }} men short.

  terms:
    title: Terms
    colour: slate
    body:
      - terms: all
