values:
  spotted_hit: 4
  blind_hit: 6
  hits_for_a_step: 3

rules:
  barrage:
    title: Barrage
    ref: 4
    inputs:
      guns: 1..6
      spotted: {type: yes/no, default: yes, label: Target spotted}
    outputs:
      effect: {choices: {none: No effect, pinned: Pinned, step: Step lost}}
    steps:
      - text: The target is spotted if one of your units is next to it.
        set: needs = spotted_hit if spotted else blind_hit
      # A dice pool: successes(how many dice, which die, the lowest face that counts).
      - text: >
          Roll **a die for each gun**. It hits on **{{ spotted_hit }}+** if the target is
          spotted, otherwise on **{{ blind_hit }}**.
        roll: hits = successes(guns, d6, needs)
      - text: Any hit **pins** the target this turn; **{{ hits_for_a_step }}** or more also take a [[step]].
        set: effect = 'step' if hits >= hits_for_a_step else 'pinned' if hits else 'none'
    examples:
      - given: {guns: 4}
        rolls: [[6, 4, 4, 1]]
        expect: {effect: step}
      - given: {guns: 2, spotted: no}
        odds: {effect: {none: 25/36, pinned: 11/36}}
