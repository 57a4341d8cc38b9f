format: 1
title: A long checklist
types:
  tick: {type: yes/no, default: no}
  odds: {ratios: [1:3, 1:2, 1:1, 2:1, 3:1, 4:1]}
rules:
  checklist:
    inputs:
      line_1: tick
      line_2: tick
      line_3: tick
      line_4: tick
      line_5: tick
      line_6: tick
      line_7: tick
      line_8: tick
      line_9: tick
      line_10: tick
      line_11: tick
      line_12: tick
      line_13: tick
      line_14: tick
      line_15: tick
      line_16: tick
      line_17: tick
      line_18: tick
      line_19: tick
      line_20: tick
      line_21: tick
      line_22: tick
    outputs: {total: integer}
    modifiers:
      - {add: +1, when: line_1, text: Line 1}
      - {add: -1, when: line_2, text: Line 2}
      - {add: +2, when: line_3, text: Line 3}
      - {add: -2, when: line_4, text: Line 4}
      - {add: +1, when: line_5, text: Line 5}
      - {add: -1, when: line_6, text: Line 6}
      - {add: +3, when: line_7, text: Line 7}
      - {add: -1, when: line_8, text: Line 8}
      - {add: +1, when: line_9, text: Line 9}
      - {add: -2, when: line_10, text: Line 10}
      - {add: +2, when: line_11, text: Line 11}
      - {add: +1, when: line_12, text: Line 12}
      - {add: -1, when: line_13, text: Line 13}
      - {add: +2, when: line_14, text: Line 14}
      - {add: -2, when: line_15, text: Line 15}
      - {add: +1, when: line_16, text: Line 16}
      - {add: -1, when: line_17, text: Line 17}
      - {add: +3, when: line_18, text: Line 18}
      - {add: -1, when: line_19, text: Line 19}
      - {add: +1, when: line_20, text: Line 20}
      - {add: -2, when: line_21, text: Line 21}
      - {add: +2, when: line_22, text: Line 22}
  results:
    inputs: {roll: integer, column: odds}
    outputs: {loss: 0..5}
    grid: |
      roll  | 1:3 | 1:2 | 1:1 | 2:1 | 3:1 | 4:1
      ≤3    | 0   | 0   | 0   | 0   | 1   | 1
      4-6   | 0   | 0   | 1   | 1   | 2   | 2
      7-9   | 0   | 1   | 1   | 2   | 2   | 3
      10-12 | 1   | 1   | 2   | 3   | 3   | 4
      13+   | 1   | 2   | 3   | 3   | 4   | 5
  assault:
    inputs_from: [checklist]
    inputs: {attack: 1..30, defence: 1..30, dice: 2d6}
    outputs: {loss: 0..30}
    formula: |
      shift = checklist()
      ratio = max(1, attack + shift) / defence
      loss = min(defence, results(roll=dice + shift, column=column(odds, max(ratio, 1/3))))
