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
    labels:
      '{{ establishment_needed - 1 }}': Under {{ establishment_needed }}%
      '{{ establishment_needed }}': '{{ establishment_needed }}% or more'

rules:
  daily_limit:
    title: Daily limits
    ref: 5.1
    inputs: {line: replacement_line, in_city: whereabouts}
    outputs:
      most: {type: 0.., label: Most in a day}
    grid: |
      Line                            | yes  | no
      personnel                       | 4000 | 1000
      transport                       | 1000 | 250
      heavy_mg ^not-aa ^heavy-weapons | 1000 | 250
      anti_tank ^heavy-weapons        | 1000 | 250
      equipment                       | 200  | 50
    notes:
      not-aa: Not anti-aircraft machine guns.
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
    ref: 5
    inputs:
      line: replacement_line
      wanted: {type: 0.., label: Wanted}
      in_city: whereabouts
      contact: {type: yes/no, label: In contact}
      actions: {type: action_count, default: 3}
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
          is_equipment = line not in ['personnel', 'transport']
      - text: The unit needs **{{ replacement_actions }} actions**. ^minimum
        stop_if: actions < replacement_actions
        say: Replacements need {{ replacement_actions }} actions.
      - text: It must be **out of [[contact]]**.
        stop_if: contact
        say: A unit in contact takes no replacements.
      - text: >
          Equipment needs **{{ establishment_needed }}%** of [[establishment]] in **personnel**.
        stop_if: is_equipment and personnel_pct < establishment_needed
        say: Equipment needs {{ establishment_needed }}% of the establishment in personnel.
      - text: >
          It also needs **{{ establishment_needed }}%** in **[[transport]]**, if the unit has any.
        stop_if: is_equipment and has_transport and transport_pct < establishment_needed
        say: Equipment needs {{ establishment_needed }}% of the establishment in transport.
      - text: >
          Take **one** [[line]], up to its daily limit. Taking any
          **ends the unit's actions**.
        set: |
          most = daily_limit(line=line, in_city=in_city)
          delivered = min(wanted, most)
          actions_after = 0 if delivered > 0 else actions
        say: Up to {{ most }} come in a day. Taking any ends the unit's actions.
    examples:
      - given: &ready
          line: equipment
          wanted: 100
          in_city: no
          contact: no
          actions: 2
          personnel_pct: 80
          transport_pct: 80
          has_transport: yes
        expect: {delivered: 50, actions_after: 0}
      - {given: {<<: *ready, actions: 1}, expect: {delivered: 0, actions_after: 1}}
      - {given: {<<: *ready, contact: yes}, expect: {delivered: 0, actions_after: 2}}
      - {given: {<<: *ready, personnel_pct: 79}, expect: {delivered: 0}}
      - {given: {<<: *ready, transport_pct: 79}, expect: {delivered: 0}}
      - {given: {<<: *ready, transport_pct: 0, has_transport: no}, expect: {delivered: 50}}
      - {given: {<<: *ready, line: personnel, personnel_pct: 10}, expect: {delivered: 100}}
      - {given: {<<: *ready, wanted: 0}, expect: {delivered: 0, actions_after: 2}}

  # The calculator asks for all that may come, so that it serves whatever number is wanted.
  most_replacements:
    title: Most replacements
    ref: 5
    inputs:
      line: replacement_line
      in_city: whereabouts
      contact: {type: yes/no, label: In contact}
      actions: {type: action_count, default: 3}
      personnel_pct: {type: strength, label: Personnel strength}
      transport_pct: {type: strength, label: Transport strength}
      has_transport: {type: yes/no, label: Has transport}
    outputs:
      most: {type: 0.., label: It may take up to}
    formula: |
      most = army_replacements(
        line=line, wanted=daily_limit(line=line, in_city=in_city), in_city=in_city,
        contact=contact, actions=actions, personnel_pct=personnel_pct,
        transport_pct=transport_pct, has_transport=has_transport).delivered
    examples:
      - given: &may_take
          line: transport
          in_city: no
          contact: no
          personnel_pct: 10
          transport_pct: 10
          has_transport: yes
        expect: {most: 250}
      - {given: {<<: *may_take, contact: yes}, expect: {most: 0}}
