# The chart has no figures or conditions of its own: it asks `fall_back` and `aftermath`.
rules:
  falling_back:
    title: Falling back, step by step
    inputs_from: [fall_back, aftermath]
    flow:
      why:
        ask: The unit must fall back. How?
        on: move
        go: {withdrawal: free, retreat: stuck}

      free:
        ask: Is it **foot**, in a hex with no [[Nationality marker]]?
        ref: 10.3.1
        if: fall_back().result == 'moves'
        yes: way_back
        no: stays
      way_back: {ask: "Is any path open? ^open", yes: withdraws, no: stays}
      stays: {text: It **stays** put.}
      withdraws:
        text: Move **{{ withdrawal_least }}–{{ most_hexes }}** hexes, or at most **{{ most_hexes_hindered }}** at night or in slow terrain.
        then: seen
      seen:
        ask: While not *Disrupted*, did it pass a [[Good Order]] enemy that counts (§14.3.3.2)?
        if: aftermath().regroups
        yes: regroups
        no: done
      regroups: {text: It is ***Regrouping***., ref: 10.3.1.2}

      stuck:
        ask: Is it an unloaded *Towed Gun*, an [[FP]] or a *Shocked* vehicle?
        ref: 14.3.3
        if: fall_back().result == 'eliminated'
        yes: lost
        no: vehicle
      vehicle: {ask: "Is it a vehicle?", if: fall_back().result == 'drives', yes: drives, no: way_out}
      drives: {text: "It **drives**, with **{{ vehicle_points }}** movement points.", ref: 14.3.3.3}
      way_out: {ask: "Is any path open? ^open", yes: retreats, no: lost}
      lost: {text: It is **eliminated**.}
      retreats:
        text: Move **{{ retreat_least }}–{{ most_hexes }}** hexes, or at most **{{ most_hexes_hindered }}** at night or in slow terrain. **{{ sheltered_least }}** will do into shelter (§14.3.3.1).
        then: broke_out
      broke_out:
        ask: Was it a [[Breakout]]?
        if: aftermath(enemy_hex='none').checks > 0
        yes: all_check
        no: passed
      all_check: {text: "**Every** unit takes a *Cohesion* check.", ref: 14.3.3.6, then: passed}
      passed:
        ask: While not *Disrupted*, did it pass a [[Good Order]] enemy that counts (§14.3.3.2, §14.3.3.5)?
        if: aftermath(breakout=no).checks > 0
        yes: checks
        no: done
      checks:
        text: "Take a ***Cohesion* check** for that (:russian:&nbsp;:japanese:&nbsp;best unit **only**). ^checks"
        ref: 14.3.3.5
      done: {text: Nothing more follows.}
    examples:
      - given: {move: withdrawal, unit: vehicle, enemy_hex: none, entered_hex: open}
        expect: {end: stays}
      - given: {move: withdrawal, unit: foot, way_back: no, enemy_hex: none, entered_hex: open}
        expect: {end: stays}
      - given: {move: withdrawal, unit: foot, way_back: yes, enemy_hex: none, entered_hex: open}
        expect: {end: done}
      - given: {move: withdrawal, unit: foot, way_back: yes, enemy_hex: plain, entered_hex: open}
        expect: {end: regroups}
      - given: {move: retreat, unit: towed_gun, enemy_hex: none, entered_hex: open}
        expect: {end: lost}
      - given: {move: retreat, unit: vehicle, enemy_hex: none, entered_hex: open}
        expect: {end: drives}
      - given: {move: retreat, unit: foot, way_out: no, enemy_hex: none, entered_hex: open}
        expect: {end: lost}
      - given: {move: retreat, unit: foot, way_out: yes, breakout: yes, enemy_hex: none, entered_hex: open}
        expect: {end: done}
      - given: {move: retreat, unit: foot, way_out: yes, enemy_hex: plain, entered_hex: open}
        expect: {end: checks}
