types:
  task:
    label: Mission
    choices: [attack, supply_drop, paradrop, transport]

rules:
  mission_needs:
    title: Missions
    ref: 4.1
    inputs: {mission: task}
    outputs:
      reach: {type: 0.., label: Range, unit: spaces}
      occupied: {type: yes/no, label: Occupied space, group: Needs}
      loaded: {type: yes/no, label: Airbase start, group: Needs}
      fuel_risk: {type: yes/no, label: Fuel risk}
    table: |
      mission             | reach                 | occupied | loaded | fuel_risk
      attack              | {{ mission_range }}   | no       | no     | yes
      supply_drop         | {{ mission_range }}   | yes      | yes    | yes
      paradrop            | {{ mission_range }}   | yes      | yes    | yes
      transport ^airspace | {{ transport_range }} | no       | yes    | no
    examples:
      - {given: {mission: supply_drop}, expect: {reach: '{{ mission_range }}', occupied: yes}}

  sortie:
    title: Flying home
    ref: 5
    inputs:
      mission: task
      distance: {type: 0..9, label: Spaces to the target, labels: {9: 9 or more}}
      controlled: {type: yes/no, label: Airspace controlled, default: yes}
      occupied: {type: yes/no, label: Drop space occupied, default: yes}
      from_airbase: {type: yes/no, label: Starts at an airbase, default: yes}
      base_distance: {type: 0..5, label: Spaces from the target to fuel, labels: {5: 5 or more}}
      friendly_ground: {type: yes/no, label: Would come down in a friendly area}
    outputs:
      result:
        label: Result
        choices:
          refused: Cannot fly
          returns: Returns
          refuelled: Refuelled by convoy
          reshipped: Retrieved and reshipped
      days_out: {type: 0.., label: Days out}
    steps:
      - set: |
          needs = mission_needs(mission=mission)
          result = 'refused'
          days_out = 0
      - stop_if: not controlled
        ref: 4
        say: Aircraft fly only through controlled airspace.
      - stop_if: distance > needs.reach
        ref: 4
        say: This mission reaches {{ needs.reach }} spaces at most.
      - stop_if: needs.occupied and not occupied
        ref: 4
        say: Nothing is dropped on an unoccupied space.
      - stop_if: needs.loaded and not from_airbase
        ref: 4
        say: It must start at an airbase to take on its load.
      - set: result = 'returns'
      - stop_if: not needs.fuel_risk
        ref: 4
        say: A flight between airbases has no real fuel risk.
      - text: >
          After its task, an aircraft has fuel for **{{ fuel_range }} spaces**: land at an
          [[airbase]] or forward
          refuelling point, or **crash-land**.
        stop_if: base_distance <= fuel_range
        say: There is fuel within {{ fuel_range }} spaces.
      - text: >
          Crashed in a **friendly** area: a day's wait, then fuel by convoy and take-off the day
          after. **{{ convoy_days }} days** out. ^days
        if: friendly_ground
        then:
          - set: |
              result = 'refuelled'
              days_out = convoy_days
        say: It crash-lands and waits for fuel. Taking off into hostile airspace means a dogfight.
      - text: >
          Crashed **elsewhere**: hauled to the nearest airbase, then reshipped. About **{{
          reshipping_days }} rounds** out.
        if: not friendly_ground
        then:
          - set: |
              result = 'reshipped'
              days_out = reshipping_days
        say: It crash-lands outside friendly areas, and must be hauled back to an airbase.
    examples:
      - given: &flight
          mission: paradrop
          distance: '{{ mission_range }}'
          controlled: yes
          occupied: yes
          from_airbase: yes
          base_distance: '{{ fuel_range }}'
          friendly_ground: yes
        expect: {result: returns, days_out: 0}
      - {given: {<<: *flight, controlled: no}, expect: {result: refused}}
      - {given: {<<: *flight, distance: '{{ mission_range + 1 }}'}, expect: {result: refused}}
      - given: {<<: *flight, mission: transport, distance: '{{ transport_range + 1 }}'}
        expect: {result: refused}
      - {given: {<<: *flight, occupied: no}, expect: {result: refused}}
      - {given: {<<: *flight, from_airbase: no}, expect: {result: refused}}
      - given: {<<: *flight, mission: transport, base_distance: 5}
        expect: {result: returns}
      - given: {<<: *flight, mission: attack, base_distance: '{{ fuel_range + 1 }}'}
        expect: {result: refuelled, days_out: '{{ convoy_days }}'}
      - given: {<<: *flight, base_distance: '{{ fuel_range + 1 }}', friendly_ground: no}
        expect: {result: reshipped, days_out: '{{ reshipping_days }}'}

  takeoff:
    title: Taking off again
    ref: 5.1
    text: In **hostile** airspace, that take-off starts a **dogfight**.
    inputs:
      hostile: {type: yes/no, label: Airspace hostile}
    outputs:
      dogfight: {type: yes/no, label: Dogfight}
    formula: dogfight = hostile
    examples:
      - {given: {hostile: yes}, expect: {dogfight: yes}}
