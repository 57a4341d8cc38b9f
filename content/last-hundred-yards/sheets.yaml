sheets:
  quick-reference:
    title: Withdrawal and retreat
    columns: 2
    pages: 2
    # At this size a diagram's key stands beside its map.
    type_size: 8
    cards:
      - withdrawal-retreat
      - at-a-glance
      - new_page
      - open-ground
      - passing-an-enemy
      - lateral-step
      - nations
      - to-the-ford
      - mortar-impact
      - breakout
      - terms

  pocket-card:
    title: Withdrawal and retreat card
    deck: a5
    cards: [withdrawal-retreat]
    backs: {withdrawal-retreat: at-a-glance}
