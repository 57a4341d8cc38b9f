values:
  max_army_ammo: 16
  neighbours: 8
  ammo_out_of_contact: 4
  ammo_in_contact: 1

types:
  army_load: {type: '0..{{ max_army_ammo }}', label: Ammo held}
  held_cells: {type: '0..{{ neighbours }}', label: Enemy-held cells next to it}
  whereabouts: {type: yes/no, label: Where, labels: {yes: Friendly city, no: Elsewhere}}
  ammo_gain: {type: 0.., label: Ammo drawn, signed: yes, also: {full: Full}}
  filling_time: {type: 1.., label: Turns to fill, also: {never: Never}}
  neighbour:
    choices: {none: No enemy, army: Enemy army, naval: Enemy naval, air: Enemy air}

rules:
  enemy_contact:
    title: Contact
    ref: 1.2
    text: >
      Enemy **troops or ships** next to a unit put it in [[contact]], and their cell is [[enemy-held]].
      Ignore enemy **aircraft**.
    inputs:
      cells: {type: list of neighbour, label: Neighbouring cells}
    outputs:
      cells_held: held_cells
      contact: {type: yes/no, label: In contact}
    formula: |
      cells_held = count(cells, 'army') + count(cells, 'naval')
      contact = cells_held > 0
    examples:
      - {given: {cells: [air, none, air]}, expect: {cells_held: 0, contact: no}}
      - {given: {cells: [army, naval, air]}, expect: {cells_held: 2, contact: yes}}

  ammo_drawn:
    title: Army ammo
    ref: 2
    inputs: {in_city: whereabouts, cells_held: held_cells}
    outputs: {drawn: ammo_gain}
    steps:
      - set: drawn = 0
      - text: '**Every** neighbouring cell is [[enemy-held]]: **nothing**. ^all-held'
        stop_if: cells_held == neighbours
        say: Every neighbouring cell is held, so nothing gets through.
      - text: 'In a [[friendly city]], no [[contact]]: **full** at once.'
        if: in_city and cells_held == 0
        then:
          - set: drawn = 'full'
        say: In a friendly city with no contact, the unit fills up at once.
      - text: 'In a friendly city, in contact: **{{ neighbours }} minus the enemy-held cells**. ^straight-line'
        if: in_city and cells_held > 0
        then:
          - set: drawn = neighbours - cells_held
        say: The enemy holds {{ cells_held }} of {{ neighbours }} cells around the city, so it draws {{ drawn }}.
      - text: >
          Elsewhere: **+{{ ammo_out_of_contact }}** with no contact, **+{{ ammo_in_contact }}** in
          contact.
        if: not in_city
        then:
          - set: drawn = ammo_in_contact if cells_held > 0 else ammo_out_of_contact
        say: >
          Outside a friendly city and {{ 'in' if cells_held > 0 else 'out of' }} contact, it draws
          {{ drawn }}.
    examples:
      - {given: {in_city: yes, cells_held: 0}, expect: {drawn: full}}
      - {given: {in_city: yes, cells_held: 1}, expect: {drawn: 7}}
      - {given: {in_city: yes, cells_held: 8}, expect: {drawn: 0}}
      - {given: {in_city: no, cells_held: 0}, expect: {drawn: 4}}
      - {given: {in_city: no, cells_held: 7}, expect: {drawn: 1}}
      - {given: {in_city: no, cells_held: 8}, expect: {drawn: 0}}

  army_ammo:
    title: Army ammo
    ref: 2
    inputs: {ammo: army_load, in_city: whereabouts, cells_held: held_cells}
    outputs:
      ammo_after: {type: army_load, label: Ammo after resupply}
    steps:
      - set: |
          drawn = ammo_drawn(in_city=in_city, cells_held=cells_held)
          ammo_after = max_army_ammo if drawn == 'full' else min(ammo + drawn, max_army_ammo)
      - stop_if: ammo == max_army_ammo
        say: It is already full, at {{ max_army_ammo }}.
      - stop_if: drawn != 'full' and ammo + drawn > max_army_ammo
        say: It could draw {{ drawn }}, but is full at {{ max_army_ammo }}.
    examples:
      - {given: {ammo: 2, in_city: yes, cells_held: 3}, expect: {ammo_after: 7}}
      - {given: {ammo: 2, in_city: yes, cells_held: 0}, expect: {ammo_after: 16}}
      - {given: {ammo: 14, in_city: no, cells_held: 0}, expect: {ammo_after: 16}}
      - {given: {ammo: 16, in_city: no, cells_held: 0}, expect: {ammo_after: 16}}

  turns_to_fill:
    title: Turns from empty to full
    ref: 2
    inputs: {in_city: whereabouts, cells_held: held_cells}
    outputs: {turns: filling_time}
    formula: |
      first_turn = army_ammo(ammo=0, in_city=in_city, cells_held=cells_held)
      turns = ceil(max_army_ammo / first_turn) if first_turn > 0 else 'never'
    examples:
      - {given: {in_city: yes, cells_held: 1}, expect: {turns: 3}}
      - {given: {in_city: no, cells_held: 8}, expect: {turns: never}}

  # The card's look-up: both places side by side.
  ammo_by_cells_held:
    title: Ammo a turn, and turns from empty to full
    ref: 2
    inputs: {cells_held: held_cells}
    outputs:
      city_drawn: {type: ammo_gain, group: In a friendly city}
      city_turns: {type: filling_time, group: In a friendly city}
      outside_drawn: {type: ammo_gain, group: Elsewhere}
      outside_turns: {type: filling_time, group: Elsewhere}
    formula: |
      city_drawn = ammo_drawn(in_city=yes, cells_held=cells_held)
      city_turns = turns_to_fill(in_city=yes, cells_held=cells_held)
      outside_drawn = ammo_drawn(in_city=no, cells_held=cells_held)
      outside_turns = turns_to_fill(in_city=no, cells_held=cells_held)
    examples:
      - given: {cells_held: 3}
        expect: {city_drawn: 5, city_turns: 4, outside_drawn: 1, outside_turns: 16}

  resupply_with_attached:
    title: Attached units
    ref: 1.1
    text: >
      A unit that resupplies rearms its **attached units** as well, then has **no actions left**
      that turn.
    inputs:
      loads: {type: list of army_load, label: Ammo of the unit and of each attached unit}
      in_city: whereabouts
      cells_held: held_cells
    outputs:
      loads_after: {type: list of army_load, label: Ammo after resupply}
      actions_after: {type: action_count, label: Actions left}
    formula: |
      loads_after = [army_ammo(ammo=ammo, in_city=in_city, cells_held=cells_held) for ammo in loads]
      actions_after = 0
    examples:
      - given: {loads: [3, 14], in_city: no, cells_held: 0}
        expect: {loads_after: [7, 16], actions_after: 0}
