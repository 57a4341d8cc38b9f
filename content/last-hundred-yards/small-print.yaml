cards:
  our-rulings:
    title: Rulings
    colour: slate
    body:
      - rulings: [goal_hex, stop, open, along, last_resort, lateral, start, checks]

  abbreviations:
    title: Terms
    colour: slate
    body:
      - terms: [FBE, FP, FV, Good Order, MDRM, TEM]

  sources:
    title: Sources
    colour: slate
    body:
      - rulings: [rulebook]

sheets:
  quick-reference:
    title: Withdrawal and retreat
    columns: 2
    pages: 2
    # The table needs this size to keep to one column.
    type_size: 8
    cards:
      - withdrawal-retreat
      - nations
      - how-far
      - cohesion
      - our-rulings
      - new_page
      - open-ground
      - passing-an-enemy
      - lateral-step
      - abbreviations
      - to-the-ford
      - mortar-impact
      - breakout
      - sources

  pocket-card:
    title: Withdrawal and retreat card
    deck: a5
    cards: [withdrawal-retreat]
    backs: {withdrawal-retreat: our-rulings}
