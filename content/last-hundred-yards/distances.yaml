# Every distance is typed here once. The clauses, the table and the prose all read these.
values:
  withdrawal_least: 1
  retreat_least: 2
  sheltered_least: 1
  most_hexes: 4
  most_hexes_hindered: 3
  vehicle_points: 4

types:
  move_kind: {choices: {withdrawal: Withdraw, retreat: Retreat}, label: Move}
  tick: {type: yes/no, default: no}
  nationality:
    label: Nation
    choices: {us: US, german: German, russian: Russian, japanese: Japanese}

rules:
  fall_back:
    title: Who goes, and how far
    inputs:
      move: move_kind
      unit:
        choices: {foot: Foot, towed_gun: Gun, fortified_position: FP, vehicle: Vehicle, shocked_vehicle: Shocked}
      in_assault_hex: {type: tick, label: Assault}
      night: tick
      slow_terrain: {type: tick, label: Slow}
      shelter: tick
    outputs:
      result: {choices: {moves: Moves, stays: Stays, eliminated: Elim., drives: Drives}}
      min_hexes: {type: 0.., label: Min, group: Hexes}
      max_hexes: {type: 0.., label: Max, group: Hexes}
    table: |
      move | unit ^unit | in_assault_hex | night | slow_terrain ^slow | shelter ^shelter | result | min_hexes | max_hexes
      withdrawal | foot | no  | no  | no  | any | moves | {{ withdrawal_least }} | {{ most_hexes }}
      withdrawal | foot | no  | no  | yes | any | moves | {{ withdrawal_least }} | {{ most_hexes_hindered }}
      withdrawal | foot | no  | yes | any | any | moves | {{ withdrawal_least }} | {{ most_hexes_hindered }}
      withdrawal | foot | yes | any | any | any | stays | 0 | 0
      withdrawal | towed_gun-shocked_vehicle | any | any | any | any | stays | 0 | 0
      retreat | foot | any | no  | no  | no  | moves | {{ retreat_least }} | {{ most_hexes }}
      retreat | foot | any | no  | no  | yes | moves | {{ sheltered_least }} | {{ most_hexes }}
      retreat | foot | any | no  | yes | no  | moves | {{ retreat_least }} | {{ most_hexes_hindered }}
      retreat | foot | any | no  | yes | yes | moves | {{ sheltered_least }} | {{ most_hexes_hindered }}
      retreat | foot | any | yes | any | no  | moves | {{ retreat_least }} | {{ most_hexes_hindered }}
      retreat | foot | any | yes | any | yes | moves | {{ sheltered_least }} | {{ most_hexes_hindered }}
      retreat | vehicle | any | any | any | any | drives | 0 | 0
      retreat | towed_gun, fortified_position, shocked_vehicle | any | any | any | any | eliminated | 0 | 0
    notes:
      unit: Gun is an unloaded Towed Gun; Shocked is a Shocked vehicle.
      slow: A hex entered is River, Marsh, Jungle, Urban Building or Sunken Road.
      shelter: The first hex is cover or holds a vehicle, or the side crossed is a wall.
    examples:
      - {given: {move: withdrawal, unit: foot}, expect: {result: moves, min_hexes: 1, max_hexes: 4}}
      - {given: {move: withdrawal, unit: foot, slow_terrain: yes}, expect: {min_hexes: 1, max_hexes: 3}}
      - {given: {move: withdrawal, unit: foot, night: yes}, expect: {min_hexes: 1, max_hexes: 3}}
      - {given: {move: withdrawal, unit: foot, in_assault_hex: yes}, expect: {result: stays}}
      - {given: {move: withdrawal, unit: vehicle}, expect: {result: stays}}
      - {given: {move: retreat, unit: foot}, expect: {result: moves, min_hexes: 2, max_hexes: 4}}
      - {given: {move: retreat, unit: foot, shelter: yes}, expect: {min_hexes: 1, max_hexes: 4}}
      - {given: {move: retreat, unit: foot, slow_terrain: yes}, expect: {min_hexes: 2, max_hexes: 3}}
      - {given: {move: retreat, unit: foot, slow_terrain: yes, shelter: yes}, expect: {min_hexes: 1, max_hexes: 3}}
      - {given: {move: retreat, unit: foot, night: yes}, expect: {min_hexes: 2, max_hexes: 3}}
      - {given: {move: retreat, unit: foot, night: yes, shelter: yes}, expect: {min_hexes: 1, max_hexes: 3}}
      - {given: {move: retreat, unit: vehicle}, expect: {result: drives}}
      - {given: {move: retreat, unit: shocked_vehicle}, expect: {result: eliminated}}

  # The same table with room for longer words, and a reason for each answer.
  may_fall_back:
    title: May I withdraw or retreat, and how far?
    inputs:
      move: move_kind
      unit:
        choices:
          foot: Foot
          towed_gun: Unloaded Towed Gun
          fortified_position: Fortified Position
          vehicle: Vehicle
          shocked_vehicle: Shocked vehicle
      in_assault_hex: {type: tick, label: In a hex with a Nationality marker}
      night: tick
      slow_terrain: {type: tick, label: "Enters River, Marsh, Jungle, Urban Building or Sunken Road"}
      shelter: {type: tick, label: "First hex is cover, holds a vehicle or is over a wall"}
    outputs:
      result: {choices: {moves: Moves, stays: Stays put, eliminated: Eliminated, drives: Drives off}}
      min_hexes: {type: 0.., label: At least, unit: hexes}
      max_hexes: {type: 0.., label: At most, unit: hexes}
    steps:
      - set: |
          row = fall_back(move=move, unit=unit, in_assault_hex=in_assault_hex, night=night,
                          slow_terrain=slow_terrain, shelter=shelter)
          result = row.result
          min_hexes = row.min_hexes
          max_hexes = row.max_hexes
      - if: result == 'stays' and unit == 'foot'
        then: [{say: Nobody withdraws from a hex where an assault is going on., ref: 10.5.3.1}]
      - if: result == 'stays' and unit != 'foot'
        then: [{say: Only foot units withdraw., ref: 10.3.1}]
      - if: result == 'eliminated'
        then: [{say: "A gun, position or Shocked vehicle that must retreat is eliminated.", ref: 14.3.3}]
      - if: result == 'drives'
        then:
          - say: It has {{ vehicle_points }} movement points in any direction, and gets a green Motion marker.
            ref: 14.3.3.3
      - if: result == 'moves' and move == 'withdrawal'
        then:
          - say: It may withdraw {{ min_hexes }}–{{ max_hexes }} hexes, by the shortest route to its goal.
            ref: 10.3.1
      - if: result == 'moves' and move == 'retreat'
        then:
          - say: It must retreat {{ min_hexes }}–{{ max_hexes }} hexes, and draws no enemy Reaction.
            ref: 14.3.3
    examples:
      - {given: {move: withdrawal, unit: foot, night: yes}, expect: {result: moves, min_hexes: 1, max_hexes: 3}}
      - {given: {move: withdrawal, unit: foot, in_assault_hex: yes}, expect: {result: stays}}
      - {given: {move: withdrawal, unit: towed_gun}, expect: {result: stays}}
      - {given: {move: retreat, unit: foot}, expect: {result: moves, min_hexes: 2, max_hexes: 4}}
      - {given: {move: retreat, unit: fortified_position}, expect: {result: eliminated}}
      - {given: {move: retreat, unit: vehicle}, expect: {result: drives}}

  vehicle_retreat:
    title: A vehicle's retreat
    ref: 14.3.3.3
    inputs:
      vehicle: {choices: {fighting_vehicle: FV, carrier: Carrier, other: Other}}
      into_trees: {type: tick, label: Forced into trees}
    outputs:
      result: {choices: {drives: Drives; green Motion marker, eliminated: Eliminated}}
      points: {type: 0.., label: Points}
    table: |
      vehicle                   | into_trees ^trees | result     | points
      fighting_vehicle, carrier | no                | drives     | {{ vehicle_points }}
      fighting_vehicle, carrier | yes               | eliminated | 0
      other                     | any               | drives     | {{ vehicle_points }}
    notes:
      trees: Forest, or a tree-lined road or railroad hex, unless following that line.
    examples:
      - {given: {vehicle: fighting_vehicle}, expect: {result: drives, points: 4}}
      - {given: {vehicle: carrier, into_trees: yes}, expect: {result: eliminated}}
      - {given: {vehicle: other}, expect: {result: drives, points: 4}}
