# A variant holds only what differs. It is built as the game river-crossing.flood.
variants:
  flood:
    title: Spring flood
    summary: The river is high and the ground is soft, so the bridges matter more than ever.
    values: {motor_allowance: 7}
    rules:
      weather_roll:
        table: |
          roll | weather
          1-2  | fair
          3-5  | rain
          6    | fog
        examples:
          - odds: {weather: {fair: 1/3, rain: 1/2, fog: 1/6}}
      river_chart:
        table: |
          crossing | foot | motor | columns
          none     | 0    | 0     | 0
          bridge   | 0    | 0     | -1
          ford     | +2   | NP    | -1
          boats    | +2   | NP    | -2
      # The game's own examples would fail here, so these replace them.
      move_cost:
        examples:
          - {given: {unit: foot, terrain: woods, crossing: ford}, expect: {cost: 4, left: 1}}
          - {given: {unit: motor, terrain: woods, crossing: ford}, expect: {cost: NP, left: 7}}
          - {given: {unit: foot, terrain: clear, crossing: boats}, expect: {cost: 3, left: 2}}
          - {given: {unit: motor, terrain: marsh}, expect: {cost: NP}}
          - {given: {unit: motor, terrain: hill, crossing: bridge}, expect: {cost: 3, left: 4}}
