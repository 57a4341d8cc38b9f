values:
  attack_odds: 2
  village_range: 3

rules:
  # A flow is a flowchart that runs. The first box is the start, and a box with no arrow is an end.
  # The player answers each `ask`, unless `if` or `on` says how to work the answer out.
  red_orders:
    title: Playing alone
    ref: 7
    text: Take Blue. In Red's turn, follow this chart for **each Red unit**, nearest the river first.
    inputs:
      odds: {type: odds, default: 1:1, label: Red's best column}
      village: {type: 0..9, default: 9, label: Hexes to the nearest empty village}
      weather: {type: weather, default: fair}
    flow:
      supplied: {ask: "Is the unit in [[supply]]?", yes: engaged, no: withdraw}
      withdraw: {text: "**Withdraw** toward Red's map edge."}
      engaged: {ask: "Is a Blue unit next to it?", yes: stronger, no: landed}

      landed: {ask: "Is any Blue unit across the river?", yes: threatened, no: sky}
      sky: {ask: "What is the weather?", on: weather, go: {fog: dig_in, "fair, rain": guard}}
      guard: {text: Move toward the nearest unguarded bridge or ford., then: dig_in}
      dig_in: {text: "**Dig** a trench, if the hex has no defences."}
      threatened:
        ask: Is an empty village within **{{ village_range }}** hexes?
        if: village <= village_range
        yes: garrison
        no: advance
      garrison: {text: "**Head for** that village."}
      advance: {text: Move toward the nearest Blue unit., ref: 3, then: arrived}
      arrived: {ask: "Is it now next to that unit?", yes: stronger, no: dig_in}

      stronger:
        ask: Can Red attack that unit at **{{ attack_odds }}:1** or better?
        if: odds >= attack_odds
        yes: strike
        no: in_village
      in_village: {ask: "Is the Red unit in a :village: village?", yes: hold, no: nerve}
      nerve:
        text: Roll **one die** for its nerve.
        roll: die = d6
        on: die
        go: {1-2: fall_back, 3-5: hold, 6: strike}
      strike: {text: "**Attack** with every Red unit next to it.", ref: 5}
      hold: {text: "**Hold** this hex."}
      fall_back: {text: "**Fall back** toward the nearest village."}
    # Give only the answers that the run comes to. `end` is the box at which it stops.
    examples:
      - {given: {supplied: no}, expect: {end: withdraw}}
      - {given: {supplied: yes, engaged: no, landed: no}, expect: {end: dig_in}}
      - {given: {supplied: yes, engaged: no, landed: no, weather: fog}, expect: {end: dig_in}}
      - {given: {supplied: yes, engaged: no, landed: yes, village: 3}, expect: {end: garrison}}
      - {given: {supplied: yes, engaged: no, landed: yes, arrived: no}, expect: {end: dig_in}}
      - given: {supplied: yes, engaged: no, landed: yes, arrived: yes, odds: 2:1}
        expect: {end: strike}
      - {given: {supplied: yes, engaged: yes, in_village: yes}, expect: {end: hold}}
      - given: {supplied: yes, engaged: yes, in_village: no, odds: 3:2}
        odds: {end: {fall_back: 1/3, hold: 1/2, strike: 1/6}}

cards:
  solitaire:
    title: Playing alone
    ref: 7
    colour: rust
    body:
      - rule: red_orders

sheets:
  solitaire:
    title: Solitaire opponent
    cards: [solitaire]
    columns: 1
    pages: 1
