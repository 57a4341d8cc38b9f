values:
  max_air_naval_ammo: 20
  aircraft_actions: 3
  aircraft_per_turn: 15

types:
  air_naval_load: {type: '0..{{ max_air_naval_ammo }}', label: Ammo held}
  aviation_arm:
    label: Aviation
    choices: {army: Army, carrier: Carrier, seaplane: Seaplanes}
  base:
    label: Based at
    choices:
      airbase: Airbase
      seaport: Seaport
      carrier: Carrier
      tender: Seaplane tender
      elsewhere: Elsewhere

rules:
  base_supplies:
    title: What each base supplies
    ref: 4.1
    inputs: {at: base, aviation: aviation_arm}
    outputs:
      supplies:
        label: Supplies
        choices: {nothing: –, ammo: Ammo, both: Ammo + aircraft}
    grid: |
      Based at ^bases | army    | carrier | seaplane
      airbase         | both    | both    | nothing
      seaport         | nothing | nothing | both
      carrier         | nothing | ammo    | nothing
      tender          | nothing | nothing | ammo
      elsewhere       | nothing | nothing | nothing
    examples:
      - {given: {at: airbase, aviation: army}, expect: {supplies: both}}
      - {given: {at: airbase, aviation: carrier}, expect: {supplies: both}}
      - {given: {at: airbase, aviation: seaplane}, expect: {supplies: nothing}}
      - {given: {at: seaport, aviation: army}, expect: {supplies: nothing}}
      - {given: {at: seaport, aviation: carrier}, expect: {supplies: nothing}}
      - {given: {at: seaport, aviation: seaplane}, expect: {supplies: both}}
      - {given: {at: carrier, aviation: army}, expect: {supplies: nothing}}
      - {given: {at: carrier, aviation: carrier}, expect: {supplies: ammo}}
      - {given: {at: carrier, aviation: seaplane}, expect: {supplies: nothing}}
      - {given: {at: tender, aviation: army}, expect: {supplies: nothing}}
      - {given: {at: tender, aviation: carrier}, expect: {supplies: nothing}}
      - {given: {at: tender, aviation: seaplane}, expect: {supplies: ammo}}
      - {given: {at: elsewhere, aviation: army}, expect: {supplies: nothing}}
      - {given: {at: elsewhere, aviation: carrier}, expect: {supplies: nothing}}
      - {given: {at: elsewhere, aviation: seaplane}, expect: {supplies: nothing}}

  air_ammo:
    title: Air ammo
    ref: 4.1
    inputs: {ammo: air_naval_load, aviation: aviation_arm, at: base}
    outputs:
      ammo_after: {type: air_naval_load, label: Ammo after resupply}
    steps:
      - if: base_supplies(at=at, aviation=aviation) == 'nothing'
        then:
          - set: ammo_after = ammo
            say: This is not a base that suits the unit's type.
        else:
          - set: ammo_after = max_air_naval_ammo
            say: The base suits the unit's type, so it fills up.
    examples:
      - {given: {ammo: 3, aviation: carrier, at: carrier}, expect: {ammo_after: 20}}
      - {given: {ammo: 3, aviation: army, at: carrier}, expect: {ammo_after: 3}}

  aircraft_replacements:
    title: New aircraft
    ref: 4.2
    inputs:
      aviation: aviation_arm
      at: base
      actions: {type: action_count, default: 3}
      wanted: {type: 0.., label: Wanted, common: 0..20, labels: {20: 20 or more}}
    outputs:
      delivered: {type: 0.., label: Delivered}
      actions_after: {type: action_count, label: Actions left}
    steps:
      - set: |
          delivered = 0
          actions_after = actions
      - text: >
          Army and carrier aviation must be at an **airbase**, seaplanes at a **seaport**. ^aircraft
        stop_if: base_supplies(at=at, aviation=aviation) != 'both'
        say: This type gets no new aircraft here.
      - text: The unit needs **{{ aircraft_actions }} actions**. ^minimum
        stop_if: actions < aircraft_actions
        say: New aircraft need {{ aircraft_actions }} actions.
      - text: Take up to **{{ aircraft_per_turn }} a turn**. That **ends the unit's actions**.
        set: |
          delivered = min(wanted, aircraft_per_turn)
          actions_after = 0 if delivered > 0 else actions
        say: Up to {{ aircraft_per_turn }} come in a turn. Taking any ends the unit's actions.
    examples:
      - given: {aviation: seaplane, at: seaport, actions: 3, wanted: 20}
        expect: {delivered: 15, actions_after: 0}
      - given: {aviation: carrier, at: carrier, actions: 3, wanted: 5}
        expect: {delivered: 0, actions_after: 3}
      - given: {aviation: army, at: airbase, actions: 2, wanted: 5}
        expect: {delivered: 0, actions_after: 2}
      - given: {aviation: army, at: airbase, actions: 3, wanted: 0}
        expect: {delivered: 0, actions_after: 3}

  navy_ammo:
    title: Naval ammo
    ref: 3
    inputs:
      ammo: air_naval_load
      in_port: {type: yes/no, label: In an own or allied port, default: yes}
    outputs:
      ammo_after: {type: air_naval_load, label: Ammo after resupply}
    steps:
      - if: in_port
        then:
          - set: ammo_after = max_air_naval_ammo
            say: In an own or allied port, the ship fills up.
        else:
          - set: ammo_after = ammo
            say: Away from a friendly port, the ship cannot rearm.
    examples:
      - {given: {ammo: 6, in_port: yes}, expect: {ammo_after: 20}}
      - {given: {ammo: 6, in_port: no}, expect: {ammo_after: 6}}
