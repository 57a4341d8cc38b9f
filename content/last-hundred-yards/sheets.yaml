sheets:
  quick-reference:
    title: Withdrawal and retreat
    pages: 2
    cards:
      - columns:
          - {width: 45, cards: [at-a-glance, terms]}
          - {width: 55, cards: [withdrawal-retreat]}
      - new_page
      - map-key
      - columns:
          - {cards: [open-ground, passing-an-enemy, lateral-step]}
          - {cards: [to-the-ford, mortar-impact, breakout]}

  pocket-card:
    title: Withdrawal and retreat card
    deck: a5
    cards: [withdrawal-retreat]
    backs: {withdrawal-retreat: at-a-glance}

  flowchart:
    title: Falling back, step by step
    columns: 1
    pages: 1
    cards: [step-by-step]
