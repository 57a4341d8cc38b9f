values:
  replacement_actions: 2
  establishment_needed: 80

types:
  action_count: {type: 0..3, label: Actions}
  replacement_line:
    label: Line
    choices:
      personnel: Personnel
      transport: Transport
      heavy_mg: Heavy machine guns
      anti_tank: Anti-tank rifles, rockets
      equipment: Other equipment
  strength:
    type: 0..100
    unit: '%'
    common: ['{{ establishment_needed - 1 }}', '{{ establishment_needed }}']

rules:
  daily_limit:
    title: Daily limits
    ref: S7
    inputs: {line: replacement_line, in_city: whereabouts}
    outputs:
      most: {type: 0.., label: Most in a day}
    grid: |
      Line                           | yes  | no
      personnel                      | 4000 | 1000
      transport                      | 1000 | 250
      heavy_mg ^not-aa ^heavy-weapons | 1000 | 250
      anti_tank ^heavy-weapons       | 1000 | 250
      equipment                      | 200  | 50
    notes:
      not-aa: Not anti-aircraft machine guns, which are other equipment.
    examples:
      - {given: {line: personnel, in_city: yes}, expect: {most: 4000}}
      - {given: {line: personnel, in_city: no}, expect: {most: 1000}}
      - {given: {line: transport, in_city: yes}, expect: {most: 1000}}
      - {given: {line: transport, in_city: no}, expect: {most: 250}}
      - {given: {line: heavy_mg, in_city: yes}, expect: {most: 1000}}
      - {given: {line: heavy_mg, in_city: no}, expect: {most: 250}}
      - {given: {line: anti_tank, in_city: yes}, expect: {most: 1000}}
      - {given: {line: anti_tank, in_city: no}, expect: {most: 250}}
      - {given: {line: equipment, in_city: yes}, expect: {most: 200}}
      - {given: {line: equipment, in_city: no}, expect: {most: 50}}

  army_replacements:
    title: Army replacements
    inputs:
      line: replacement_line
      wanted: {type: 0.., label: Wanted, common: [100, 500, 5000]}
      in_city: whereabouts
      contact: {type: yes/no, label: In contact}
      actions: action_count
      personnel_pct: {type: strength, label: Personnel strength}
      transport_pct: {type: strength, label: Transport strength}
      has_transport: {type: yes/no, label: Has transport}
    outputs:
      delivered: {type: 0.., label: Delivered}
      actions_after: {type: action_count, label: Actions left}
    steps:
      - set: |
          delivered = 0
          actions_after = actions
      - text: The unit needs **{{ replacement_actions }} actions**. ^minimum
        ref: S5
        if: actions < replacement_actions
        then:
          - {ref: S5, say: 'Replacements need {{ replacement_actions }} actions.'}
          - stop_if: yes
      - text: It must have **no [[contact]]**.
        ref: S5
        if: contact
        then:
          - {ref: S5, say: A unit in contact takes no replacements.}
          - stop_if: yes
      - text: >
          For **equipment**, it needs at least **{{ establishment_needed }}%** of its
          [[establishment]] in personnel and, if it has any, in [[transport]].
        ref: S6
        if: line not in ['personnel', 'transport']
        then:
          - if: personnel_pct < establishment_needed
            then:
              - ref: S6
                say: Equipment needs {{ establishment_needed }}% of the establishment in personnel.
              - stop_if: yes
          - if: has_transport and transport_pct < establishment_needed
            then:
              - ref: S6
                say: Equipment needs {{ establishment_needed }}% of the establishment in transport.
              - stop_if: yes
      - text: Take **one** [[line]], up to its daily limit. That **ends the unit's actions**.
        ref: S7
        set: |
          most = daily_limit(line=line, in_city=in_city)
          delivered = min(wanted, most)
          actions_after = 0 if delivered > 0 else actions
        say: The day's limit for this line is {{ most }}, so it takes {{ delivered }}.
    examples:
      - title: Guns for a division in the field
        given: &ready
          line: equipment
          wanted: 120
          in_city: no
          contact: no
          actions: 2
          personnel_pct: 90
          transport_pct: 85
          has_transport: yes
        expect: {delivered: 50, actions_after: 0}
      - {given: {<<: *ready, actions: 1}, expect: {delivered: 0, actions_after: 1}}
      - {given: {<<: *ready, contact: yes}, expect: {delivered: 0, actions_after: 2}}
      - {given: {<<: *ready, personnel_pct: 79}, expect: {delivered: 0}}
      - {given: {<<: *ready, transport_pct: 79}, expect: {delivered: 0}}
      - {given: {<<: *ready, transport_pct: 0, has_transport: no}, expect: {delivered: 50}}
      - {given: {<<: *ready, line: personnel, personnel_pct: 10}, expect: {delivered: 120}}
      - {given: {<<: *ready, wanted: 0}, expect: {delivered: 0, actions_after: 2}}
