cards:
  abbreviations:
    title: Terms
    colour: slate
    body:
      - terms: [FBE, FP, FV, Good Order, MDRM, TEM]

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
      - at-a-glance
      - new_page
      - open-ground
      - passing-an-enemy
      - lateral-step
      - abbreviations
      - to-the-ford
      - mortar-impact
      - breakout
      - vehicles

  pocket-card:
    title: Withdrawal and retreat card
    deck: a5
    cards: [withdrawal-retreat]
    backs: {withdrawal-retreat: at-a-glance}
