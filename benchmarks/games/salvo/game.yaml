format: 1
title: A formula whose cases hardly merge
rules:
  salvo:
    inputs: {guns: 1..100, shells: 1..100, yards: 1..100}
    outputs: {damage: 0..}
    formula: damage = guns * shells // yards + guns
