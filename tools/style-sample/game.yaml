format: 1
title: Convoy
edition: Second edition
theme: {logo: logo.svg}
types:
  fate:
    choices: {OK: Drives on, S: Stalls for a turn, D: Ends in the ditch}
    legend: yes
    colours: {OK: none, S: "#fbe1bd", D: red}
rules:
  ground:
    title: Ground
    inputs: {ground: [road, track, snow, scree]}
    outputs: {cost: 1..4, risk: {type: integer, signed: yes}, may_overtake: yes/no}
    table: |
      ground | cost | risk | may_overtake
      road   | 1    | -1   | yes
      track  | 2    | 0    | yes
      snow   | 3    | +1   | no
      scree  | 4    | +2   | no
  hazard:
    title: Hazards
    inputs: {roll: d6, speed: {bands: [1-2, 3-4, 5, 6+]}}
    outputs: {fate: fate}
    grid: |
      roll | 1-2 | 3-4 | 5  | 6+
      1-2  | OK  | OK  | OK | OK
      3    | OK  | OK  | OK | S
      4    | OK  | OK  | S  | S
      5    | OK  | S   | S  | D
      6    | S   | S   | D  | D
cards:
  turn:
    title: The turn
    ref: 2
    body:
      - |
        A. **Weather.** Roll for snow above the tree line.
        B. **Drive** each lorry, from the front of the convoy.
        C. **Repair** one stalled lorry.
        D. **Refuel** the lorries that stand at a depot.
        E. **Score** each crate that is over the pass.
  drive:
    title: Driving
    subtitle: Once for each lorry
    ref: 3
    body:
      - strip: [Up to 6 points, 1 fuel]
      - |
        - Choose a **speed**, and spend that many points.
        - Follow the lorry ahead [OR]{.pill} overtake it.
        - Roll for **hazards** where you stop.
        - A towed lorry [never overtakes]{.red}.

        ::: warning
        At night, no lorry goes faster than **3**.
        :::
  ground: {title: Ground, ref: 4, body: [{rule: ground}]}
  hazard: {title: Hazards, ref: 5, body: [{rule: hazard}]}
