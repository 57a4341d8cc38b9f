# Up to three dice attack and two defend. The highest are compared in pairs, and ties defend.
rules:
  fight_pair_by_pair:
    inputs: &sides {attackers: armies, defenders: armies}
    outputs: *sides
    steps:
      - repeat: 200
        while: attackers > 0 and defenders > 0
        do:
          - roll: |
              attack = pool(min(3, attackers), d6)
              defence = pool(min(2, defenders), d6)
          - each: a, d in zip(attack, defence)
            do:
              - if: a > d
                then:
                  - set: defenders = defenders - 1
                else:
                  - set: attackers = attackers - 1

  fight_by_sums:
    inputs: *sides
    outputs: *sides
    steps:
      - repeat: attackers + defenders
        do:
          - break_if: attackers == 0 or defenders == 0
          - roll: attack = pool(min(3, attackers), d6)
          - roll: defence = pool(min(2, defenders), d6)
          - set: |
              defenders = max(0, defenders - sum(a > d for a, d in zip(attack, defence)))
              attackers = attackers - len([a for a, d in zip(attack, defence) if a <= d])

  fight_by_position:
    inputs: *sides
    outputs: *sides
    steps:
      - repeat: 200
        while: min(attackers, defenders) > 0
        do:
          - roll: |
              attack = pool(min(3, attackers), d6)
              defence = pool(min(2, defenders), d6)
          - each: i in range(min(attackers, defenders, 2))
            do:
              - set: |
                  a = attack[i]
                  d = defence[i]
                  attackers = attackers - 1 if a <= d else attackers
                  defenders = defenders - (a > d)

  fight_highest_first:
    inputs: *sides
    outputs: *sides
    steps:
      - repeat: 200
        while: attackers > 0 and defenders > 0
        do:
          - roll: |
              attack = pool(min(3, attackers), d6)
              defence = pool(min(2, defenders), d6)
          - set: wins = 1 if attack[0] > defence[0] else 0
          - if: attackers > 1 and defenders > 1 and attack[1] > defence[1]
            then:
              - set: wins = wins + 1
          - set: |
              attackers = attackers - (min(attackers, defenders, 2) - wins)
              defenders = defenders - wins

  fight_die_by_die:
    inputs: *sides
    outputs: *sides
    steps:
      - repeat: 200
        while: attackers > 0 and defenders > 0
        do:
          - set: |
              attack = []
              defence = []
          - repeat: min(3, attackers)
            do:
              - roll: face = d6
              - set: attack = sorted(attack + [face], reverse=yes)
          - repeat: min(2, defenders)
            do:
              - roll: face = d6
              - set: defence = sorted(defence + [face], reverse=yes)
          - set: |
              wins = sum(a > d for a, d in zip(attack, defence))
              attackers = attackers - min(len(attack), len(defence)) + wins
              defenders = defenders - wins

  clash:
    inputs: *sides
    outputs: *sides
    steps:
      - roll: |
          attack = pool(min(3, attackers), d6)
          defence = pool(min(2, defenders), d6)
      - set: |
          pairs = min(attackers, defenders, 2)
          wins = sum(1 for i in range(pairs) if attack[i] > defence[i])
          attackers = attackers - pairs + wins
          defenders = defenders - wins

  fight_by_called_rule:
    inputs: *sides
    outputs: *sides
    steps:
      - repeat: 200
        while: attackers > 0 and defenders > 0
        do:
          - roll: after = clash(attackers=attackers, defenders=defenders)
          - set: |
              attackers = after.attackers
              defenders = after.defenders

  losses:
    inputs: {attack: list of 1..6, defence: list of 1..6}
    outputs: {attacker: 0..2, defender: 0..2}
    formula: |
      attacker = sum(a <= d for a, d in zip(attack, defence))
      defender = sum(a > d for a, d in zip(attack, defence))

  fight_by_formula:
    inputs: *sides
    outputs: *sides
    steps:
      - repeat: 200
        while: attackers > 0 and defenders > 0
        do:
          - roll: |
              attack = pool(min(3, attackers), d6)
              defence = pool(min(2, defenders), d6)
          - set: |
              lost = losses(attack=attack, defence=defence)
              attackers = attackers - lost.attacker
              defenders = defenders - lost.defender
