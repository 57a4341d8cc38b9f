# Every number of the draft is here, once. Change one and build again: the rules, cards, sheets,
# calculators and examples all follow.

types:
  by_kind:
    fields: {infantry: 1.., airborne: 1.., armor: 1..}

values:
  upkeep:
    type: by_kind
    value: {infantry: 7, airborne: 5, armor: 10}
  line_supply: 15
  short_move: 2
  long_move_supply:
    type: by_kind
    value: {infantry: 7, airborne: 7, armor: 10}
  battle_cost: 10
  victory_gain: 5
  defeat_loss: 5

  mission_range: 3
  transport_range: 7
  fuel_range: 2
  supplies_dropped: 10
  convoy_days: 2
  reshipping_days: 5
