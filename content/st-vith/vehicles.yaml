types:
  damage: {choices: [abandoned, immobilized, gun_damaged], label: Damage}
  wait:
    type: 1..3
    label: Back
    labels: {1: next turn, 2: in 2 turns, 3: in 3 turns}
    also: {lost: lost for good}
  vehicle:
    fields: {name: text, value: 0.., crew: 1.., damage: damage}
  fate:
    fields: {name: text, back_in: wait}

values:
  first_turn: {type: text, value: 'Dusk, December 17', prose_only: yes}

rules:
  vehicle_fate:
    title: Vehicle's fate
    ref: 3
    inputs:
      damage: damage
      roll: {type: d100, label: Roll}
    outputs: {back_in: wait}
    table: |
      damage      | roll ^die          | back_in
      abandoned   | 01-25              | 1
      abandoned   | 26-50              | 2
      abandoned   | 51-75              | 3
      abandoned   | 76-00              | lost
      immobilized | 01-50 ^immobilized | 1
      immobilized | 51-00              | lost
      gun_damaged | 01-50              | 1
      gun_damaged | 51-75              | 2
      gun_damaged | 76-00              | 3
    examples:
      - {given: {damage: abandoned, roll: 25}, expect: {back_in: 1}}
      - {given: {damage: abandoned, roll: 26}, expect: {back_in: 2}}
      - {given: {damage: abandoned, roll: 75}, expect: {back_in: 3}}
      - {given: {damage: abandoned, roll: 76}, expect: {back_in: lost}}
      - {given: {damage: immobilized, roll: 50}, expect: {back_in: 1}}
      - {given: {damage: immobilized, roll: 51}, expect: {back_in: lost}}
      - {given: {damage: gun_damaged, roll: 50}, expect: {back_in: 1}}
      - {given: {damage: gun_damaged, roll: 51}, expect: {back_in: 2}}
      - {given: {damage: gun_damaged, roll: 76}, expect: {back_in: 3}}
      - {given: {damage: abandoned}, odds: {back_in: {lost: 1/4}}}

  # Counted from the table, so that the percentages in prose cannot disagree with it.
  recovery_chance:
    title: Chance of recovery
    ref: 3
    inputs: {damage: damage}
    outputs:
      percent: {type: 0..100, label: Recovered, unit: '%'}
    steps:
      - set: |
          fates = [vehicle_fate(damage=damage, roll=roll) for roll in range(1, 101)]
          percent = len(fates) - count(fates, 'lost')
        say: '{{ percent }} of the {{ len(fates) }} rolls bring the vehicle back.'
    examples:
      - {given: {damage: abandoned}, expect: {percent: 75}}
      - {given: {damage: immobilized}, expect: {percent: 50}}
      - {given: {damage: gun_damaged}, expect: {percent: 100}}

  recover_vehicles:
    title: Vehicle recovery
    ref: 2
    inputs:
      holds_hex: {type: yes/no, label: Hex held}
      crewmen: {type: 0.., label: Crewmen}
      vehicles: {type: list of vehicle, label: Vehicles}
    outputs:
      fates: {type: list of fate, label: Vehicles back}
      crewmen_left: {type: 0.., label: Crewmen left}
    steps:
      - text: Gather **all** remaining crews into one [[crew pool]].
        set: crewmen_left = crewmen
        say: The crew pool starts at {{ crewmen }}.
      - text: Line up the damaged vehicles, **most valuable first**. ^ties
        set: |
          queue = sorted(vehicles, by='value', reverse=yes)
          waits = []
        say: 'In order of value: {{ [vehicle.name for vehicle in queue] if queue else "none" }}.'
      - text: >
          **Roll** for each in turn. A success takes **its crew** from the pool. ^whole-crew
        each: vehicle in queue
        do:
          - set: |
              crew = 0 if vehicle.damage == 'gun_damaged' else vehicle.crew
              in_reach = holds_hex or vehicle.damage == 'gun_damaged'
              crewed = crew <= crewmen_left
          - if: not in_reach
            then:
              - set: back_in = 'lost'
            say: '{{ vehicle.name }}, {{ vehicle.damage }}: lost with the hex.'
          - if: in_reach and not crewed
            then:
              - set: back_in = 'lost'
            say: >
              {{ vehicle.name }}, {{ vehicle.damage }}: needs a crew of {{ crew }} from a pool of
              {{ crewmen_left }}; no roll, lost for good.
          - if: in_reach and crewed
            then:
              - roll: roll = d100
              - set: |
                  back_in = vehicle_fate(damage=vehicle.damage, roll=roll)
                  crewmen_left = crewmen_left - (0 if back_in == 'lost' else crew)
            say: >
              {{ vehicle.name }}, {{ vehicle.damage }}: rolled {{ roll }},
              {{ '' if back_in == 'lost' else 'back' }} {{ back_in }};
              {{ crewmen_left }} {{ 'crewman' if crewmen_left == 1 else 'crewmen' }} left.
          - set: waits = waits + [back_in]
      - text: Stop when the vehicles or the crewmen **run out**. ^lost
        set: |
          fates = [{'name': vehicle.name, 'back_in': wait} for vehicle, wait in zip(queue, waits)]
        say: "{{ len(waits) - count(waits, 'lost') }} of {{ len(waits) }} will be back."
    examples:
      - title: Four vehicles, nine crewmen
        given:
          holds_hex: yes
          crewmen: 9
          vehicles:
            - {name: Sherman, value: 120, crew: 5, damage: abandoned}
            - {name: Hellcat, value: 100, crew: 5, damage: immobilized}
            - {name: Stuart, value: 70, crew: 4, damage: gun_damaged}
            - {name: Greyhound, value: 50, crew: 4, damage: immobilized}
        rolls: [37, 80, 64]
        expect:
          fates:
            - {name: Sherman, back_in: 2}
            - {name: Hellcat, back_in: lost}
            - {name: Stuart, back_in: 3}
            - {name: Greyhound, back_in: lost}
          crewmen_left: 4
      - title: The hex is lost
        given:
          holds_hex: no
          crewmen: 9
          vehicles:
            - {name: Stuart, value: 70, crew: 4, damage: gun_damaged}
            - {name: Sherman, value: 120, crew: 5, damage: abandoned}
        rolls: [12]
        expect:
          fates: [{name: Sherman, back_in: lost}, {name: Stuart, back_in: 1}]
          crewmen_left: 9
