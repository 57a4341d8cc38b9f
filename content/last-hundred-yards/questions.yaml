# The two halves of the form on the card "May I withdraw or retreat?".
types:
  reach:
    type: 0..
    unit: [hex, hexes]
    labels: {0: None}
    also: {free: No minimum, points: "{{ vehicle_points }} movement points"}

rules:
  how_far:
    title: How far may it go?
    inputs_from: [fall_back]
    inputs:
      into_trees: {type: tick, label: Fighting Vehicle or Carrier forced into trees}
    outputs:
      result: outcome
      min_hexes: {type: reach, label: At least}
      max_hexes: {type: reach, label: At most}
    steps:
      - set: |
          way = fall_back()
          result = way.result
          min_hexes = way.min_hexes
          max_hexes = way.max_hexes
      - stop_if: result != 'drives'
      - set: result = vehicle_retreat(vehicle='carrier', into_trees=into_trees).result
      - stop_if: result == 'eliminated'
        say: Forest or a tree-lined road or railroad eliminates it, unless it follows the road or railroad.
        ref: 14.3.3.3
      - set: |
          min_hexes = 'free'
          max_hexes = 'points'
        say: >
          It drives in any direction, and gets a green Motion marker. Forest can eliminate a
          Fighting Vehicle or Carrier.
        ref: 14.3.3.3
    examples:
      - {given: {move: retreat, unit: foot, night: yes}, expect: {result: moves, min_hexes: 2, max_hexes: 3}}
      - {given: {move: retreat, unit: vehicle}, expect: {result: drives, max_hexes: points}}
      - {given: {move: retreat, unit: vehicle, into_trees: yes}, expect: {result: eliminated, max_hexes: 0}}

  what_follows:
    title: What follows?
    inputs_from: [how_far, aftermath]
    inputs:
      weak_hex: {type: tick, label: "Enemy in the Breakout hex is Disrupted, in an assault or under a Primary Impact"}
    outputs:
      regroups: {type: yes/no, label: Regrouping}
      checks: {type: 0..2, label: Cohesion checks}
    steps:
      - set: |
          regroups = no
          checks = 0
          goes = how_far().result in ['moves', 'drives']
        say: It goes nowhere, so nothing follows.
      - stop_if: not goes
      # To break through a Good Order enemy is also to pass it.
      - set: |
          through = breakout and move == 'retreat' and not weak_hex
          after = aftermath(enemy_hex='plain' if through else enemy_hex)
          regroups = after.regroups
          checks = after.checks
    examples:
      - given: &retreating {move: retreat, unit: foot, enemy_hex: none, entered_hex: open}
        expect: {checks: 0}
      - {given: {<<: *retreating, enemy_hex: plain}, expect: {checks: 1}}
      - {given: {<<: *retreating, breakout: yes}, expect: {checks: 2}}
      - {given: {<<: *retreating, breakout: yes, weak_hex: yes}, expect: {checks: 1}}
      - {given: {<<: *retreating, breakout: yes, entered_hex: urban}, expect: {checks: 1}}
      - {given: {<<: *retreating, unit: towed_gun, enemy_hex: plain}, expect: {checks: 0}}
