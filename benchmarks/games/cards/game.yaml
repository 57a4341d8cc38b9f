format: 1
title: Cards
types:
  deck: {faces: {1: 9, 2: 8, 3: 8, 4: 7, 5: 6, 6: 6, 7: 5, 8: 4, 9: 4, 10: 3}}

rules:
  hand:
    outputs: {best: 1..10, fives: 0..6}
    steps:
      - roll: cards = draw(7, deck)
      - set: |
          best = max(cards)
          fives = count(cards, 5)
