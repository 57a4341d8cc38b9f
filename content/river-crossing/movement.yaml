types:
  # :woods: is the picture icons/woods.svg.
  terrain:
    choices:
      clear: ":clear: Clear"
      woods: ":woods: Woods"
      hill: ":hill: Hill"
      village: ":village: Village"
      marsh: ":marsh: Marsh"
  crossing:
    label: River
    choices: {none: No river, bridge: Bridge, ford: Ford, boats: Boats}
  # `also` allows a code beside the numbers, and `legend` prints what it means.
  points: {type: 0.., also: {NP: Not permitted}, legend: yes}
  columns: {type: integer, signed: yes, label: Columns}

values:
  foot_allowance: 5
  motor_allowance: 9

rules:
  # This table is kept in a spreadsheet. ^tracks in a cell cites a note.
  terrain_chart:
    title: Terrain
    ref: 3.1
    inputs: {terrain: terrain}
    outputs:
      foot: {type: points, group: Points to enter}
      motor: {type: points, group: Points to enter}
      columns: {type: columns, group: Attack on it}
    table: terrain.csv
    notes:
      tracks: Motor units follow tracks, so may not attack in the turn they enter.
      ruins: A village counts in full even after a barrage.
    examples:
      - {given: {terrain: clear}, expect: {foot: 1, motor: 1, columns: 0}}
      - {given: {terrain: hill}, expect: {foot: 2, motor: 3, columns: -1}}
      - {given: {terrain: village}, expect: {foot: 1, motor: 1, columns: -2}}

  river_chart:
    title: Crossing the river
    ref: 3.2
    inputs: {crossing: {type: crossing, default: none}}
    outputs:
      foot: {type: points, signed: yes, group: Extra points}
      motor: {type: points, signed: yes, group: Extra points}
      columns: {type: columns, group: Attack over it}
    table: |
      crossing | foot | motor | columns
      none     | 0    | 0     | 0
      bridge   | 0    | 0     | -1
      ford     | +1   | +3    | -1
      boats    | +2   | NP    | -2
    examples:
      - {given: {crossing: bridge}, expect: {foot: 0, motor: 0, columns: -1}}

  # `inputs_from` adopts the two charts' inputs, and passes them on when the charts are called.
  move_cost:
    title: Moving
    ref: 3
    text: >
      Foot units have **{{ foot_allowance }}** points a turn and motor units
      **{{ motor_allowance }}**. Pay for each hex entered, and for any river crossed.
      **Stop** on entering an enemy [[zone of control]].
    inputs_from: [terrain_chart, river_chart]
    inputs:
      unit: [foot, motor]
    outputs:
      cost: {type: points, label: Points}
      left: {type: integer, label: Left from a full move}
    steps:
      - set: |
          ground = terrain_chart().foot if unit == 'foot' else terrain_chart().motor
          water = river_chart().foot if unit == 'foot' else river_chart().motor
          allowance = foot_allowance if unit == 'foot' else motor_allowance
          cost = 'NP' if 'NP' in [ground, water] else ground + water
          left = allowance if cost == 'NP' else allowance - cost
      - stop_if: ground == 'NP'
        say: "{{ terrain }} is closed to {{ unit }} units."
        ref: 3.1
      - stop_if: water == 'NP'
        say: "{{ unit }} units cannot cross the river by {{ crossing }}."
        ref: 3.2
      - stop_if: water == 0
        say: "{{ terrain }} costs a {{ unit }} unit {{ ground }} to enter."
        ref: 3.1
      - say: "{{ terrain }} costs a {{ unit }} unit {{ ground }} to enter, and the river {{ water }} more."
    examples:
      - {given: {unit: foot, terrain: marsh, crossing: boats}, expect: {cost: 5, left: 0}}
      - {given: {unit: motor, terrain: woods, crossing: ford}, expect: {cost: 7, left: 2}}
      - {given: {unit: motor, terrain: marsh}, expect: {cost: NP, left: 9}}
      - {given: {unit: motor, terrain: clear, crossing: boats}, expect: {cost: NP}}
      - {given: {unit: foot, terrain: woods, crossing: bridge}, expect: {cost: 2}}
