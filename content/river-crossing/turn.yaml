# A value is a number with a name. Rules use the name, and text prints it with {{ }},
# so the number is typed only once.
values:
  last_turn: 8
  night_turns: [4, 8]
  villages_to_win: 3

rules:
  # Steps with `text` are printed, numbered. Those with `set` or `if` also work something out.
  sequence_of_play:
    title: Sequence of play
    ref: 2
    inputs:
      turn: "1..{{ last_turn }}"
      villages: {type: 0..5, label: Villages that Blue holds}
    outputs:
      night: yes/no
      winner: {choices: {nobody: Nobody yet, blue: Blue, red: Red}}
    steps:
      - text: "**Weather.** Roll for it. Turns {{ night_turns[0] }} and {{ night_turns[1] }} are **night**."
        set: night = turn in night_turns
      - text: "**Barrage.** Blue fires, then Red (§4)."
      - text: "**Blue** moves (§3), then attacks (§5)."
      - text: "**Red** moves, then attacks."
      - text: "**Victory.** Blue wins on holding **{{ villages_to_win }}** villages."
        if: villages >= villages_to_win
        then:
          - set: winner = 'blue'
        else:
          - text: Otherwise Red wins at the end of turn **{{ last_turn }}**.
            set: winner = 'red' if turn == last_turn else 'nobody'
    # `refgen check` runs every example. Take the answers from the rulebook, not from refgen.
    examples:
      - {given: {turn: 4, villages: 2}, expect: {night: yes, winner: nobody}}
      - {given: {turn: 5, villages: 3}, expect: {night: no, winner: blue}}
      - {given: {turn: 8, villages: 2}, expect: {night: yes, winner: red}}

  # The simplest rule: a table. Leave the die out when you ask, and refgen rolls it.
  weather_roll:
    title: Weather
    ref: 2.1
    inputs: {roll: d6}
    outputs: {weather: weather}
    table: |
      roll | weather
      1-3  | fair
      4-5  | rain
      6    | fog
    examples:
      - {given: {roll: 4}, expect: {weather: rain}}
      - odds: {weather: {fair: 1/2, rain: 1/3, fog: 1/6}}

types:
  weather: [fair, rain, fog]
