rules:
  after_battle:
    title: After every battle
    ref: 1
    inputs_from: [recover_vehicles]
    inputs:
      missing: {type: 0.., label: Gaps in weapon teams}
      infantry: {type: 0.., label: Surviving HQ men and infantry}
    outputs:
      fates: {type: list of fate, label: Vehicles back}
      replaced: {type: 0.., label: To weapon teams}
      company_hqs: company_hq_count
      platoon_hqs: platoon_hq_count
      squads: squad_count
      fielded: {type: 0.., label: Men fielded}
      walking_wounded: {type: 0.., label: Walking wounded}
      returned_to_duty: {type: 0.., label: Returned to duty}
      spare: {type: 0.., label: Spare}
    steps:
      - text: '**Recover vehicles** with the pooled crews.'
        ref: 2
        roll: recovery = recover_vehicles()
      - text: '**Refill weapon teams** with the crewmen left over.'
        ref: 4
        set: teams = refill_weapons(crewmen=recovery.crewmen_left, missing=missing)
      - set: |
          men = infantry + teams.to_infantry
          counted = min(men, full_company())
        ref: 5
        say: The company's pool is {{ men }} men.
      - text: '**Rebuild the company** from the infantry and the last crewmen.'
        ref: 5
        set: company = rebuild_company(men=counted)
      - set: |
          fates = recovery.fates
          replaced = teams.replaced
          company_hqs = company.company_hqs
          platoon_hqs = company.platoon_hqs
          squads = company.squads
          fielded = company.fielded
          walking_wounded = company.walking_wounded
          returned_to_duty = company.returned_to_duty
          spare = men - counted
    examples:
      - title: From the wrecks to the new company
        given:
          holds_hex: yes
          crewmen: 9
          vehicles: [{name: Sherman, value: 120, crew: 5, damage: abandoned}]
          missing: 2
          infantry: 94
        rolls: [37]
        expect:
          fates: [{name: Sherman, back_in: 2}]
          replaced: 2
          squads: 7
          returned_to_duty: 6
