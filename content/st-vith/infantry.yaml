values:
  company_hq_men: 6
  platoon_hq_men: 4
  squad_men: 12
  platoons: 3
  squads_per_platoon: 3
  share_to_form: 1/2

types:
  unit:
    choices: {company_hq: Company HQ, platoon_hq: Platoon HQ, squad: Squad}
  company_hq_count: {type: 0..1, label: Company HQ}
  platoon_hq_count: {type: '0..{{ platoons }}', label: Platoon HQs}
  squad_count: {type: '0..{{ platoons * squads_per_platoon }}', label: Squads}
  spare_crewmen: {type: 0.., label: Crewmen left, common: 0..99}
  gaps: {type: 0.., label: Gaps in weapon teams, common: 0..39}

rules:
  refill_weapons:
    title: Spare crewmen
    ref: 4
    inputs:
      crewmen: spare_crewmen
      missing: gaps
    outputs:
      replaced: {type: 0.., label: To weapon teams}
      to_infantry: {type: 0.., label: To the infantry}
    steps:
      - set: to_infantry = 0
      - text: Crewmen left over **first** fill gaps in [[support weapon]] teams.
        set: replaced = min(crewmen, missing)
        say: 'Gaps in weapon teams come first: {{ replaced }} of {{ missing }} filled.'
      - text: >
          **The rest** become infantry.
        if: crewmen > replaced
        then:
          - set: to_infantry = crewmen - replaced
        say: The weapon teams are full, and the infantry gains {{ to_infantry }}.
    examples:
      - {given: {crewmen: 7, missing: 3}, expect: {replaced: 3, to_infantry: 4}}
      - {given: {crewmen: 2, missing: 3}, expect: {replaced: 2, to_infantry: 0}}

  # The calculator asks for the two figures apart. Together they would make 4,000 answers.
  to_weapon_teams:
    title: To weapon teams
    ref: 4
    inputs: {crewmen: spare_crewmen, missing: gaps}
    outputs:
      replaced: {type: 0.., label: To weapon teams}
    steps:
      - set: replaced = refill_weapons(crewmen=crewmen, missing=missing).replaced
        say: Gaps in weapon teams come first, and {{ 'none is' if replaced == missing else 'some are' }} left.
    examples:
      - {given: {crewmen: 7, missing: 3}, expect: {replaced: 3}}

  to_the_infantry:
    title: To the infantry
    ref: 4
    inputs: {crewmen: spare_crewmen, missing: gaps}
    outputs:
      to_infantry: {type: 0.., label: To the infantry}
    steps:
      - set: to_infantry = refill_weapons(crewmen=crewmen, missing=missing).to_infantry
        say: "{{ 'The rest become infantry' if to_infantry else 'No crewman is left over' }}."
    examples:
      - {given: {crewmen: 7, missing: 3}, expect: {to_infantry: 4}}

  rebuild_company:
    title: Forming up
    ref: 5.2
    inputs:
      men: {type: 0..200, label: Men in the pool}
    outputs:
      company_hqs: company_hq_count
      platoon_hqs: platoon_hq_count
      squads: squad_count
      fielded: {type: 0.., label: Men fielded}
      walking_wounded: {type: 0.., label: Walking wounded}
      returned_to_duty: {type: 0.., label: Returned to duty}
      spare: {type: 0.., label: Spare}
    steps:
      - text: >
          Form whole units **in order**: the company HQ, then a platoon HQ and its
          {{ squads_per_platoon }} squads, {{ platoons }} times over.
        set: |
          platoon = ['platoon_hq'] + ['squad' for squad in range(squads_per_platoon)]
          order = ['company_hq'] + [unit for number in range(platoons) for unit in platoon]
          sizes = [unit_strength(unit=unit) for unit in order]
          totals = [sum(sizes[:units]) for units in range(len(sizes) + 1)]
          formed = len([total for total in totals[1:] if total <= men])
          spare = max(0, men - totals[-1])
          left = men - totals[formed] - spare
          walking_wounded = 0
          returned_to_duty = 0
        say: Whole units take {{ totals[formed] }} men and leave {{ left + spare }}.
      - if: spare > 0
        then:
          - say: The company is complete, with {{ spare }} to spare.
      - text: >
          If those left are **under {{ share_to_form }}** of the next unit, they are lost as
          [[walking wounded]]. ^hq-remainder
        if: left > 0 and left < share_to_form * sizes[formed]
        then:
          - set: walking_wounded = left
        say: >
          The next unit needs {{ sizes[formed] }} men. The {{ left }} left {{ 'is' if left == 1 else 'are' }}
          under {{ share_to_form }} of that, so it is not formed.
      - text: >
          If they are **{{ share_to_form }} or more**, field it at full strength: men
          [[returned to duty]] fill it.
        if: left > walking_wounded
        then:
          - set: |
              next_size = sizes[formed]
              returned_to_duty = next_size - left
              formed = formed + 1
        say: >
          The next unit needs {{ next_size }} men. The {{ left }} left are
          {{ share_to_form }} of that or more, so it is formed.
      - set: |
          company_hqs = count(order[:formed], 'company_hq')
          platoon_hqs = count(order[:formed], 'platoon_hq')
          squads = count(order[:formed], 'squad')
          fielded = totals[formed]
    examples:
      - title: One man short of a squad
        given: {men: 95}
        expect: {company_hqs: 1, platoon_hqs: 3, squads: 6, fielded: 90, walking_wounded: 5}
      - title: Just enough for a squad
        given: {men: 96}
        expect: {squads: 7, fielded: 102, walking_wounded: 0, returned_to_duty: 6}
      - {given: {men: 46}, expect: {platoon_hqs: 1, squads: 3, walking_wounded: 0}}
      - {given: {men: 130}, expect: {squads: 9, fielded: 126, spare: 4}}

  unit_strength:
    title: US rifle company
    ref: 5.1
    inputs: {unit: unit}
    outputs:
      men: {type: 1.., label: Men}
    table: |
      unit       | men
      company_hq | {{ company_hq_men }}
      platoon_hq | {{ platoon_hq_men }}
      squad      | {{ squad_men }}
    examples:
      - {given: {unit: squad}, expect: {men: 12}}

  full_company:
    title: A full company
    ref: 5.1
    outputs:
      men: {type: 1.., label: Men}
    formula: men = company_hq_men + platoons * (platoon_hq_men + squads_per_platoon * squad_men)
    examples:
      - {expect: {men: 126}}

  new_leadership:
    title: New leaders
    ref: 5.3
    text: >
      Rebuilt an **eliminated** [[HQ]]? It fights its next battle with **new leadership modifiers**.
    inputs:
      eliminated: {type: yes/no, label: HQ was eliminated}
      rebuilt: {type: yes/no, label: HQ is rebuilt}
    outputs:
      new_modifiers: {type: yes/no, label: New leadership modifiers}
    formula: new_modifiers = eliminated and rebuilt
    examples:
      - {given: {eliminated: yes, rebuilt: yes}, expect: {new_modifiers: yes}}
      - {given: {eliminated: no, rebuilt: yes}, expect: {new_modifiers: no}}
