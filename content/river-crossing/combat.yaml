types:
  # Ratios count as numbers, so column() can round a division down to one of them.
  odds: {ratios: [1:2, 1:1, 3:2, 2:1, 3:1, 4:1], label: Odds}
  result:
    label: Result
    legend: yes
    choices:
      AL: Attacker loses a step
      NE: No effect
      EX: Each side loses a step
      DR: Defender retreats
      DL: Defender loses a step and retreats
  modifier: {type: "-{{ modifier_cap }}..{{ modifier_cap }}", signed: yes}
  # A box to tick: it is "no" unless you say otherwise.
  tick: {type: yes/no, default: no}

values:
  modifier_cap: 3

rules:
  strength_ratio:
    title: Odds before shifts
    ref: 5.1
    inputs:
      strength: {type: 1..40, label: Attack}
      defence: {type: 1..20, label: Defence}
    outputs: {odds: odds}
    formula: odds = column(odds, strength / defence, below='1:2')
    examples:
      - {given: {strength: 11, defence: 4}, expect: {odds: 2:1}}

  find_column:
    title: Find the column
    ref: 5.1
    inputs_from: [strength_ratio, terrain_chart, river_chart]
    outputs: {odds: odds}
    steps:
      - text: Divide attack by defence, and round **down** to a column.
        set: start = strength_ratio()
        # `say` is this step's line in a worked example. The last one is a calculator's reason.
        say: Attack {{ strength }} against defence {{ defence }} is {{ start }}.
      - text: Shift for the terrain and the river; minus is **left**. Stop at either end.
        set: |
          ground = terrain_chart().columns
          water = river_chart().columns
          odds = shift(odds, start, ground + water)
        say: From {{ start }}, the shifts for terrain ({{ ground }}) and river ({{ water }}) make it {{ odds }}.
    examples:
      - {given: {strength: 11, defence: 4, terrain: clear}, expect: {odds: 2:1}}
      - {given: {strength: 1, defence: 6, terrain: marsh}, expect: {odds: 1:1}}

  weather_effect:
    title: Weather
    inputs: {weather: {type: weather, default: fair}}
    outputs: {modifier: modifier}
    table: |
      weather | modifier
      fair    | 0
      rain    | -1
      fog     | +1

  # A checklist. Its output is the sum of the lines that apply, kept within `limit`.
  attack_modifier:
    title: Die modifiers
    ref: 5.2
    inputs_from: [weather_effect]
    inputs:
      leader: {type: tick, label: Leader with the attack}
      engineers: {type: tick, label: Engineers take part}
      flanking: {type: tick, label: Attack from opposite sides}
      tanks: {type: 0..2, default: 0, label: Tank units}
      green: {type: tick, label: Green troops attack}
      unsupplied: {type: tick, label: Attacker out of supply}
      pinned: {type: tick, label: Defender pinned}
      cut_off: {type: tick, label: Defender out of supply}
      veterans: {type: tick, label: Veterans defend}
      works: {type: [none, trench, bunker], default: none, label: Defences}
      night: tick
      smoke: tick
    outputs:
      total: modifier
    modifiers:
      - {group: Attacker, add: +1, when: leader, text: A leader is with the attack}
      - {group: Attacker, add: +1, when: engineers, text: Engineers take part}
      - {group: Attacker, add: +2, when: flanking, text: Attacking from opposite sides}
      - {group: Attacker, add: +1, per: tanks, text: Each tank unit}
      - {group: Attacker, add: -1, when: green, text: Any green troops}
      - {group: Attacker, add: -2, when: unsupplied, text: "Out of [[supply]]"}
      - {group: Defender, add: +1, when: pinned, text: Pinned by a barrage, ref: 4}
      - {group: Defender, add: +1, when: cut_off, text: "Cut off from [[supply]]"}
      - {group: Defender, add: -1, when: veterans, text: Any veterans}
      - {group: Defender, add: -1, when: works == 'trench', text: In a trench}
      - {group: Defender, add: -2, when: works == 'bunker', text: In a bunker}
      - {group: Conditions, add: -1, when: night, text: Night}
      - {group: Conditions, add: +1, when: smoke and not night, text: Smoke by day}
      - {group: Conditions, add: weather_effect, text: Weather}
    limit: -{{ modifier_cap }}..{{ modifier_cap }}
    examples:
      - given: {leader: yes, engineers: yes, flanking: yes, tanks: 2, pinned: yes}
        expect: {total: +3}
      - given: {green: yes, unsupplied: yes, cut_off: yes, smoke: yes, weather: fog}
        expect: {total: 0}
      - given: {veterans: yes, works: bunker, night: yes, smoke: yes, weather: rain}
        expect: {total: -3}

  # A grid: the first input runs down the side, the second across the top.
  combat_results:
    title: Combat results
    ref: 5.3
    inputs:
      roll: {type: integer, label: Modified roll}
      odds: odds
    outputs: {result: result}
    grid: |
      Roll | 1:2 | 1:1 | 3:2 | 2:1 | 3:1 | 4:1
      ≤1   | AL  | AL  | AL  | NE  | NE  | EX
      2    | AL  | AL  | NE  | NE  | EX  | DR
      3    | AL  | NE  | NE  | EX  | DR  | DR
      4    | NE  | NE  | EX  | DR  | DR  | DL
      5    | NE  | EX  | DR  | DR  | DL  | DL
      6+   | EX  | DR  | DR  | DL  | DL  | DL

  # `die` is a die, so leaving it out gives the exact odds.
  combat_roll:
    title: Roll the attack
    ref: 5.3
    text: Roll **one die**, add the modifiers, and read the result in your column.
    inputs:
      odds: odds
      modifier: {type: modifier, default: 0}
      die: d6
    outputs: {result: result}
    formula: result = combat_results(roll=die + modifier, odds=odds)
    examples:
      - {given: {odds: 1:2}, odds: {result: {AL: 1/2, NE: 1/3, EX: 1/6}}}
      - {given: {odds: 1:1}, odds: {result: {AL: 1/3, NE: 1/3, EX: 1/6, DR: 1/6}}}
      - {given: {odds: 3:2}, odds: {result: {AL: 1/6, NE: 1/3, EX: 1/6, DR: 1/3}}}
      - {given: {odds: 2:1}, odds: {result: {NE: 1/3, EX: 1/6, DR: 1/3, DL: 1/6}}}
      - {given: {odds: 3:1}, odds: {result: {NE: 1/6, EX: 1/6, DR: 1/3, DL: 1/3}}}
      - {given: {odds: 4:1}, odds: {result: {EX: 1/6, DR: 1/3, DL: 1/2}}}

  # The checklist feeding the roll.
  modified_attack:
    title: Modified attack
    ref: 5.3
    inputs_from: [attack_modifier]
    inputs: {odds: odds, die: d6}
    outputs: {result: result}
    formula: result = combat_roll(odds=odds, modifier=attack_modifier(), die=die)
    examples:
      - {given: {odds: 1:1, flanking: yes, die: 4}, expect: {result: DR}}

  # A whole attack, from the strengths to the result. A calculator for it works out the column
  # and the total of the ticks apart, so it can take every value of every input.
  attack:
    title: Attack
    ref: 5
    inputs_from: [find_column, attack_modifier]
    inputs: {die: d6}
    outputs: {odds: odds, result: result}
    steps:
      - set: |
          odds = find_column()
          modifier = attack_modifier()
      - set: result = combat_roll(odds=odds, modifier=modifier, die=die)
        say: >
          The roll of {{ die }} becomes {{ die + modifier }}, which on the {{ odds }} column
          is {{ result }}.
        ref: 5.3
    examples:
      - title: Over the ford
        given: {strength: 12, defence: 3, terrain: woods, crossing: ford, flanking: yes, works: trench, die: 3}
        expect: {odds: 2:1, result: DR}
