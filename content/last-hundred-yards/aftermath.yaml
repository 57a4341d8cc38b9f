rules:
  aftermath:
    title: What follows?
    inputs:
      move: move_kind
      disrupted: tick
      enemy_hex:
        label: Good Order enemy passed
        choices:
          none: None
          plain: Ordinary hex
          primary_impact: Primary Impact Hex
          nationality: Nationality marker
          assault_arrow: Assault Arrow
      entered_hex:
        label: Hex entered
        choices: {open: Any other, friend: Good Order friend, urban: Urban}
      breakout: tick
    outputs:
      regroups: {type: yes/no, label: Regrouping}
      checks: {type: 0..2, label: Cohesion checks}
    steps:
      - set: |
          exposed = not disrupted and enemy_hex in ['plain', 'assault_arrow'] and entered_hex != 'friend'
          regroups = move == 'withdrawal' and exposed
          passing = move == 'retreat' and exposed and enemy_hex != 'assault_arrow' and entered_hex != 'urban'
          breaking = move == 'retreat' and breakout
          checks = passing + breaking
      - if: move == 'withdrawal'
        then:
          - if: regroups
            then: [{say: It withdrew next to a Good Order enemy., ref: 10.3.1.2}]
            else: [{say: "Only a unit that is not Disrupted, and passes an enemy who counts, regroups.", ref: 10.3.1.2}]
        else:
          - if: passing and breaking
            then: [{say: "One check for passing the enemy, and one for the Breakout.", ref: 14.3.3.6}]
          - if: passing and not breaking
            then: [{say: It retreated next to a Good Order enemy., ref: 14.3.3.5}]
          - if: breaking and not passing
            then: [{say: Every unit in a Breakout takes a check., ref: 14.3.3.6}]
          - if: checks == 0
            then: [{say: "Only a unit that is not Disrupted, and passes an enemy who counts, takes a check.", ref: 14.3.3.5}]
    examples:
      - {given: {move: withdrawal, enemy_hex: assault_arrow, entered_hex: urban}, expect: {regroups: yes, checks: 0}}
      - {given: {move: withdrawal, enemy_hex: plain, entered_hex: friend}, expect: {regroups: no, checks: 0}}
      - {given: {move: retreat, enemy_hex: plain, entered_hex: open}, expect: {regroups: no, checks: 1}}
      - {given: {move: retreat, enemy_hex: plain, entered_hex: open, breakout: yes}, expect: {checks: 2}}
      - {given: {move: retreat, enemy_hex: plain, entered_hex: urban}, expect: {checks: 0}}
      - {given: {move: retreat, disrupted: yes, enemy_hex: plain, entered_hex: open, breakout: yes}, expect: {checks: 1}}

  cohesion_check:
    title: Cohesion check
    ref: 13.3.1
    text: Roll an **unmodified** d10. It passes **at or under** the unit's *Cohesion*.
    inputs:
      cohesion: 1..10
      nation: nationality
      disrupted: {type: tick, label: Already Disrupted}
      roll: d10
    outputs:
      result: [passes, disrupted, casualty]
    steps:
      - if: roll <= cohesion
        then:
          - set: result = 'passes'
            say: The roll is at or under its Cohesion.
            ref: 13.3.1
        else:
          - set: result = failed_check(nation=nation, disrupted=disrupted)
          - if: result == 'disrupted'
            then: [{say: "The roll is over its Cohesion, so it is Disrupted.", ref: 13.3.1}]
            else: [{say: "A Disrupted, Russian or Japanese unit that fails takes a casualty.", ref: 13.3.1}]
    examples:
      - {given: {cohesion: 6, nation: us, roll: 6}, expect: {result: passes}}
      - {given: {cohesion: 6, nation: german, roll: 7}, expect: {result: disrupted}}
      - {given: {cohesion: 6, nation: us, disrupted: yes, roll: 7}, expect: {result: casualty}}
      - {given: {cohesion: 7, nation: russian}, odds: {result: {passes: 7/10, casualty: 3/10}}}

  failed_check:
    title: If it fails
    inputs:
      nation: nationality
      disrupted: {type: tick, label: Already Disrupted}
    outputs:
      result: [disrupted, casualty]
    table: |
      nation            | disrupted | result
      us, german        | no        | disrupted
      us, german        | yes       | casualty
      russian, japanese | any       | casualty

  national_rules:
    title: National differences
    inputs: {nation: nationality}
    outputs:
      to_leader: {type: yes/no, label: To leader}
      sheds_regrouping:
        label: Loses Regrouping
        choices: {always: Always, in_command: Unless Out of Command}
      who_checks:
        label: Who checks
        choices: {each: Each unit, best: Best unit}
    table: |
      nation | to_leader ^withdrawing | sheds_regrouping ^withdrawing | who_checks ^passing
      us, german | no        | always           | each
      russian    | yes       | in_command       | best
      japanese   | no        | always           | best
    notes:
      withdrawing: When it withdraws.
      passing: For retreating next to an enemy. In a Breakout every unit checks.
    examples:
      - {given: {nation: german}, expect: {to_leader: no, sheds_regrouping: always, who_checks: each}}
      - {given: {nation: russian}, expect: {to_leader: yes, sheds_regrouping: in_command, who_checks: best}}
      - {given: {nation: japanese}, expect: {to_leader: no, sheds_regrouping: always, who_checks: best}}
