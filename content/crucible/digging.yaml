values:
  dig_costs: [1, 2, 4]

rules:
  dig_in:
    title: Digging in
    ref: 5
    inputs:
      needs: target
      leadership: {type: 0..12, label: LPs to spend}
    outputs:
      dug: {type: yes/no, label: Dug in}
      tries: {type: '0..{{ len(dig_costs) }}', label: Tries}
      spent: {type: 0.., label: LPs spent}
    steps:
      - set: |
          dug = no
          tries = 0
          spent = 0
      - each: cost in dig_costs
        do:
          - stop_if: spent + cost > leadership
            say: Try {{ tries + 1 }} would cost {{ cost }} LP, with {{ leadership - spent }} left.
          - set: |
              tries = tries + 1
              spent = spent + cost
          - roll: roll = d6
            say: >
              Try {{ tries }} costs {{ cost }} LP: rolled {{ roll }}, needing {{ needs }};
              {{ 'dug in' if roll >= needs else 'failed' }}.
          - set: dug = roll >= needs
          - stop_if: dug
      - say: With {{ tries }} failures, this ground is ruled out for the game.
    examples:
      - title: Dug at the last try
        given: {needs: 4, leadership: 8}
        rolls: [2, 3, 5]
        expect: {dug: yes, tries: 3, spent: 7}
      - {given: {needs: 4, leadership: 8}, rolls: [1, 2, 3], expect: {dug: no, tries: 3, spent: 7}}
      - {given: {needs: 4, leadership: 2}, rolls: [3], expect: {dug: no, tries: 1, spent: 1}}
      - {given: {needs: 4, leadership: 7}, odds: {dug: {yes: 7/8}}, mean: {spent: 3}}

  # Tables of odds print whole percents, so this look-up gives the counts behind them.
  dig_chance:
    title: Exact odds of digging in
    ref: 5
    inputs:
      tries: {type: '1..{{ len(dig_costs) }}', label: Tries paid for}
      needs: target
    outputs:
      chances: {type: number, label: Chances in 216}
    steps:
      - set: all_fail = 1
      - repeat: tries
        do:
          - set: all_fail = all_fail * (needs - 1) / 6
      - set: chances = 216 * (1 - all_fail)
    examples:
      - {given: {tries: 3, needs: 4}, expect: {chances: 189}}

  scrape:
    title: Scrapes
    ref: 6
    inputs:
      occupant: {choices: [infantry, vehicle], label: Occupant}
      deepened: {type: yes/no, label: Deepened}
    outputs:
      holds: {type: 1.., label: TUs held}
      to_hit: {type: 0.., label: To be hit, signed: yes}
      cover: {type: 0..2, label: Cover, labels: {0: None, 1: Soft +1, 2: Hard +2}}
      dv: {type: 0.., label: DV, signed: yes}
    table: |
      occupant | deepened       | holds | to_hit | cover | dv
      infantry | no             | 2     | +1     | +1    | 0
      infantry | yes            | 2     | +1     | +2    | 0
      vehicle  | any ^deepening | 1     | +1     | 0     | +1
    examples:
      - {given: {occupant: infantry, deepened: no}, expect: {holds: 2, to_hit: 1, cover: 1, dv: 0}}
      - {given: {occupant: infantry, deepened: yes}, expect: {holds: 2, to_hit: 1, cover: 2, dv: 0}}
      - {given: {occupant: vehicle, deepened: yes}, expect: {holds: 1, to_hit: 1, cover: 0, dv: 1}}
