format: 1
title: A formula of a million cases
rules:
  melee:
    inputs: {attack: 1..50, cover: 0..9, defence: 1..40, wall: 0..4, die: d10}
    outputs: {loss: 0..10}
    formula: |
      edge = attack + cover - defence - 2 * wall
      routed = edge > 20 and cover > wall
      loss = die if routed else max(0, min(9, (edge + die) // 4))
