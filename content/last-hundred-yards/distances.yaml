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
  outcome:
    label: Result
    choices: {moves: Moves, stays: Stays put, eliminated: Eliminated, drives: Drives}
  hex_count: {type: 0.., labels: {0: –}}
  nationality:
    label: Nation
    choices: {us: US, german: German, russian: Russian, japanese: Japanese}

rules:
  fall_back_table:
    title: Withdrawal and retreat table
    inputs:
      case:
        label: Who goes
        choices:
          foot_withdraws: Foot withdraws
          from_assault: Foot withdraws from an assault
          other_withdraws: Any other unit withdraws
          foot_retreats: Foot retreats
          to_shelter: Foot retreats into shelter
          vehicle_retreats: Vehicle retreats
          other_retreats: Unloaded Towed Gun, Fortified Position or Shocked vehicle retreats
    outputs:
      result: outcome
      least: {type: hex_count, label: Min, group: Hexes}
      most: {type: hex_count, label: Max, group: Hexes}
      hindered: {type: hex_count, label: Slow max, group: Hexes}
    table: |
      case                     | result         | least                  | most             | hindered ^slow
      foot_withdraws           | moves          | {{ withdrawal_least }} | {{ most_hexes }} | {{ most_hexes_hindered }}
      from_assault ^assault    | stays          | 0                      | 0                | 0
      other_withdraws          | stays          | 0                      | 0                | 0
      foot_retreats            | moves          | {{ retreat_least }}    | {{ most_hexes }} | {{ most_hexes_hindered }}
      to_shelter ^shelter      | moves          | {{ sheltered_least }}  | {{ most_hexes }} | {{ most_hexes_hindered }}
      vehicle_retreats         | drives ^points | 0                      | 0                | 0
      other_retreats           | eliminated     | 0                      | 0                | 0
    notes:
      slow: At night, or entering River, Marsh, Jungle, Urban Building or Sunken Road.
      assault: Its hex has a Nationality marker.
      shelter: The first hex is cover, holds a vehicle or lies over a wall.
      points: With {{ vehicle_points }} movement points, in any direction.

  fall_back:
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
      result: outcome
      min_hexes: {type: hex_count, label: At least, unit: hexes}
      max_hexes: {type: hex_count, label: At most, unit: hexes}
    steps:
      - set: |
          foot_withdrawal = 'from_assault' if in_assault_hex else 'foot_withdraws'
          foot_retreat = 'to_shelter' if shelter else 'foot_retreats'
          other_retreat = 'vehicle_retreats' if unit == 'vehicle' else 'other_retreats'
          withdrawal = foot_withdrawal if unit == 'foot' else 'other_withdraws'
          retreat = foot_retreat if unit == 'foot' else other_retreat
          case = withdrawal if move == 'withdrawal' else retreat
          row = fall_back_table(case=case)
          result = row.result
          min_hexes = row.least
          max_hexes = row.hindered if night or slow_terrain else row.most
      - stop_if: case == 'from_assault'
        say: An assault is going on in its hex, so it cannot withdraw.
        ref: 10.5.3.1
      - stop_if: case == 'other_withdraws'
        say: Only foot units withdraw.
        ref: 10.3.1
      - stop_if: case == 'other_retreats'
        say: It cannot retreat, so it is lost.
        ref: 14.3.3
      - stop_if: case == 'vehicle_retreats'
        say: It has {{ vehicle_points }} movement points in any direction, and gets a green Motion marker.
        ref: 14.3.3.3
      - stop_if: case == 'foot_withdraws'
        say: It may withdraw, by the shortest route to its goal.
        ref: 10.3.1
      - stop_if: case == 'to_shelter'
        say: It must retreat, but may stop in the first hex.
        ref: 14.3.3.1
      - say: It must retreat, by the shortest route to its goal. No enemy may react.
        ref: 14.3.3
    examples:
      - {given: {move: withdrawal, unit: foot}, expect: {result: moves, min_hexes: 1, max_hexes: 4}}
      - {given: {move: withdrawal, unit: foot, slow_terrain: yes}, expect: {min_hexes: 1, max_hexes: 3}}
      - {given: {move: withdrawal, unit: foot, in_assault_hex: yes}, expect: {result: stays}}
      - {given: {move: withdrawal, unit: vehicle}, expect: {result: stays}}
      - {given: {move: retreat, unit: foot}, expect: {result: moves, min_hexes: 2, max_hexes: 4}}
      - {given: {move: retreat, unit: foot, night: yes}, expect: {min_hexes: 2, max_hexes: 3}}
      - {given: {move: retreat, unit: foot, shelter: yes}, expect: {min_hexes: 1, max_hexes: 4}}
      - {given: {move: retreat, unit: foot, night: yes, shelter: yes}, expect: {min_hexes: 1, max_hexes: 3}}
      - {given: {move: retreat, unit: vehicle}, expect: {result: drives}}
      - {given: {move: retreat, unit: shocked_vehicle}, expect: {result: eliminated}}

  vehicle_retreat:
    title: A vehicle's retreat
    ref: 14.3.3.3
    text: Drive in **any** direction, ignoring enemy-held hexes. Add a green *Motion* marker.
    inputs:
      vehicle: {choices: {fighting_vehicle: Fighting Vehicle, carrier: Carrier, other: Other}}
      into_trees: {type: tick, label: Forced into trees}
    outputs:
      result: {choices: {drives: Drives, eliminated: Eliminated}}
      points: {type: 0.., label: Movement points, labels: {0: –}}
    table: |
      vehicle                   | into_trees ^trees | result     | points
      fighting_vehicle, carrier | no                | drives     | {{ vehicle_points }}
      fighting_vehicle, carrier | yes               | eliminated | 0
      other                     | any               | drives     | {{ vehicle_points }}
    notes:
      trees: Forest, or a road or railroad hex lined with trees, unless it follows the road or railroad.
    examples:
      - {given: {vehicle: fighting_vehicle}, expect: {result: drives, points: 4}}
      - {given: {vehicle: carrier, into_trees: yes}, expect: {result: eliminated}}
      - {given: {vehicle: other}, expect: {result: drives, points: 4}}
