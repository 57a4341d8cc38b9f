rules:
  aftermath:
    title: What follows?
    inputs:
      move: move_kind
      disrupted: tick
      enemy_hex:
        label: Hex of the Good Order enemy passed
        choices:
          none: No enemy
          plain: Ordinary
          primary_impact: Primary Impact
          nationality: Nationality marker
          assault_arrow: Assault Arrow
      entered_hex:
        label: Hex entered beside it
        choices: {open: Ordinary, friend: Good Order friend, urban: Urban}
      breakout: {type: tick, label: Breakout (retreat only)}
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
      - stop_if: breaking
        say: >
          Every unit checks for the Breakout.
          {{ 'Passing the enemy costs another check (Russians, Japanese: best unit only).' if passing else '' }}
        ref: 14.3.3.6
      - stop_if: regroups
        say: It withdrew next to a Good Order enemy.
        ref: 10.3.1.2
      - stop_if: passing
        say: It retreated next to a Good Order enemy. Russians and Japanese check just their best unit.
        ref: 14.3.3.5
      - stop_if: enemy_hex in ['primary_impact', 'nationality']
        say: An enemy under an assault or a Primary Impact does not count.
        ref: 14.3.3.2
      - stop_if: enemy_hex != 'none' and entered_hex == 'friend'
        say: With a Good Order friend in the hex entered, the enemy does not count.
        ref: 14.3.3.2
      - stop_if: move == 'withdrawal'
        say: >
          {{ 'A Disrupted unit does not regroup' if disrupted else 'It passed no Good Order enemy' }}.
        ref: 10.3.1.2
      - say: >
          {{ 'It passed no Good Order enemy' if enemy_hex == 'none'
             else 'A Disrupted unit takes no check for passing an enemy' if disrupted
             else 'An Urban hex spares it the check' if entered_hex == 'urban'
             else 'An enemy with an Assault Arrow causes no check' }}.
        ref: 14.3.3.5
    examples:
      - {given: {move: withdrawal, enemy_hex: assault_arrow, entered_hex: urban}, expect: {regroups: yes, checks: 0}}
      - {given: {move: withdrawal, enemy_hex: plain, entered_hex: friend}, expect: {regroups: no, checks: 0}}
      - {given: {move: retreat, enemy_hex: plain, entered_hex: open}, expect: {regroups: no, checks: 1}}
      - {given: {move: retreat, enemy_hex: plain, entered_hex: open, breakout: yes}, expect: {checks: 2}}
      - {given: {move: retreat, enemy_hex: plain, entered_hex: urban}, expect: {checks: 0}}
      - {given: {move: retreat, enemy_hex: nationality, entered_hex: open}, expect: {checks: 0}}
      - {given: {move: withdrawal, disrupted: yes, enemy_hex: plain, entered_hex: open}, expect: {regroups: no}}
      - {given: {move: retreat, disrupted: yes, enemy_hex: plain, entered_hex: open, breakout: yes}, expect: {checks: 1}}

  cohesion_check:
    title: Cohesion check
    ref: 13.3.1
    text: Roll an **unmodified** d10 (zero is ten). *Cohesion* **or less** passes.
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
            else:
              - if: disrupted
                then: [{say: "It fails, and takes a casualty as it is already Disrupted.", ref: 13.3.1}]
                else: [{say: "It fails, and takes a casualty as it is {{ nation }}.", ref: 13.3.1}]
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
      to_leader: {type: yes/no, label: Leader as goal}
      sheds_regrouping:
        label: Ends Regrouping
        choices: {always: Always, in_command: Unless Out of Command}
      who_checks:
        label: Checks
        choices: {each: Each unit, best: Best unit}
    table: |
      nation | to_leader ^withdrawing | sheds_regrouping ^withdrawing | who_checks ^passing
      us, german | no        | always           | each
      russian    | yes       | in_command       | best
      japanese   | no        | always           | best
    notes:
      withdrawing: In a withdrawal only.
      passing: For retreating next to an enemy. In a Breakout every unit checks.
    examples:
      - {given: {nation: german}, expect: {to_leader: no, sheds_regrouping: always, who_checks: each}}
      - {given: {nation: russian}, expect: {to_leader: yes, sheds_regrouping: in_command, who_checks: best}}
      - {given: {nation: japanese}, expect: {to_leader: no, sheds_regrouping: always, who_checks: best}}
