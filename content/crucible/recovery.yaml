types:
  damage_result: {type: 1..6, label: Damage result}
  quality_die: {type: d6, label: Quality Roll}

rules:
  damage_outlook:
    title: What can be saved
    ref: 2.1
    inputs: {damage: damage_result}
    outputs:
      outlook:
        label: The vehicle
        choices:
          repairable: Can be repaired during the game
          recoverable: Can be recovered only in a campaign
          scrap: Is scrap
    table: |
      damage | outlook
      1-4    | repairable
      5      | recoverable
      6      | scrap
    examples:
      - {given: {damage: 4}, expect: {outlook: repairable}}
      - {given: {damage: 5}, expect: {outlook: recoverable}}
      - {given: {damage: 6}, expect: {outlook: scrap}}

  field_repair:
    title: Field repair
    ref: 2
    inputs:
      damage: damage_result
      alongside: {type: yes/no, label: ARV within Point Blank, default: yes}
      needs: target
      roll: quality_die
    outputs:
      result: {choices: [repaired, failed, out_of_reach, beyond_repair], label: Result}
    steps:
      - text: >
          Move the [[ARV]], paying [[LP|LPs]] from a **commander** or the **pool**, and stop within
          **[[Point Blank]]** of the casualty.
        set: result = 'out_of_reach'
        say: The ARV is {{ 'within' if alongside else 'not within' }} Point Blank range.
      - if: damage_outlook(damage=damage) != 'repairable'
        then:
          - set: result = 'beyond_repair'
        ref: 2.1
        say: Damage result {{ damage }} cannot be repaired during the game.
      - text: Pass a **[[Quality Roll]]** to repair it, if the damage allows. ^needs
        if: alongside and result != 'beyond_repair'
        then:
          - set: result = 'repaired' if roll >= needs else 'failed'
        say: A repair needs {{ needs }} on the Quality Roll.
    examples:
      - {given: {damage: 4, alongside: yes, needs: 4, roll: 4}, expect: {result: repaired}}
      - {given: {damage: 4, alongside: yes, needs: 4, roll: 3}, expect: {result: failed}}
      - {given: {damage: 1, alongside: no, needs: 4, roll: 6}, expect: {result: out_of_reach}}
      - {given: {damage: 5, alongside: no, needs: 4, roll: 6}, expect: {result: beyond_repair}}

  repair_several:
    title: Several casualties
    ref: 2
    inputs:
      needs: target
      casualties: {type: 1..12, label: Vehicles}
    outputs:
      repaired: {type: 0..12, label: Repaired}
      all_repaired: {type: yes/no, label: All repaired}
    steps:
      - roll: repaired = successes(casualties, d6, needs)
        say: One roll each repairs {{ repaired }} of {{ casualties }}.
      - set: all_repaired = repaired == casualties
    examples:
      - {given: {needs: 4, casualties: 3}, rolls: [[5, 4, 1]], expect: {repaired: 2}}
      - {given: {needs: 4, casualties: 2}, odds: {repaired: {0: 1/4, 1: 1/2, 2: 1/4}}}

  wreck_recovery:
    title: Recovering wrecks
    ref: 3
    inputs:
      damage: {type: 5..6, label: Damage result}
      won: {type: yes/no, label: Won the game, default: yes}
      needs: target
      roll: quality_die
    outputs:
      recovered: {type: yes/no, label: Recovered}
    steps:
      - set: recovered = no
      - stop_if: damage_outlook(damage=damage) == 'scrap'
        say: A vehicle destroyed on a {{ damage }} is scrap.
      - stop_if: not won
        say: Only the winner recovers wrecks.
      - set: recovered = roll >= needs
        say: The winner recovers it with {{ needs }} on the Quality Roll.
    examples:
      - {given: {damage: 5, won: yes, needs: 3, roll: 3}, expect: {recovered: yes}}
      - {given: {damage: 5, won: yes, needs: 3, roll: 2}, expect: {recovered: no}}
      - {given: {damage: 5, won: no, needs: 3, roll: 6}, expect: {recovered: no}}
      - {given: {damage: 6, won: yes, needs: 3, roll: 6}, expect: {recovered: no}}
